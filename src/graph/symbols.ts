/** A definition in its file, and how a name that a user wrote is matched against one. */
import type { Definition, Outline } from "../syntax/facts.ts";
import { InputError } from "../workspace/errors.ts";
import { moduleKeyNamed, moduleKeyOf } from "./bsl_modules.ts";
import { dialectOf, isSameName } from "./dialects.ts";

export interface Found {
  path: string;
  outline: Outline;
  definition: Definition;
}

export interface WrittenName {
  name: string;
  /** The classes, modules and folders before it. */
  owners: string[];
}

const MAX_NAME_CHARS = 1000;

/** Reads `Class.method`, `Class::method`, `Class#method`, `pkg/module.py:func`, `(*T).Method` and `name(int)`. */
export function parseName(written: string): WrittenName {
  if (written.length > MAX_NAME_CHARS) throw new InputError(`a name has at most ${MAX_NAME_CHARS} characters`);
  const bare = written.trim().replace(/^`(.+)`$/, "$1").replace(/\(\*?(\w+)\)\./, "$1.").replace(
    /(?<=[^\s(])(?<!operator)\(.*\);?$/,
    "",
  );
  const owners = bare.split(/::|->|\.(?=[^.])|(?<=\w)[#:\\/](?=[\p{L}_])/u).filter(Boolean);
  return { name: owners.pop() ?? bare, owners };
}

export function partsOf(symbol: string): string[] {
  return symbol.split(/::|[.\\]/).filter(Boolean);
}

/** The names before a definition's own in its symbol. */
export function ownersOf({ symbol, name }: Definition): string[] {
  return partsOf(symbol.slice(0, Math.max(0, symbol.length - name.length)));
}

export function keyOf({ path, definition }: Found): string {
  return `${path}:${definition.nameLine}:${definition.symbol}`;
}

export function isType({ kind }: Definition): boolean {
  return kind === "class" || kind === "type" || kind === "module";
}

export function isCallable({ kind }: Definition): boolean {
  return kind === "function" || kind === "method" || kind === "macro" || kind === "test";
}

/** A definition and those around it, from the inside out. */
export function scopesOf({ definitions }: Outline, index: number): Definition[] {
  const scopes: Definition[] = [];
  for (let scope = definitions[index]; scope; scope = definitions[scope.parent]) scopes.push(scope);
  return scopes;
}

/** The numbers from `first` to `last`, at most `most` of them. */
export function lineNumbers(first: number, last: number, most = Infinity): number[] {
  return Array.from({ length: Math.min(most, last - first + 1) }, (_, i) => first + i);
}

/** The index of the innermost definition that holds the line, or -1. */
export function definitionAt({ definitions }: Outline, line: number): number {
  return definitions.findLastIndex(({ startLine, endLine }) => startLine <= line && line <= endLine);
}

const namesByOutline = new WeakMap<Outline, Map<string, Definition[]>>();

/** The definitions of one file that have this name. The title of a test is no name that code can use. */
export function namedIn(path: string, outline: Outline, name: string): Found[] {
  const fold = (text: string) => dialectOf(path).caseless ? text.toLowerCase() : text;
  let byName = namesByOutline.get(outline);
  if (!byName) {
    const caseless = dialectOf(path).caseless;
    const named = outline.definitions.filter(({ kind }) => kind !== "test");
    namesByOutline.set(outline, byName = Map.groupBy(named, ({ name }) => caseless ? name.toLowerCase() : name));
  }
  return (byName.get(fold(name)) ?? []).map((definition) => ({ path, outline, definition }));
}

/**
 * How well `owners` describe a definition: 2 if they end its qualified name, 1 if they are found in order among its
 * folders, file, package and owners, as when a package exports a name of one of its modules, and otherwise 0.
 */
export function fitOfOwners({ path, outline, definition }: Found, owners: string[]): number {
  const dialect = dialectOf(path);
  if (dialect.family === "bsl" && moduleKeyNamed(owners.join(".")) === moduleKeyOf(path)) return 2;
  const own = ownersOf(definition);
  const places = path.split(/[./]/);
  const ends = (parts: string[]) =>
    owners.every((owner, i) => isSameName(dialect, owner, parts.at(i - owners.length) ?? ""));
  const modules = places.slice(0, -1).filter((part) => !/^(?:__init__|index|mod|Ext|Module)$/.test(part));
  if (ends([...partsOf(outline.package ?? ""), ...own]) || ends([...modules, ...own])) return 2;
  let matched = 0;
  for (const part of [...places, ...partsOf(outline.package ?? ""), ...own]) {
    if (
      matched < owners.length && isSameName(dialect, part.replaceAll("-", "_"), owners[matched]!.replaceAll("-", "_"))
    ) matched++;
  }
  return matched === owners.length ? 1 : 0;
}
