/** What the candidates say about each other: who imports whom, and which share a folder, a name or a word of a path. */
import type { Outline } from "../../syntax/facts.ts";
import { nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import type { Candidate } from "./candidate.ts";
import { stemsOf } from "./spelled.ts";

const ENTRY_NAMES = /^(?:__init__|index|mod|init|lib|main)$/;

export function isEntryFile(path: string): boolean {
  return ENTRY_NAMES.test(stemOf(path));
}

/** A package's entry file goes by the name of its folder. */
export function moduleNameOf(path: string): string {
  return (isEntryFile(path) && nameOf(parentOf(path))) || stemOf(path).replace(/\.d$/, "");
}

const importedNames = new WeakMap<Outline, Set<string>>();

/** The last parts of the modules that a file imports, and the names that it takes. It is far quicker than resolving them. */
function importedNamesOf(outline: Outline): Set<string> {
  let names = importedNames.get(outline);
  if (!names) {
    names = new Set(outline.imports.flatMap(({ module, names }) => [
      module.replace(/\.(?:h\w*|[cm]?[jt]sx?)>?$/, "").split(/[./:<\\]+/).at(-1)!,
      ...names.map(({ name }) => name),
    ]));
    importedNames.set(outline, names);
  }
  return names;
}

/** The other candidates that stand in some relation to one. */
export interface Peers {
  count: number;
  /** The sum of their stage-1 scores, as shares of the best, the better ones counting far more. */
  support: number;
  /** The probability, by stage 1, that the wanted file is one of them. */
  odds: number;
}

export interface Company {
  importers: Peers;
  folder: Peers;
  /** Files of the same name, such as a header and its implementation. */
  twins: Peers;
  /** The words of its path that most other candidates lack. */
  ownWords: string[];
}

/** Files each candidate under its keys, and tells for a candidate and a key who else is filed there. */
function peersBy(
  odds: Map<Candidate, number>,
  keysOf: (candidate: Candidate) => Iterable<string>,
): (candidate: Candidate, key: string) => Peers {
  const best = odds.keys().next().value?.listed.score ?? 1;
  const filed = new Map<string, Candidate[]>();
  for (const candidate of odds.keys()) {
    for (const key of keysOf(candidate)) filed.get(key)?.push(candidate) ?? filed.set(key, [candidate]);
  }
  return (candidate, key) => {
    const peers = { count: 0, support: 0, odds: 0 };
    for (const other of filed.get(key) ?? []) {
      if (other === candidate) continue;
      const share = other.listed.score / best;
      peers.count++;
      peers.support += share * share * share;
      peers.odds += odds.get(other)!;
    }
    return peers;
  };
}

/** `odds` has the candidates in the order of stage 1. */
export function companyOf(odds: Map<Candidate, number>): Map<Candidate, Company> {
  const importers = peersBy(odds, ({ outline }) => importedNamesOf(outline));
  const folders = peersBy(odds, ({ path }) => [parentOf(path)]);
  const names = peersBy(odds, ({ path }) => [moduleNameOf(path)]);
  const words = peersBy(odds, ({ path }) => stemsOf(path));
  return new Map(
    odds.keys().map((candidate) => {
      const { path } = candidate;
      return [candidate, {
        importers: importers(candidate, moduleNameOf(path)),
        folder: folders(candidate, parentOf(path)),
        twins: names(candidate, moduleNameOf(path)),
        ownWords: stemsOf(path).filter((stem) => words(candidate, stem).count + 1 < odds.size / 2),
      }];
    }),
  );
}
