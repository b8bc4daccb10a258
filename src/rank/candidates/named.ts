/** Finds the definitions that a query names. */
import type { Definition } from "../../syntax/facts.ts";
import type { Candidate } from "./candidate.ts";
import type { Clues } from "../query/clues.ts";
import type { Weights } from "../query/concepts.ts";

export interface Named {
  candidate: Candidate;
  definition: Definition;
  /** How telling the name is in each field, shared out among the candidates that define it. */
  weights: Weights;
}

/** The name of the class or module that a definition belongs to. Empty if there is none. */
export function ownerNameOf(definition: Definition): string {
  return definition.symbol.slice(0, -definition.name.length).split(/[.:]+/).at(-2) ?? "";
}

export function findNamed(candidates: Candidate[], clues: Clues): Named[] {
  const { names, role } = clues.query;
  if (names.size === 0) return [];
  const found = candidates.flatMap((candidate) =>
    candidate.shape.definitions.filter(({ name }) => names.has(name)).map((definition) => ({ candidate, definition }))
  );
  const definers = new Map<string, Set<Candidate>>();
  for (const { candidate, definition: { name } } of found) {
    if (candidate.listed.role === role) definers.set(name, (definers.get(name) ?? new Set<Candidate>()).add(candidate));
  }
  return found.map(({ candidate, definition }) => {
    const { concept, weights: { title, prose, code, all } } = names.get(definition.name)!;
    const files = (definers.get(definition.name)?.size ?? 0) + (candidate.listed.role === role ? 0 : 1);
    const rarity = (concept && clues.of.get(concept)?.rarity) ?? 0.5;
    const isMinor = definition.kind === "variable" || definition.kind === "module" || definition.declaration;
    const worth = (1 + rarity) * (isMinor ? 0.5 : 1) / files;
    const weights = { title: title * worth, prose: prose * worth, code: code * worth, all: all * worth };
    return { candidate, definition, weights };
  });
}
