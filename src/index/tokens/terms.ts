/**
 * A term is the 32-bit hash that postings are filed under. An identifier yields:
 *
 * - the stem of each word;
 * - if it has several words, all of it and each piece of several words, unstemmed and without underscores, so that
 *   `get_or_create` and `getOrCreate` are one term;
 * - a joint for each underscore, made of the two characters on either side, which lets `grep` tell a file that holds
 *   `get_or_create` from one that holds the three words. The joint of two ideographs is their pair.
 *
 * The words of a file's path are terms too, in a space of their own. A collision only adds a file to a list of
 * candidates, and does so in every index of the same files.
 */
import { stemmer } from "stemmer";
import { russianStem } from "./russian.ts";

export type Term = number;

const WORD_SEED = 0x811c9dc5 | 0;
const JOINT_SEED = 0x2f6b1d37;
const MULTIPLIER = 0x01000193;
const ENGLISH_WORD = /^[a-z]{4,24}$/;
const RUSSIAN_WORD = /^[а-я]{4,24}$/;
const FIRST_RUSSIAN_LETTER = 0x430;
const LAST_RUSSIAN_LETTER = 0x44f;

/** The characters on each side of an underscore that make its joint. */
export const JOINT_REACH = 2;
/** A longer piece, such as a hash, is not indexed as a word. Its file gets the term `LONG_PIECE` instead. */
export const MAX_PIECE_LENGTH = 100;
export const LONG_PIECE: Term = 1;
/** Marks a file that contains long base64 or hex. That data is not indexed, so `grep` always reads such a file. */
export const ENCODED_DATA: Term = 2;

function spread(hash: number): Term {
  const mixed = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35)) >>> 0;
}

function hashUnits(seed: number, units: Uint16Array, start: number, end: number): Term {
  let hash = seed;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ units[i]!, MULTIPLIER);
  return spread(hash);
}

function hashText(seed: number, text: string): Term {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), MULTIPLIER);
  return spread(hash);
}

export function termOfUnits(units: Uint16Array, start: number, end: number): Term {
  return hashUnits(WORD_SEED, units, start, end);
}

export function jointOfUnits(units: Uint16Array, start: number, end: number): Term {
  return hashUnits(JOINT_SEED, units, start, end);
}

/** The term of folded text as it stands: a whole identifier, or a stem. */
export function termOf(folded: string): Term {
  return hashText(WORD_SEED, folded);
}

export function jointOf(left: string, right: string): Term {
  return hashText(JOINT_SEED, left.slice(-JOINT_REACH) + right.slice(0, JOINT_REACH));
}

/** The last two letters of the suffixes that Porter's stemmer knows, beside any that end in `e`, `s` or `y`. */
const SUFFIX_ENDS = new Uint8Array(128 * 128);
for (const pair of "al ci ed er gi ic li ll ng nt on or ou sm ti ul".split(" ")) {
  SUFFIX_ENDS[pair.charCodeAt(1) * 128 + pair.charCodeAt(0)] = 1;
}
for (const letter of "esy") SUFFIX_ENDS.fill(1, letter.charCodeAt(0) * 128, (letter.charCodeAt(0) + 1) * 128);

/**
 * A quick test that is false only if the word is its own stem. It saves running the stemmer's dozen regular expressions
 * on most words.
 */
export function mayHaveSuffix(units: Uint16Array, start: number, end: number): boolean {
  if (end - start < 4) return false;
  if (units[start]! >= FIRST_RUSSIAN_LETTER) return units[start]! <= LAST_RUSSIAN_LETTER;
  for (let i = start; i < end; i++) if (units[i]! < 97 || units[i]! > 122) return false;
  return SUFFIX_ENDS[units[end - 1]! * 128 + units[end - 2]!] === 1;
}

export function stemOfWord(word: string): string {
  if (ENGLISH_WORD.test(word)) return stemmer(word);
  return RUSSIAN_WORD.test(word) ? russianStem(word) : word;
}

/** The terms that folded text may be filed under: its stem if it was one word, itself if it was several. */
export function termsOfSpelling(folded: string): Term[] {
  const stem = stemOfWord(folded);
  return stem === folded ? [termOf(folded)] : [termOf(stem), termOf(folded)];
}

/**
 * The term for the same word in a file's folders. Only its low bits differ, so that it lies in the same block of
 * postings, and one read from the store serves both.
 */
export function inFolder(term: Term): Term {
  return (term ^ 1) >>> 0;
}

/** The term for the same word in a file's name, which lies in that block too. */
export function inFileName(term: Term): Term {
  return (term ^ 2) >>> 0;
}
