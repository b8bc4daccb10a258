/** The cached features of a case: the value of every signal for each rival, and which rivals are right. */
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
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
  isDerived: boolean;
  /** How the case is scored, and how the program read it. */
  isQuestion: boolean;
  kind: Query["kind"];
  /** With paths that are relative to the folder that was searched. */
  gold: Gold[];
  files: Rival[];
  units: (Rival & { span: Span; fileOdds: number })[];
  /** A sample of the lines that the fix changed, and of the others. */
  lines: Rival[];
}

export type SignalNames = Record<Level, string[]>;

/** The file has the names of the signals on its first line, and then a line for each case. */
export function featurePath(work: string, set: string): string {
  return join(work, `${set}.features.jsonl`);
}

export async function readFeatures(work: string, sets: string[]): Promise<{ signals: SignalNames; cases: Features[] }> {
  const cases: Features[] = [];
  let signals: SignalNames | undefined;
  for (const set of sets) {
    for await (const line of createInterface({ input: createReadStream(featurePath(work, set)) })) {
      const parsed = JSON.parse(line);
      if ("id" in parsed) cases.push(parsed);
      else signals = parsed;
    }
  }
  return { signals: signals!, cases };
}
