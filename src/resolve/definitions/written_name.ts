/** Parses a name as a user writes it, and matches its qualifiers against a definition. */
import { isSameName } from "../../languages/rules.ts";
import { InputError } from "../../workspace/errors.ts";
import { normalize, parentOf } from "../../workspace/paths.ts";
import { isEntry, rulesOf } from "../../languages/table.ts";
import { type DefinitionSite, ownersOf, packageOf, partsOf } from "../symbols.ts";

export interface WrittenName {
  name: string;
  /** The classes, modules and folders before it. */
  owners: string[];
  /** The path in `shop/store.py:load`. Its parts are also among the owners. */
  file?: string;
}

const MAX_NAME_CHARS = 1000;
const AFTER_FILE = /^([^:]+\.\w+):(?!:)(.+)$/;
const ARGUMENTS = /(?<=[^\s(])(?<!operator)\(.*\);?$/;
/**
 * What separates the parts of a name. An operator's name may hold these signs too, but no letter follows them there.
 */
const SEPARATOR = /::|->|\.(?=[^.])|(?<=[\p{L}\p{N}_])[#:\\](?=[\p{L}_])|\/(?=.*\p{L})/u;

/** Reads `Class.method`, `Class::method`, `Class#method`, `pkg/module.py:func`, `(*T).Method` and `name(int)`. */
export function parseName(written: string): WrittenName {
  if (written.length > MAX_NAME_CHARS) throw new InputError(`a name has at most ${MAX_NAME_CHARS} characters`);
  const unquoted = written.trim().replace(/^`(.+)`$/, "$1");
  // The path is split off first, since it may hold any character, as `app/(shop)/[id]/page.tsx` does.
  const [, file, symbol = unquoted] = AFTER_FILE.exec(unquoted) ?? [];
  const bare = symbol.replace(/\(\*?(\w+)\)\./, "$1.").replace(ARGUMENTS, "");
  const owners = bare.split(SEPARATOR).filter(Boolean);
  const name = owners.pop() ?? bare;
  if (file === undefined) return { name, owners };
  return { name, owners: [...file.split(/[./\\]/).filter(Boolean), ...owners], file: normalize(file) };
}

/** Writes a name so that `parseName` reads it as one of this file. */
export function nameInFile(path: string, name: string): string {
  return `${path}:${name}`;
}

/**
 * How well `owners` describe a definition: 2 if they end its qualified name, 1 if they are found in order among its
 * folders, file, package and owners, as when a package exports a name of one of its modules, and otherwise 0.
 */
export function fitOfOwners({ path, outline, definition }: DefinitionSite, owners: string[]): number {
  const rules = rulesOf(path);
  if (rules.globalModules?.isNamed(path, owners.join("."))) return 2;
  const fit = rules.globalModules?.fitOfOwners(path, definition, owners);
  if (fit !== undefined) return fit;
  const own = ownersOf(definition);
  const places = path.split(/[./]/);
  const ends = (parts: string[]) =>
    owners.every((owner, i) => isSameName(rules, owner, parts.at(i - owners.length) ?? ""));
  const modules = places.slice(0, -1);
  const packages = partsOf(packageOf({ outline, definition }));
  const prefixes = [packages, modules, isEntry(path) ? parentOf(path).split("/") : modules];
  if (prefixes.some((prefix) => ends([...prefix, ...own]))) return 2;
  let matched = 0;
  for (const part of [...places, ...packages, ...own]) {
    const owner = owners[matched];
    if (owner !== undefined && isSameName(rules, part.replaceAll("-", "_"), owner.replaceAll("-", "_"))) matched++;
  }
  return matched === owners.length ? 1 : 0;
}
