/** Counts brackets in source that may not parse. */

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
/** A string on one line matches as a whole, so that the brackets in it are passed over. */
const BRACKET_OR_STRING = /"(?:[^"\\\n]|\\.){0,500}"|'(?:[^'\\\n]|\\.[^'\n]{0,8})'|[()[\]{}"]/g;

/** The brackets of a text, and each double quote that has no partner on its line. */
export function bracketsOf(text: string): string[] {
  return (text.match(BRACKET_OR_STRING) ?? []).filter((token) => token.length === 1);
}

/** The closing brackets that are missing, innermost first, and whether all brackets are paired. */
export function balanceOf(brackets: string[]): { missing: string; isBalanced: boolean } {
  const expected: string[] = [];
  let hasStray = false;
  for (const bracket of brackets) {
    if (bracket in CLOSERS) expected.push(CLOSERS[bracket]!);
    else if (bracket === expected.at(-1)) expected.pop();
    else hasStray = true;
  }
  return { missing: expected.reverse().join(""), isBalanced: !hasStray && expected.length === 0 };
}
