/**
 * Compares JavaScript and TypeScript facts with the TypeScript compiler's syntax tree. Definitions agree on their name
 * and the line that holds it, and so do calls. Test blocks are a convention that the compiler does not know, and are
 * left out.
 *
 *     deno run -A scripts/oracles/typescript.ts FOLDER [--verbose]
 */

import ts from "typescript";
import { extractFacts } from "../../src/languages/extract.ts";
import { readSource, Score, sourceFiles } from "./score.ts";

const { SyntaxKind: Kind } = ts;
const DECLARATIONS = new Set([
  Kind.FunctionDeclaration,
  Kind.ClassDeclaration,
  Kind.InterfaceDeclaration,
  Kind.TypeAliasDeclaration,
  Kind.EnumDeclaration,
  Kind.EnumMember,
  Kind.ModuleDeclaration,
  Kind.MethodDeclaration,
  Kind.PropertyDeclaration,
  Kind.GetAccessor,
  Kind.SetAccessor,
]);

function bare(node: ts.Node): ts.Node {
  const wraps = ts.isParenthesizedExpression(node) || ts.isAsExpression(node) || ts.isSatisfiesExpression(node) ||
    ts.isNonNullExpression(node);
  return wraps ? bare(node.expression) : node;
}

function isAssignment(node: ts.Node): node is ts.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === Kind.EqualsToken;
}

function isCode(value: ts.Node | undefined): boolean {
  const node = value && bare(value);
  return !!node &&
    (ts.isFunctionLike(node) || ts.isClassExpression(node) || (isAssignment(node) && isCode(node.right)));
}

function isImported(value: ts.Node | undefined): boolean {
  return !!value && /^(await )?(require|import)\(["'][^()]*\)(\.\w+)?$/.test(value.getText());
}

function boundNames(name: ts.BindingName): ts.Node[] {
  if (ts.isIdentifier(name)) return [name];
  return name.elements.flatMap((element) => ts.isBindingElement(element) ? boundNames(element.name) : []);
}

function lastName(node: ts.Node): ts.Node[] {
  if (ts.isPropertyAccessExpression(node)) return [node.name];
  return ts.isIdentifier(node) || node.kind === Kind.SuperKeyword ? [node] : [];
}

/** Declarations, module-level variables, members of classes and interfaces, and functions that are given a name. */
function definedNames(node: ts.Node): ts.Node[] {
  const { name } = node as ts.NamedDeclaration;
  if (DECLARATIONS.has(node.kind)) return name ? [name] : [];
  if (ts.isConstructorDeclaration(node)) {
    return node.getChildren().filter(({ kind }) => kind === Kind.ConstructorKeyword);
  }
  if (ts.isPropertySignature(node)) return ts.isInterfaceDeclaration(node.parent) ? [node.name] : [];
  if (ts.isMethodSignature(node)) {
    return ts.isInterfaceDeclaration(node.parent) || ts.isTypeAliasDeclaration(node.parent.parent) ? [node.name] : [];
  }
  if (ts.isPropertyAssignment(node)) return isCode(node.initializer) ? [node.name] : [];
  if (ts.isVariableDeclaration(node)) {
    const holder = node.parent.parent;
    const isTopLevel = ts.isVariableStatement(holder) &&
      (ts.isSourceFile(holder.parent) || ts.isModuleBlock(holder.parent));
    return isCode(node.initializer) || (isTopLevel && !isImported(node.initializer)) ? boundNames(node.name) : [];
  }
  if (
    isAssignment(node) && ts.isSourceFile(node.parent.parent) && /^(module\.)?exports\.\w+$/.test(node.left.getText())
  ) {
    return ts.isIdentifier(node.right) || isImported(node.right) ? [] : lastName(node.left);
  }
  if (isAssignment(node) && node.left.getText() !== "module.exports") {
    return isCode(node.right) ? lastName(node.left) : [];
  }
  if (!ts.isFunctionExpression(node) || !name) return [];
  const { parent } = node;
  const isNamedOutside = ts.isVariableDeclaration(parent) || ts.isPropertyAssignment(parent) ||
    (isAssignment(parent) && parent.left.getText() !== "module.exports");
  return isNamedOutside ? [] : [name];
}

function calledNames(node: ts.Node): ts.Node[] {
  if (ts.isTaggedTemplateExpression(node)) return lastName(node.tag);
  if (ts.isJsxOpeningLikeElement(node)) return /^[A-Z]|\./.test(node.tagName.getText()) ? lastName(node.tagName) : [];
  const calls = ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node);
  return calls && !isImported(node) ? lastName(bare(node.expression)) : [];
}

function expected(file: ts.SourceFile, namesOf: (node: ts.Node) => ts.Node[]): string[] {
  const items: string[] = [];
  const visit = (node: ts.Node): void => {
    for (const name of namesOf(node)) {
      const line = file.getLineAndCharacterOfPosition(name.getStart()).line + 1;
      items.push(`${line} ${ts.isStringLiteral(name) ? name.text : name.getText()}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return items;
}

const verbose = Deno.args.includes("--verbose");
const definitionScore = new Score("definitions", verbose);
const callScore = new Score("calls", verbose);
for (const path of sourceFiles(Deno.args[0]!, ["javascript", "typescript", "tsx"])) {
  const text = readSource(path);
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const { definitions, calls } = await extractFacts(path, text);
  const named = definitions.filter(({ kind, name, defaultExport }) =>
    kind !== "test" && !(defaultExport && name === "default")
  );
  definitionScore.compare(path, expected(file, definedNames), named.map(({ nameLine, name }) => `${nameLine} ${name}`));
  callScore.compare(path, expected(file, calledNames), calls.map(({ line, name }) => `${line} ${name}`));
}
definitionScore.print();
callScore.print();
