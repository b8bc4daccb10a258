/** Finds the types of a schema with their fields, and the named operations and fragments of a document. */
import type { DefinitionKind } from "../../syntax/facts.ts";
import { type Code, createScanner, type Declared, visibleEnd } from "../shared/scanner.ts";

const LITERALS = /#.*|"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?/g;
const KINDS: Record<string, DefinitionKind> = {
  type: "class",
  input: "class",
  interface: "type",
  enum: "type",
  union: "type",
  scalar: "type",
  directive: "function",
  query: "function",
  mutation: "function",
  subscription: "function",
  fragment: "function",
};
/** `schema` and an operation without a name define nothing, but end the definition before them. */
const HEAD = new RegExp(`(?<![@\\w])(?:extend\\s+)?(${Object.keys(KINDS).join("|")}|schema)\\b\\s*@?(\\w*)`, "g");
const FIELD = /(?<![@\w])(\w+)\s*(\( *\))?\s*:\s*(?:\w+|\[ *\])!?/g;
const VALUE = /(?<![@\w])\w+/g;

function membersOf(code: Code, word: string, opening: number): Declared[] {
  const isEnum = word === "enum";
  return code.matchesIn(isEnum ? VALUE : FIELD, opening + 1, code.endOfBrackets(opening)).map((match) => {
    const { 0: whole, 1: name = whole, 2: parameters, index: start } = match;
    const kind = isEnum ? "constant" : parameters ? "method" : "variable";
    return { name, kind, start, nameAt: start, end: start + whole.length };
  });
}

function declarationsIn(code: Code): Declared[] {
  const heads = code.matchesIn(HEAD, 0, code.text.length);
  return heads.flatMap(({ 0: head, 1: word, 2: name, index: start }, i): Declared[] => {
    const kind = KINDS[word!];
    if (!kind || !name) return [];
    const limit = heads[i + 1]?.index ?? code.text.length;
    const opening = code.matchesIn(/\{/g, start, limit)[0]?.index;
    const end = opening === undefined ? visibleEnd(code.text, limit) : Math.min(limit, code.endOfBrackets(opening));
    const bases = /\bimplements\b([\w\s&,]*)/.exec(code.text.slice(start, opening ?? end))?.[1]?.match(/\w+/g) ?? [];
    const members = opening === undefined || kind === "function" || code.endOfBrackets(opening) > limit
      ? []
      : membersOf(code, word!, opening);
    return [{ name, kind, start, nameAt: start + head.length - 1, end, bases }, ...members];
  });
}

export const syntax = createScanner(LITERALS, declarationsIn);
