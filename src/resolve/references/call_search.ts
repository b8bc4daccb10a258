/** Finds every call that may reach some definitions, under any of the names that imports give them. */
import { isSameName } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import type { Call } from "../../syntax/facts.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { callsByText } from "../definitions/by_text.ts";
import type { Subject } from "../definitions/subject.ts";
import { rankAround } from "../files/order.ts";
import { mentionFilter } from "../files/text_filters.ts";
import { positionOf, typeAround } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, type FileWithCalls, isOfWantedKind, ownerNameOf, ownersOf } from "../symbols.ts";
import { type CallSite, isConstruction } from "./calls.ts";
import { CallClassifier, Confidence } from "./classify.ts";
import type { Reference, RuledOut } from "./reference.ts";
import { aliasesIn, Targets } from "./targets.ts";

/** A call that may reach the subject. */
export interface CallReference extends CallSite, Reference {
  kind: "call";
}

/** The calls of a subject, and what a search for its other uses can build on. */
export interface CallSearch {
  /** The calls that may reach the subject, the surest first and source before tests. */
  sites: CallReference[];
  /** The calls of its name that are proved to go elsewhere. */
  ruledOut: RuledOut[];
  subject: Subject;
  targets: Targets;
  classifier: CallClassifier;
  files: FileWithCalls[];
  /** The subject's name, and the others that it is exported under. */
  names: Set<string>;
}

/** The targets, and the classes whose constructors are among them. */
async function withConstructed(resolver: Resolver, targets: DefinitionSite[]): Promise<DefinitionSite[]> {
  const all = [...targets];
  for (const target of targets) {
    const { name, kind } = target.definition;
    const isConstructor = rulesOf(target.path).constructorNames?.includes(name) ||
      ownerNameOf(target.definition) === name;
    const type = kind === "method" && isConstructor ? await typeAround(resolver, positionOf(target)) : undefined;
    if (type) all.push(type);
  }
  return all;
}

/** `filesFor` gives the files to search for the name or for one of its aliases. */
export async function searchCalls(
  resolver: Resolver,
  wanted: Subject,
  filesFor: (word: string) => string[],
): Promise<CallSearch> {
  const { snapshot, budget } = resolver;
  const targets = await withConstructed(resolver, wanted.definitions);
  const classifier = new CallClassifier(resolver, wanted, targets);
  const ownNames = [...new Set([wanted.name, ...targets.map(({ definition }) => definition.name)])];
  const rank = rankAround(snapshot, targets[0]?.path ?? "");
  const filesWith = (word: string, known: Set<string>) =>
    budget.select(filesFor(word).filter((path) => !known.has(path)), mentionFilter(word), rank);
  const sought = new Targets(resolver, targets);
  const { files, names } = await sought.followAliases(ownNames, filesWith);

  const areFields = targets.length > 0 &&
    targets.every(({ definition }) => definition.kind === "variable" && ownersOf(definition).length > 0);
  const sites: CallReference[] = [];
  const ruledOut: RuledOut[] = [];
  const searched: FileWithCalls[] = [];
  const paths = pathsOf(files);
  const callsOfFiles = await snapshot.calls(paths);
  // One request for all typings is quicker than one for each file.
  const hasReceivers = (path: string, i: number) =>
    rulesOf(path).typing && !sought.areForeignTo(path) &&
    callsOfFiles[i]!.some(({ name, receiver }) => name === wanted.name && receiver !== "");
  await snapshot.typings(paths.filter(hasReceivers));
  for (const [i, parsed] of callsOfFiles.entries()) {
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
    searched.push({ path, outline, calls });
    const isForeign = sought.areForeignTo(path);
    for (const call of calls) {
      const { name, line, receiver } = call;
      if (!local.has(name) && !(rules.ignoresCase && isOwnName(call))) continue;
      const site = { kind: "call", path, outline, call, line, name } as const;
      const wrapped = receiver === "" ? await sought.wrappedBy(site, name) : undefined;
      if (wrapped) {
        sites.push({ ...site, confidence: Confidence.RESOLVED, proof: "import", target: wrapped, label: "wrapped" });
        continue;
      }
      const isImpossible = isForeign || (areFields && receiver !== "" && rules.fieldsAreNotCallable);
      const classification = isImpossible ? undefined : await classifier.classify(site);
      // A call under an alias counts only if it resolves to a target.
      if (classification && (classification.proof || isOwnName(call))) sites.push({ ...site, ...classification });
      else if (isOwnName(call)) ruledOut.push({ path, line, why: isForeign ? "otherLanguage" : "otherDefinition" });
    }
  }
  const ranks = new Map(paths.map((path) => [path, rank(path)]));
  const sorted = sortedBy(sites, ({ confidence, path }) => [confidence, ranks.get(path)!, path]);
  // To name a class is not to use its constructor.
  for (const name of ownNames) {
    if (name !== wanted.name && targets.length > wanted.definitions.length) names.delete(name);
  }
  return { sites: sorted, ruledOut, subject: wanted, targets: sought, classifier, files: searched, names };
}
