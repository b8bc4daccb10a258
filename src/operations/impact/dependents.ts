/** Finds the code that a change reaches: what uses it, and then what calls that. */
import { rulesOf } from "../../languages/table.ts";
import { subjectOf } from "../../resolve/definitions/subject.ts";
import { codeFiles } from "../../resolve/files/candidates.ts";
import { importFilter } from "../../resolve/files/text_filters.ts";
import { findImporters } from "../../resolve/imports/importers.ts";
import { moduleWordsOf } from "../../resolve/imports/modules.ts";
import { Confidence } from "../../resolve/references/classify.ts";
import { findReferences } from "../../resolve/references/find.ts";
import type { Reference } from "../../resolve/references/reference.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type DefinitionSite, isCallable, keyOf, parseFiles } from "../../resolve/symbols.ts";
import { locationOf } from "../../workspace/lines.ts";
import { firstOfEach, flatMapInTurn, mapInTurn } from "../../workspace/lists.ts";
import { extensionOf } from "../../workspace/paths.ts";
import { isTestFile } from "../tests/test_files.ts";
import { testAround } from "../tests/test_functions.ts";
import { isTrusted } from "../tests/trust.ts";
import type { Change } from "./change.ts";
import { definitionsOnLines } from "./of_files.ts";

export interface Dependent extends Reference {
  /** What it depends on, in a few words: `calls Store.load`. */
  reason: string;
  /** 1 if it uses what was changed, and 2 if it uses something that does. */
  distance: number;
  /** It still refers to something that the change removed. */
  isBroken?: boolean;
  isInTest?: boolean;
  /** The definition that holds the line. */
  holder?: DefinitionSite;
}

/** How many of the changed definitions and files are followed. */
export const MAX_DEFINITIONS = 60;
export const MAX_FILES = 40;
/** This many of the direct dependents have their own dependents listed. */
const MAX_FOLLOWED = 12;

const VERBS: Partial<Record<Reference["kind"], string>> = { call: "calls", override: "overrides", import: "imports" };

async function usesOf(resolver: Resolver, found: DefinitionSite, distance: number): Promise<Dependent[]> {
  const { found: references } = await findReferences(resolver, subjectOf(found), distance === 1 ? "all" : "uses");
  const dependents: Dependent[] = [];
  for (const reference of references) {
    const { kind, label, confidence } = reference;
    if (kind === "definition" || kind === "import" || confidence === Confidence.UNLIKELY) continue;
    if (!await isTrusted(resolver, reference, found)) continue;
    const verb = label === "overridden by it" ? "is overridden by" : VERBS[kind] ?? "uses";
    dependents.push({ ...reference, distance, reason: `${verb} ${found.definition.symbol}` });
  }
  return dependents;
}

/** What still names a definition that is gone. Such a name resolves to nothing, so all of these match by name. */
async function leftoversOf(resolver: Resolver, gone: DefinitionSite): Promise<Dependent[]> {
  const { found: references } = await findReferences(resolver, subjectOf(gone), "all");
  const leftovers: Dependent[] = [];
  for (const reference of references) {
    const { kind, confidence } = reference;
    const isDoubtful = kind !== "call" && confidence === Confidence.UNLIKELY;
    if (kind === "definition" || isDoubtful || !await isTrusted(resolver, reference, gone)) continue;
    const reason = `still ${VERBS[kind] ?? "uses"} removed ${gone.definition.symbol}`;
    leftovers.push({ ...reference, distance: 1, isBroken: true, reason });
  }
  return leftovers;
}

function importAt(path: string, line: number, name: string): Dependent {
  return { kind: "import", path, line, name, distance: 1, confidence: Confidence.RESOLVED, reason: `imports ${name}` };
}

async function importsOfChanged(resolver: Resolver, changed: string): Promise<Dependent[]> {
  return (await findImporters(resolver, changed)).filter(({ isOfPackageOnly }) => !isOfPackageOnly).map((
    { path, imported },
  ) => ({ ...importAt(path, imported.startLine, changed), proof: "import" }));
}

/** The imports that lead to no file, and whose module is spelled like the path of one that is gone. */
async function importsOfRemoved(resolver: Resolver, removed: string): Promise<Dependent[]> {
  const { snapshot, budget } = resolver;
  const { family } = rulesOf(removed);
  const piecesOf = (text: string) => text.split(/[^\p{L}\p{N}_-]+/u).filter((piece) => piece !== extensionOf(removed));
  const known = new Set([...piecesOf(removed), "", "js", "crate", "self", "super"]);
  const broken: Dependent[] = [];
  for (const word of family ? await moduleWordsOf(snapshot, removed) : []) {
    const paths = budget.select(codeFiles(snapshot, word, family), importFilter(word));
    for (const { path, outline } of await parseFiles(snapshot, paths)) {
      for (const { module, names, startLine } of outline.imports) {
        const pieces = piecesOf(module);
        const isTaken = names.some(({ name }) => name === word) && !pieces.includes(word);
        if (!(isTaken || pieces.includes(word)) || !pieces.slice(-2).every((piece) => known.has(piece))) continue;
        const files = await resolver.filesOf(path, module, isTaken ? word : undefined);
        if (files.some((file) => !isTaken || piecesOf(file).includes(word))) continue;
        const reason = `still imports removed ${removed}`;
        broken.push({ ...importAt(path, startLine, word), confidence: Confidence.LIKELY, isBroken: true, reason });
      }
    }
  }
  return broken;
}

/** `definitions` are the changed ones. The result has one entry for each line: what is broken first, then the nearest. */
export async function dependentsOf(
  resolver: Resolver,
  change: Change,
  definitions: DefinitionSite[],
): Promise<Dependent[]> {
  const { budget, snapshot } = resolver;
  const follow = <Item>(items: Item[], limit: number, things: string, find: (item: Item) => Promise<Dependent[]>) => {
    if (items.length > limit) budget.markCut(limit, things);
    return flatMapInTurn(items.slice(0, limit), find);
  };
  const wholeFiles = change.files.filter(({ path, lines }) =>
    rulesOf(path).family && (!lines || !definitions.some((found) => found.path === path))
  );
  const lists = [
    await follow(
      change.removedDefinitions,
      MAX_DEFINITIONS,
      "removed definitions",
      (gone) => leftoversOf(resolver, gone),
    ),
    await follow(change.removedPaths, MAX_FILES, "removed files", (path) => importsOfRemoved(resolver, path)),
    await follow(definitions, MAX_DEFINITIONS, "changed definitions", (found) => usesOf(resolver, found, 1)),
    await follow(wholeFiles, MAX_FILES, "changed files", ({ path }) => importsOfChanged(resolver, path)),
  ];

  const changed = new Set(definitions.map(keyOf));
  const holders = new Map<string, DefinitionSite>();
  const direct: Dependent[] = [];
  for (const dependent of lists.flat()) {
    const { path, line, proof, isBroken } = dependent;
    const [holder] = rulesOf(path).family
      ? definitionsOnLines({ path, outline: await resolver.outline(path) }, [line])
      : [];
    if (holder && changed.has(keyOf(holder)) && !isBroken) continue;
    direct.push({ ...dependent, holder });
    const isWorthFollowing = holder && proof && isCallable(holder.definition) && snapshot.roleOf(path) === "source" &&
      !resolver.isCommon(path, holder.definition.name);
    if (isWorthFollowing) holders.set(keyOf(holder), holder);
  }
  const indirect = await follow(
    [...holders.values()],
    MAX_FOLLOWED,
    "direct dependents",
    (one) => usesOf(resolver, one, 2),
  );
  return mapInTurn(firstOfEach([...direct, ...indirect], locationOf), async (nearest) => {
    const { path, line } = nearest;
    return { ...nearest, isInTest: isTestFile(path) || await testAround(resolver, path, line) !== undefined };
  });
}
