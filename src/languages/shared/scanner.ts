/** Makes the extractor of a language that declares things and has no calls to find, from patterns for its text. */
import { type Definition, type DefinitionKind, type Facts, NONE, withSyntaxError } from "../../syntax/facts.ts";
import { blank } from "../../syntax/names.ts";
import type { Extractor } from "../../syntax/syntax.ts";
import { SourceText } from "../../workspace/text.ts";

/** A definition by its offsets. */
export interface Declared {
  name: string;
  /** What qualifies the name, other than the definitions around it. */
  owners?: string[];
  kind: DefinitionKind;
  start: number;
  nameAt: number;
  end: number;
  bases?: string[];
}

export interface Code {
  /** The file as it is written. */
  source: string;
  /** The same with its comments and strings blanked. */
  text: string;
  /** The offset of the first bracket that is never closed. */
  unclosed?: number;
  /** The offset after the bracket that closes the one at `opening`. One that is never closed holds nothing. */
  endOfBrackets(opening: number): number;
  /** The matches of a global regex that start in this range, outside of any brackets that open in it. */
  matchesIn(pattern: RegExp, start: number, end: number): RegExpExecArray[];
}

/** Definitions are read this many levels deep, which keeps the time linear. */
export const MAX_NESTING = 16;

interface Brackets {
  /** The offset after each closing bracket, by the offset of its opening one. */
  ends: Map<number, number>;
  unclosed?: number;
  isBalanced: boolean;
}

/**
 * With `byIndentation`, a closing bracket that starts its line skips the open ones of lines that are indented further,
 * and closes none of a line that is indented less. That keeps a missing or stray bracket from moving the later ones.
 */
function pairBrackets(text: string, byIndentation: boolean): Brackets {
  const ends = new Map<number, number>();
  const open: { index: number; indentation: number }[] = [];
  let hasStray = false;
  let indentation = 0;
  let codeStart = 0;
  for (const { 0: token, index } of text.matchAll(/[()[\]{}]|\n[ \t]*/g)) {
    if (token.startsWith("\n")) {
      indentation = token.length - 1;
      codeStart = index + token.length;
    } else if ("([{".includes(token)) open.push({ index, indentation });
    else {
      const mustAlign = byIndentation && index === codeStart;
      while (mustAlign && open.length > 0 && open.at(-1)!.indentation > indentation) open.pop();
      if (open.length === 0 || (mustAlign && open.at(-1)!.indentation < indentation)) hasStray = true;
      else ends.set(open.pop()!.index, index + 1);
    }
  }
  return { ends, unclosed: open[0]?.index, isBalanced: open.length === 0 && !hasStray };
}

function codeOf(source: string, text: string): Code {
  const counted = pairBrackets(text, false);
  const { ends } = counted.isBalanced ? counted : pairBrackets(text, true);
  const endOfBrackets = (opening: number) => ends.get(opening) ?? opening + 1;
  function matchesIn(pattern: RegExp, start: number, end: number): RegExpExecArray[] {
    // What is inside brackets is blanked, and the brackets themselves stay.
    let outer = "";
    for (let at = start; at < end; at++) {
      outer += text[at];
      if (!ends.has(at)) continue;
      const closing = Math.min(end, endOfBrackets(at)) - 1;
      outer += " ".repeat(Math.max(0, closing - at - 1));
      at = Math.max(at, closing - 1);
    }
    return Array.from(outer.matchAll(pattern), (match) => Object.assign(match, { index: start + match.index }));
  }
  return { source, text, unclosed: counted.unclosed, endOfBrackets, matchesIn };
}

function factsOf(source: SourceText, declared: Declared[]): Facts {
  const definitions: Definition[] = [];
  const open: { index: number; end: number }[] = [];
  for (const { name, owners = [], kind, start, nameAt, end, bases } of declared.sort((a, b) => a.start - b.start)) {
    while (open.length > 0 && open.at(-1)!.end <= start) open.pop();
    const parent = open.at(-1)?.index ?? NONE;
    const symbol = [definitions[parent]?.symbol ?? [], owners, name].flat().join(".");
    const nameLine = source.lineAt(nameAt);
    const lines = {
      startLine: source.lineAt(start),
      endLine: source.lineAt(end - 1),
      nameLine,
      signatureEnd: nameLine,
    };
    open.push({ index: definitions.length, end });
    definitions.push({ name, symbol, kind, ...lines, parent, ...bases?.length && { bases } });
  }
  return { definitions, imports: [], calls: [] };
}

/** `literals` is a global regex for comments and strings. `declarationsIn` finds the definitions in what is left. */
export function createScanner(literals: RegExp, declarationsIn: (code: Code) => Declared[]): Extractor {
  const mask = (text: string) => text.replace(literals, blank);
  function extract(text: string): Facts {
    const code = codeOf(text, mask(text));
    const source = new SourceText(text);
    const facts = factsOf(source, declarationsIn(code));
    return withSyntaxError(facts, code.unclosed === undefined ? undefined : source.lineAt(code.unclosed));
  }
  return { mask, extract };
}

/** The offset after the last visible character before `end`. */
export function visibleEnd(text: string, end: number): number {
  while (end > 0 && text.charCodeAt(end - 1) <= 32) end--;
  return end;
}
