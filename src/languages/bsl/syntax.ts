/**
 * Facts of 1C:Enterprise BSL and OneScript. npm has no tree-sitter grammar for the language, and it needs none:
 * procedures do not nest, and a name before a bracket is a call.
 */

import type { Extractor } from "../../syntax/syntax.ts";
import { IndirectCalls } from "./indirect_calls.ts";
import { maskBsl, type Token, tokenizeBsl } from "./tokens.ts";
import {
  type Call,
  type Definition,
  type Facts,
  type Import,
  NONE,
  oneLineDefinition,
  withSyntaxError,
} from "../../syntax/facts.ts";

const INTERCEPTOR = /^&\s*(?:перед|before|после|after|вместо|around|изменениеиконтроль|changeandvalidate)$/iu;
const USE = /^#\s*(?:использовать|use)(?:\s*"([^"]+)"|\s+([\p{L}\p{N}_-]+))/iu;

interface Module {
  text: string;
  tokens: Token[];
  /** For each `(`, and each `Выполнить`, the index of the last token of what it opens. */
  ends: Map<number, number>;
}

/** What stands before a declaration's keyword: annotations, compiler directives and `Асинх`. */
interface Prefix {
  startLine: number;
  intercepts?: Definition["intercepts"];
}

/** Pairs the brackets. One that is never closed ends with its statement, so that the rest of the file is still read. */
function findEnds(tokens: Token[]): Map<number, number> {
  const ends = new Map<number, number>();
  const brackets: number[] = [];
  const statements: number[] = [];
  const closeAll = (last: number): void => {
    for (const start of [...brackets.splice(0), ...statements.splice(0)]) ends.set(start, last);
  };
  tokens.forEach(({ text, role }, index) => {
    if (text === "(") brackets.push(index);
    else if (text === ")" && brackets.length > 0) ends.set(brackets.pop()!, index);
    else if (role === "execute") statements.push(index);
    else if (text === ";" || role === "begin" || role === "end") closeAll(index - 1);
  });
  closeAll(tokens.length - 1);
  return ends;
}

/** The index of the last token of the brackets that follow a token, or its own if none do. */
function afterArguments({ tokens, ends }: Module, index: number): number {
  return tokens[index + 1]?.text === "(" ? ends.get(index + 1)! : index;
}

function interceptedBy({ text, tokens }: Module, index: number): Prefix["intercepts"] {
  const [annotation, bracket, opening, closing] = tokens.slice(index, index + 4);
  if (!INTERCEPTOR.test(annotation!.text) || bracket?.text !== "(") return undefined;
  if (opening?.text !== '"' || closing?.text !== '"') return undefined;
  return { name: text.slice(opening.offset + 1, closing.offset).trim(), directive: annotation!.text };
}

function commentAbove(lines: string[], line: number): [number, number] | undefined {
  let first = line;
  while (lines[first - 2]?.trimStart().startsWith("//")) first--;
  return first < line ? [first, line - 1] : undefined;
}

function define(name: Token, kind: "function" | "variable", startLine: number): Definition {
  return { ...oneLineDefinition(name.text, kind, name.line), startLine };
}

/** Attaches each comment to the first definition below it only, so a line with many definitions takes linear time. */
function attachDocs(definitions: Definition[], lines: string[]): void {
  let previousLine = 0;
  for (const definition of definitions) {
    const { startLine, nameLine } = definition;
    const starts = [startLine, nameLine].filter((line) => line > previousLine);
    const doc = starts.map((line) => commentAbove(lines, line)).find((found) => found !== undefined);
    if (doc) definition.doc = doc;
    previousLine = nameLine;
  }
}

function receiverOf(tokens: Token[], index: number): string {
  const names: string[] = [];
  for (let dot = index - 1; tokens[dot]?.text === "."; dot -= 2) {
    if (tokens[dot - 1]?.role !== "name") return "?";
    names.push(tokens[dot - 1]!.text);
  }
  return names.reverse().join(".");
}

/** The call that a token names, if any. `Новый Массив` and `Выполнить Код` need no brackets. */
function callAt(module: Module, index: number, caller: number): Call | undefined {
  const { tokens, ends } = module;
  const { text, role, line, offset } = tokens[index]!;
  if (role !== "name" && role !== "execute") return undefined;
  const bracketed = tokens[index + 1]?.text === "(";
  if (role === "name" && !bracketed && tokens[index - 1]?.role !== "new") return undefined;
  const last = tokens[role === "execute" && !bracketed ? ends.get(index)! : afterArguments(module, index)]!;
  return {
    name: text,
    receiver: receiverOf(tokens, index),
    line,
    caller,
    argumentsStart: offset + text.length,
    argumentsEnd: last.offset + last.text.length,
  };
}

/** Adds the names of `Перем А Экспорт, Б;` and returns the index of the last token that it read. */
function readVariables({ tokens }: Module, keyword: number, startLine: number, definitions: Definition[]): number {
  let index = keyword;
  while (tokens[index + 1]?.role === "name") {
    const name = tokens[++index]!;
    definitions.push(define(name, "variable", index === keyword + 1 ? startLine : name.line));
    if (tokens[index + 1]?.role === "export") index++;
    if (tokens[index + 1]?.text !== ",") break;
    index++;
  }
  return index;
}

/** Adds a procedure or function and returns the index of the last token of its signature. */
function readHeader(module: Module, keyword: number, prefix: Prefix, definitions: Definition[]): number {
  const { tokens } = module;
  const definition = define(tokens[keyword + 1]!, "function", prefix.startLine);
  let last = afterArguments(module, keyword + 1);
  if (tokens[last + 1]?.role === "export") last++;
  definition.signatureEnd = definition.endLine = tokens[last]!.line;
  if (prefix.intercepts) definition.intercepts = prefix.intercepts;
  definitions.push(definition);
  return last;
}

function readImports(directives: Token[], source: string): Import[] {
  return directives.flatMap(({ text, offset, line }) => {
    const match = USE.exec(source.slice(offset, offset + text.length));
    return match ? [{ module: match[1] ?? match[2]!, startLine: line, endLine: line, names: [] }] : [];
  });
}

/** The line of the first bracket or procedure that is never closed. */
function firstUnclosed({ tokens, ends }: Module): number | undefined {
  let open: Token | undefined;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    if (token.text === "(" && tokens[ends.get(index)!]!.text !== ")") return token.line;
    if (token.role === "begin" && open) break;
    if (token.role === "begin") open = token;
    else if (token.role === "end") open = undefined;
  }
  return open?.line;
}

/** The facts of a module whose lines end in `\n`. A procedure with no end keyword stops before the next one. */
export function extractBsl(text: string): Facts {
  const { tokens, directives } = tokenizeBsl(text);
  const module: Module = { text, tokens, ends: findEnds(tokens) };
  const definitions: Definition[] = [];
  const calls: Call[] = [];
  const indirect = new IndirectCalls(text, tokens);
  let procedure = NONE;
  let prefix: Prefix | undefined;
  for (let index = 0; index < tokens.length; index++) {
    const { role, line } = tokens[index]!;
    if (role === "annotation" || role === "async") {
      prefix ??= { startLine: line };
      prefix.intercepts ??= interceptedBy(module, index);
      index = afterArguments(module, index);
      continue;
    }
    if (role === "begin" && tokens[index + 1]?.role === "name") {
      procedure = definitions.length;
      indirect.startProcedure();
      index = readHeader(module, index, prefix ?? { startLine: line }, definitions);
    } else if (role === "var" && procedure === NONE) {
      index = readVariables(module, index, prefix?.startLine ?? line, definitions);
    } else {
      const call = callAt(module, index, procedure);
      if (call) calls.push(...indirect.receiversOf(call.receiver, index).map((receiver) => ({ ...call, receiver })));
      else if (tokens[index]!.text === '"') calls.push(...indirect.callsInString(index, procedure));
      else if (tokens[index]!.text === "=") indirect.readAssignment(index);
      if (procedure !== NONE) definitions[procedure]!.endLine = line;
      if (role === "end") procedure = NONE;
    }
    prefix = undefined;
  }
  attachDocs(definitions, text.split("\n"));
  const facts: Facts = { definitions, imports: readImports(directives, text), calls };
  return withSyntaxError(facts, firstUnclosed(module));
}

export const syntax: Extractor = { extract: extractBsl, mask: maskBsl };
