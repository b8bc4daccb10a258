/**
 * Turns a Jupyter notebook into Python in which the code of its cells keeps its offsets and lines, so that it is cited
 * by the lines of the file. The rest of the JSON is blanked.
 */
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { blank } from "../../syntax/names.ts";
import type { ChosenSyntax } from "../language.ts";
import { syntax as python } from "./syntax.ts";

/** One character of a cell, and where the JSON writes it. An escape is wider than one. */
interface Character {
  value: string;
  offset: number;
  width: number;
}

const JSON_CHARACTER = /\\u[\da-fA-F]{4}|\\["\\/bfnrt]|[^]/g;
/** The closing quote is optional, so that the regex never backtracks. */
const PYTHON_STRING = /#.*|("""|'''|"|')(?:\\[^]|(?!\1)[^\\])*(\1)?/g;
/** IPython's magics, shell commands and requests for help. */
const NOT_PYTHON = /^[ \t]*(?:\w+ ?= ?)?[%!?].*|^[\w.]+\?\??$/gm;
/** A cell magic hands the cell to another program, unless it only measures or captures it. */
const FOREIGN_CELL = /^\s*%%(?!time|capture|prun)/;

function charactersOf(source: string, string: Node): Character[] {
  const start = string.offset + 1;
  return Array.from(
    source.slice(start, start + string.length - 2).matchAll(JSON_CHARACTER),
    ({ 0: written, index }) => ({
      value: written.length === 1 ? written : JSON.parse(`"${written}"`),
      offset: start + index,
      width: written.length,
    }),
  );
}

/** Writes a cell's code into `output`, each character at the place where the JSON has it. */
function writeCell(output: string[], characters: Character[]): void {
  const code = characters.map(({ value }) => value).join("").replace(NOT_PYTHON, blank).replaceAll("\r", " ");
  if (characters.length === 0) return;
  // Python's grammar counts indentation from a form feed, so the indentation of the JSON does not count.
  const startLine = ({ offset }: Character, previous?: Character): void => {
    const isOnSameLine = !previous || !output.slice(previous.offset, offset).includes("\n");
    // A lone `\r` ends a line for the parser, but not for line numbers.
    output[offset - 1] = isOnSameLine ? "\r" : "\f";
  };
  for (const [i, character] of characters.entries()) {
    if (code[i] !== "\n") output[character.offset] = code[i]!;
    if (i === 0 || code[i - 1] === "\n") startLine(character, characters[i - 1]);
    if (code[i] === "\\" && code[i + 1] === "\n" && characters[i + 2]) {
      // A backslash continues a line only if it is the last character on it.
      const next = characters[i + 2]!.offset;
      const lineEnd = output.slice(character.offset, next).indexOf("\n");
      output[character.offset] = " ";
      output[lineEnd < 0 ? next - 2 : character.offset + lineEnd - 1] = "\\";
    }
  }
  for (const { 0: whole, 2: quote, index } of code.matchAll(PYTHON_STRING)) {
    if (quote) writeString(output, characters.slice(index, index + whole.length), quote);
  }
}

/** The spaces that fill up escapes must not split the quotes of a string, or part them from a prefix such as `f`. */
function writeString(output: string[], characters: Character[], quote: string): void {
  const start = characters[0]!.offset;
  const end = characters.at(-1)!.offset + characters.at(-1)!.width;
  for (const [i, { value, offset }] of characters.entries()) {
    if (value === "\\" || value === quote[0] || characters[i - 1]?.value === "\\") output[offset] = " ";
  }
  for (let i = 0; i < quote.length; i++) output[start + i] = output[end - 1 - i] = quote[0]!;
}

/** Undefined for JSON that is nested too deeply for the parser's stack, which no notebook is. */
function readJson(source: string): Node | undefined {
  try {
    return parseTree(source);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}

export function syntax(source: string): ChosenSyntax {
  const root = readJson(source);
  const at = (node: Node | undefined, ...path: string[]) => node && findNodeAtLocation(node, path);
  const language = at(root, "metadata", "kernelspec", "language") ?? at(root, "metadata", "language_info", "name");
  const isPython = /^python/i.test(language?.value ?? "python");
  const output = blank(source).split("");
  for (const cell of isPython ? at(root, "cells")?.children ?? [] : []) {
    const written = at(cell, "cell_type")?.value === "code" ? at(cell, "source") : undefined;
    const strings = (written?.children ?? (written ? [written] : [])).filter(({ type }) => type === "string");
    if (!FOREIGN_CELL.test(strings[0]?.value ?? "")) {
      writeCell(
        output,
        strings.flatMap((one) => charactersOf(source, one)),
      );
    }
  }
  return { syntax: python, text: output.join("") };
}
