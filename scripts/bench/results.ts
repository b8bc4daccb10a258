/** What the benchmark measured on one tree, as plain data that can be saved and reported later. */

/** The measurements, by the name of the work and then by the name of the interface or peer. */
export type Figures = Record<string, Record<string, number[]>>;

export interface TreeResult {
  name: string;
  files: number;
  bytes: number;
  rounds: number;
  operationRounds: number;
  /** In milliseconds, unless the name of the work ends in `MB`. */
  figures: Figures;
}

/** The names of the work that the summary refers to. */
export const Work = {
  NEW_QUESTION: "explore, a new question",
  REAL_GREPS: "grep, an agent's real calls",
  UNNARROWABLE: "grep that no index can narrow",
  BEFORE_EDIT: "def before an edit",
  AFTER_EDIT: "def after that edit",
  BEFORE_TYPESCRIPT_EDIT: "def before an edit to TypeScript",
  AFTER_TYPESCRIPT_EDIT: "def after that edit to TypeScript",
  INDEX: "index",
  MEMORY: "server's memory, MB",
};

export const PATTERN_WORK_PREFIX = "grep `";

export class Results {
  readonly figures: Figures = {};

  add(work: string, contender: string, value: number): void {
    if (!Number.isNaN(value)) ((this.figures[work] ??= {})[contender] ??= []).push(value);
  }

  totalOf(work: string, contender: string): number {
    return (this.figures[work]?.[contender] ?? []).reduce((sum, value) => sum + value, 0);
  }
}

/** The median over all the trees' measurements together. NaN if there is none. */
export function medianOf(trees: TreeResult[], work: string, contender: string): number {
  const values = trees.flatMap(({ figures }) => figures[work]?.[contender] ?? []).sort((a, b) => a - b);
  return (values[(values.length - 1) >> 1]! + values[values.length >> 1]!) / 2;
}
