/** Follows the code outward from what a query names and matches: to base classes, called functions and imported files. */
import { identifiersOf } from "../../index/tokens/identifier.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { termsOfSpelling } from "../../index/tokens/terms.ts";
import type { Call, Definition } from "../../syntax/facts.ts";
import { type Candidate, promiseOf } from "./candidate.ts";
import type { Named } from "./named.ts";
import { isFunction } from "./units.ts";

/** Each maps to the strength, from 0 to 1, of what led there. */
export interface Relations {
  /** The names of the base classes of what the query names. */
  bases: Map<string, number>;
  /** The names that are called by the functions that it names, and by those that match it best. */
  callees: Map<string, number>;
  nearby: Map<string, number>;
  /** The paths that the best files import. */
  imported: Map<string, number>;
}

const FOLLOWED_NAMES = 6;
const FOLLOWED_FILES = 4;
const FOLLOWED_UNITS = 3;
/** A name that more files seem to declare leads nowhere, nor does an import of a larger package. */
const MAX_TARGETS = 3;
const MAX_LOOKUPS = 40;

export function noRelations(): Relations {
  return { bases: new Map(), callees: new Map(), nearby: new Map(), imported: new Map() };
}

function strengthen(strengths: Map<string, number>, key: string, strength: number): void {
  strengths.set(key, Math.max(strengths.get(key) ?? 0, strength));
}

function addCallees(callees: Map<string, number>, caller: Definition, calls: Call[], strength: number): void {
  if (!isFunction(caller)) return;
  for (const { name, line } of calls) {
    if (line >= caller.nameLine && line <= caller.endLine && name !== caller.name) strengthen(callees, name, strength);
  }
}

function addBases(bases: Map<string, number>, { candidate, definition }: Named, strength: number): void {
  const { definitions } = candidate.outline;
  const pending = [isFunction(definition) ? definitions[definition.parent] : definition];
  for (const type of pending) {
    for (const base of type?.bases ?? []) {
      const name = base.split(/\.|::/).at(-1)!;
      if (!bases.has(name)) pending.push(definitions.find((other) => other.name === name));
      strengthen(bases, name, strength);
    }
  }
}

/** `odds` has the candidates in the order of stage 1. */
export async function followRelations(
  snapshot: Snapshot,
  odds: Map<Candidate, number>,
  named: Named[],
): Promise<Relations> {
  const relations = noRelations();
  const worthOf = ({ weights, isQualified }: Named): number => weights.all * (isQualified ? 2 : 1);
  const bestNamed = named.filter(({ candidate }) => candidate.listed.role === "source")
    .sort((a, b) => worthOf(b) - worthOf(a)).slice(0, FOLLOWED_NAMES);
  const bestFiles = [...odds.keys()].slice(0, FOLLOWED_FILES);
  const paths = [...new Set([...bestFiles, ...bestNamed.map(({ candidate }) => candidate)].map(({ path }) => path))];
  const calls = new Map((await snapshot.calls(paths)).map((list, i) => [paths[i]!, list]));

  for (const entry of bestNamed) {
    const strength = worthOf(entry) / worthOf(bestNamed[0]!);
    addBases(relations.bases, entry, strength);
    addCallees(relations.callees, entry.definition, calls.get(entry.candidate.path)!, strength);
  }
  const { importsOf, resolveImport } = await import("../../resolve/imports/modules.ts");
  for (const [rank, candidate] of bestFiles.entries()) {
    const { path, outline, hits } = candidate;
    const units = hits.filter(({ unit }) => unit.definition).sort((a, b) => promiseOf(b) - promiseOf(a));
    units.slice(0, FOLLOWED_UNITS).forEach(({ unit }, i) => {
      addCallees(relations.nearby, unit.definition!, calls.get(path)!, 1 / Math.sqrt((1 + rank) * (1 + i)));
    });
    const targets = await Promise.all(
      importsOf(path, outline).map((imported) => resolveImport(snapshot, path, imported)),
    );
    const imported = new Set(targets.filter(({ length }) => length <= MAX_TARGETS).flat());
    // Of a file's many imports, each says less.
    const strength = Math.sqrt(odds.get(candidate)! * Math.min(1, 4 / imported.size));
    for (const target of imported) strengthen(relations.imported, target, strength);
  }
  return relations;
}

/** The source files that seem to declare the base classes and the callees. */
export function declarersOf({ catalog }: Snapshot, { bases, callees }: Relations): number[] {
  const names = [...bases, ...callees].sort((a, b) => b[1] - a[1]).slice(0, MAX_LOOKUPS);
  return catalog.transaction(() =>
    names.flatMap(([name]) => {
      const postings = catalog.postings(termsOfSpelling(identifiersOf(name)[0]?.pieces.join("") ?? ""));
      const files: number[] = [];
      for (let i = 0; i < postings.length && files.length <= MAX_TARGETS; i++) {
        if (postings.looksDeclared(i) && catalog.roleOf(postings.file(i)) === "source") files.push(postings.file(i));
      }
      return files.length > MAX_TARGETS ? [] : files;
    })
  );
}
