/**
 * Some languages run on a platform that declares part of a program as metadata. Such a language knows things that no
 * single file shows: which files make up an object, what extends what, and how the platform names a module in an error.
 */
import type { Definition, Outline } from "../syntax/facts.ts";
import type { Repository } from "./language.ts";

/** The work dir, with the facts of its files. */
export interface ParsedRepository extends Repository {
  outlines(paths: readonly string[]): Promise<Outline[]>;
  /** The files that hold the word and match the pattern, as far as the query's work budget reaches. */
  filesMatching(word: string, pattern: RegExp): string[];
  /** The stems of the words in a text or an identifier. */
  stemsOf(text: string): string[];
}

export interface Declared {
  path: string;
  outline: Outline;
  definition: Definition;
}

/** A line that refers to an object. */
export interface Usage {
  path: string;
  line: number;
  label: string;
  /** Only the name matches, so the line may mean something else. */
  isByName?: true;
}

/** A usage with its place among the others. */
export interface SortedUsage extends Usage {
  kind: "write" | "read" | "type" | "call" | "value" | "string";
  /** Lower for what tells more about the object. */
  order: number;
}

/** Lines to cite. Without `startLine`, the whole file. */
export interface Excerpt {
  path: string;
  startLine?: number;
  endLine?: number;
  symbol?: string;
  reason: string;
  /** `body` quotes the lines, `surroundings` the lines around them too, and `line` only the first. */
  shows: "body" | "surroundings" | "line" | "nothing";
}

export interface Report {
  excerpts: Excerpt[];
  notes: string[];
}

/** Hands a question to an operation. `isWanted` chooses among the references that it finds. */
export interface Referral {
  operation: "def" | "refs" | "callers" | "callees" | "subtypes";
  name: string;
  isWanted?: (usage: { path: string; label?: string }) => boolean;
}

/** A row of the table of platforms. */
export interface PlatformEntry {
  /** The family of its languages. */
  family: string;
  /** Every work dir that uses the platform holds one of these identifiers. */
  marks: string[];
  load(): Promise<{ platform: Platform }>;
}

export interface Platform {
  /** Every reference to an object that a file of metadata defines at its top level. */
  usagesOf(repo: ParsedRepository, object: Declared): Promise<SortedUsage[]>;
  /** The other files that make up an object or a member of one, such as its modules. */
  filesOf(repo: ParsedRepository, object: Declared): Excerpt[];
  /** What intercepts a procedure by a binding in metadata. `targets` are its definitions, and may be none. */
  boundInterceptorsOf(repo: ParsedRepository, name: string, targets: Declared[]): Promise<Declared[]>;
  /** The main parts of what lies in a folder, for `map`. */
  overview(repo: ParsedRepository, top: string): Promise<Report>;
  /** Answers a question in the platform's own terms, or one of its error messages. Undefined for any other text. */
  answer(repo: ParsedRepository, question: string): Promise<Report | Referral | undefined>;
}
