/** The methods and method calls of TypeScript files, as the compiler sees them. */

import ts from "typescript";

/** What every compiler's program reports. A method is named as `callers` takes it: `path:Type.name`. */
export type Finding =
  | { compiled: string }
  | { method: string; overrides: string[] | null }
  /** A detached method was taken from its object before the call: `const { save } = disk`. */
  | { path: string; line: number; target: string; isDetached?: boolean };

function idOf(member: ts.Node): string | undefined {
  const isMember = ts.isClassElement(member) || ts.isTypeElement(member);
  const owner = member.parent && (ts.isTypeLiteralNode(member.parent) ? member.parent.parent : member.parent);
  const ownerName = isMember && ts.getNameOfDeclaration(owner as ts.Declaration)?.getText();
  return ownerName ? `${member.getSourceFile().fileName}:${ownerName}.${member.name?.getText()}` : undefined;
}

function idsOf(symbol: ts.Symbol | undefined): string[] {
  return [...new Set(symbol?.declarations?.flatMap((declaration) => idOf(declaration) ?? []))];
}

function overriddenBy(checker: ts.TypeChecker, owner: ts.Node, name: string): string[] {
  const clauses = ts.isClassLike(owner) || ts.isInterfaceDeclaration(owner) ? owner.heritageClauses ?? [] : [];
  return [...clauses].flatMap(({ types }) => [...types]).flatMap((base) => {
    const type = checker.getTypeAtLocation(base);
    const further = type.symbol?.declarations?.flatMap((one) => overriddenBy(checker, one, name)) ?? [];
    return [...idsOf(type.getProperty(name)), ...further];
  });
}

/** The options come from the `tsconfig.json` of the folder, if it has one. */
export function typescriptFindings(folder: string, paths: string[]): Finding[] {
  const { config = {} } = ts.readConfigFile(`${folder}/tsconfig.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  const program = ts.createProgram(paths, { ...options, noEmit: true });
  const checker = program.getTypeChecker();
  const findings: Finding[] = [];
  for (const path of paths) {
    const file = program.getSourceFile(path)!;
    findings.push({ compiled: path });
    const visit = (node: ts.Node): void => {
      const method = (ts.isMethodDeclaration(node) || ts.isMethodSignature(node)) && idOf(node);
      if (method) findings.push({ method, overrides: overriddenBy(checker, node.parent, node.name.getText()) });
      if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
        const { name } = node.expression;
        const line = file.getLineAndCharacterOfPosition(name.getStart()).line + 1;
        for (const target of idsOf(checker.getSymbolAtLocation(name))) findings.push({ path, line, target });
      }
      if (ts.isCallExpression(node) && ts.isIdentifier(node.expression)) {
        const binding = checker.getSymbolAtLocation(node.expression)?.valueDeclaration;
        const line = file.getLineAndCharacterOfPosition(node.getStart()).line + 1;
        const owner = binding && ts.isBindingElement(binding) ? checker.getTypeAtLocation(binding.parent) : undefined;
        for (const target of idsOf(owner?.getProperty(node.expression.text))) {
          findings.push({ path, line, target, isDetached: true });
        }
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return findings;
}
