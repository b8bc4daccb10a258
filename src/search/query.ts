/** What a search is asked, and what it finds. The options have ripgrep's long names and meanings. */

export interface PatternOptions {
  ignoreCase?: boolean;
  /** Ignore case unless the pattern has a capital letter. */
  smartCase?: boolean;
  wordRegexp?: boolean;
  fixedStrings?: boolean;
  /** A match may span lines. */
  multiline?: boolean;
}

export interface ScopeOptions {
  /** Files and folders of the work dir. The default is all of it. */
  paths?: string[];
  /** Globs that a file must match, or with `!` must not. The last that matches decides. */
  glob?: string[];
  /** Names of file types, such as `py`. */
  type?: string[];
  /** Take in the files that the file set leaves out, but for credential files. */
  noIgnore?: boolean;
}

export interface LineOptions {
  invertMatch?: boolean;
  /** Give each match, not the line that holds it. */
  onlyMatching?: boolean;
  /** The most matching lines of each file. */
  maxCount?: number;
  afterContext?: number;
  beforeContext?: number;
  /** The default of the two above. */
  context?: number;
  /** Give no lines, and stop each file at its first match. */
  filesWithMatches?: boolean;
  /** Give no lines, only their number. */
  count?: boolean;
}

export interface GrepQuery extends PatternOptions, ScopeOptions, LineOptions {
  /** A line matches if any of them does. */
  patterns: string[];
}

export interface FoundLine {
  line: number;
  /** Verbatim, without the line end. */
  text: string;
  /** False for a line of context. */
  isMatch: boolean;
  /** An offset in `text` at or near the first match. */
  focus: number;
  /** Lines were passed over between the file's previous found line and this one, or there is none. */
  startsGroup: boolean;
}

/** The matches of one file. Those of a file that is streamed come in several parts, unless it gives no lines. */
export interface FileMatches {
  path: string;
  /** How many lines match. With `onlyMatching`, or a pattern that spans lines, how many matches there are. */
  count: number;
  lines: FoundLine[];
  /** A binary file that was named, or that lies beyond the file set. Its lines are not given. */
  isBinary?: true;
}
