/** Builds a file's imports from the matches of its query, and applies the statements that export a local name. */

import type { Captured } from "./captures.ts";
import type { Definition, Import, ImportedName } from "./facts.ts";
import type { Match } from "./matcher.ts";
import { unquote } from "./names.ts";
import { NONE, type Tree } from "./tree.ts";

/** Nested groups past this depth give no prefix, which bounds the time spent on each name. */
const DEEPEST_GROUP = 64;

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}

function named(name: string, alias: string | undefined): ImportedName {
  return alias === undefined || alias === name ? { name } : { name, alias };
}

function linesOf(tree: Tree, node: number): { startLine: number; endLine: number } {
  return { startLine: tree.lineAt(tree.start[node]!), endLine: tree.lineBefore(tree.end[node]!) };
}

function ancestorsOf(tree: Tree, node: number): number[] {
  const ancestors: number[] = [];
  for (; node !== NONE && ancestors.length < DEEPEST_GROUP; node = tree.parent[node]!) ancestors.push(node);
  return ancestors;
}

/** The module and the name that an `@import.path` stands for, after the prefixes of the groups around it. */
function splitPath(tree: Tree, match: Match, groups: Map<number, Match>, separator: string) {
  const node = match.node("import.path");
  const prefixes = ancestorsOf(tree, node).reverse().flatMap((ancestor) => {
    const group = groups.get(ancestor);
    return group && tree.end[group.node("import.prefix")]! <= tree.start[node]!
      ? group.text(tree, "import.prefix")!
      : [];
  });
  const path = withoutSpaces([...prefixes, match.text(tree, "import.path")].filter(Boolean).join(separator));
  const name = match.text(tree, "import.name");
  const cut = path.lastIndexOf(separator);
  if (name !== undefined || cut <= 0) return { module: path, name };
  return { module: path.slice(0, cut), name: path.slice(cut + separator.length) };
}

/** `separator` joins the parts of an `@import.path`. */
export function importsOf({ tree, imports: matches }: Captured, separator: string): Import[] {
  const groups = new Map(matches.map((match) => [match.node("import.group"), match]));
  const statements = Map.groupBy(matches, (match) => match.node("import"));
  const imports = new Map<number | string, Import>();
  const seenNames = new Set<string>();

  const parts = matches.map((match) => {
    const node = Math.max(match.node("import.module"), match.node("import.path"));
    return { match, node, nameNode: Math.max(match.node("import.name"), match.node("import.alias")) };
  });
  parts.sort((a, b) => a.node - b.node || a.nameNode - b.nameNode || a.match.rank - b.match.rank);
  for (const { match, node } of parts) {
    if (node === NONE) continue;
    const own = match.node("import");
    const statement = own !== NONE ? own : ancestorsOf(tree, node).find((ancestor) => statements.has(ancestor)) ?? node;
    const isPath = node === match.node("import.path");
    const written = match.text(tree, "import.module") ?? "";
    const { module, name } = isPath ? splitPath(tree, match, groups, separator) : {
      module: (match.pattern.settings.prefix ?? "") +
        (/^["'`]/.test(written) ? unquote(written) : withoutSpaces(written)),
      name: match.text(tree, "import.name"),
    };
    if (module === "") continue;

    const key = isPath ? `${statement} ${name === undefined} ${module}` : node;
    const lines = linesOf(tree, statement);
    const entry = imports.get(key) ?? { module, ...lines, names: [] };
    imports.set(key, entry);
    entry.startLine = Math.min(entry.startLine, lines.startLine);
    entry.endLine = Math.max(entry.endLine, lines.endLine);
    const alias = match.text(tree, "import.alias");
    if (name === undefined) {
      if (alias !== undefined) entry.alias = alias;
    } else if (!seenNames.has(`${key} ${name} ${alias}`)) {
      seenNames.add(`${key} ${name} ${alias}`);
      entry.names.push(named(unquote(name), alias));
    }
    if (match.has("reexport") || reexports(statements.get(statement))) entry.reexport = true;
  }
  return [...imports.values()];
}

/** A pattern for the statement alone matches at the statement's node, so it is among the first few. */
function reexports(matches: Match[] | undefined): boolean {
  return matches?.slice(0, 4).some((match) => match.has("reexport") && match.pattern.captures.size === 1) ?? false;
}

/** `export { a as b }` re-exports `a` if that was imported, and otherwise renames a definition. */
export function applyExports({ tree, exports }: Captured, definitions: Definition[], imports: Import[]): void {
  if (exports.length === 0) return;
  const topLevel = Map.groupBy(definitions.filter(({ parent }) => parent === NONE), ({ symbol }) => symbol);
  const imported = new Map<string, { module: string; name?: string }>();
  for (const { module, names, alias } of imports.filter(({ reexport }) => !reexport)) {
    if (alias) imported.set(alias, { module });
    for (const { name, alias } of names) imported.set(alias ?? name, { module, name });
  }

  for (const match of exports) {
    const local = match.text(tree, "export.name")!;
    const alias = unquote(match.text(tree, "export.alias") ?? local);
    const origin = imported.get(local);
    if (origin) {
      const taken = origin.name === undefined ? { names: [], alias } : { names: [named(origin.name, alias)] };
      imports.push({ module: origin.module, ...linesOf(tree, match.node("export.name")), ...taken, reexport: true });
    }
    for (const definition of topLevel.get(local) ?? []) {
      if (alias === "default") definition.defaultExport = true;
      else if (alias !== local) definition.exportedAs = alias;
    }
  }
  imports.sort((a, b) => a.startLine - b.startLine);
}
