/** Finds every call that may reach some definitions, and says how sure each is. */
import type { Call, Outline } from "../syntax/facts.ts";
import { comparePaths } from "../workspace/paths.ts";
import { callsByText } from "./by_text.ts";
import { placeOfCall, resolveCall, seemingTargets, type Site } from "./calls.ts";
import { codeMentions, roleRank } from "./candidates.ts";
import { dialectOf, isSameName } from "./dialects.ts";
import { boundBy, fullNameOf } from "./exports.ts";
import type { Linker, Meaning, Proof } from "./linker.ts";
import { mentionLook } from "./looks.ts";
import { moduleWordsOf } from "./module_words.ts";
import { closeness } from "./modules/files.ts";
import { ancestorsOf, isPrivate, placeOf, typeAround } from "./scope.ts";
import { fitOfOwners, type Found, isCallable, isType, keyOf, ownersOf, partsOf, type WrittenName } from "./symbols.ts";

/** A resolved call is proved. The others match by name, and the text around them makes that more or less likely. */
export const Confidence = { RESOLVED: 0, LIKELY: 1, POSSIBLE: 2, UNLIKELY: 3 } as const;

export interface Verdict {
  confidence: typeof Confidence[keyof typeof Confidence];
  proof?: Proof;
  /** The definition that is called, if the call is resolved. */
  target?: Found;
}

export type CallSite = Site & Verdict;

const MAX_ALIASES = 8;
const OVERLOADED_ACROSS_FILES = /\.(?:kts?|swift|scala|cs|cc|cpp|cxx|hh|hpp|h)$/;
/** Where only types start with a capital, a receiver that does so names its type. */
const CAPITALS_ARE_TYPES = new Set(["python", "ecmascript", "rust", "jvm", "ruby", "swift", "dart", "elixir"]);

/** The targets, and the classes whose constructors are among them. */
async function withConstructed(linker: Linker, targets: Found[]): Promise<Found[]> {
  const all = [...targets];
  for (const target of targets) {
    const { name, kind } = target.definition;
    const isConstructor = dialectOf(target.path).constructors?.includes(name) ||
      ownersOf(target.definition).at(-1) === name;
    const type = kind === "method" && isConstructor ? await typeAround(linker, placeOf(target)) : undefined;
    if (type) all.push(type);
  }
  return all;
}

class Judge {
  readonly #linker: Linker;
  readonly #wanted: WrittenName;
  readonly #targets: Found[];
  readonly #keys: Set<string>;

  constructor(linker: Linker, wanted: WrittenName, targets: Found[]) {
    this.#linker = linker;
    this.#wanted = wanted;
    this.#targets = targets;
    this.#keys = new Set(targets.map(keyOf));
  }

  /** Undefined for a call that provably goes elsewhere. */
  async judge(site: Site): Promise<Verdict | undefined> {
    const meaning = await resolveCall(this.#linker, site);
    if (this.#targets.length === 0) return this.#withoutTargets(site, meaning);
    if (meaning?.kind === "external") {
      // The import may be of the repository's own code, by a path that is set up outside it.
      const owners = meaning.name.split(/::|[./\\]/).slice(0, -1);
      return this.#targets.some((target) => fitOfOwners(target, owners) > 0)
        ? { confidence: Confidence.UNLIKELY }
        : undefined;
    }
    if (meaning?.kind !== "defined") return { confidence: await this.#likelihood(site) };
    const target = meaning.found.find((found) => this.#keys.has(keyOf(found)));
    if (target) return { confidence: Confidence.RESOLVED, proof: meaning.proof, target };
    // A variable may hold any function.
    if (meaning.found.every(({ definition }) => !isCallable(definition) && !isType(definition))) {
      return { confidence: Confidence.POSSIBLE };
    }
    if (this.#isOverloaded(meaning.found)) return { confidence: Confidence.POSSIBLE };
    return meaning.proof === "self" && await this.#mayDispatch(site) ? { confidence: Confidence.LIKELY } : undefined;
  }

  /** Whether a target in another file has the same whole name, so that only the arguments' types choose. */
  #isOverloaded([found]: Found[]): boolean {
    if (!OVERLOADED_ACROSS_FILES.test(found!.path) || isPrivate(this.#linker, found!)) return false;
    const name = fullNameOf(found!).join(".");
    return this.#targets.some((target) => fullNameOf(target).join(".") === name && !isPrivate(this.#linker, target));
  }

  /** A name from outside the repository, such as `pickle.loads`. */
  #withoutTargets({ call }: Site, meaning: Meaning | undefined): Verdict | undefined {
    const { name, owners } = this.#wanted;
    const ending = `.${[...owners, name].join(".")}`;
    if (meaning?.kind === "external" && `.${meaning.name.split(/::|[/\\]/).join(".")}`.endsWith(ending)) {
      return { confidence: Confidence.RESOLVED, proof: "import" };
    }
    const isWritten = `.${call.receiver}.${call.name}`.toLowerCase().endsWith(ending.toLowerCase());
    return isWritten ? { confidence: Confidence.POSSIBLE } : undefined;
  }

  /** Whether a call on `self` may reach a target that overrides what it resolves to, or that this overloads. */
  async #mayDispatch(site: Site): Promise<boolean> {
    const linker = this.#linker;
    const own = await typeAround(linker, placeOfCall(site));
    const { family } = dialectOf(site.path);
    if (!own || family === "go") return false;
    const inherits = async (type: Found, base: Found) =>
      (await ancestorsOf(linker, type)).some((one) => keyOf(one) === keyOf(base));
    for (const target of this.#targets) {
      const type = target.definition.kind === "method" ? await typeAround(linker, placeOf(target)) : undefined;
      if (type && await inherits(type, own)) return true;
      if (type && ["jvm", "csharp", "swift"].includes(family) && await inherits(own, type)) return true;
    }
    return false;
  }

  async #likelihood(site: Site): Promise<Verdict["confidence"]> {
    const seeming = await seemingTargets(this.#linker, site);
    if (seeming.length > 0) {
      return seeming.some((found) => this.#keys.has(keyOf(found))) ? Confidence.LIKELY : Confidence.UNLIKELY;
    }
    const { receiver } = site.call;
    const { family, implicitSelf, reach } = dialectOf(site.path);
    const last = receiver.slice(receiver.lastIndexOf(".") + 1).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const reachable = this.#targets.filter(({ path, definition }) => {
      const isMember = ownersOf(definition).length > 0;
      const fits = receiver === "" ? (isMember ? implicitSelf : reach !== "file") : isMember || family !== "c";
      return fits && dialectOf(path).family === family;
    });
    if (reachable.length === 0) return Confidence.UNLIKELY;
    const isNamedAfter = ({ definition }: Found) =>
      last.length > 2 && ownersOf(definition).at(-1)?.toLowerCase().endsWith(last);
    if (reachable.some(isNamedAfter)) return Confidence.LIKELY;
    const isOtherType = CAPITALS_ARE_TYPES.has(family) && /^[A-Z]+[a-z]\w*$/.test(receiver);
    return isOtherType ? Confidence.UNLIKELY : Confidence.POSSIBLE;
  }
}

/** The other names that a file's imports give to any of `names`, and those of them that it passes on. */
function aliasesIn(path: string, outline: Outline, names: Set<string>): { local: string[]; passedOn: string[] } {
  const aliases = { local: [] as string[], passedOn: [] as string[] };
  for (const imported of outline.imports) {
    const whole = {
      name: importsWhole(path) ? "default" : partsOf(imported.module).at(-1) ?? "",
      alias: imported.alias,
    };
    for (const { name, alias } of [...imported.names, whole]) {
      if (alias === undefined || !names.has(name)) continue;
      aliases.local.push(alias);
      if (imported.reexport || path.endsWith("__init__.py")) aliases.passedOn.push(alias);
    }
  }
  return aliases;
}

function importsWhole(path: string): boolean {
  return dialectOf(path).family === "ecmascript";
}

/** The calls of `wanted`, whose definitions are `found`: the surest first, and source before tests. `filesFor` may narrow the search for a word. */
export async function findCallSites(
  linker: Linker,
  wanted: WrittenName,
  found: Found[],
  filesFor?: (word: string) => string[] | undefined,
): Promise<{ sites: CallSite[]; elsewhere: number }> {
  const { snapshot, budget } = linker;
  const targets = await withConstructed(linker, found);
  const judge = new Judge(linker, wanted, targets);
  const ownNames = [...new Set([wanted.name, ...targets.map(({ definition }) => definition.name)])];
  const names = new Set([...ownNames, ...targets.flatMap(({ definition }) => definition.exportedAs ?? [])]);
  const words = new Set(names);
  for (const { path } of targets.filter(({ definition }) => definition.defaultExport)) {
    names.add("default");
    for (const word of moduleWordsOf(snapshot, path)) words.add(word);
  }
  const home = targets[0]?.path ?? "";
  const rank = (path: string) => 100 * roleRank(snapshot, path) - closeness(home, path);

  // A file that renames a target adds a word to search for, so `words` grows on the way.
  const files = new Map<string, Outline>();
  const maxWords = words.size + MAX_ALIASES;
  for (const word of words) {
    const mentions = filesFor?.(word) ?? codeMentions(snapshot, word).map(({ path }) => path);
    const paths = budget.select(mentions.filter((path) => !files.has(path)), mentionLook(word), rank);
    (await snapshot.outlines(paths)).forEach((outline, i) => files.set(paths[i]!, outline));
    for (const [path, outline] of files) {
      for (const alias of aliasesIn(path, outline, names).passedOn) {
        const isOurs = !names.has(alias) && await leadsToTarget(linker, path, outline, alias, targets);
        if (!isOurs || words.size >= maxWords) continue;
        names.add(alias);
        for (const next of alias === "default" ? moduleWordsOf(snapshot, path) : [alias]) words.add(next);
      }
    }
  }

  const sites: CallSite[] = [];
  let elsewhere = 0;
  const paths = [...files.keys()];
  for (const [i, parsed] of (await snapshot.calls(paths)).entries()) {
    const path = paths[i]!;
    const outline = files.get(path)!;
    const dialect = dialectOf(path);
    const local = new Set([...names, ...aliasesIn(path, outline, names).local]);
    const isOwnName = (call: Call) => ownNames.some((name) => isSameName(dialect, name, call.name));
    const isUnparsed = outline.skipped !== undefined && parsed.length === 0;
    const calls = isUnparsed ? callsByText(snapshot.source(path), wanted.name) : parsed;
    if (isUnparsed && calls.length > 0) budget.markUnparsed(path, outline.skipped!);
    for (const call of calls) {
      if (!local.has(call.name) && !(dialect.caseless && isOwnName(call))) continue;
      const verdict = await judge.judge({ path, outline, call });
      // Under another name, only a proof makes a call one of ours.
      if (verdict && (verdict.proof || isOwnName(call))) sites.push({ path, outline, call, ...verdict });
      else if (isOwnName(call)) elsewhere++;
    }
  }
  const ranks = new Map(paths.map((path) => [path, rank(path)]));
  sites.sort((a, b) =>
    a.confidence - b.confidence || ranks.get(a.path)! - ranks.get(b.path)! || comparePaths(a.path, b.path)
  );
  return { sites, elsewhere };
}

async function leadsToTarget(
  linker: Linker,
  path: string,
  outline: Outline,
  alias: string,
  targets: Found[],
): Promise<boolean> {
  const meaning = await boundBy(linker, path, outline.imports, alias);
  if (meaning?.kind !== "defined") return targets.length === 0 && meaning?.kind === "external";
  return meaning.found.some((found) => targets.some((target) => keyOf(target) === keyOf(found)));
}
