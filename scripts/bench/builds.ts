/** Times the work that starts from nothing: a search with no index, the first answer, and `index`. */
import { existsSync } from "node:fs";
import { SELECTIVE_GREP, SHORT_EXPLORE } from "./cases.ts";
import type { Bench } from "./bench.ts";
import { bytesIn, type Place, runWeighed } from "./process.ts";
import type { Sample } from "./samples.ts";
import { figure, megabytes, printTable, Times } from "./tables.ts";

const WORK: Record<string, (sample: Sample) => string[]> = {
  "grep-no-index": SELECTIVE_GREP.ask,
  "first-answer": SHORT_EXPLORE.ask,
  "index": () => ["index"],
};
const MAX_ROUNDS = 3;
export const BUILDS: string[] = Object.keys(WORK);

async function rowsOf(name: string, { corpus, programs, interfaces, peers, rounds }: Bench): Promise<string[][]> {
  const cache = `${corpus.scratch}/empty-cache`;
  const kept = corpus.place.env.FASTCONTEXT_CACHE_DIR!;
  const place: Place = { cwd: corpus.place.cwd, env: { FASTCONTEXT_CACHE_DIR: cache } };
  const builds = Object.entries(programs).filter(([build]) => interfaces.includes(build));
  const times = new Times(name);
  const peaks = new Map<string, number>();
  const sizes = new Map<string, number>();
  const isSlow = name === "index" || (name === "first-answer" && corpus.isLarge);
  for (const sample of corpus.samples.take(isSlow ? 1 : Math.min(rounds, MAX_ROUNDS))) {
    for (const [build, program] of builds) {
      Deno.mkdirSync(cache, { mode: 0o700 });
      const { ms, peakBytes } = await runWeighed([...program, ...WORK[name]!(sample)], place);
      times.add(build, { ms });
      peaks.set(build, Math.max(peaks.get(build) ?? 0, peakBytes));
      sizes.set(build, bytesIn(cache) || NaN);
      // The index of a first answer serves the later questions, which spares building one more.
      if (name === "first-answer" && !existsSync(kept)) Deno.renameSync(cache, kept);
      else Deno.removeSync(cache, { recursive: true });
      for (let search = 0; peers.ripgrep && search < (isSlow ? MAX_ROUNDS : 1); search++) {
        times.add("ripgrep", await peers.ripgrep.search(SELECTIVE_GREP.ripgrep!(sample)));
      }
    }
  }
  const codegraphMs = name === "grep-no-index" ? NaN : peers.codegraph?.build.ms ?? NaN;
  return builds.map(([build]) => [
    `${name}, ${build}`,
    figure(times.median(build), " ms"),
    figure(times.median(build) / times.median("ripgrep")),
    figure(codegraphMs / times.median(build), "x"),
    ...costs(peaks.get(build)!, sizes.get(build)!, corpus.bytes),
  ]);
}

function costs(peakBytes: number, indexBytes: number, sourceBytes: number): string[] {
  return [megabytes(peakBytes), megabytes(indexBytes), figure(100 * indexBytes / sourceBytes, "%")];
}

export async function timeBuilds(bench: Bench): Promise<void> {
  const rows: string[][] = [];
  for (const name of BUILDS.filter(bench.wants)) rows.push(...await rowsOf(name, bench));
  const build = bench.peers.codegraph?.build;
  if (build) {
    const cells = costs(build.peakBytes, build.bytes, bench.corpus.bytes);
    rows.push(["codegraph's build", figure(build.ms, " ms"), "", "", ...cells]);
  }
  const head = ["time", "in ripgrep searches", "against codegraph's build", "peak memory", "on disk", "of the source"];
  const caption = "From an empty cache. `index`, codegraph's build and a large tree's first answer are single runs.";
  printTable(caption, ["work", ...head], rows);
}
