/** A plan: plain data that says how to find the matches of some patterns, on any thread. */
import type { Need } from "../../index/prefilter.ts";
import type { Finder } from "./required_text.ts";

export interface Plan {
  /** What a matching file holds, for the index. */
  need: Need<string>;
  finder?: Finder;
  /** The pattern for the engine. Without it and `bounded`, the finder finds just the matches. */
  regex?: string;
  /** What to use on several lines at once, if `regex` can see past the end of a line. */
  lineBoundRegex?: string;
  /** A plain or flat pattern, as a `RegExp` for ASCII text without `\r` and one for any text. */
  bounded?: { ascii: string; unicode: string };
  /** A flat pattern with a repeat, for the engine, which takes the lines that are too long for a `RegExp`. */
  spareRegex?: string;
  /** Matches are sought in the whole text, since they may cross line ends. */
  spansLines?: boolean;
}
