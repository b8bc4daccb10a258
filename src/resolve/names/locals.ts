/**
 * Guesses a function's variables from its text, since the parser's facts do not record them. A guess only lowers the
 * confidence in a call or reorders the matches by name, so a wrong one never loses a call.
 */
import type { SourceText } from "../../workspace/text.ts";
import { rulesOf } from "../../languages/table.ts";
import type { Position } from "../resolver.ts";
import { isCallable } from "../symbols.ts";
import { around, occurrences } from "../files/word_search.ts";

/** How far above a call its variables are looked for. */
const REACH_CHARS = 6000;

const QUOTED = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;
const DECLARED = /\b(?:let|const|var|val|local|mut|for|as) +$/;
const ASSIGNED = /^(?:, *\w+)* *:?=(?![=>])/;
const BEFORE_PARAMETER = /(?:^|[(,]|\( ?\{)\s*(?:\*{1,2}|\.\.\.)?$/;
const AFTER_PARAMETER = /^ *(?:[:,)=?}]|$)|^ +[*[\w]/;

/** The signatures of the functions around a place, and the text of the outermost one up to `line`. */
function textBefore(source: SourceText, { scopes }: Position, line: number): { signatures: string; body: string } {
  const functions = scopes.filter(isCallable);
  const linesOf = (first: number, last: number): string => {
    let text = "";
    for (let at = last; at >= first && text.length < REACH_CHARS; at--) {
      text = `${source.line(at)?.slice(0, REACH_CHARS) ?? ""}\n${text}`;
    }
    return text;
  };
  const signatures = functions.map(({ nameLine, signatureEnd }) => linesOf(nameLine, signatureEnd)).join("");
  return { signatures: signatures.replace(QUOTED, ""), body: linesOf(functions.at(-1)?.nameLine ?? line + 1, line) };
}

function contextsOf(text: string, name: string): [string, string][] {
  return [...occurrences(text, name)].map((at) => around(text, at, at + name.length));
}

function isParameter([before, after]: [string, string]): boolean {
  return BEFORE_PARAMETER.test(before) && AFTER_PARAMETER.test(after);
}

function isVariable([before, after]: [string, string]): boolean {
  if (/^[(.]|\b(?:require|import)\b/.test(after)) return false;
  const isDeclared = DECLARED.test(before) && !/\bimport\b/.test(before);
  // A line that ends in a comma is a keyword argument.
  const isAssigned = /^\s*(?:\w+, *)*$/.test(before) && ASSIGNED.test(after) && !after.endsWith(",");
  return isDeclared || isAssigned;
}

/** Whether a parameter or a variable of the function around `line` hides whatever else has the name. */
export function isLocal(source: SourceText, position: Position, line: number, name: string): boolean {
  if (rulesOf(position.path).separateVariables) return false;
  const { signatures, body } = textBefore(source, position, line);

  return contextsOf(signatures, name).some(isParameter) || contextsOf(body, name).some(isVariable);
}

const TYPE = String.raw`((?:\w+(?:\.|::))*[A-Z]\w*)`;
const ANNOTATED = new RegExp(String.raw`^\??: *["'&]?(?:mut |dyn |impl )?${TYPE}|^ +\*?${TYPE}`);
const CONSTRUCTED = new RegExp(String.raw`^ *:?= *(?:new |&|await )?${TYPE}(?:[({<]|::new\b|\.new\b)`);
const TYPE_FIRST = /(?<![\w.])([A-Z]\w*)(?:<[^;()]*>)?\??(?: [*&]*|[*&]+ )$/;

/** The type that a variable or a field seems to be declared or constructed with, by the nearest line that says. */
export function guessType(source: SourceText, position: Position, line: number, name: string): string | undefined {
  for (const [before, after] of contextsOf(textBefore(source, position, line).body, name).reverse()) {
    const match = ANNOTATED.exec(after) ?? CONSTRUCTED.exec(after) ??
      (/^ *[=,;):]/.test(after) ? TYPE_FIRST.exec(before) : null);
    if (match) return match[1] ?? match[2];
  }
}
