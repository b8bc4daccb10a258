/** Finds the `CREATE` statements of SQL and the columns of its tables. Dialects differ too much for one grammar. */
import type { DefinitionKind } from "../../syntax/facts.ts";
import { type Code, createScanner, type Declared, visibleEnd } from "../shared/scanner.ts";

/**
 * A string in dollar quotes is the body of a function, in which nothing is defined for the rest of the schema. Only some
 * dialects escape a quote with a backslash, so it counts as an escape unless the value seems to end there.
 */
const LITERALS =
  /--.*|^#[ \t].*|\/\*[^]*?(?:\*\/|$(?![^]))|'(?:[^'\\]|\\'(?![,);\s])|\\\\|\\)*'|(?<=\bAS\s{1,40}(\$\w*\$))[^]*?(?=\1|$(?![^]))/gim;
const PART = /"[^"\n]+"|`[^`\n]+`|\[[^\]\n]{1,200}\]|[\p{L}_#][\p{L}\p{N}_$#]*/gu;
const NAME = `(?:${PART.source})(?:\\.(?:${PART.source}))*`;
const MODIFIERS =
  "OR|REPLACE|ALTER|GLOBAL|LOCAL|TEMP|TEMPORARY|UNLOGGED|UNIQUE|(?:NON)?CLUSTERED|MATERIALIZED|VIRTUAL|" +
  "EXTERNAL|FOREIGN|RECURSIVE|CONSTRAINT|FULLTEXT|SPATIAL|FORCE|(?:NON)?EDITIONABLE|SQL|SECURITY|INVOKER|" +
  "(?:DEFINER|ALGORITHM)(?: ?= ?\\S+(?: +@)?)?";
const KINDS: Record<string, DefinitionKind> = {
  table: "class",
  view: "class",
  type: "type",
  domain: "type",
  function: "function",
  procedure: "function",
  proc: "function",
  trigger: "function",
  index: "constant",
  sequence: "constant",
  policy: "constant",
  schema: "module",
  package: "module",
};
const CREATE = new RegExp(
  `\\bCREATE\\s+(?:(?:${MODIFIERS})\\s+){0,8}(${Object.keys(KINDS).join("|")})\\s+` +
    `(?:(?:BODY|CONCURRENTLY|IF\\s+NOT\\s+EXISTS)\\s+){0,2}(?!ON\\s)(${NAME})`,
  "giu",
);
const END_OF_BATCH = /^[ \t]*(?:GO|\/|DELIMITER\b.*)[ \t]*$/im;
const BLOCK_WORD = /\b(?:BEGIN(?!\s+TRAN)|CASE|END(?:\s+(?:IF|LOOP|WHILE|REPEAT|CASE))?)\b|;/gi;
const COLUMN = new RegExp(`(?<=^|,)(\\s*)(${PART.source})[^,]*`, "gu");
const NOT_A_COLUMN = /^(?:CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|INDEX|KEY|FULLTEXT|SPATIAL|EXCLUDE|LIKE|PERIOD)$/i;

const unquoted = (part: string) => part.replace(/^["`[]|["`\]]$/g, "");

/** The length of a statement. It ends at its first semicolon outside `BEGIN … END`, or with its batch. */
function lengthOf(rest: string, isRoutine: boolean): number {
  const batch = END_OF_BATCH.exec(rest)?.index;
  // In a file of batches, a routine's body needs no `BEGIN`, and may declare variables before one.
  if (isRoutine && batch !== undefined) return batch;
  const statement = rest.slice(0, batch);
  let depth = 0;
  for (const { 0: word, index } of statement.matchAll(BLOCK_WORD)) {
    if (word === ";" && (depth <= 0 || !isRoutine)) return index + 1;
    if (/^(?:BEGIN|CASE)/i.test(word)) depth++;
    else if (/^END(?:\s+CASE)?$/i.test(word)) depth--;
  }
  return statement.length;
}

function columnsOf(code: Code, opening: number): Declared[] {
  const closing = code.endOfBrackets(opening) - 1;
  return code.matchesIn(COLUMN, opening + 1, closing).flatMap(({ 0: whole, 1: space, 2: part, index }): Declared[] => {
    const start = index + space!.length;
    const name = unquoted(code.text.slice(start, start + part!.length));
    const end = visibleEnd(code.text, index + whole.length);
    return NOT_A_COLUMN.test(part!) ? [] : [{ name, kind: "variable", start, nameAt: start, end }];
  });
}

function declarationsIn(code: Code): Declared[] {
  const { text } = code;
  const statements = [...text.matchAll(CREATE)];
  return statements.flatMap(({ 0: head, 1: word, 2: written, index: start }, i) => {
    const kind = KINDS[word!.toLowerCase()]!;
    const owners = written!.match(PART)!.map(unquoted);
    const afterName = start + head.length;
    const rest = text.slice(afterName, statements[i + 1]?.index);
    const end = visibleEnd(text, afterName + lengthOf(rest, kind === "function" || /^package$/i.test(word!)));
    const declared = { name: owners.pop()!, owners, kind, start, nameAt: afterName - 1, end };
    const opening = afterName + rest.search(/\S|$/);
    const hasColumns = /^table$/i.test(word!) && text[opening] === "(" && code.endOfBrackets(opening) <= end;
    return hasColumns ? [declared, ...columnsOf(code, opening)] : [declared];
  });
}

export const syntax = createScanner(LITERALS, declarationsIn);
