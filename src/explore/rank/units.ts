/** Cuts a file into the units that can be cited: its definitions, and windows of the lines that belong to none. */
import type { LineIndex } from "../../index/line_index.ts";
import type { Definition, Outline } from "../../syntax/facts.ts";

export interface Unit {
  startLine: number;
  endLine: number;
  definition?: Definition;
  /** The words on its own lines. A class does not own the lines of its methods. */
  words: number;
}

export interface Units {
  list: Unit[];
  /** The position in `list` of the unit that owns each line, by line number. */
  ownerOf: Int32Array;
}

const WINDOW_LINES = 20;
const MAX_WINDOW_LINES = 40;
/** The functions inside a shorter function are part of it. A longer one is most likely a module's wrapper. */
const WRAPPER_LINES = 150;

export function isCallable({ kind }: Definition): boolean {
  return kind === "function" || kind === "method";
}

function standsAlone(definition: Definition, parent: Definition | undefined): boolean {
  if (!parent) return true;
  if (isCallable(parent)) return isCallable(definition) && parent.endLine - parent.startLine > WRAPPER_LINES;
  return parent.kind === "module" || (definition.kind !== "variable" && definition.kind !== "constant");
}

function cut({ definitions }: Outline, { wordsOnLine, lineCount }: LineIndex): Units {
  const list: Unit[] = [];
  const ownerOf = new Int32Array(lineCount + 2).fill(-1);
  const isUnit: boolean[] = [];
  for (const definition of definitions) {
    const { parent, startLine, endLine, doc } = definition;
    isUnit.push((parent < 0 || isUnit[parent]!) && standsAlone(definition, definitions[parent]));
    if (!isUnit.at(-1)) continue;
    ownerOf.fill(list.length, Math.min(startLine, doc?.[0] ?? startLine), endLine + 1);
    list.push({ startLine, endLine, definition, words: 0 });
  }
  let window: Unit | undefined;
  for (let line = 1; line <= lineCount; line++) {
    const words = wordsOnLine[line - 1]!;
    const length = window ? line - window.startLine : 0;
    if (ownerOf[line]! >= 0 || length >= (words === 0 ? WINDOW_LINES : MAX_WINDOW_LINES)) window = undefined;
    if (words === 0) continue;
    if (ownerOf[line]! < 0) {
      if (!window) list.push(window = { startLine: line, endLine: line, words: 0 });
      window.endLine = line;
      ownerOf[line] = list.length - 1;
    }
    list[ownerOf[line]!]!.words += words;
  }
  return { list, ownerOf };
}

const known = new WeakMap<LineIndex, Units>();

export function unitsOf(outline: Outline, lines: LineIndex): Units {
  if (!known.has(lines)) known.set(lines, cut(outline, lines));
  return known.get(lines)!;
}
