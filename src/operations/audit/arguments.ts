/** Judges the text of a call's arguments: whether they are all constant, and whether they put SQL together. */
import type { Language } from "../../languages/language.ts";

/** The closing quote is optional, so that the regex never backtracks. */
const STRING = /([A-Za-z$@]{0,2})(["'`])((?:\\.|(?!\2)[^\\])*)\2?/gs;
const KEYWORD_ARGUMENT = /\b\w{1,40}(?: ?=(?!=)|:(?!:))/g;
const CONSTANT = /\b(?:true|false|none|null|nil|undefined|\d\w*)\b/gi;
const SQL =
  /\b(?:select\s|insert\s+into|update\s+\S+\s+set|delete\s+from|(?:drop|alter|create|truncate)\s|where\s|order\s+by)/i;
const JOINS_STRINGS = /"" ?(?:[+%]|<>|\.\.|\. ?\$|\.(?:format|concat)\()|(?:\+|<>|\.\.) ?""|(?:format!?|printf)\( ?""/i;
/** How far above a call the assignment of its argument is sought. */
const LOOK_BACK_CHARS = 1500;

/** The text with each string as `""`, and whether any of them has a value put into it. */
function withoutStrings(text: string, language: Language): { code: string; interpolates: boolean } {
  let interpolates = false;
  const code = text.replace(STRING, (_, prefix: string, quote: string, body: string) => {
    interpolates ||= (/[f$]/i.test(prefix) && body.includes("{")) || (quote === "`" && body.includes("${")) ||
      (quote === '"' && body.includes("#{")) || !!language.audit?.interpolation?.test(quote + body);
    return '""';
  });
  return { code: code.replace(/\s+/g, " "), interpolates };
}

export function isConstant(text: string, language: Language): boolean {
  const { code, interpolates } = withoutStrings(text, language);
  if (interpolates) return false;
  if (language.audit?.bareWordsAreText) return !code.includes("$");
  return !/\p{L}/u.test(code.replace(KEYWORD_ARGUMENT, "").replace(CONSTANT, ""));
}

function isBuiltSql(text: string, language: Language): boolean {
  if (!SQL.test(text)) return false;
  const { code, interpolates } = withoutStrings(text, language);
  return interpolates || JOINS_STRINGS.test(code.replace(/""(?: ?\+? ?"")+/g, '""'));
}

/** Whether the arguments are SQL made of strings and values, or name a variable that was just given such SQL. */
export function passesBuiltSql(args: string, textAbove: string, language: Language): boolean {
  if (isBuiltSql(args, language)) return true;
  const variable = /^[( ]\s*[&$]?(\w+)\s*(?:[,)]|$)/.exec(args)?.[1];
  if (!variable) return false;
  const above = textAbove.slice(-LOOK_BACK_CHARS);
  // A statement goes on while a line ends in an operator, or the next starts with one or with a string.
  const assignment = new RegExp(`\\b${variable} ?([+.:]?)=(?!=)((?:.|(?<=[(+%,\\\\])\\n|\\n(?=\\s*f?["')+%.]))*)`, "g");
  let value = "";
  for (const [, operator, right] of above.matchAll(assignment)) {
    value = operator === "+" || operator === "." ? `${value} +${right}` : right!;
  }
  return isBuiltSql(value, language);
}
