/**
 * Guesses, without a parser and in any language, whether an identifier is being declared. The index keeps the guess as
 * one bit, which tells ranking and lookups which files to parse first. Only a parser's facts are ever cited.
 */

/** What an identifier means for the one after it. */
export const Keyword = { NONE: 0, DECLARES: 1, DECLARES_OR_USES: 2, STARTS_EXPRESSION: 3 } as const;

const KEYWORDS = new Map<string, number>([
  ...("class def defp defmodule defmacro defprotocol define fn fun func function interface macro_rules module " +
    "newtype object protocol record sub trait typealias Процедура Функция процедура функция Procedure Function")
    .split(" ").map((word) => [word, Keyword.DECLARES] as const),
  ..."struct enum union type data".split(" ").map((word) => [word, Keyword.DECLARES_OR_USES] as const),
  ...("and assert await case defer do elif else from go if in is lambda new not of or print raise return sizeof then " +
    "throw try typeof when while with yield").split(" ").map((word) => [word, Keyword.STARTS_EXPRESSION] as const),
]);

export const MAX_KEYWORD_LENGTH = 11;

export function keywordOf(written: string): number {
  return KEYWORDS.get(written) ?? Keyword.NONE;
}

const AFTER_TYPE_NAME = /[<({\n]| *[{=:(]| struct\b| interface\b/y;
const COMMENT = /[ \t]*(?:[*/;]|# |-- )/y;
const ASSIGNMENT = / ?[=:](?!=)/y;
const TOP_LEVEL_BINDING = /(?:(?:export|pub|public|local|static) )*(?:const|let|var|val|static) /y;
const METHOD_RECEIVER = /func \(/y;

function isAt(pattern: RegExp, text: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(text);
}

/** `previousEnd` and `previous` are the end and the `Keyword` of the identifier before `text[start..end]`. */
export function looksDeclared(
  text: string,
  start: number,
  end: number,
  lineStart: number,
  previousEnd: number,
  previous: number,
): boolean {
  const isCalled = text[end] === "(";
  if (start === lineStart) return isCalled || isAt(ASSIGNMENT, text, end);
  if (previousEnd <= lineStart || previous === Keyword.STARTS_EXPRESSION) return false;
  const gap = start - previousEnd;
  const isNextWord = gap === 1 && text[previousEnd] === " ";
  let isDeclared: boolean;
  if (isNextWord && previous !== Keyword.NONE) {
    isDeclared = previous === Keyword.DECLARES || isAt(AFTER_TYPE_NAME, text, end);
  } else if (!isCalled) {
    return isNextWord && isAt(TOP_LEVEL_BINDING, text, lineStart) && TOP_LEVEL_BINDING.lastIndex === start;
  } else if (gap === 2) {
    // After a type, as in `char *name(`, `List<T> name(` and Go's `func (s *T) name(`.
    const between = text.slice(previousEnd, start);
    isDeclared = between === " *" || between === "* " || between === "> " || between === "& " ||
      (between === ") " && isAt(METHOD_RECEIVER, text, lineStart));
  } else {
    isDeclared = isNextWord;
  }
  return isDeclared && (start - lineStart > 200 || !isAt(COMMENT, text, lineStart));
}
