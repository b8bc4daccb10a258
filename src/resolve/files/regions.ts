/** Tells code from comments and strings without a parser, since the facts of a file record neither. */
import type { Rules, StringForm } from "../../languages/rules.ts";
import { NEVER, QUOTED, SLASH_COMMENTS } from "../../languages/shared/literals.ts";
import { perObject } from "../../workspace/memory.ts";

export type Region = "code" | "comment" | "string";

/** A comment, or the text of a string up to its end or to code that it holds. */
interface Literal {
  region: Region;
  start: number;
  end: number;
  /** Where the whole string starts. It is missing if no name in it can be code. */
  opening?: number;
}

/** A string that has started and not yet ended. */
interface OpenString extends Pick<Literal, "opening"> {
  /** Finds the next start of code (group 1), escape or closing mark (group 2) in its text. */
  marks: RegExp;
  /** How many brackets are open in the code that it holds. It is 0 in its text. */
  depth: number;
}

/** Whether a name in a string is code is decided from this much of the string's start, and of the text before the name. */
const PREFIX_CHARS = 4;
const INTERPOLATION_CHARS = 200;
/** The most text before a string's content that can choose its end. */
const OPENING_CHARS = 500;

/** Group 1 is a comment, and each form of string has the next. Code in a string is searched for brackets as well. */
const patternsOf = perObject(({ comments = SLASH_COMMENTS, strings = QUOTED, stringForms = [] }: Rules) => {
  const starts = [comments, ...stringForms.map(({ start }) => start)].map(({ source }) => `(${source})`);
  const source = [...starts, strings.source].join("|");
  return { inCode: new RegExp(source, "g"), inEmbeddedCode: new RegExp(`${source}|[(){}]`, "g") };
});

function marksOf({ end, code = NEVER, escape = /\\[^]/ }: StringForm, before: string): RegExp {
  return new RegExp(`(${code.source})|${escape.source}|(${end instanceof RegExp ? end.source : end(before)})`, "g");
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

function* literalsIn(text: string, rules: Rules): Generator<Literal, undefined> {
  const { inCode, inEmbeddedCode } = patternsOf(rules);
  const open: OpenString[] = [];
  for (let at = 0; at < text.length;) {
    const string = open.at(-1);
    if (string?.depth === 0) {
      let mark = search(string.marks, text, at);
      while (mark && mark[1] === undefined && mark[2] === undefined) mark = string.marks.exec(text);
      const end = mark ? string.marks.lastIndex : text.length;
      yield { region: "string", start: at, end, opening: string.opening };
      if (mark?.[1] === undefined) open.pop();
      else string.depth = 1;
      at = end;
      continue;
    }
    const token = search(string ? inEmbeddedCode : inCode, text, at);
    if (!token) return;
    const start = token.index;
    at = start + token[0].length;
    const form = rules.stringForms?.find((_, index) => token[index + 2] !== undefined);
    if (form) {
      open.push({
        opening: form.code && start,
        marks: marksOf(form, text.slice(Math.max(0, at - OPENING_CHARS), at)),
        depth: 0,
      });
    } else if (string && /^[(){}]$/.test(token[0])) string.depth += "({".includes(token[0]) ? 1 : -1;
    else yield { region: token[1] === undefined ? "string" : "comment", start, end: at, opening: start };
  }
}

/** Returns a function that gives the region at an offset. It must be called with offsets in ascending order. */
export function regionReader(text: string, rules: Rules): (offset: number) => Region {
  const literals = literalsIn(text, rules);
  let literal = literals.next().value;
  return (offset) => {
    while (literal && literal.end <= offset) literal = literals.next().value;
    if (!literal || offset < literal.start) return "code";
    if (literal.region === "comment" || literal.opening === undefined) return literal.region;
    const prefixEnd = Math.min(offset, literal.opening + PREFIX_CHARS);
    const before = text.slice(literal.opening, prefixEnd) +
      text.slice(Math.max(prefixEnd, offset - INTERPOLATION_CHARS), offset);
    return rules.interpolation?.test(before) ? "code" : "string";
  };
}
