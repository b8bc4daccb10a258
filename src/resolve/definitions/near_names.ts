/** Suggests defined names for one that has no definition. */
import { distance } from "fastest-levenshtein";
import { nearSpellings } from "../../index/spelling.ts";
import { wordsOf } from "../../index/tokens/identifier.ts";
import type { Note } from "../../result/notes.ts";
import { addTo, sortedBy } from "../../workspace/lists.ts";
import { codeMentions } from "../files/candidates.ts";
import { roleRank } from "../files/order.ts";
import type { Resolver } from "../resolver.ts";
import { isAssignedField } from "./fields.ts";
import { findDefinitions } from "./find.ts";
import { parseName } from "./written_name.ts";

const MAX_NAMES = 5;
const MAX_FILES = 12;
const MAX_WORDS = 8;

/** The files most likely to define a name that is made of these words, or of near spellings of them. */
function likelyDefiningFiles({ snapshot }: Resolver, words: string[]): string[] {
  const corrected = words.map((word) =>
    codeMentions(snapshot, word).length > 0 ? word : nearSpellings(snapshot, word)[0] ?? word
  );
  const wholes = new Set([words.join(""), corrected.join(""), ...nearSpellings(snapshot, words.join("")).slice(0, 3)]);
  // A long name may have one word too many.
  for (const i of words.length > 2 ? words.keys() : []) wholes.add(corrected.toSpliced(i, 1).join(""));
  const scores = new Map<string, number>();
  const credit = (name: string, weight: number, ifDeclared: number) => {
    const mentions = codeMentions(snapshot, name);
    for (const { path, looksDeclared, count } of mentions) {
      const gain = (weight + Math.min(count, 20) / 40 + (looksDeclared ? ifDeclared : 0)) /
        (32 - Math.clz32(mentions.length + 1));
      addTo(scores, path, gain);
    }
  };
  for (const whole of wholes) credit(whole, 1, 20);
  for (const word of corrected) credit(word, 1, 0);
  return sortedBy(scores.keys(), (path) => [-scores.get(path)! / (1 + roleRank(snapshot, path)), path]).slice(
    0,
    MAX_FILES,
  );
}

async function nearNames(resolver: Resolver, name: string): Promise<string[]> {
  const words = wordsOf(name).slice(0, MAX_WORDS);
  if (words.length === 0) return [];
  const whole = words.join("");
  const maxGap = Math.max(whole.length > 4 ? 2 : 1, whole.length / 4);
  const gaps = new Map<string, number>();
  for (const { definitions } of await resolver.snapshot.outlines(likelyDefiningFiles(resolver, words))) {
    for (const other of definitions) {
      if (other.kind === "test" || gaps.has(other.name)) continue;
      const otherWords = wordsOf(other.name);
      const gap = distance(whole, otherWords.join(""));
      const shared = words.filter((word) => otherWords.includes(word)).length;
      const sharesMostWords = 2 * shared > Math.max(words.length, otherWords.length - 1);
      if (gap <= maxGap || sharesMostWords) gaps.set(other.name, gap);
    }
  }
  return sortedBy(gaps.keys(), (other) => [gaps.get(other)!, other]);
}

export async function unknownNameNote(resolver: Resolver, written: string): Promise<Note> {
  const { name, owners } = parseName(written);
  if (await isAssignedField(resolver, { name, owners })) return { kind: "onlyAssigned", name: written.trim() };
  const elsewhere = owners.length > 0 ? await findDefinitions(resolver.snapshot, name, resolver.budget) : [];
  const near = elsewhere.length > 0
    ? elsewhere.map(({ definition }) => definition.symbol)
    : await nearNames(resolver, name);
  return { kind: "noDefinition", name: written.trim(), nearNames: [...new Set(near)].slice(0, MAX_NAMES) };
}
