/** Builds a file's imports from the matches of its query, and applies the statements that export a local name. */

import type { Captured } from "./captures.ts";
import { type Definition, type Import, type ImportedName, NONE } from "./facts.ts";
import { unquote } from "./names.ts";
import type { Capture, Match } from "./query.ts";
import { holds, inOrder, type Source, type Span } from "./source.ts";

/** Nested groups past this depth give no prefix, which bounds the time spent on each name. */
const DEEPEST_GROUP = 64;

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, "");
}

function named(name: string, alias: string | undefined): ImportedName {
  return alias === undefined || alias === name ? { name } : { name, alias };
}

function linesOf(source: Source, { start, end }: Span): { startLine: number; endLine: number } {
  return { startLine: source.lineAt(start), endLine: source.lineBefore(end) };
}

type ByNode = Map<number | undefined, Match[]>;

/** A match that names a module or a path. */
interface Part {
  match: Match;
  span: Span;
  /** The statements and groups that hold it, the outermost first. */
  around: Capture[];
}

function nameStart(match: Match): number {
  return Math.max(match.span("import.name")?.start ?? -1, match.span("import.alias")?.start ?? -1);
}

/** The modules and paths of all imports, in source order. */
function partsOf(matches: Match[]): Part[] {
  const holders = matches.flatMap(({ captures }) => captures.filter(({ name }) => /^import(\.group)?$/.test(name)));
  const distinct = new Map(holders.map((holder) => [holder.name + holder.node.id, holder]));
  const ahead = [...distinct.values()].sort(inOrder).reverse();
  const parts = matches.flatMap((match): Part[] => {
    const span = match.span("import.path") ?? match.span("import.module");
    return span ? [{ match, span, around: [] }] : [];
  });
  parts.sort((a, b) =>
    inOrder(a.span, b.span) || nameStart(a.match) - nameStart(b.match) || a.match.pattern.index - b.match.pattern.index
  );
  let open: Capture[] = [];
  for (const part of parts) {
    while (ahead.length > 0 && ahead.at(-1)!.start <= part.span.start) open.push(ahead.pop()!);
    part.around = open.filter((holder) => holds(holder, part.span));
    open = part.around.slice(-DEEPEST_GROUP);
  }
  return parts;
}

/** The module and the name that an `@import.path` stands for, after the prefixes of the groups around it. */
function splitPath(
  source: Source,
  { match, span, around }: Part,
  groups: ByNode,
  separator: string,
): { module: string; name?: string } {
  const prefixes = around.flatMap(({ name, node }) => {
    const group = name === "import.group" && groups.get(node.id)![0];
    return group && group.span("import.prefix")!.end <= span.start ? group.text(source, "import.prefix")! : [];
  });
  const path = withoutSpaces([...prefixes, match.text(source, "import.path")].filter(Boolean).join(separator));
  const name = match.text(source, "import.name");
  const cut = path.lastIndexOf(separator);
  if (name !== undefined || cut <= 0) return { module: path, name };
  return { module: path.slice(0, cut), name: path.slice(cut + separator.length) };
}

/** The module and the name of a match that has an `@import.module`. */
function moduleAndName(source: Source, match: Match): { module: string; name?: string } {
  const written = match.text(source, "import.module") ?? "";
  const module = /^["'`]/.test(written) ? unquote(written) : withoutSpaces(written);
  return { module: (match.pattern.settings.prefix ?? "") + module, name: match.text(source, "import.name") };
}

/** `separator` joins the parts of an `@import.path`. */
export function importsOf({ source, imports: matches }: Captured, separator: string): Import[] {
  const groups = Map.groupBy(matches, (match) => match.span("import.group")?.node.id);
  const reexporting = new Set(matches.filter(reexportsAll).map((match) => match.span("import")?.node.id));
  const imports = new Map<number | string, Import>();
  const seenNames = new Set<string>();

  for (const part of partsOf(matches)) {
    const { match, span, around } = part;
    const statement = match.span("import") ?? around.findLast(({ name }) => name === "import") ?? span;
    const isPath = span === match.span("import.path");
    const { module, name } = isPath ? splitPath(source, part, groups, separator) : moduleAndName(source, match);
    if (module === "") continue;

    const key = isPath ? `${statement.node.id} ${name === undefined} ${module}` : span.node.id;
    const lines = linesOf(source, statement);
    const entry = imports.get(key) ?? { module, ...lines, names: [] };
    imports.set(key, entry);
    entry.startLine = Math.min(entry.startLine, lines.startLine);
    entry.endLine = Math.max(entry.endLine, lines.endLine);
    const alias = match.text(source, "import.alias");
    if (name === undefined) {
      if (alias !== undefined) entry.alias = alias;
    } else if (!seenNames.has(`${key} ${name} ${alias}`)) {
      seenNames.add(`${key} ${name} ${alias}`);
      entry.names.push(named(unquote(name), alias));
    }
    if (match.has("reexport") || reexporting.has(statement.node.id)) entry.reexport = true;
  }
  return [...imports.values()];
}

/** Whether a pattern for the statement alone says that it is a re-export. */
function reexportsAll(match: Match): boolean {
  return match.has("reexport") && match.pattern.captures.length === 1;
}

/** `export { a as b }` re-exports `a` if that was imported, and otherwise renames a definition. */
export function applyExports({ source, exports }: Captured, definitions: Definition[], imports: Import[]): void {
  if (exports.length === 0) return;
  const topLevel = Map.groupBy(definitions.filter(({ parent }) => parent === NONE), ({ symbol }) => symbol);
  const imported = new Map<string, { module: string; name?: string }>();
  for (const { module, names, alias } of imports.filter(({ reexport }) => !reexport)) {
    if (alias) imported.set(alias, { module });
    for (const { name, alias } of names) imported.set(alias ?? name, { module, name });
  }

  for (const match of exports) {
    const local = match.text(source, "export.name")!;
    const alias = unquote(match.text(source, "export.alias") ?? local);
    const origin = imported.get(local);
    if (origin) {
      const taken = origin.name === undefined ? { names: [], alias } : { names: [named(origin.name, alias)] };
      imports.push({ module: origin.module, ...linesOf(source, match.span("export.name")!), ...taken, reexport: true });
    }
    for (const definition of topLevel.get(local) ?? []) {
      if (alias === "default") definition.defaultExport = true;
      else if (alias !== local) definition.exportedAs = alias;
    }
  }
  imports.sort((a, b) => a.startLine - b.startLine);
}
