/** Times the work that starts from nothing: a search with no index, the first answer, and `index`. */
import { existsSync } from "node:fs";
import type { Bench } from "./bench.ts";
import { exploreQuestion, searchForName } from "./cases.ts";
import { bytesIn, type Place, runWeighed } from "./process.ts";
import { type Results, Work } from "./results.ts";

export const BUILDS: string[] = ["grep-no-index", "first-answer", "index"];

interface Build {
  ms: number;
  peakBytes: number;
  /** Of what it left on disk. */
  bytes: number;
}

/** Runs a command with an empty cache. With `keeps`, the index that it builds serves the later questions. */
async function build(command: string[], { corpus }: Bench, keeps = false): Promise<Build> {
  const cache = `${corpus.scratch}/empty-cache`;
  const kept = corpus.place.env.FASTCONTEXT_CACHE_DIR!;
  const place: Place = { cwd: corpus.place.cwd, env: { FASTCONTEXT_CACHE_DIR: cache } };
  Deno.mkdirSync(cache, { mode: 0o700 });
  const built = { ...await runWeighed(command, place), bytes: bytesIn(cache) };
  if (keeps && !existsSync(kept)) Deno.renameSync(cache, kept);
  else Deno.removeSync(cache, { recursive: true });
  return built;
}

function record(results: Results, work: string, contender: string, { ms, peakBytes, bytes }: Build): void {
  results.add(work, contender, ms);
  results.add(`${work}: peak memory, MB`, contender, peakBytes / 1e6);
  results.add(`${work}: on disk, MB`, contender, bytes / 1e6);
}

export async function timeBuilds(bench: Bench): Promise<void> {
  const { corpus, programs, interfaces, peers, rounds, isQuick, results, wants } = bench;
  const builds = Object.entries(programs).filter(([name]) => interfaces.includes(name));
  const [first, ...samples] = corpus.samples.take(rounds + 1);
  for (const words of wants("grep-no-index") ? samples.map(searchForName) : []) {
    const work = "grep with no index yet";
    for (const [name, program] of builds) {
      results.add(work, name, (await build([...program, "grep", ...words], bench)).ms);
    }
    results.add(work, "ripgrep", (await peers.ripgrep?.search(words))?.ms ?? NaN);
  }
  for (const [name, program] of isQuick ? builds.slice(0, 1) : builds) {
    if (wants("first-answer")) {
      record(results, "first answer", name, await build([...program, ...exploreQuestion(first!).ours], bench, true));
    }
    if (wants("index")) record(results, Work.INDEX, name, await build([...program, "index"], bench));
  }
  if (peers.codegraph) record(results, Work.INDEX, "codegraph", peers.codegraph.build);
}
