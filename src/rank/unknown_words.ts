/** What to do about the words of a query that occur nowhere: read them as typos, or name them in a note. */
import { identifiersOf } from "../index/tokens/identifier.ts";
import type { Snapshot } from "../index/snapshot.ts";
import { nearSpellings, splitInSource, writtenInSource } from "../index/spelling.ts";
import { ENCODED_DATA } from "../index/tokens/terms.ts";
import type { Role } from "../workspace/roles.ts";
import { type Clue, type Clues, gatherClues } from "./query/clues.ts";
import { readQuery } from "./query/query.ts";
import { learnedOf } from "./query/learned_words.ts";
import { VAGUE_WORDS } from "./query/words.ts";

const STRAY_ROLES: ReadonlySet<Role> = new Set(["translation", "generated"]);
const MAX_CORRECTED = 3;
const MAX_NOTED = 6;
const VAGUE_WEIGHT = 0.3;
const MIN_TYPO_LENGTH = 5;
const LIKE_A_HASH = /^(?=.*\d)\w{7,}$/;

/** Whether it says little about which code is meant, as `handle` does, or is absent as usual, as `wrong` may be. */
function isVague(clue: Clue): boolean {
  return VAGUE_WORDS.has(clue.word) || (isUnknown(clue) && learnedOf(clue.key).weight < VAGUE_WEIGHT);
}

/** The words of the title that say what it is about. */
export function subjectOf(clues: Clues): Clue[] {
  return clues.all.filter((clue) =>
    clue.kind === "word" && clue.weights.title > 0 && !isVague(clue) && !occursOnlyJoined(clue, clues)
  );
}

/** Whether files hold the word only as one with its neighbour in the query, as `sha256` holds those of `sha 256`. */
function occursOnlyJoined(clue: Clue, { all }: Clues): boolean {
  return isUnknown(clue) &&
    all.some((pair) =>
      pair.kind === "pair" && !isUnknown(pair) && (pair.word.startsWith(clue.word) || pair.word.endsWith(clue.word))
    );
}

export function isUnknown({ rarity }: Clue): boolean {
  return rarity === 0;
}

/** Whether only translations and machine-made files hold it, where a misspelt English word may stand by chance. */
function isStray({ catalog }: Snapshot, { spellings }: Clue): boolean {
  return spellings.every(({ postings, inFileNames, inFolders }) => {
    for (let i = 0; i < postings.length; i++) if (!STRAY_ROLES.has(catalog.roleOf(postings.file(i)))) return false;
    return inFileNames.length + inFolders.length === 0;
  });
}

/**
 * The clues of a query. A word of a question that no source file holds is read as the words that the source splits it
 * into, or else as a word in the source that is one slip away.
 */
export function readClues(snapshot: Snapshot, text: string, role?: Role): { clues: Clues; notes: string[] } {
  const cluesOf = (text: string): Clues => gatherClues(snapshot, { ...readQuery(text), ...role && { role } });
  const clues = cluesOf(text);
  const subject = clues.query.kind === "question" ? subjectOf(clues) : [];
  const absent = subject.filter((clue) => isUnknown(clue) || isStray(snapshot, clue)).slice(0, MAX_CORRECTED);
  const notes: string[] = [];
  let corrected = text;
  for (const clue of absent) {
    const { word, written } = clue;
    const parts = splitInSource(snapshot, word);
    if (parts) corrected = corrected.replace(new RegExp(`\\b${word}\\b`, "gi"), parts.join(" "));
    if (parts || word.length < MIN_TYPO_LENGTH || !isStray(snapshot, clue)) continue;
    const near = nearSpellings(snapshot, word).find((spelling) => spelling[0] === word[0]);
    if (near === undefined) continue;
    const meant = writtenInSource(snapshot, near)!;
    notes.push(`no source file contains: ${written} (read as ${meant})`);
    // A word holds only letters and digits, and keeping its first letter keeps an identifier's humps.
    corrected = corrected.replace(new RegExp(written, "giu"), (typo) => typo[0] + meant.slice(1));
  }
  return { clues: corrected === text ? clues : cluesOf(corrected), notes };
}

export function unknownWordsNote({ catalog }: Snapshot, clues: Clues): string[] {
  const isNoted = (clue: Clue): boolean =>
    isUnknown(clue) && clue.weights.title > 0 && clue.kind !== "pair" && !isVague(clue) &&
    !occursOnlyJoined(clue, clues);
  const written = new Map(identifiersOf(clues.query.text.slice(0, 1000)).map((id) => [id.pieces.join(""), id.written]));
  const words = clues.all.filter(isNoted).map((clue) => written.get(clue.word) ?? clue.written);
  if (words.length === 0) return [];
  const mayBeEncoded = words.some((word) => LIKE_A_HASH.test(word)) && catalog.postings([ENCODED_DATA]).length > 0;
  const caveat = mayBeEncoded ? " (but only grep searches long base64 and hex data)" : "";
  return [`no file contains: ${words.slice(0, MAX_NOTED).join(", ")}${caveat}`];
}
