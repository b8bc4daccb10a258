/** Finds the definitions of a name, parsing only the files that may hold one. */
import type { Snapshot } from "../../index/snapshot.ts";
import { LANGUAGES, rulesOf } from "../../languages/table.ts";
import type { DefinitionKind } from "../../syntax/facts.ts";
import { flatMapInTurn, sortedBy } from "../../workspace/lists.ts";
import { pathsOf } from "../../workspace/paths.ts";
import type { WorkBudget } from "../budget.ts";
import { codeMentions } from "../files/candidates.ts";
import { roleRank } from "../files/order.ts";
import { definitionFilter } from "../files/text_filters.ts";
import {
  definesType,
  type DefinitionSite,
  isCallable,
  isOfWantedKind,
  namedIn,
  ownerNameOf,
  parseFiles,
  scopesOf,
  sitesIn,
} from "../symbols.ts";
import { definitionsByText } from "./by_text.ts";
import { fitOfOwners, parseName } from "./written_name.ts";

const KIND_ORDER: Partial<Record<DefinitionKind, number>> = { macro: 1, module: 1, constant: 2, variable: 3 };

/** Lower for the better definition: source before tests, bodies before declarations, functions before variables. */
export function definitionRank(snapshot: Snapshot, { path, outline, definition }: DefinitionSite): number {
  const isLocal = scopesOf(outline, definition.parent).some(isCallable);
  const isConstructor = ownerNameOf(definition) === definition.name;
  const isStub = definition.declaration || !!rulesOf(path).stubFiles?.test(path);
  const kind = isConstructor ? 1 : KIND_ORDER[definition.kind] ?? 0;
  return 20 * roleRank(snapshot, path) + (isLocal ? 10 : 0) + (isStub ? 2 : 0) + kind;
}

/**
 * Sorts by `definitionRank`. Among equals, the file with the longest definition comes first, since a short one is often
 * a wrapper or a stub.
 */
export function bestFirst(snapshot: Snapshot, found: DefinitionSite[]): DefinitionSite[] {
  const longest = new Map<string, number>();
  for (const { path, definition: { startLine, endLine } } of found) {
    longest.set(path, Math.max(longest.get(path) ?? 0, endLine - startLine));
  }
  return sortedBy(
    found,
    (one) => [definitionRank(snapshot, one), !!one.definition.adopted, -longest.get(one.path)!, one.path],
  );
}

/** The definitions of a bare name in these files. With a `budget`, it records which of the files did not parse. */
export async function definitionsIn(
  snapshot: Snapshot,
  paths: string[],
  name: string,
  budget?: WorkBudget,
): Promise<DefinitionSite[]> {
  return (await parseFiles(snapshot, paths)).flatMap(({ path, outline }) => {
    const found = namedIn(path, outline, name);
    if (budget && outline.flaw) {
      const parsed = found.map(({ definition }) => definition);
      const guessed = definitionsByText(snapshot.source(path), name);
      for (const { endLine } of [...parsed, ...guessed]) budget.markUsed(path, outline, endLine);
    }
    if (!outline.skipped || found.length > 0) return found;
    const definitions = definitionsByText(snapshot.source(path), name);
    if (definitions.length > 0) budget?.markUnparsed(path, outline.skipped);
    return sitesIn({ path, outline }, definitions);
  });
}

/** The files that may define a bare name. Where not all can be examined, those that hold its `owners` go first. */
function definingFiles(
  snapshot: Snapshot,
  name: string,
  budget: WorkBudget,
  family?: string,
  owners: string[] = [],
): string[] {
  const mentions = family
    ? codeMentions(snapshot, name, family)
    : snapshot.mentions(name).filter(({ path }) => rulesOf(path).family || rulesOf(path).declaresNames);
  const paths = pathsOf(mentions);
  const filter = definitionFilter(name);
  if (budget.covers(paths)) return budget.select(paths, filter);

  const owner = owners.at(-1);
  const withOwner = new Set(owner ? pathsOf(snapshot.mentions(owner)) : []);
  const isOwned = (path: string) => owner !== undefined && (withOwner.has(path) || path.includes(owner));
  const rank = (path: string) => roleRank(snapshot, path) + (isOwned(path) ? 0 : 10);
  const declaring = mentions.filter(({ looksDeclared }) => looksDeclared).map(({ path }) => path);
  const others = mentions.filter(({ looksDeclared }) => !looksDeclared).map(({ path }) => path);
  const chosen = budget.select(declaring, filter, rank);
  if (chosen.length === 0) return budget.select(others, filter, rank);
  budget.leaveOut(others);
  return chosen;
}

/** The definitions of a bare name, best first. */
async function definitionsNamed(
  snapshot: Snapshot,
  name: string,
  budget: WorkBudget,
  family?: string,
  owners?: string[],
): Promise<DefinitionSite[]> {
  const paths = definingFiles(snapshot, name, budget, family, owners);
  return bestFirst(snapshot, await definitionsIn(snapshot, paths, name, budget));
}

/**
 * In a language that ignores case, an exact match shows whether a type or a function is meant. The other kind is
 * dropped.
 */
function ofSpelledKind(found: DefinitionSite[], name: string): DefinitionSite[] {
  const kinds = new Set(found.filter((one) => one.definition.name === name).map(definesType));
  return kinds.size === 1 ? found.filter((one) => isOfWantedKind(one, name, kinds.has(true))) : found;
}

/**
 * The definitions of a name as a user writes it, best first: `load`, `Store.load`, `Store::load()`, `shop.store.load`.
 * `budget` learns what was not examined.
 */
export async function findDefinitions(
  snapshot: Snapshot,
  written: string,
  budget: WorkBudget,
): Promise<DefinitionSite[]> {
  const { name, owners, file } = parseName(written);
  const found = await definitionsNamed(snapshot, name, budget, undefined, owners);
  if (owners.length === 0) return ofSpelledKind(found, name);
  const inFile = found.filter((one) => one.path === file && fitOfOwners(one, owners) > 0);
  // The file is often named after its outer class, which then also seems to own the members of the inner ones.
  const ofOwner = inFile.filter((one) => ownerNameOf(one.definition) === owners.at(-1));
  if (inFile.length > 0) return ofSpelledKind(ofOwner.length > 0 ? ofOwner : inFile, name);
  const fits = Object.groupBy(found, (one) => fitOfOwners(one, owners));
  const fitting = fits[2] ?? fits[1];
  if (fitting) return ofSpelledKind(fitting, name);
  // In some languages the whole of `tax::due` may be one name.
  return flatMapInTurn(
    LANGUAGES.filter(({ rules }) => rules.namesHoldSeparators),
    ({ rules }) => definitionsNamed(snapshot, written.trim(), budget, rules.family),
  );
}
