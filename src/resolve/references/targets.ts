/** The definitions that a search for references is about, and the other names that exports and imports give them. */
import { rulesOf } from "../../languages/table.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { around, occurrences } from "../files/word_search.ts";
import { resolveImported } from "../imports/exports.ts";
import { moduleWordsOf } from "../imports/modules.ts";
import { definedBy, type Resolution, type Resolver } from "../resolver.ts";
import { type DefinitionSite, keyOf, ownersOf, type ParsedFile, parseFiles, partsOf } from "../symbols.ts";

const MAX_ALIASES = 8;
/** How far before a name the start of a wrapped export is looked for. */
const WRAPPER_CHARS = 300;

/** Whether a file's default export is made by wrapping the definition, as in `export default memo(View)`. */
function isExportedWrapped({ snapshot }: Resolver, { path, definition }: DefinitionSite): boolean {
  const { beforeWrappedExport } = rulesOf(path);
  if (!beforeWrappedExport || definition.defaultExport || ownersOf(definition).length > 0) return false;
  const { text } = snapshot.source(path);
  return occurrences(text, definition.name).some((at) =>
    /^\s*(?:[,)]|$)/.test(around(text, at, at + definition.name.length)[1]) &&
    beforeWrappedExport.test(text.slice(Math.max(0, at - WRAPPER_CHARS), at))
  );
}

/** The aliases that a file's imports give to any of `names`. `passedOn` are those that the file also exports. */
export function aliasesIn({ path, outline }: ParsedFile, names: Set<string>): { local: string[]; passedOn: string[] } {
  const aliases = { local: [] as string[], passedOn: [] as string[] };
  for (const imported of outline.imports) {
    const wholeName = rulesOf(path).defaultExports ? "default" : partsOf(imported.module).at(-1) ?? "";
    for (const { name, alias } of [...imported.names, { name: wholeName, alias: imported.alias }]) {
      if (alias === undefined || !names.has(name)) continue;
      aliases.local.push(alias);
      if (imported.reexport || rulesOf(path).reexportingFiles?.test(path)) aliases.passedOn.push(alias);
    }
  }
  return aliases;
}

export class Targets {
  readonly all: DefinitionSite[];
  readonly #resolver: Resolver;
  readonly #keys: Set<string>;
  readonly #families: Set<string>;
  /** Those that are exported only in a wrapper, by their files. */
  readonly #wrapped: Map<string, DefinitionSite>;

  constructor(resolver: Resolver, all: DefinitionSite[]) {
    this.all = all;
    this.#resolver = resolver;
    this.#keys = new Set(all.map(keyOf));
    this.#families = new Set(all.map(({ path }) => rulesOf(path).family));
    this.#wrapped = new Map(all.filter((one) => isExportedWrapped(resolver, one)).map((one) => [one.path, one]));
  }

  has(found: DefinitionSite): boolean {
    return this.#keys.has(keyOf(found));
  }

  /** Whether code in this file is in a language that can reach none of them. */
  areForeignTo(path: string): boolean {
    const families = this.#families;
    return families.size > 0 && !families.has("") && !families.has(rulesOf(path).family);
  }

  /** The target that a name resolves to, if any. */
  among(resolution: Resolution | null | undefined): DefinitionSite | undefined {
    return definedBy(resolution).find((found) => this.has(found));
  }

  /** The target that an imported name wraps. A default export that is no definition resolves to its module. */
  async wrappedBy({ path, outline }: ParsedFile, name: string): Promise<DefinitionSite | undefined> {
    if (this.#wrapped.size === 0) return undefined;
    const resolution = await resolveImported(this.#resolver, path, outline.imports, name);
    return resolution?.kind === "module" ? this.#wrapped.get(resolution.paths[0]!) : undefined;
  }

  /** Whether a name that a file imports stands for one of them. */
  async areImportedAs(file: ParsedFile, alias: string): Promise<boolean> {
    const resolution = await resolveImported(this.#resolver, file.path, file.outline.imports, alias);
    if (resolution?.kind === "external") return this.all.length === 0;
    const exported = resolution?.kind === "module" &&
      this.all.some(({ path, definition }) => definition.defaultExport && resolution.paths.includes(path));
    return exported || (this.among(resolution) ?? await this.wrappedBy(file, alias)) !== undefined;
  }

  /** The files that may use them, and every name that they are exported under. */
  async followAliases(
    ownNames: string[],
    filesWith: (word: string, known: Set<string>) => string[],
  ): Promise<{ files: ParsedFile[]; names: Set<string> }> {
    const { snapshot, budget } = this.#resolver;
    const names = new Set([...ownNames, ...this.all.flatMap(({ definition }) => definition.exportedAs ?? [])]);
    const words = new Set(names);
    const defaults = this.all.filter(({ definition }) => definition.defaultExport);
    for (const { path } of [...defaults, ...this.#wrapped.values()]) {
      names.add("default");
      for (const word of await moduleWordsOf(snapshot, path)) words.add(word);
    }
    // A file that exports a target under an alias adds a word to search for, so `words` grows during the loop.
    let files: ParsedFile[] = [];
    const maxWords = words.size + MAX_ALIASES;
    for (const word of words) {
      files = files.concat(await parseFiles(snapshot, filesWith(word, new Set(pathsOf(files)))));
      for (const file of files) {
        for (const alias of aliasesIn(file, names).passedOn) {
          if (names.has(alias) || !await this.areImportedAs(file, alias)) continue;
          if (words.size >= maxWords) {
            budget.markCut(MAX_ALIASES, "names that it is exported under");
            continue;
          }
          names.add(alias);
          for (const next of alias === "default" ? await moduleWordsOf(snapshot, file.path) : [alias]) words.add(next);
        }
      }
    }
    return { files, names };
  }
}
