/** Follows the code outward from what a query names: to base classes and to the functions that are called. */
import { identifiersOf } from "../../index/identifier.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { termsOfSpelling } from "../../index/terms.ts";
import type { Definition } from "../../syntax/facts.ts";
import type { Candidate } from "./candidate.ts";
import type { Clues } from "./clues.ts";
import { isCallable } from "./units.ts";

/** A definition that the query names. */
export interface Named {
  candidate: Candidate;
  definition: Definition;
  /** How telling the name is in each field, shared out among the candidates that define it. */
  title: number;
  prose: number;
  code: number;
  all: number;
  /** The query also names its class or module. */
  isQualified: boolean;
}

export interface Relations {
  /** Names, each with the strength from 0 to 1 of what led to it. */
  bases: Map<string, number>;
  callees: Map<string, number>;
}

const FOLLOWED = 6;
/** A name that more files seem to declare leads nowhere. */
const MAX_DECLARERS = 3;
const MAX_LOOKUPS = 40;

export function ownerOf({ symbol, name }: Definition): string {
  return symbol.slice(0, -name.length).split(/\.|::/).at(-2) ?? "";
}

export function findNamed(candidates: Candidate[], clues: Clues): Named[] {
  const { names, role } = clues.query;
  const found = candidates.flatMap((candidate) =>
    candidate.outline.definitions.filter(({ name }) => names.has(name)).map((definition) => ({ candidate, definition }))
  );
  const isWanted = ({ candidate }: { candidate: Candidate }): boolean => candidate.listed.role === role;
  const definers = Map.groupBy(found.filter(isWanted), ({ definition }) => definition.name);
  return found.map(({ candidate, definition }) => {
    const { concept, weights, owners } = names.get(definition.name)!;
    const files = new Set(definers.get(definition.name)?.map((other) => other.candidate)).add(candidate).size;
    const rarity = (concept && clues.of.get(concept)?.rarity) ?? 0.5;
    const isMinor = definition.kind === "variable" || definition.kind === "module" || definition.declaration;
    const worth = (1 + rarity) * (isMinor ? 0.5 : 1) / files;
    const owner = ownerOf(definition);
    const isQualified = owner === ""
      ? [...owners].some((module) => `/${candidate.path}`.includes(`/${module}`))
      : owners.has(owner) || names.has(owner);
    const [title, prose, code, all] = [weights.title, weights.prose, weights.code, weights.all].map((w) => w * worth);
    return { candidate, definition, title: title!, prose: prose!, code: code!, all: all!, isQualified };
  });
}

function strengthen(strengths: Map<string, number>, name: string, strength: number): void {
  strengths.set(name, Math.max(strengths.get(name) ?? 0, strength));
}

export async function followRelations(snapshot: Snapshot, named: Named[], clues: Clues): Promise<Relations> {
  const relations: Relations = { bases: new Map(), callees: new Map() };
  const worthOf = ({ all, isQualified }: Named): number => all * (isQualified ? 2 : 1);
  const best = named.filter(({ candidate }) => candidate.listed.role === clues.query.role)
    .sort((a, b) => worthOf(b) - worthOf(a)).slice(0, FOLLOWED);
  const calls = await snapshot.calls(best.map(({ candidate }) => candidate.path));
  best.forEach((entry, i) => {
    const { candidate: { outline: { definitions } }, definition } = entry;
    const strength = worthOf(entry) / worthOf(best[0]!);
    const pending = [isCallable(definition) ? definitions[definition.parent] : definition];
    for (const type of pending) {
      for (const base of type?.bases ?? []) {
        const name = base.split(/\.|::/).at(-1)!;
        if (!relations.bases.has(name)) pending.push(definitions.find((other) => other.name === name));
        strengthen(relations.bases, name, strength);
      }
    }
    if (!isCallable(definition)) return;
    for (const { name, line } of calls[i]!) {
      const isInside = line >= definition.nameLine && line <= definition.endLine;
      if (isInside && name !== definition.name) strengthen(relations.callees, name, strength);
    }
  });
  return relations;
}

/** The source files that seem to declare the related names, the most strongly related first. */
export function declarersOf({ catalog }: Snapshot, { bases, callees }: Relations): number[] {
  const names = [...bases, ...callees].sort((a, b) => b[1] - a[1]).slice(0, MAX_LOOKUPS);
  return catalog.together(() =>
    names.flatMap(([name]) => {
      const postings = catalog.postings(termsOfSpelling(identifiersOf(name)[0]?.pieces.join("") ?? ""));
      const files: number[] = [];
      for (let i = 0; i < postings.length && files.length <= MAX_DECLARERS; i++) {
        if (postings.looksDeclared(i) && catalog.roleOf(postings.file(i)) === "source") files.push(postings.file(i));
      }
      return files.length > MAX_DECLARERS ? [] : files;
    })
  );
}
