/** A question about one object, as it has been read. */
import type { Declared, Excerpt, Referral, Report } from "../../platform.ts";
import type { Kind } from "../kinds.ts";
import type { Aspect } from "./aspects.ts";
import { hasWord, type Word } from "./subject.ts";

export interface Question {
  /** The full name of the object. */
  name: string;
  kind: Kind;
  /** Its description, and then those in the extensions that adopt it. */
  objects: Declared[];
  aspects: Aspect[];
  /** The words other than the object's name and kind. */
  words: Word[];
  /** Those of `words` that are neither a cue, a kind nor a filler. */
  unknown: Word[];
  /** The other kinds that the question names, as in "which reports read X". */
  otherKinds: Kind[];
}

export type Answer = Report | Referral | undefined;

export function says({ words }: Question, pattern: RegExp): boolean {
  return hasWord(words, pattern);
}

export function reportOf(excerpts: Excerpt[], ifEmpty: string): Report {
  return { excerpts, notes: excerpts.length > 0 ? [] : [ifEmpty] };
}
