/** The cached features of a case: the value of every signal for each rival, and which rivals are right. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Level } from "../../src/rank/model/model.ts";
import type { Query } from "../../src/rank/query/query.ts";
import type { Gold, Span } from "./cases.ts";

export interface Rival {
  path: string;
  isGold: boolean;
  values: number[];
}

export interface Features {
  id: string;
  repo: string;
  /** The case file's name. The titles of its reports, asked as questions, make the set `NAME-titles`. */
  set: string;
  /** How the case is scored, and how the program read it. */
  isQuestion: boolean;
  kind: Query["kind"];
  /** With paths that are relative to the folder that was searched. */
  gold: Gold[];
  files: Rival[];
  units: (Rival & { span: Span })[];
  /** A sample of the lines that the fix changed, and of the others. */
  lines: Rival[];
}

export interface FeatureFile {
  signals: Record<Level, string[]>;
  cases: Features[];
}

export function featurePath(work: string, set: string): string {
  return join(work, `${set}.features.json`);
}

export function readFeatures(work: string, sets: string[]): FeatureFile {
  const files: FeatureFile[] = sets.map((set) => JSON.parse(readFileSync(featurePath(work, set), "utf8")));
  return { signals: files[0]!.signals, cases: files.flatMap(({ cases }) => cases) };
}
