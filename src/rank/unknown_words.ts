/** What to do about the words of a query that occur nowhere: read them as typos, name them, or give no answer. */
import { identifiersOf } from "../index/tokens/identifier.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { nearSpellings } from "../index/spelling.ts";
import { ENCODED_DATA } from "../index/tokens/terms.ts";
import type { Role } from "../workspace/roles.ts";
import { type Clue, type Clues, gatherClues } from "./query/clues.ts";
import { moduleNameOf } from "./candidates/neighbours.ts";
import type { Evidence } from "./candidates/evidence.ts";
import { sum } from "./model/numbers.ts";
import { readQuery } from "./query/query.ts";
import type { Place } from "./candidates/places.ts";
import { stemsOf } from "./query/name_match.ts";
import { VAGUE_WORDS } from "./query/words.ts";

const STRAY_ROLES: ReadonlySet<Role> = new Set(["translation", "generated"]);
const MAX_CORRECTED = 3;
const MAX_NOTED = 6;
const MIN_TYPO_LENGTH = 5;
const LIKE_A_HASH = /^(?=.*\d)\w{7,}$/;
/** An answer that holds less of the question's rarity than this is called weak. */
const WEAK_COVER = 0.45;
/** A report's best file that is less likely than this is called weak. */
const WEAK_ODDS = 0.2;

/** The words of the title that say what it is about. */
function subjectOf({ all }: Clues): Clue[] {
  return all.filter(({ kind, word, weights }) => kind === "word" && weights.title > 0 && !VAGUE_WORDS.has(word));
}

function isUnknown({ rarity }: Clue): boolean {
  return rarity === 0;
}

/** Whether only translations and machine-made files hold it, where a misspelt English word may stand by chance. */
function isStray({ catalog }: Snapshot, { forms }: Clue): boolean {
  return forms.every(({ postings, inFileNames, inFolders }) => {
    for (let i = 0; i < postings.length; i++) if (!STRAY_ROLES.has(catalog.roleOf(postings.file(i)))) return false;
    return inFileNames.length + inFolders.length === 0;
  });
}

/** The clues of a query. A word of a question that is one slip away from a word in the source is read as that word. */
export function readClues(snapshot: Snapshot, text: string, role?: Role): { clues: Clues; notes: string[] } {
  const cluesOf = (text: string): Clues => gatherClues(snapshot, { ...readQuery(text), ...role && { role } });
  const clues = cluesOf(text);
  const typos = clues.query.kind === "question"
    ? subjectOf(clues).filter((clue) => isStray(snapshot, clue)).slice(0, MAX_CORRECTED)
    : [];
  const notes: string[] = [];
  let corrected = text;
  for (const { word } of typos.filter(({ word }) => word.length >= MIN_TYPO_LENGTH)) {
    const meant = nearSpellings(snapshot, word).find((spelling) => spelling[0] === word[0]);
    if (meant === undefined) continue;
    notes.push(`no source file contains: ${word} (read as ${meant})`);
    // A folded word holds only letters and digits, and keeping its first letter keeps an identifier's humps.
    corrected = corrected.replace(new RegExp(word, "giu"), (typo) => typo[0] + meant.slice(1));
  }
  return { clues: corrected === text ? clues : cluesOf(corrected), notes };
}

export function unknownWordsNote({ catalog }: Snapshot, clues: Clues): string[] {
  const isNoted = (clue: Clue): boolean => isUnknown(clue) && clue.weights.title > 0 && clue.kind !== "pair";
  const written = new Map(identifiersOf(clues.query.text.slice(0, 1000)).map((id) => [id.pieces.join(""), id.written]));
  const words = clues.all.filter(isNoted).map(({ word }) => written.get(word) ?? word);
  if (words.length === 0) return [];
  const mayBeEncoded = words.some((word) => LIKE_A_HASH.test(word)) && catalog.postings([ENCODED_DATA]).length > 0;
  const caveat = mayBeEncoded ? " (but only grep searches long base64 and hex data)" : "";
  return [`no file contains: ${words.slice(0, MAX_NOTED).join(", ")}${caveat}`];
}

/** Whether the best place is about the question at all, although words of it are unknown. */
export function isOnTopic({ clues }: Evidence, { candidate, hit }: Place): boolean {
  if (clues.query.kind === "report" || clues.namedFiles.size > 0) return true;
  const subject = subjectOf(clues);
  const unknown = subject.filter(isUnknown).length;
  const names = [hit.unit.definition?.symbol ?? "", hit.unit.definition?.name ?? "", moduleNameOf(candidate.path)];

  // The words of an unknown name are found in any large repository. Only a name that has them all can be meant.
  const missing = clues.all.filter((clue) => clue.kind === "identifier" && isUnknown(clue));
  if (missing.length > 0 && subject.every(({ word }) => missing.some((name) => name.word.includes(word)))) {
    return names.some((name) => subject.every(({ key }) => stemsOf(name).includes(key)));
  }
  if (unknown === 0 || 2 * unknown < subject.length || subject.length - unknown >= 3) return true;
  const whole = names.map((name) => identifiersOf(name).flatMap(({ pieces }) => pieces).join(""));
  const isNamed = ({ word, kind }: Clue): boolean => whole.includes(word) && (unknown === 1 || kind !== "word");
  return clues.all.some(isNamed) || names.some((name) => clues.query.names.has(name)) ||
    (unknown === 1 && hit.name.title > 0);
}

export function isWeak({ clues }: Evidence, { candidate, fileOdds }: Place): boolean {
  if (clues.query.kind === "report") return fileOdds < WEAK_ODDS;
  const subject = subjectOf(clues).filter((clue) => !isUnknown(clue));
  const held = sum(subject, (clue) => candidate.found.has(clue) ? clue.rarity : 0);
  return !clues.namedFiles.has(candidate.path) && held < WEAK_COVER * sum(subject, ({ rarity }) => rarity);
}
