// Prints the methods and method calls of the Java files named on standard input as javac sees them, in the form that
// references.ts reads.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

public class Calls extends TreePathScanner<Void, Void> {
  final JavacTask task;
  final Trees trees;
  final Map<Element, String> paths = new HashMap<>();

  Calls(JavacTask task) {
    this.task = task;
    this.trees = Trees.instance(task);
  }

  String idOf(Element method) {
    Element owner = method.getEnclosingElement();
    String path = paths.computeIfAbsent(owner, type -> {
      TreePath found = trees.getPath(type);
      return found == null ? type.toString() : found.getCompilationUnit().getSourceFile().getName();
    });
    return path + ":" + owner.getSimpleName() + "." + method.getSimpleName();
  }

  void addOverridden(ExecutableElement method, TypeMirror type, Set<String> ids) {
    for (TypeMirror base : task.getTypes().directSupertypes(type)) {
      Element element = task.getTypes().asElement(base);
      if (element == null) continue;
      for (ExecutableElement other : ElementFilter.methodsIn(element.getEnclosedElements())) {
        TypeElement owner = (TypeElement) method.getEnclosingElement();
        if (task.getElements().overrides(method, other, owner)) ids.add('"' + idOf(other) + '"');
      }
      addOverridden(method, base, ids);
    }
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method && method.getKind() == ElementKind.METHOD) {
      Set<String> overridden = new TreeSet<>();
      addOverridden(method, method.getEnclosingElement().asType(), overridden);
      System.out.printf("{\"method\":\"%s\",\"overrides\":%s}%n", idOf(method), overridden);
    }
    return super.visitMethod(tree, unused);
  }

  void printCall(Tree callee, Element method) {
    if (method == null || method.getKind() != ElementKind.METHOD) return;
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    long line = unit.getLineMap().getLineNumber(trees.getSourcePositions().getEndPosition(unit, callee));
    System.out.printf("{\"path\":\"%s\",\"line\":%d,\"target\":\"%s\"}%n", unit.getSourceFile().getName(), line, idOf(method));
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void unused) {
    printCall(tree.getMethodSelect(), trees.getElement(new TreePath(getCurrentPath(), tree.getMethodSelect())));
    return super.visitMethodInvocation(tree, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
    printCall(tree, trees.getElement(getCurrentPath()));
    return super.visitMemberReference(tree, unused);
  }

  public static void main(String[] args) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    List<String> files = new BufferedReader(new InputStreamReader(System.in)).lines()
        .filter(path -> !path.endsWith("module-info.java")).toList();
    // Dependencies are missing, so the compiler must go on after errors.
    List<String> options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000");
    var sources = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromStrings(files);
    JavacTask task = (JavacTask) compiler.getTask(null, null, diagnostic -> {}, options, null, sources);
    Iterable<? extends CompilationUnitTree> units = task.parse();
    task.analyze();
    Calls calls = new Calls(task);
    for (CompilationUnitTree unit : units) {
      System.out.printf("{\"compiled\":\"%s\"}%n", unit.getSourceFile().getName());
      calls.scan(unit, null);
    }
  }
}
