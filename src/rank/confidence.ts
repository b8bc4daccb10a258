/** How far to trust a ranking: whether it is an answer at all, whether it is a weak one, and what to bet on. */
import { identifiersOf, wordsOf } from "../index/tokens/identifier.ts";
import type { Evidence } from "./candidates/evidence.ts";
import type { Place, RankedPlace } from "./candidates/places.ts";
import { sum } from "./model/numbers.ts";
import type { Clue } from "./query/clues.ts";
import { stemsOf } from "./query/name_match.ts";
import { isUnknown, subjectOf } from "./unknown_words.ts";

/** An answer is weak if its best file is less likely than this, or holds less than this share of a question. */
const WEAK_ODDS = 0.38;
const WEAK_COVER = 0.45;
/** Another place of the best file is a bet too if it is at least this share as likely as the best. */
const PRIMARY_SHARE = 0.5;
const MAX_PRIMARY = 3;

/** Whether the best place is about the question at all, although words of it are unknown. */
export function isOnTopic({ clues }: Evidence, { candidate, hit }: Place): boolean {
  if (clues.query.kind === "report" || clues.namedFiles.size > 0) return true;
  const subject = subjectOf(clues);
  const unknown = subject.filter(isUnknown).length;
  const names = [hit.unit.definition?.symbol ?? "", hit.unit.definition?.name ?? "", candidate.moduleName];

  // The words of an unknown name are found in any large repository. Only a name that has them all can be meant.
  const missing = clues.all.filter((clue) => clue.kind === "identifier" && isUnknown(clue));
  if (missing.length > 0 && subject.every(({ word }) => missing.some((name) => name.word.includes(word)))) {
    return names.some((name) => subject.every(({ key }) => stemsOf(name).includes(key)));
  }
  if (unknown === 0 || 2 * unknown < subject.length || subject.length - unknown >= 3) return true;
  const whole = names.map((name) => identifiersOf(name).flatMap(({ pieces }) => pieces).join(""));
  const isNamed = ({ word, kind }: Clue): boolean => whole.includes(word) && (unknown === 1 || kind !== "word");
  const definesPair = candidate.shape.definitions
    .some(({ name }) => clues.all.some(({ kind, word }) => kind === "pair" && word === wordsOf(name).join("")));
  return definesPair || clues.all.some(isNamed) || names.some((name) => clues.query.names.has(name)) ||
    (unknown === 1 && hit.name.title > 0);
}

export function isWeak({ clues }: Evidence, { candidate, fileOdds }: Place): boolean {
  if (clues.namedFiles.has(candidate.path)) return false;
  if (fileOdds < WEAK_ODDS) return true;
  const subject = clues.query.kind === "question" ? subjectOf(clues).filter((clue) => !isUnknown(clue)) : [];
  const held = sum(subject, (clue) => candidate.matches.has(clue) ? clue.rarity : 0);
  return held < WEAK_COVER * sum(subject, ({ rarity }) => rarity);
}

/** What to bet on, of places that are in order: the best, and those of its file that are nearly as likely. */
export function primariesOf(ordered: RankedPlace[]): RankedPlace[] {
  const best = ordered[0]!;
  return ordered.filter(({ candidate, unitOdds }) =>
    candidate === best.candidate && unitOdds >= PRIMARY_SHARE * best.unitOdds
  )
    .slice(0, MAX_PRIMARY);
}
