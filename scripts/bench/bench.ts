/** What every part of the benchmark is given. */
import type { Corpus } from "./corpus.ts";
import type { Programs } from "./interfaces.ts";
import type { Peers } from "./peers.ts";

/** One run on one corpus. */
export interface Bench {
  corpus: Corpus;
  programs: Programs;
  interfaces: string[];
  peers: Peers;
  rounds: number;
  wants(name: string): boolean;
}
