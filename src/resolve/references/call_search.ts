/** Finds every call that may reach some definitions, under any of the names that imports give them. */
import { isSameName } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import type { Call } from "../../syntax/facts.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { callsByText } from "../definitions/by_text.ts";
import type { Subject } from "../definitions/subject.ts";
import { rankAround } from "../files/order.ts";
import { mentionFilter } from "../files/text_filters.ts";
import { resolveImported } from "../imports/exports.ts";
import { moduleWordsOf } from "../imports/modules.ts";
import { positionOf, typeAround } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import {
  type DefinitionSite,
  isOfWantedKind,
  keyOf,
  ownersOf,
  type ParsedFile,
  parseFiles,
  partsOf,
} from "../symbols.ts";
import { type CallSite, isConstruction } from "./calls.ts";
import { CallClassifier, type Classification } from "./classify.ts";

/** A call that may reach the subject. */
export interface CallReference extends CallSite, Classification {
  kind: "call";
  line: number;
}

const MAX_ALIASES = 8;

/** The targets, and the classes whose constructors are among them. */
async function withConstructed(resolver: Resolver, targets: DefinitionSite[]): Promise<DefinitionSite[]> {
  const all = [...targets];
  for (const target of targets) {
    const { name, kind } = target.definition;
    const isConstructor = rulesOf(target.path).constructorNames?.includes(name) ||
      ownersOf(target.definition).at(-1) === name;
    const type = kind === "method" && isConstructor ? await typeAround(resolver, positionOf(target)) : undefined;
    if (type) all.push(type);
  }
  return all;
}

/** The aliases that a file's imports give to any of `names`. `passedOn` are those that the file also exports. */
function aliasesIn({ path, outline }: ParsedFile, names: Set<string>): { local: string[]; passedOn: string[] } {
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

async function leadsToTarget(
  resolver: Resolver,
  { path, outline }: ParsedFile,
  alias: string,
  targets: DefinitionSite[],
): Promise<boolean> {
  const resolution = await resolveImported(resolver, path, outline.imports, alias);
  if (resolution?.kind !== "defined") return targets.length === 0 && resolution?.kind === "external";
  return resolution.found.some((found) => targets.some((target) => keyOf(target) === keyOf(found)));
}

/** The files that may call the targets, and every name that the targets are exported under. */
async function followAliases(
  resolver: Resolver,
  ownNames: string[],
  targets: DefinitionSite[],
  filesWith: (word: string, known: Set<string>) => string[],
): Promise<{ files: ParsedFile[]; names: Set<string> }> {
  const { snapshot } = resolver;
  const names = new Set([...ownNames, ...targets.flatMap(({ definition }) => definition.exportedAs ?? [])]);
  const words = new Set(names);
  for (const { path } of targets.filter(({ definition }) => definition.defaultExport)) {
    names.add("default");
    for (const word of await moduleWordsOf(snapshot, path)) words.add(word);
  }
  // A file that exports a target under an alias adds a word to search for, so `words` grows during the loop.
  let files: ParsedFile[] = [];
  const maxWords = words.size + MAX_ALIASES;
  for (const word of words) {
    files = files.concat(await parseFiles(snapshot, filesWith(word, new Set(files.map(({ path }) => path)))));
    for (const file of files) {
      for (const alias of aliasesIn(file, names).passedOn) {
        const isOurs = !names.has(alias) && await leadsToTarget(resolver, file, alias, targets);
        if (!isOurs) continue;
        if (words.size >= maxWords) {
          resolver.budget.markCut(MAX_ALIASES, "names that it is exported under");
          continue;
        }
        names.add(alias);
        for (const next of alias === "default" ? await moduleWordsOf(snapshot, file.path) : [alias]) words.add(next);
      }
    }
  }
  return { files, names };
}

/**
 * The calls that may reach the subject, the surest first and source before tests, and the calls of its name that are
 * proved to go elsewhere. `filesFor` gives the files to search for the name or for one of its aliases.
 */
export async function searchCalls(
  resolver: Resolver,
  wanted: Subject,
  filesFor: (word: string) => string[],
): Promise<{ sites: CallReference[]; elsewhere: CallSite[] }> {
  const { snapshot, budget } = resolver;
  const targets = await withConstructed(resolver, wanted.definitions);
  const classifier = new CallClassifier(resolver, wanted, targets);
  const ownNames = [...new Set([wanted.name, ...targets.map(({ definition }) => definition.name)])];
  const rank = rankAround(snapshot, targets[0]?.path ?? "");
  const filesWith = (word: string, known: Set<string>) =>
    budget.select(filesFor(word).filter((path) => !known.has(path)), mentionFilter(word), rank);
  const { files, names } = await followAliases(resolver, ownNames, targets, filesWith);

  const sites: CallReference[] = [];
  const elsewhere: CallSite[] = [];
  const paths = files.map(({ path }) => path);
  for (const [i, parsed] of (await snapshot.calls(paths)).entries()) {
    const { path, outline } = files[i]!;
    const rules = rulesOf(path);
    const local = new Set([...names, ...aliasesIn({ path, outline }, names).local]);
    const isOwnName = (call: Call): boolean => {
      if (!ownNames.some((name) => isSameName(rules, name, call.name))) return false;
      if (ownNames.includes(call.name) || targets.length === 0) return true;
      const wantsType = isConstruction(resolver, { path, outline, call });
      return targets.some((one) => rulesOf(one.path) === rules && isOfWantedKind(one, call.name, wantsType));
    };
    // If the parser stopped early, the calls in the rest of the file are guessed from the text.
    const unparsed = outline.skipped === undefined
      ? []
      : callsByText(snapshot.source(path), wanted.name).filter(({ line }) => line > (parsed.at(-1)?.line ?? 0));
    const calls = unparsed.length > 0 ? [...parsed, ...unparsed] : parsed;
    if (unparsed.length > 0) budget.markUnparsed(path, outline.skipped!);
    if (outline.flaw) budget.markUsed(path, outline, callsByText(snapshot.source(path), wanted.name).at(-1)?.line ?? 0);
    for (const call of calls) {
      if (!local.has(call.name) && !(rules.ignoresCase && isOwnName(call))) continue;
      const classification = await classifier.classify({ path, outline, call });
      // A call under an alias counts only if it resolves to a target.
      if (classification && (classification.proof || isOwnName(call))) {
        sites.push({ kind: "call", path, line: call.line, outline, call, ...classification });
      } else if (isOwnName(call)) elsewhere.push({ path, outline, call });
    }
  }
  const ranks = new Map(paths.map((path) => [path, rank(path)]));
  sites.sort((a, b) =>
    a.confidence - b.confidence || ranks.get(a.path)! - ranks.get(b.path)! || comparePaths(a.path, b.path)
  );
  return { sites, elsewhere };
}
