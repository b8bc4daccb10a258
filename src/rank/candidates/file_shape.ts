/** What ranking knows of a file whatever the query: its text, regions, units and imports. No grammar is loaded for it. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Definition } from "../../syntax/facts.ts";
import { languageOf } from "../../languages/table.ts";
import type { SourceText } from "../../workspace/text.ts";
import { isFunction, regionsOf } from "../regions/regions.ts";
import { type Units, unitsOf } from "./units.ts";
import { WordLines } from "./word_lines.ts";

export interface FileShape {
  path: string;
  source: SourceText;
  wordLines: WordLines;
  definitions: Definition[];
  units: Units;
  /** The words on the lines that look like imports. */
  importedWords: Set<string>;
}

export const IMPORT_LINE =
  /^[ \t]*(?:import\b|from \S+ import\b|(?:pub )?use |using [\w.]+;|#include|\} from |(?:(?:const|let|var|local) .* = )?require(?:_relative)?[( ]["'])/;
/** Imports are looked for in this many lines, and in this much of each. */
const IMPORT_LINES = 120;
const MAX_IMPORT_CHARS = 300;
/** Files of these roles are read as windows of lines, since what looks like a definition there is none. */
const ROLES_WITHOUT_REGIONS = new Set(["docs", "changelog", "translation", "generated"]);

/** A resident process keeps texts from one query to the next, and their shapes live as long. */
const shapes = new WeakMap<SourceText, FileShape>();

/** The lines above `end` that look like imports, with those inside an import's brackets, by their numbers. */
function importsOf(source: SourceText, end: number): Map<number, string> {
  const imports = new Map<number, string>();
  let isOpen = false;
  for (let line = 1; line < Math.min(end, IMPORT_LINES); line++) {
    const text = source.line(line)?.slice(0, MAX_IMPORT_CHARS);
    if (text === undefined) break;
    if (!isOpen && !IMPORT_LINE.test(text)) continue;
    imports.set(line, text);
    isOpen = /[({]$/.test(text) || (isOpen && !/[)}]/.test(text));
  }
  return imports;
}

export async function definitionsOf(snapshot: Snapshot, path: string): Promise<Definition[]> {
  const source = snapshot.source(path);
  const known = shapes.get(source);
  if (known?.path === path) return known.definitions;
  const language = languageOf(path);
  // A language that is read without a grammar gives its real definitions as quickly.
  if (language?.hasScanner) return (await snapshot.outlines([path]))[0]!.definitions;
  return !language && ROLES_WITHOUT_REGIONS.has(snapshot.roleOf(path)) ? [] : regionsOf(source.text);
}

export async function shapeOf(snapshot: Snapshot, path: string): Promise<FileShape> {
  const source = snapshot.source(path);
  let shape = shapes.get(source);
  // Two files may have the same text.
  if (shape?.path !== path) {
    const definitions = await definitionsOf(snapshot, path);
    const imports = importsOf(source, definitions.find(isFunction)?.startLine ?? IMPORT_LINES);
    const importedWords = new Set([...imports.values()].join(" ").split(/[^\w\x80-\uffff-]+/));
    // A file of nothing but imports is cited by them.
    const units = unitsOf(definitions, source, new Set(definitions.length > 0 ? imports.keys() : []));
    shapes.set(source, shape = { path, source, wordLines: new WordLines(source), definitions, units, importedWords });
  }
  return shape;
}
