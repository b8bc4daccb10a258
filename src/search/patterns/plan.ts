/** A plan: plain data that says how to find the matches of some patterns, on any thread. */
import type { Finder, RequiredLiterals } from "./required_text.ts";

export interface Plan extends RequiredLiterals {
  finder?: Finder;
  /** The pattern for the engine. If neither this nor `bounded` is set, everything that the finder finds is a match. */
  regex?: string;
  /**
   * A version of `regex` that cannot match across a line end, for searching several lines at once. Set only if `regex`
   * can.
   */
  lineBoundRegex?: string;
  /** A pattern that needs no engine, as a `RegExp` for ASCII text without `\r` and one for any text. */
  bounded?: { ascii: string; unicode: string };
  /** The same pattern for the engine, which takes over where a line may be too long for a `RegExp`. */
  fallbackRegex?: string;
  /** Set if `bounded` may backtrack, and so must not be given a line that is longer than `maxLineChars`. */
  backtracking?: { maxLineChars: number; ignoresCase: boolean };
  /** Matches are sought in the whole text, since they may cross line ends. */
  spansLines?: boolean;
}
