/**
 * Finds the function-sized regions of a file without a parser, so that a question can weigh many files and need load no
 * grammar. They have the shape of definitions, and in ordinary code nearly always agree with the parser's.
 */
import { type Definition, NONE } from "../../syntax/facts.ts";
import { type Block, type Blocks, blocksOf } from "./blocks.ts";
import { type Header, headerOf } from "./headers.ts";

const MAX_SIGNATURE_LINES = 30;
/** Only the start and the end of a longer signature are read, which bounds the work of the patterns. */
const MAX_SIGNATURE_CHARS = 300;
/** The functions inside a shorter function are part of it. A longer one is a module's wrapper or a large component. */
const WRAPPER_LINES = 100;
const DECORATOR = /^(?:@(?!doc|moduledoc)[\w.]+(?:\(.*[)({[,]|\()?$|@spec |#\[|\[[A-Z].*\]$|template ?<.*>$)/;
const MAY_DECORATE = /^(?:[@#[]|template)/;
const REMARK = / {1,8}(?:#|\/\/) [^"']{0,200}$/;
/** Strings, tags, numbers and the later lines of an expression start no definition, which spares most data and markup. */
const STARTS_NO_DEFINITION = /^(?:["'`.:{}\d]|<[a-z/])/;
const TRAILING_COMMENT = / \/[/*][^"']*$/;
/** A return type, initialisers or exceptions, on a line of their own. */
const SIGNATURE_TAIL = /^(?:->|: |throws )/;
const TEST_MARK = /^(?:#\[(?:\w+::)?test\b|@Test\b|(?:it|test)\()/;
const DOCSTRING = /^[ru]?(?:"""|''')/;

export function isFunction({ kind }: Definition): boolean {
  return kind === "function" || kind === "method" || kind === "test";
}

function isDecorator(line: string): boolean {
  return MAY_DECORATE.test(line) && DECORATOR.test(line.replace(REMARK, "")) && !line.endsWith(";");
}

/** The last line of a block's signature: where the brackets of its first line close, or a body opens. */
function signatureEndOf({ lines }: Blocks, { firstLine, lastLine }: Block): number {
  if (firstLine === lastLine) return firstLine;
  let depth = 0;
  for (let line = firstLine; line <= lastLine && line < firstLine + MAX_SIGNATURE_LINES; line++) {
    const text = lines[line]!;
    for (let at = 0; at < text.length; at++) depth += text[at] === "(" ? 1 : text[at] === ")" ? -1 : 0;
    const goesOn = line < lastLine && SIGNATURE_TAIL.test(lines[line + 1]!);
    if ((depth <= 0 && !goesOn) || /(?:=>|\)) ?\{$/.test(text)) return line;
  }
  return firstLine;
}

function signatureText({ lines }: Blocks, firstLine: number, lastLine: number): string {
  const brace = lines[lastLine + 1]?.startsWith("{") ? " {" : "";
  const text =
    lines.slice(firstLine, lastLine + 1).map((line) => line.slice(0, MAX_SIGNATURE_CHARS).replace(TRAILING_COMMENT, ""))
      .join(" ").trimEnd() + brace;
  const half = MAX_SIGNATURE_CHARS / 2;
  return text.length > MAX_SIGNATURE_CHARS ? text.slice(0, half) + text.slice(-half) : text;
}

/** The comment above a definition, or else the docstring below its signature. */
function docOf({ lines, kinds }: Blocks, startLine: number, signatureEnd: number): Definition["doc"] {
  if (DOCSTRING.test(lines[signatureEnd + 1] ?? "")) {
    const opening = lines[signatureEnd + 1]!;
    let end = signatureEnd + 1;
    if (opening.split(/"""|'''/).length === 2) {
      do end++; while (end < lines.length - 1 && kinds[end] !== "code" && !/"""|'''/.test(lines[end]!));
    }
    return [signatureEnd + 1, end];
  }
  let first = startLine;
  while (kinds[first - 1] === "comment") first--;
  return first < startLine ? [first, startLine - 1] : undefined;
}

/** What the blocks inside a block belong to. */
interface Scope {
  /** The index of the enclosing definition. */
  parent: number;
  /** The symbol that goes before their names. */
  owner: string;
  /** What the nearest named block is. In a short function nothing is looked for. */
  inside: "file" | "type" | "long function" | "short function";
  /** No other block lies between. */
  isDirect: boolean;
}

const FILE_SCOPE: Scope = { parent: NONE, owner: "", inside: "file", isDirect: true };

function kindOf({ kind, name, receiver }: Header, { inside }: Scope): Definition["kind"] {
  if (kind === "function") return inside === "type" || receiver ? "method" : kind;
  return kind === "variable" && name === name.toUpperCase() ? "constant" : kind;
}

function scopeWithin(definition: Definition, index: number): Scope {
  const isLong = definition.endLine - definition.startLine > WRAPPER_LINES;
  const inside = !isFunction(definition) ? "type" : isLong ? "long function" : "short function";
  return { parent: index, owner: definition.symbol, inside, isDirect: definition.kind !== "variable" };
}

/** In source order, parents before their children. */
export function regionsOf(text: string): Definition[] {
  const structure = blocksOf(text);
  const { lines, blocks } = structure;
  const definitions: Definition[] = [];
  const scopes: Scope[] = [];
  /** For each block, the latest block directly inside it. The file's own is at -1. */
  const latestChild = new Map<number, Block>();
  /** For a decorator, the first line of the run of decorators that it ends. */
  const decoratedFrom = new Map<Block | undefined, number>();
  let readUpTo = 0;
  for (const block of blocks) {
    const scope = scopes[block.parent] ?? FILE_SCOPE;
    const { firstLine, lastLine } = block;
    scopes.push(scope.isDirect ? { ...scope, isDirect: false } : scope);
    if (scope.inside === "short function" || firstLine <= readUpTo) continue;
    const startLine = decoratedFrom.get(latestChild.get(block.parent)) ?? firstLine;
    latestChild.set(block.parent, block);
    if (isDecorator(lines[firstLine]!)) {
      decoratedFrom.set(block, startLine);
      readUpTo = lastLine;
      continue;
    }
    // One line of a long function is a statement, or too short a function to be cited apart.
    if (scope.inside === "long function" && firstLine === lastLine) continue;
    // A function with several equations, or with a signature above them, is one region.
    const previous = definitions.at(-1);
    if (
      block.parent < 0 && previous?.kind === "function" && previous.parent === NONE &&
      lines[firstLine]!.startsWith(`${previous.name} `)
    ) {
      previous.endLine = readUpTo = lastLine;
      continue;
    }
    if (STARTS_NO_DEFINITION.test(lines[firstLine]!)) continue;
    const signatureEnd = signatureEndOf(structure, block);
    const header = headerOf(signatureText(structure, firstLine, signatureEnd));
    if (!header || (header.kind === "variable" && (!scope.isDirect || scope.inside === "long function"))) continue;

    const symbol = [scope.owner, header.receiver, header.name].filter(Boolean).join(".");
    if (header.isScope) {
      scopes[scopes.length - 1] = { ...scope, owner: symbol, inside: "type", isDirect: true };
      continue;
    }
    const doc = docOf(structure, startLine, signatureEnd);
    const definition: Definition = {
      name: /["'`]/.test(lines[firstLine]!.split(header.name)[0]!) ? header.name : header.name.split(/[.:]+/).at(-1)!,
      symbol,
      kind: TEST_MARK.test(lines[startLine]!) ? "test" : kindOf(header, scope),
      startLine,
      endLine: lastLine,
      nameLine: firstLine,
      signatureEnd,
      parent: scope.parent,
      ...doc && { doc },
    };
    if (isFunction(definition)) readUpTo = signatureEnd;
    scopes[scopes.length - 1] = scopeWithin(definition, definitions.push(definition) - 1);
  }
  return definitions;
}
