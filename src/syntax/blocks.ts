/**
 * Splits source into blocks by its indentation. People keep indenting while their brackets are unbalanced, so the
 * layout of a broken file still shows the structure that they mean. This need not be exact, as the parser checks each
 * guess.
 */

import { balanceOf, bracketsOf } from "./brackets.ts";

export interface Range {
  start: number;
  end: number;
}

/** A line of code, with the further lines that a string, a comment or a backslash joins to it. */
export interface Line extends Range {
  text: string;
  /** The width of its indentation, plus a large step for each bracket that is known to enclose it. */
  indent: number;
  /** The brackets outside its strings and comments. */
  brackets: string[];
  /** Whether it spans more than one line of the file. */
  isJoined: boolean;
}

/** A string or a comment. */
export interface Literal extends Range {
  isComment: boolean;
}

/** Blank lines, line comments and the preprocessor's conditionals, whose indentation says nothing. */
const NO_CODE = /^\s*(?:$|\/\/|--\s|#(?:\s|$|(?:if|ifdef|ifndef|elif|else|endif|region|endregion|pragma)\b))/;
const DIRECTIVE = /^#(?:define|undef|include)\b/;
const CLOSING_WORD = "end|fi|done|esac|until|else|elif|elsif|elseif|except|catch|finally|rescue|ensure|where|then|do";
/** A line that continues the block above it at the same indentation: a closer, a brace, a clause or a label. */
const CONTINUES_BLOCK = new RegExp(
  String.raw`^\s*(?:[)\]{}>.|]|(?:${CLOSING_WORD})\b(?!\s*=)|(?!try)\w+(?: slots)?:\s*$)`,
);
/** A line that belongs to the block below it: a decorator, an attribute or a template's parameters. */
const PRECEDES_BLOCK = /^\s*(?:@|#\[|template\b)/;
/** These are often indented by half a step. */
const ACCESS_LABEL = /^\s*(?:public|protected|private):\s*$/;
const NAMESPACE = /^\s*(?:(?:inline )?namespace\b|extern "C)/;
const BRACE_STEP = 1000;
/** A parenthesis indents more than a brace does, so that wrapped parameters lie deeper than the body after them. */
const PARENTHESIS_STEP = 2000;

function splitLines(text: string, literals: Literal[]): Line[] {
  const lines: Line[] = [];
  const endOfLine = (offset: number): number => {
    const end = text.indexOf("\n", offset);
    return end < 0 ? text.length : end;
  };
  for (let start = 0, next = 0; start < text.length;) {
    const firstEnd = endOfLine(start);
    const indent = text.slice(start, firstEnd).search(/\S|$/);
    let end = firstEnd;
    let isComment = false;
    let code = "";
    let codeStart = start;
    while (true) {
      const literal = literals[next];
      if (literal && literal.start < end) {
        next++;
        code += text.slice(codeStart, literal.start);
        codeStart = Math.max(codeStart, literal.end);
        if (literal.end - 1 > end) end = endOfLine(literal.end - 1);
        isComment ||= literal.isComment && literal.start === start + indent && literal.end >= end;
      } else if (text[end - 1] === "\\" && end < text.length) end = endOfLine(end + 1);
      else break;
    }
    const brackets = bracketsOf(code + text.slice(codeStart, end));
    const line = { start, end, text: text.slice(start, end), indent, brackets, isJoined: end > firstEnd };
    if (!isComment && !NO_CODE.test(text.slice(start, firstEnd))) lines.push(line);
    start = end + 1;
  }
  for (let index = lines.length - 2; index >= 0; index--) {
    if (DIRECTIVE.test(lines[index]!.text)) lines[index]!.indent = lines[index + 1]!.indent;
  }
  return lines;
}

/** Indents the lines by one kind of bracket if all of them are paired, and returns whether they are. */
function indentByBrackets(lines: Line[], opener: string, closer: string, step: number): boolean {
  const ofKind = ({ brackets }: Line): string[] => brackets.filter((one) => one === opener || one === closer);
  if (!balanceOf(lines.flatMap(ofKind)).isBalanced) return false;
  let depth = 0;
  for (const line of lines) {
    const atStart = depth;
    let least = depth;
    for (const bracket of ofKind(line)) {
      depth += bracket === opener ? 1 : -1;
      least = Math.min(least, depth);
    }
    line.indent += step * (/^\s*[)\]}]/.test(line.text) ? least : atStart);
  }
  return true;
}

/**
 * Drops the header and the closer of each namespace whose body is not indented, so that its body is at the top level.
 */
function withoutFlatNamespaces(lines: Line[]): Line[] {
  const leftOut = new Set<Line>();
  let open = 0;
  lines.forEach((line, index) => {
    const previous = lines[index - 1];
    if (NAMESPACE.test(line.text)) {
      const brace = line.brackets.includes("{") ? index : index + 1;
      if (lines[brace]?.brackets.join() !== "{" || lines[brace + 1]?.indent !== line.indent) return;
      leftOut.add(line).add(lines[brace]!);
      open++;
    } else if (open > 0 && line.text.trimStart()[0] === "}" && previous!.indent === line.indent) {
      if (previous!.brackets.at(-1) === "{" && !leftOut.has(previous!)) return;
      leftOut.add(line);
      open--;
    }
  });
  return lines.filter((line) => !leftOut.has(line));
}

/** The lines that hold code. */
export function linesOf(text: string, literals: Literal[]): Line[] {
  const split = splitLines(text, literals);
  const lines = indentByBrackets(split, "{", "}", BRACE_STEP) ? split : withoutFlatNamespaces(split);
  indentByBrackets(lines, "(", ")", PARENTHESIS_STEP);
  return lines;
}

export function carriesOn(line: Line): boolean {
  return CONTINUES_BLOCK.test(line.text);
}

/** Each block is a line and the lines that are indented under it or continue it. */
export function blocksOf(lines: Line[]): Line[][] {
  const blocks: Line[][] = [];
  let indent = Infinity;
  let isLedIn = false;
  for (const line of lines) {
    const isOutermost = line.indent <= indent;
    if (blocks.length === 0 || (isOutermost && !isLedIn && !carriesOn(line))) {
      blocks.push([]);
      indent = line.indent;
    }
    blocks.at(-1)!.push(line);
    if (isOutermost && !carriesOn(line)) isLedIn = PRECEDES_BLOCK.test(line.text);
  }
  return blocks;
}

/**
 * A block's frame is its lines outside its bodies: the header, clauses such as `else`, and the closer. The rest of a
 * header that is wrapped is recognised by being indented deeper than the body after it.
 */
export function frameOf(block: Line[]): Line[] {
  const { indent } = block[0]!;
  const firstMember = block.find((line) => line.indent > indent && !ACCESS_LABEL.test(line.text));
  const isOwnLabel = (line: Line): boolean => line.indent < (firstMember?.indent ?? 0) && ACCESS_LABEL.test(line.text);
  const isInFrame = block.map((line) => line.indent <= indent || isOwnLabel(line));
  for (let start = 0; start < block.length; start++) {
    let end = start;
    let bodyIndent = Infinity;
    for (; end < block.length && !isInFrame[end]; end++) bodyIndent = Math.min(bodyIndent, block[end]!.indent);
    for (; start < end && block[start]!.indent > bodyIndent; start++) isInFrame[start] = true;
    start = end;
  }
  return block.filter((_, index) => isInFrame[index]);
}
