/**
 * The files that an answer does not cover, and the one rule for when a note mentions them. The rule looks only at the
 * question and at paths. If it looked into a withheld file, the note would give away what the file holds.
 */
import { MAX_HELD_CHARS, MAX_TEXT_BYTES } from "./limits.ts";
import { sortedBy } from "./lists.ts";
import { nameOf } from "./paths.ts";
import { roleOfPath } from "./roles.ts";
import { isCodePath, isSourcePath } from "./source_names.ts";
import { andMore, counted } from "./text.ts";

export type SkipReason =
  | "secret"
  | "unreadable"
  | "binary"
  /** Too large for the index. */
  | "oversized"
  /** A line, or the file in a search across lines, is too long to hold. */
  | "tooLong"
  /** It is searched, but only its ASCII characters are understood. */
  | "notUtf8"
  | "symlink"
  | "ignored"
  /** It lies in a virtual environment's folder, but is not one of the environment's own files. */
  | "inEnvironment";

export interface Skip {
  /** Relative to the work dir. The path of an ignored folder ends in `/`. */
  path: string;
  reason: SkipReason;
}

/** What was asked, and how it was answered. */
export interface Inquiry {
  /** The question, the name or the pattern. */
  text: string;
  /** Nothing was found. */
  isEmpty: boolean;
  /** The answer is read as a complete list, as those of `grep` and `callers` are. */
  isExhaustive?: boolean;
  /** Whether the paths or globs of a search single out this file. */
  selects?: (skip: Skip) => boolean;
}

const MAX_NAMED_PATHS = 3;
const SECRET_TOPIC = /(?<![a-z])(?:env|dotenv|environment variables?|secrets?|credentials?|(?:api|private).?keys?)\b/i;
const SECRET_VARIABLE = /(?<![A-Z])(?:KEY|TOKEN|SECRET|PASSWORD)\b/;
/** A character beyond ASCII, written as itself or as an escape in a pattern. */
const BEYOND_ASCII = /(?!\p{ASCII})[\p{L}\p{N}\p{Sc}]|\\[pu]|\\x[{89a-fA-F]/u;

/** Whether the text may match something that reads differently in another encoding. */
export function dependsOnEncoding(text: string): boolean {
  return BEYOND_ASCII.test(text);
}

/** A name without a dot or a slash, such as `build`, is more likely meant as a word. */
function isNamedIn(text: string, path: string): boolean {
  const name = path.endsWith("/") || !nameOf(path).includes(".") ? path : nameOf(path);
  const at = /[./]/.test(name) ? text.indexOf(name) : -1;
  return at >= 0 && !/\w/.test(text[at - 1] ?? "") && (name.endsWith("/") || !/\w/.test(text[at + name.length] ?? ""));
}

/** Makes the test of whether a skipped file could change this answer. */
function relevanceTo({ text, isEmpty, isExhaustive = false, selects }: Inquiry): (skip: Skip) => boolean {
  const isAboutSecrets = SECRET_TOPIC.test(text) || SECRET_VARIABLE.test(text);
  const needsEncoding = dependsOnEncoding(text);
  return (skip) => {
    const { path, reason } = skip;
    if (reason === "notUtf8") return needsEncoding && (isEmpty || isSourcePath(path));
    if (selects?.(skip) || isNamedIn(text, path)) return true;
    switch (reason) {
      case "secret":
        return isEmpty || isAboutSecrets;
      case "unreadable":
      case "tooLong":
        return isEmpty || isExhaustive;
      case "binary":
        // Fixtures often hold binary data under a name such as `.txt` or `.xml`, which matters only if nothing was found.
        return isSourcePath(path) && (isEmpty || (isExhaustive && (isCodePath(path) || roleOfPath(path) === "source")));
      case "oversized":
      case "symlink":
        return isEmpty || (isExhaustive && isSourcePath(path));
      case "inEnvironment":
        return isEmpty;
      case "ignored":
        return false;
    }
  };
}

/** The note for each reason, given how many paths it concerns and the first of them. Notes come in this order. */
const WORDING: Record<SkipReason, (count: number, paths: string) => string> = {
  secret: (count) => `${counted(count, "credential file")} withheld`,
  unreadable: (count, paths) => `${counted(count, "unreadable path")} skipped: ${paths}`,
  binary: (count, paths) => `${counted(count, "binary file")} left out: ${paths}`,
  oversized: (count, paths) =>
    `${counted(count, "file")} over ${MAX_TEXT_BYTES / 2 ** 20} MiB searched only by grep: ${paths}`,
  tooLong: (count, paths) =>
    `${counted(count, "file")} not searched to the end: a line, or with -U a file, is over ` +
    `${MAX_HELD_CHARS / 2 ** 20} Mi characters: ${paths}`,
  notUtf8: (_, paths) => `not UTF-8 or UTF-16, so only ASCII text is found in: ${paths}`,
  symlink: (count, paths) => `${counted(count, "symlink")} not followed: ${paths}`,
  ignored: (_, paths) => `ignored, and searched only by grep --no-ignore or as a named path: ${paths}`,
  inEnvironment: (_, paths) => `in a virtual environment, and searched only by grep --no-ignore: ${paths}`,
};

/** Source files come first, as the likeliest to matter. */
function listOf(paths: string[]): string {
  const sorted = sortedBy(paths, (path) => [!isSourcePath(path), path]);
  return andMore(sorted.map((path) => path || "."), MAX_NAMED_PATHS);
}

/**
 * One note for each reason why files that matter to the inquiry were left out. `isCovered` tells whether a symlink's
 * target is searched anyway. It is called only for the links that would otherwise be mentioned.
 */
export function skipNotes(skips: Iterable<Skip>, inquiry: Inquiry, isCovered: (link: string) => boolean): string[] {
  const relevant = [...skips].filter(relevanceTo(inquiry))
    .filter(({ path, reason }) => reason !== "symlink" || !isCovered(path));
  const byReason = Map.groupBy(relevant, ({ reason }) => reason);
  return Object.entries(WORDING).flatMap(([reason, word]) => {
    const paths = [...new Set(byReason.get(reason as SkipReason)?.map(({ path }) => path))];
    return paths.length > 0 ? [word(paths.length, listOf(paths))] : [];
  });
}
