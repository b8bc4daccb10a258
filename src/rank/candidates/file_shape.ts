/** What ranking knows of a file whatever the query: its text, regions, units and imports. No grammar is loaded for it. */
import type { LineIndex } from "../../index/facts/line_index.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Definition } from "../../syntax/facts.ts";
import { languageOf } from "../../languages/table.ts";
import type { SourceText } from "../../workspace/text.ts";
import { regionsOf } from "../regions/regions.ts";
import { type Units, unitsOf } from "./units.ts";

export interface FileShape {
  path: string;
  source: SourceText;
  lineIndex: LineIndex;
  definitions: Definition[];
  units: Units;
  /** The words on the lines that look like imports. */
  importedWords: Set<string>;
}

export const IMPORT_LINE =
  /^[ \t]*(?:import\b|from \S+ import\b|(?:pub )?use |using [\w.]+;|#include|\} from |.*\brequire[( ]["'])/;
/** Imports are looked for in this many lines, and in this much of each. */
const IMPORT_LINES = 120;
const MAX_IMPORT_CHARS = 300;
/** Files of these roles are read as windows of lines, since what looks like a definition there is none. */
const ROLES_WITHOUT_REGIONS = new Set(["docs", "changelog", "translation", "generated"]);

/** A resident process keeps texts from one query to the next, and their shapes live as long. */
const shapes = new WeakMap<SourceText, FileShape>();

/** The lines at the start of a file that look like imports, with those inside an import's brackets, by their numbers. */
function importsOf(source: SourceText): Map<number, string> {
  const imports = new Map<number, string>();
  let isOpen = false;
  for (let line = 1; line <= IMPORT_LINES; line++) {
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

export async function shapesOf(snapshot: Snapshot, paths: string[]): Promise<FileShape[]> {
  const lineIndexes = await snapshot.lineIndexes(paths);
  const found: FileShape[] = [];
  for (const [i, path] of paths.entries()) {
    const source = snapshot.source(path);
    const lineIndex = lineIndexes[i]!;
    // Two files may have the same text, and a file may be written during a query, so the line index must match too.
    if (shapes.get(source)?.lineIndex !== lineIndex) {
      const definitions = await definitionsOf(snapshot, path);
      const imports = importsOf(source);
      const importedWords = new Set([...imports.values()].join(" ").split(/[^\p{L}\p{N}_-]+/u));
      // A file of nothing but imports is cited by them.
      const units = unitsOf(definitions, lineIndex, new Set(definitions.length > 0 ? imports.keys() : []));
      shapes.set(source, { path, source, lineIndex, definitions, units, importedWords });
    }
    found.push(shapes.get(source)!);
  }
  return found;
}
