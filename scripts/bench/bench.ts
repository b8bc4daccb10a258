/** What every part of the benchmark is given. */
import type { Corpus } from "./corpus.ts";
import type { Programs } from "./interfaces.ts";
import type { Peers } from "./peers.ts";
import type { Results } from "./results.ts";

/** Work that was not drawn from the corpus: real questions, the arguments of real ripgrep calls, and named regexes. */
export interface GivenWork {
  questions: string[];
  greps: string[][];
  patterns: string[];
}

/** One run on one corpus. */
export interface Bench {
  corpus: Corpus;
  given: GivenWork;
  programs: Programs;
  interfaces: string[];
  peers: Peers;
  rounds: number;
  /** The rounds of each operation other than `explore`, `grep` and `glob`. */
  operationRounds: number;
  isQuick: boolean;
  results: Results;
  /** Failed calls, and answers that should agree but do not. */
  faults: string[];
  wants(name: string): boolean;
}
