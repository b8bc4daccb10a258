/** Cuts a file into the units that can be cited: its definitions, and windows of the lines that belong to none. */
import type { SourceText } from "../../workspace/text.ts";
import type { Definition } from "../../syntax/facts.ts";
import { stemsOf } from "../query/name_match.ts";

export interface Unit {
  startLine: number;
  endLine: number;
  definition?: Definition;
  /** About how many words its own lines hold. A class does not own the lines of its methods. */
  words: number;
  /** How often its own lines say `if`. */
  branches: number;
}

export interface Units {
  list: Unit[];
  /** The position in `list` of the unit that owns each line, by line number. */
  ownerOf: Int32Array;
  /** The `LineKind` bits of each line. */
  kindOf: Uint8Array;
  /** How often the file says `if`. */
  branches: number;
  /** Stems that start many of the file's names, as `visit` may. A name can match a query without them. */
  affixes: Set<string>;
}

/** A summary is a signature, or the start of a doc comment. A condition says `if` outside any comment. */
export const LineKind = { NAME: 1, DOC: 2, SUMMARY: 4, CONDITION: 8, COMMENT: 16 } as const;
const SUMMARY_LINES = 4;

const AFFIX_NAMES = 4;
const FIRST_OF_WORDS = /^_*([A-Za-z][a-z]+)(?:_[^_]|[A-Z])/;
const CHARS_PER_WORD = 6.5;
const MAX_COUNTED_CHARS = 1600;
const WINDOW_LINES = 20;
const MAX_WINDOW_LINES = 40;
/** A shorter variable or constant is read together with its neighbours. */
const MIN_VALUE_LINES = 4;

function isUnit({ kind, startLine, endLine }: Definition): boolean {
  return (kind !== "variable" && kind !== "constant") || endLine - startLine + 1 >= MIN_VALUE_LINES;
}

function markLines(kindOf: Uint8Array, { nameLine, signatureEnd, doc }: Definition): void {
  if (doc) {
    kindOf.fill(LineKind.DOC, doc[0], doc[1] + 1);
    kindOf.fill(LineKind.DOC | LineKind.SUMMARY, doc[0], Math.min(doc[1], doc[0] + SUMMARY_LINES) + 1);
  }
  kindOf.fill(LineKind.SUMMARY, nameLine, signatureEnd + 1);
  kindOf[nameLine]! |= LineKind.NAME;
}

function affixesOf(units: Unit[]): Set<string> {
  const starts = Map.groupBy(units, ({ definition }) => FIRST_OF_WORDS.exec(definition?.name ?? "")?.[1] ?? "");
  return new Set([...starts].flatMap(([start, named]) => named.length >= AFFIX_NAMES ? stemsOf(start) : []));
}

/** The `importLines` outside definitions belong to no unit, since they are never what a question is about. */
export function unitsOf(definitions: Definition[], source: SourceText, importLines: ReadonlySet<number>): Units {
  const lines = source.text.split("\n");
  const { lineCount } = source;
  const list: Unit[] = [];
  const ownerOf = new Int32Array(lineCount + 2).fill(-1);
  const kindOf = new Uint8Array(ownerOf.length);
  for (const definition of definitions.filter(isUnit)) {
    const { startLine, endLine, doc } = definition;
    ownerOf.fill(list.length, Math.min(startLine, doc?.[0] ?? startLine), endLine + 1);
    markLines(kindOf, definition);
    list.push({ startLine, endLine, definition, words: 0, branches: 0 });
  }
  // A window ends at a definition, at a blank line once it is long enough, or at its greatest length.
  let window: Unit | undefined;
  for (let line = 1; line <= lineCount; line++) {
    // A line of only a bracket or two counts as blank.
    const text = lines[line - 1]!.trim();
    const chars = Math.min(text.length, MAX_COUNTED_CHARS);
    if (!(kindOf[line]! & LineKind.DOC) && (text.startsWith("//") || text.startsWith("# "))) {
      kindOf[line]! |= LineKind.COMMENT;
    }
    const words = chars > 2 ? chars / CHARS_PER_WORD : 0;
    const length = window ? line - window.startLine : 0;
    const isImport = importLines.has(line) && ownerOf[line]! < 0;
    if (isImport || ownerOf[line]! >= 0 || length >= (words === 0 ? WINDOW_LINES : MAX_WINDOW_LINES)) {
      window = undefined;
    }
    if (words === 0 || isImport) continue;
    if (ownerOf[line]! < 0) {
      if (!window) list.push(window = { startLine: line, endLine: line, words: 0, branches: 0 });
      window.endLine = line;
      ownerOf[line] = list.length - 1;
    }
    list[ownerOf[line]!]!.words += words;
  }
  let branches = 0;
  for (const { index } of source.text.matchAll(/\bif\b|Если /g)) {
    const line = source.lineAt(index);
    if (kindOf[line]! & (LineKind.DOC | LineKind.COMMENT)) continue;
    kindOf[line]! |= LineKind.CONDITION;
    const owner = list[ownerOf[line]!];
    if (owner) owner.branches++;
    branches++;
  }
  return {
    list,
    ownerOf,
    kindOf,
    branches,
    affixes: affixesOf(list),
  };
}
