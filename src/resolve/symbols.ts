/** A definition in its file, and the look-ups within one outline. */
import type { Snapshot } from "../index/snapshot.ts";
import { rulesOf } from "../languages/table.ts";
import type { Note } from "../result/notes.ts";
import { type Call, type Definition, NONE, type Outline } from "../syntax/facts.ts";
import { lastOfEach } from "../workspace/lists.ts";
import { perObject } from "../workspace/memory.ts";
import { pathsOf } from "../workspace/paths.ts";

export interface ParsedFile {
  path: string;
  outline: Outline;
}

export interface DefinitionSite extends ParsedFile {
  definition: Definition;
}

export function partsOf(symbol: string): string[] {
  return symbol.split(/::|[.\\]/).filter(Boolean);
}

/** The package or namespace of a definition. It is empty if there is none. */
export function packageOf({ outline, definition }: Pick<DefinitionSite, "outline" | "definition">): string {
  return definition.package ?? outline.package ?? "";
}

/** The package or namespace of the code in these scopes. Outside any, it is unknown if the file has several. */
export function packageAround(outline: Outline, [definition]: Definition[]): string | undefined {
  if (definition) return packageOf({ outline, definition });
  return outline.hasSeveralPackages ? undefined : outline.package ?? "";
}

/** The classes and modules that qualify a definition: `["Store"]` for `Store.load`. */
export function ownersOf({ symbol, name }: Definition): string[] {
  return partsOf(symbol.slice(0, Math.max(0, symbol.length - name.length)));
}

/** The class or module that a definition is directly in. */
export function ownerNameOf(definition: Definition): string | undefined {
  return ownersOf(definition).at(-1);
}

/** Whether a class or a module qualifies the definition. */
export function isMember({ definition }: DefinitionSite): boolean {
  return ownersOf(definition).length > 0;
}

export function hasBody({ definition }: DefinitionSite): boolean {
  return !definition.declaration;
}

export function keyOf({ path, definition }: DefinitionSite): string {
  return `${path}:${definition.nameLine}:${definition.symbol}`;
}

export function isSameSite(a: DefinitionSite, b: DefinitionSite): boolean {
  return keyOf(a) === keyOf(b);
}

/** Each definition once. */
export function distinct(found: DefinitionSite[]): DefinitionSite[] {
  return lastOfEach(found, keyOf);
}

export async function parseFiles(snapshot: Snapshot, paths: readonly string[]): Promise<ParsedFile[]> {
  return (await snapshot.outlines(paths)).map((outline, i) => ({ path: paths[i]!, outline }));
}

export interface FileWithCalls extends ParsedFile {
  calls: Call[];
}

export async function parseWithCalls(snapshot: Snapshot, paths: readonly string[]): Promise<FileWithCalls[]> {
  const files = await parseFiles(snapshot, paths);
  return (await snapshot.calls(paths)).map((calls, i) => ({ ...files[i]!, calls }));
}

/** The outlines of the files that some lines or citations are in. */
export async function outlinesByPath(snapshot: Snapshot, places: { path: string }[]): Promise<Map<string, Outline>> {
  const paths = [...new Set(pathsOf(places))];
  return new Map((await parseFiles(snapshot, paths)).map(({ path, outline }) => [path, outline]));
}

export async function outlineOf(snapshot: Snapshot, path: string): Promise<Outline> {
  return (await snapshot.outlines([path]))[0]!;
}

/** Some definitions of a file, each with the file. */
export function sitesIn({ path, outline }: ParsedFile, definitions: Definition[]): DefinitionSite[] {
  return definitions.map((definition) => ({ path, outline, definition }));
}

export function definitionsOfFile(file: ParsedFile): DefinitionSite[] {
  return sitesIn(file, file.outline.definitions);
}

export const NO_PARSER = "in no language that is parsed";

/** Why a file's outline may lack what was asked for. Empty if the file was parsed in full. */
export function outlineNotes({ path, outline }: ParsedFile, hasParser: boolean): Note[] {
  const why = outline.skipped ?? (hasParser ? undefined : NO_PARSER);
  if (why !== undefined) return [{ kind: "notParsed", path, why }];
  return outline.flaw ? [{ kind: "flaw", path, ...outline.flaw }] : [];
}

export function isType({ kind }: Definition): boolean {
  return kind === "class" || kind === "type" || kind === "module";
}

export function isCallable({ kind }: Definition): boolean {
  return kind === "function" || kind === "method" || kind === "macro" || kind === "test";
}

export function definesType({ definition }: DefinitionSite): boolean {
  return isType(definition);
}

export function definesCallable({ definition }: DefinitionSite): boolean {
  return isCallable(definition);
}

/** The text of the line that holds a definition's name. */
export function nameLineOf(snapshot: Snapshot, { path, definition }: DefinitionSite): string {
  return snapshot.source(path).line(definition.nameLine) ?? "";
}

export function isInDoc(definition: Definition | undefined, line: number): boolean {
  const [first, last] = definition?.doc ?? [0, 0];
  return first <= line && line <= last;
}

/** A definition and those around it, from the inside out. */
export function scopesOf({ definitions }: Outline, index: number): Definition[] {
  const scopes: Definition[] = [];
  for (let scope = definitions[index]; scope; scope = definitions[scope.parent]) scopes.push(scope);
  return scopes;
}

/** For each line, the index of the innermost definition that holds it. */
const ownersByLine = perObject(({ definitions }: Outline) => {
  const lastLine = definitions.reduce((last, { endLine }) => Math.max(last, endLine), 0);
  const owners = new Int32Array(lastLine + 1).fill(NONE);
  for (const [i, { startLine, endLine }] of definitions.entries()) owners.fill(i, startLine, endLine + 1);
  return owners;
});

/** The innermost definition that holds the line. */
export function definitionAt(outline: Outline, line: number): Definition | undefined {
  return outline.definitions[ownersByLine(outline)[line] ?? NONE];
}

const namesByOutline = new WeakMap<Outline, Map<string, Definition[]>>();

/** The definitions of one file that have this name. Code cannot refer to a test or a handler by name. */
export function namedIn(path: string, outline: Outline, name: string): DefinitionSite[] {
  const { ignoresCase, beforeConstructed } = rulesOf(path);
  const fold = (text: string) => ignoresCase ? text.toLowerCase() : text;
  let byName = namesByOutline.get(outline);
  if (!byName) {
    const nameable = outline.definitions.filter(({ kind }) => kind !== "test" && kind !== "handler");
    namesByOutline.set(outline, byName = Map.groupBy(nameable, ({ name }) => fold(name)));
  }
  const named = byName.get(fold(name));
  if (!named) return [];
  const keepsCase = (definition: Definition) => beforeConstructed && !isCallable(definition) && !isType(definition);
  return named.filter((definition) => definition.name === name || !keepsCase(definition)).map((
    definition,
  ) => ({ path, outline, definition }));
}

/**
 * False if the name matches only when case is ignored, and a function is found for a type or the reverse. In PHP,
 * `user()` and `class User` are different things.
 */
export function isOfWantedKind({ path, definition }: DefinitionSite, name: string, wantsType: boolean): boolean {
  return definition.name === name || !rulesOf(path).beforeConstructed || isType(definition) === wantsType;
}
