/** Finds the blocks and local values of a module. Each has the symbol by which Terraform refers to it: `var.region`. */
import type { DefinitionKind } from "../../syntax/facts.ts";
import { type Code, createScanner, type Declared, visibleEnd } from "../shared/scanner.ts";

const LITERALS =
  /#.*|\/\/.*|\/\*[^]*?(?:\*\/|$)|<<-?(\w+)\n[^]*?(?:\n[ \t]*\1\b|$)|"(?:\$\{(?:[^{}"\n]|"[^"\n]*")*\}|[^"\\\n]|\\.)*"?/g;
const BLOCK = /^([ \t]*)(\w+)\b[^\n{=]*\{/gm;
const LOCAL = /(?<![\w-])(?<=(?:^|\n)[ \t]*)([\w-]+)[ \t]*=(?!=).*/g;
/** For each kind of block, what precedes its labels in a reference. */
const BLOCKS: Record<string, { kind: DefinitionKind; owners: string[] }> = {
  resource: { kind: "class", owners: [] },
  data: { kind: "class", owners: ["data"] },
  ephemeral: { kind: "class", owners: ["ephemeral"] },
  module: { kind: "module", owners: ["module"] },
  provider: { kind: "module", owners: ["provider"] },
  variable: { kind: "variable", owners: ["var"] },
  output: { kind: "constant", owners: ["output"] },
};

function localsOf(code: Code, opening: number): Declared[] {
  return code.matchesIn(LOCAL, opening + 1, code.endOfBrackets(opening) - 1).map(
    ({ 0: whole, 1: name, index: start }) => {
      return {
        name: name!,
        owners: ["local"],
        kind: "constant",
        start,
        nameAt: start,
        end: visibleEnd(code.source, start + whole.length),
      };
    },
  );
}

function declarationsIn(code: Code): Declared[] {
  return code.matchesIn(BLOCK, 0, code.text.length).flatMap(({ 0: head, 1: indent, 2: word, index }): Declared[] => {
    const start = index + indent!.length;
    const opening = index + head.length - 1;
    if (word === "locals") return localsOf(code, opening);
    const labels = code.source.slice(start + word!.length, opening).match(/[\p{L}\p{N}_-]+/gu) ?? [];
    if (!Object.hasOwn(BLOCKS, word!) || labels.length === 0) return [];
    const { kind, owners } = BLOCKS[word!]!;
    const end = code.endOfBrackets(opening);
    return [{ name: labels.at(-1)!, owners: [...owners, ...labels.slice(0, -1)], kind, start, nameAt: start, end }];
  });
}

export const syntax = createScanner(LITERALS, declarationsIn);
