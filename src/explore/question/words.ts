/** Splits a question into words, and tells from its spelling what each word could stand for. */

import { languageOf } from "../../languages/table.ts";
import { escaped } from "../../workspace/text.ts";

/** What the index knows about a word. `query-type` reads questions without it. */
export interface Lookup {
  /** Whether some file seems to declare this name. */
  declares(name: string): boolean;
  /** The files or folders that a path, or the end of one, may mean. */
  paths(written: string): string[];
}

/** `text` is a quotation of several words, `mark` is a word such as `TODO`, and `range` is `lines 3-9`. */
export type Shape = "name" | "path" | "glob" | "url" | "mark" | "text" | "range";

export interface Word {
  /** Offsets in the question. */
  start: number;
  end: number;
  /** Without the quotes, parentheses and punctuation around it. */
  text: string;
  /** In lower case, for comparing with cues. It is empty for a quotation or a declared name with a capital. */
  lower: string;
  shape: Shape;
  isQuoted: boolean;
  /** It has a capital, `_`, `.`, `()`, quotes or the like. */
  isCode: boolean;
  /** It stands where a request may begin. */
  mayOpen: boolean;
  /** A comma or the end of a sentence follows it. */
  endsClause: boolean;
}

const QUOTATION = /"[^"]+"|「[^」]+」|„[^"]+"|`[^`]+`|«[^»]+»|'[^']+'(?!\p{L})/u;
const RANGE = /(?:lines?|строк[аиу]?) \d{1,9}(?:(?:-|–| (?:to|through|по) (?:line )?)\d{1,9})?\b/u;
const CALL = /[^\s(]+\([^()]*\)/u;
/** Japanese and Chinese put no space around a quotation. */
const WORD = new RegExp(`「[^」]+」|(?:${QUOTATION.source}|${RANGE.source}|${CALL.source})\\S*|\\S[^\\s「]*`, "giu");
const CONTRACTION = /(?<=\S)'(?:s|m|re|ve|d|ll)$/;
/** The first or the last word of a remark in parentheses. */
const BRACKETED = /^\((?!.*\)\S)(.+?)\)?$|^([^(]+)\)$/;
const CODE_SPELLING = /[_./\\:#($`"@]|\p{Lu}/u;

/** A name without the quotes, parentheses and punctuation around it. */
function bare(written: string): string {
  return written.replace(/^[`"'<«„「]+|[`"'>»」]+$/g, "").replace(/(?<=\S)\([^()]*\)$/, "").replace(
    /^@(?=[\w.]+$)/,
    "",
  );
}

function shapeOf(text: string, isQuoted: boolean, lookup?: Lookup): Shape {
  if (text.includes(" ")) return isQuoted ? "text" : /^\S+ \d/.test(text) ? "range" : "name";
  if (/^(?:(?:TODO|FIXME|XXX|HACK)s?\/?)+$|^(?:todos|fixmes?)$/.test(text)) return "mark";
  if (/^[\w./-]*\*[\w*/-]*\.[\w*{},.]+$/.test(text)) return "glob";
  if (!/[./\\]/.test(text)) return "name";
  if (lookup ? lookup.paths(text).length > 0 : languageOf(text) !== undefined && !text.startsWith(".")) return "path";
  if (/^\.\w+$/.test(text)) return "glob";
  return text.startsWith("/") ? "url" : /\/[^:]*$/.test(text) ? "path" : "name";
}

/** After these, a verb such as `find` or `search` opens a request. Elsewhere it may be what is asked about. */
const BEFORE_OPENING = /(?:^|[.,;?!] |\b(?:please|you|to|me|and|then|i) )$/i;

export function splitWords(question: string, lookup?: Lookup): Word[] {
  return Array.from(question.matchAll(WORD), ({ 0: whole, index: start }) => {
    const written = whole.replace(/(?<=[^.])[?!.,;:]+$/, "").replace(CONTRACTION, "").replace(BRACKETED, "$1$2");
    const isQuoted = QUOTATION.exec(written)?.index === 0;
    const name = written === "->" ? written : bare(written);
    // In `the shop folder`, a plain word is a path.
    const isFolder = /^ (?:folder|directory|dir)\b/i.test(
      question.slice(start + whole.length, start + whole.length + 11),
    );
    const folders = isFolder && !/^(?:tests?|the|a|this)$/i.test(name) ? lookup?.paths(name) ?? [] : [];
    const text = folders.length === 1 ? folders[0]! : name;
    const preceding = question.slice(Math.max(0, start - 10), start);
    const startsSentence = /(?:^|[.?!] )$/.test(preceding);
    const isDeclared = /^\p{Lu}\p{Ll}+$/u.test(written) ? lookup?.declares(text) : undefined;
    // A sentence starts with a capital whether or not its first word is code.
    const spelling = startsSentence && isDeclared === false ? written.slice(1) : written;
    return {
      start,
      end: start + whole.length,
      text,
      lower: isQuoted || (isDeclared && !startsSentence) ? "" : written.toLowerCase().replaceAll("ё", "е"),
      shape: folders.length > 0 ? "path" : shapeOf(text, isQuoted, lookup),
      isQuoted,
      isCode: isQuoted || CODE_SPELLING.test(spelling),
      mayOpen: BEFORE_OPENING.test(preceding),
      endsClause: /[?!.,;]$/.test(whole),
    };
  });
}

/** The word and what it may be an inflection of: `uses`, `used` and `using` all give `use`. */
function formsOf(word: string): string[] {
  const stem = word.replace(/(?:es|ed|ing)$/, "");
  return [
    word,
    `${word}!`,
    word.replace(/s$/, ""),
    word.replace(/ie[sd]$/, "y"),
    ...stem === word ? [] : [stem, `${stem}e`],
  ];
}

/** Words `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/**
 * Finds the phrases of a list among the words. The list separates phrases by white space and joins the words of one
 * by `+`. An English word also matches its inflections unless it ends in `!`, and a word that ends in `*` matches whatever starts with it.
 */
export function phraseFinder(words: Word[]): (list?: string) => Span[] {
  const forms = words.map(({ lower, shape }) => shape === "range" ? ["<range>"] : formsOf(lower));
  const fits = (cue: string, at: number): boolean =>
    cue.endsWith("*") ? !!words[at]?.lower.startsWith(cue.slice(0, -1)) : !!forms[at]?.includes(cue);
  const beginnings = [...new Set(forms.flat().map((form) => form.slice(0, 2)))].filter((start) =>
    start !== "" && start !== "!"
  );
  // Most of a list is skipped in one search, since taking every phrase apart would slow each question down.
  const candidates = new RegExp(`(?<!\\S)(?=${beginnings.map(escaped).join("|")})\\S+`, "g");
  return (list = "") =>
    (list.match(candidates) ?? []).flatMap((phrase) => {
      const cues = phrase.split("+");
      const starts = [...words.keys()].filter((start) => cues.every((cue, i) => fits(cue, start + i)));
      return starts.map((start) => ({ start, end: start + cues.length }));
    });
}

export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.match(/\S+/g));
}
