/** Reads how a name is used from the text around it, for the occurrences that the parser does not record as calls. */
import type { Rules } from "../../languages/rules.ts";
import { around, REACH } from "../files/word_search.ts";

/** A name in a file's text. */
export interface Occurrence {
  name: string;
  offset: number;
  /** The text of its line on each side. */
  before: string;
  after: string;
}

export function occurrenceAt(text: string, offset: number, length: number): Occurrence {
  const [before, after] = around(text, offset, offset + length);
  return { name: text.slice(offset, offset + length), offset, before, after };
}

/** The `...` of a spread and the `..` of a range select no member. */
const ACCESS = String.raw`(?:[?!&]?(?<!\.)\.|\??->|::|\\)`;
const ENDS_IN_ACCESS = new RegExp(`(?:${ACCESS}|(?<=\\S)\\.\\s+)$`);
const NAMES_BEFORE = new RegExp(String.raw`(?<![\p{L}\p{N}_$])(?:[\p{L}_$][\p{L}\p{N}_$]*\s*${ACCESS}\s*)+$`, "u");

/** The names before an occurrence, in the form of a call's `receiver`: empty if there are none, `?` for an expression. */
export function receiverOf(text: string, { offset }: Occurrence, { colonPaths }: Rules): string {
  const before = text.slice(Math.max(0, offset - REACH), offset);
  const access = ENDS_IN_ACCESS.exec(before)?.[0];
  // Elsewhere an arrow starts the body of a lambda, or a return type.
  if (access === undefined || (access.endsWith(">") && !colonPaths)) return "";
  // A full stop at the end of a comment does not continue on the next line.
  if (/\s$/.test(access) && /(?:\/\/|#|\*) .*\.\s+$/.test(before)) return "";
  const names = NAMES_BEFORE.exec(before);
  if (!names) return /^(?:::|\\)$/.test(access) && !/[>)]::$/.test(before) ? "" : "?";
  if (ENDS_IN_ACCESS.test(before.slice(0, names.index)) && !/\\$/.test(before.slice(0, names.index))) return "?";
  return names[0].match(/[\p{L}\p{N}_]+/gu)?.join(".") ?? "?";
}

export function isCalled({ after }: Occurrence): boolean {
  return /^(?:\?\.)?\(/.test(after);
}

const TARGET = String.raw`[\p{L}\p{N}_$@.*>-]`;
const EARLIER_TARGETS = new RegExp(String.raw`^\s*([(\[])?(?:${TARGET}+, ?)*${TARGET}*$`, "u");
const LATER_TARGETS = new RegExp(String.raw`^(?:, ?${TARGET}+)*([)\]])? = (?!.*,$)`, "u");

/** Whether it is one of the targets in `a.x, a.y = pair` or `[a.x, a.y] = pair`. */
function isUnpackedInto({ before, after }: Occurrence): boolean {
  const later = LATER_TARGETS.exec(after);
  const earlier = later && EARLIER_TARGETS.exec(before);
  return !!earlier && !earlier[1] === !later[1];
}

/** Whether it is the field in `self.size: int = 0`. */
function isAssignedWithType({ before, after }: Occurrence): boolean {
  return /^: [^=;]+ = /.test(after) && /^\s*\w+\.$/.test(before);
}

export function isWritten(occurrence: Occurrence): boolean {
  const { before, after } = occurrence;
  return isUnpackedInto(occurrence) || isAssignedWithType(occurrence) ||
    /^\s*(?:=(?![=>~])|(?:[-+*/%|&^.]|<<|>>|\?\?|\|\||&&)=|\+\+|--)/.test(after) ||
    /(?:\+\+|--|\b(?:del|delete) )[\w$.>-]*$/.test(before);
}

/** Whether it stands where a whole argument, element or assigned value does. */
export function isPassed({ before, after }: Occurrence): boolean {
  return /(?:^\s*|[(,=:[{]\s*|\breturn |=> )&?[\w$.:>-]*$/.test(before) && /^\s*(?:[,;)\]}]|$)|^\.bind\(/.test(after);
}

/** Whether it looks like the key in `{key: value}`, or the label in `f(label: value)`. */
export function isKey({ before, after }: Occurrence): boolean {
  return /(?:^|[{(,;])\s*$/.test(before) && /^\??:(?![:=])/.test(after);
}

/** Whether it looks like the label in `f(label=value)` or `<Tag label={value}>`. */
export function isKeyword({ before, after }: Occurrence, isInArguments: boolean): boolean {
  return /^=(?![=>])/.test(after) && (/[(,]\s*$/.test(before) || (isInArguments && /(?:^|\s)$/.test(before)));
}

/** Whether it looks like a field that stands for the variable of its name, as in `const { a, b } = c` or `Point { x }`. */
export function isShorthand({ before, after }: Occurrence): boolean {
  return /^\s*$|\{(?:[^{}()]*,)?\s*$/.test(before) && /^(?: = [^;]*)?\s*[,}]/.test(after);
}
