/**
 * Guesses, without a parser and in any language, whether an identifier is being declared. The index keeps the guess as
 * one bit, which tells ranking and lookups which files to parse first. Only a parser's facts are ever cited.
 */

/** What an identifier means for the one after it. */
export const Keyword = { NONE: 0, DECLARES: 1, DECLARES_OR_USES: 2, STARTS_EXPRESSION: 3, BINDS: 4 } as const;

const KEYWORDS = new Map<string, number>([
  ...("class def defp defmodule defmacro defprotocol define fn fun func function interface macro_rules module " +
    "newtype object protocol record sub trait typealias Процедура Функция процедура функция Procedure Function")
    .split(" ").map((word) => [word, Keyword.DECLARES] as const),
  ..."struct enum union type data".split(" ").map((word) => [word, Keyword.DECLARES_OR_USES] as const),
  ...("and assert await case defer do elif else from go if in is lambda new not of or print raise return sizeof then " +
    "throw try typeof when while with yield").split(" ").map((word) => [word, Keyword.STARTS_EXPRESSION] as const),
  ..."const let static val var".split(" ").map((word) => [word, Keyword.BINDS] as const),
]);

/**
 * A quick hash of an identifier's length and its first and last letters. It shows that most identifiers are not
 * keywords without copying them out of the text.
 */
function shapeOf(text: string, start: number, end: number): number {
  return (text.charCodeAt(start) * 961 + text.charCodeAt(end - 1) * 31 + (end - start) * 401) & 0x1fff;
}

const SHAPES = new Uint8Array(0x2000);
for (const word of KEYWORDS.keys()) SHAPES[shapeOf(word, 0, word.length)] = 1;

export function keywordOf(text: string, start: number, end: number): number {
  return SHAPES[shapeOf(text, start, end)] === 0 ? Keyword.NONE : KEYWORDS.get(text.slice(start, end)) ?? Keyword.NONE;
}

const SPACE = 32;
const TAB = 9;
export const OPEN_PARENTHESIS = 40;
const EQUALS = 61;
/** The name in a declaration such as `export const name` starts within this many columns. */
const BINDING_COLUMNS = 14;
const MODIFIERS = /^(?:(?:export|pub|public|local|static) )*\w+ $/;

function setOf(characters: string): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => characters.includes(String.fromCharCode(byte)) ? 1 : 0);
}

const ASSIGNS = setOf("=:");
const ENDS_TYPE_NAME = setOf("<\r\n");
const OPENS_TYPE = setOf("{=:(");
const STARTS_COMMENT = setOf("*/;");
const ENDS_TYPE = setOf("*>&");

function isAt(expected: string, bytes: Uint8Array, offset: number): boolean {
  for (let i = 0; i < expected.length; i++) if (bytes[offset + i] !== expected.charCodeAt(i)) return false;
  return true;
}

function isAssigned(bytes: Uint8Array, end: number): boolean {
  const offset = bytes[end] === SPACE ? end + 1 : end;
  return ASSIGNS[bytes[offset]!] === 1 && bytes[offset + 1] !== EQUALS;
}

function opensType(bytes: Uint8Array, end: number): boolean {
  let offset = end;
  while (bytes[offset] === SPACE) offset++;
  return ENDS_TYPE_NAME[bytes[end]!] === 1 || OPENS_TYPE[bytes[offset]!] === 1 || isAt(" struct", bytes, end) ||
    isAt(" interface", bytes, end);
}

function isComment(bytes: Uint8Array, lineStart: number): boolean {
  let offset = lineStart;
  while (bytes[offset] === SPACE || bytes[offset] === TAB) offset++;
  return STARTS_COMMENT[bytes[offset]!] === 1 || isAt("# ", bytes, offset) || isAt("-- ", bytes, offset);
}

/**
 * Whether a name follows a type, as in `char *name(`, `List<T> name(` and Go's `func (s *T) name(`. The caller has
 * checked that exactly two bytes lie between the name and the previous identifier.
 */
function followsType(bytes: Uint8Array, previousEnd: number, lineStart: number): boolean {
  if (bytes[previousEnd + 1] !== SPACE) return isAt(" *", bytes, previousEnd);
  return ENDS_TYPE[bytes[previousEnd]!] === 1 || (isAt(")", bytes, previousEnd) && isAt("func (", bytes, lineStart));
}

function isTopLevelBinding(bytes: Uint8Array, lineStart: number, start: number): boolean {
  if (start - lineStart > BINDING_COLUMNS || bytes[lineStart]! <= SPACE) return false;
  return MODIFIERS.test(String.fromCharCode(...bytes.subarray(lineStart, start)));
}

/** `previousEnd` and `previous` are the end and the `Keyword` of the identifier before `bytes[start..end]`. */
export function looksDeclared(
  bytes: Uint8Array,
  start: number,
  end: number,
  lineStart: number,
  previousEnd: number,
  previous: number,
): boolean {
  const isCalled = bytes[end] === OPEN_PARENTHESIS;
  if (start === lineStart) return isCalled || isAssigned(bytes, end);
  if (previousEnd <= lineStart || previous === Keyword.STARTS_EXPRESSION) return false;
  const gap = start - previousEnd;
  let isDeclared: boolean;
  if (gap !== 1 || bytes[previousEnd] !== SPACE) {
    isDeclared = isCalled && gap === 2 && followsType(bytes, previousEnd, lineStart);
  } else if (previous === Keyword.DECLARES_OR_USES) {
    isDeclared = opensType(bytes, end);
  } else {
    isDeclared = isCalled || previous === Keyword.DECLARES ||
      (previous === Keyword.BINDS && isTopLevelBinding(bytes, lineStart, start));
  }
  return isDeclared && (start - lineStart > 200 || !isComment(bytes, lineStart));
}
