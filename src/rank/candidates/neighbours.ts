/** What the candidates say about each other: who imports whom, and which share a folder, a name or a word of a path. */
import { ENTRY_STEMS } from "../../languages/table.ts";
import type { Outline } from "../../syntax/facts.ts";
import { nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import type { Candidate } from "./candidate.ts";
import { sum } from "../model/numbers.ts";
import { stemsOf } from "../query/name_match.ts";

export function isEntryFile(path: string): boolean {
  return ENTRY_STEMS.includes(stemOf(path));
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

/** `odds` has the candidates in the order of stage 1. */
export function companyOf(odds: Map<Candidate, number>): Map<Candidate, Company> {
  const best = odds.keys().next().value?.listed.score ?? 1;
  const members = [...odds].map(([candidate, odds]) => {
    const { path, outline, listed } = candidate;
    const share = listed.score / best;
    const [name, folder, imported] = [moduleNameOf(path), parentOf(path), importedNamesOf(outline)];
    return { candidate, odds, support: share * share * share, name, folder, imported, words: stemsOf(path) };
  });
  const holders = new Map<string, number>();
  for (const { words } of members) for (const word of words) holders.set(word, (holders.get(word) ?? 0) + 1);

  return new Map(members.map((member) => {
    const peersThat = (isPeer: (other: typeof member) => boolean): Peers => {
      const peers = members.filter((other) => other !== member && isPeer(other));
      return {
        count: peers.length,
        support: sum(peers, ({ support }) => support),
        odds: sum(peers, ({ odds }) => odds),
      };
    };
    return [member.candidate, {
      importers: peersThat(({ imported }) => imported.has(member.name)),
      folder: peersThat(({ folder }) => folder === member.folder),
      twins: peersThat(({ name }) => name === member.name),
      ownWords: member.words.filter((word) => holders.get(word)! < members.length / 2),
    }];
  }));
}
