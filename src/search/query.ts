/** What a search is asked, and what it finds. The options have the long names and meanings of ripgrep or GNU grep. */
import type { Span } from "./patterns/engine.ts";

export interface PatternOptions {
  ignoreCase?: boolean;
  /** Ignore case unless the pattern has a capital letter. */
  smartCase?: boolean;
  wordRegexp?: boolean;
  /** The pattern must match a whole line. */
  lineRegexp?: boolean;
  fixedStrings?: boolean;
  /** The pattern is in POSIX's basic syntax, in which `\|` separates alternatives and `(` is literal. */
  basicRegexp?: boolean;
  /** The pattern is in POSIX's extended syntax. */
  extendedRegexp?: boolean;
  /** A match may span lines. */
  multiline?: boolean;
  /** With `multiline`, `.` matches a line end too. */
  multilineDotall?: boolean;
}

export interface FilterOptions {
  /** Globs that a file must match, or with `!` must not. The last that matches decides. */
  glob?: string[];
  /** More such globs, which ignore letter case. */
  iglob?: string[];
  /** Names of file types, such as `py`. */
  type?: string[];
  typeNot?: string[];
  /** Globs of which a file must match one. Unlike `glob`, these three hold for named paths too. */
  include?: string[];
  exclude?: string[];
  excludeDir?: string[];
  /** How many levels below a named folder to search. 1 is the files in it. */
  maxDepth?: number;
}

export interface ScopeOptions extends FilterOptions {
  /** Files and folders of the work dir. The default is all of it. `-` stands for `input`. */
  paths?: string[];
  /** The text that the path `-` stands for. */
  input?: string;
  /** Take in the files that the file set leaves out, but for credential files. */
  noIgnore?: boolean;
  /** Pass over larger files, unless they are named: a number of bytes, which may end in `K`, `M` or `G`. */
  maxFilesize?: string;
  /** Whether a binary file is only said to match, is searched as text, or is passed over even if it is named. */
  binaryFiles?: "binary" | "text" | "without-match";
  /** The order of the files, ascending. */
  sort?: SortKey;
  /** The order of the files, descending. */
  sortr?: SortKey;
}

export type SortKey = "path" | "modified" | "none";

export interface LineOptions {
  invertMatch?: boolean;
  /** Give each match, not the line that holds it. */
  onlyMatching?: boolean;
  /** Text to give in place of each match, in which `$1` or `${name}` is a group. No file is changed. */
  replace?: string;
  /** The most matching lines of each file. */
  maxCount?: number;
  afterContext?: number;
  beforeContext?: number;
  /** The default of the two above. */
  context?: number;
  /** Give no lines, and stop each file at its first match. */
  filesWithMatches?: boolean;
  /** Give only the files that have no match. */
  filesWithoutMatch?: boolean;
  /** Give the files that would be searched. It takes no pattern. */
  files?: boolean;
  /** Give no lines, only their number. */
  count?: boolean;
  /** Give no lines, only the number of matches. */
  countMatches?: boolean;
  /** Give a count for the files without a match too. */
  includeZero?: boolean;
}

/** How lines are printed as text. */
export interface FormatOptions {
  /** The path stands above a file's lines, not before each. */
  heading?: boolean;
  noFilename?: boolean;
  noLineNumber?: boolean;
  /** The position of the first match, counted in bytes from 1, follows the line number. */
  column?: boolean;
  /** A line is printed once for each match, with its column. */
  vimgrep?: boolean;
  /** Indentation is left out. */
  trim?: boolean;
  /** A remark stands in place of a line of more bytes than this. */
  maxColumns?: number;
  /** The start of such a line is printed before the remark. */
  maxColumnsPreview?: boolean;
  /** A NUL follows each path. */
  null?: boolean;
  /** Nothing is printed, and the search ends at the first match. */
  quiet?: boolean;
}

export interface GrepQuery extends PatternOptions, ScopeOptions, LineOptions, FormatOptions {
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
  /** Where columns are asked for: the column of each match in `text`, in bytes from 1, and its offsets in `text`. */
  matches?: { column: number; span: Span }[];
}

/** The matches of one file. A large file's matching lines come in several parts. */
export interface FileMatches {
  path: string;
  /** How many lines match. With `onlyMatching`, or a pattern that spans lines, how many matches there are. */
  count: number;
  lines: FoundLine[];
  /** A binary file that was named, or that lies beyond the file set. Its lines are not given. */
  isBinary?: true;
  /** An earlier part of this file came before. */
  isContinued?: true;
}
