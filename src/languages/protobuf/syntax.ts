/** Finds messages, enums and services, with their fields, values and methods. */
import type { DefinitionKind } from "../../syntax/facts.ts";
import { type Code, createScanner, type Declared, MAX_NESTING } from "../shared/scanner.ts";

const LITERALS = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/g;
const STATEMENT = /[^\s;{}][^;{}]*(?:;|\{ *\})?/g;
const BLOCK = /^(message|enum|service|rpc|oneof|extend)\s+([\w.]+)\s*[({]/;
const FIELD = /^(?!option\b|syntax\b|edition\b)([^=]*?)\b(\w+)\s*=\s*-?\d/;
const KINDS: Record<string, DefinitionKind> = { message: "class", enum: "type", service: "type", rpc: "method" };

function declarationsIn(code: Code, from = 0, to = code.text.length, depth = 0): Declared[] {
  if (depth > MAX_NESTING) return [];
  return code.matchesIn(STATEMENT, from, to).flatMap(({ 0: statement, index: start }): Declared[] => {
    const end = start + statement.trimEnd().length;
    const [, word, name] = BLOCK.exec(statement) ?? [];
    if (!word) {
      const [, type, field] = FIELD.exec(statement) ?? [];
      return field
        ? [{ name: field, kind: type ? "variable" : "constant", start, nameAt: start + type!.length, end }]
        : [];
    }
    const opening = statement.indexOf("{");
    const members = opening < 0 || word === "rpc" ? [] : declarationsIn(code, start + opening + 1, end - 1, depth + 1);
    // The fields of a `oneof` belong to the message around it.
    const kind = KINDS[word];
    return kind ? [{ name: name!, kind, start, nameAt: start, end }, ...members] : members;
  });
}

export const syntax = createScanner(LITERALS, declarationsIn);
