/** Measures the memory of the MCP servers at the end of a session. */
import type { Bench } from "./bench.ts";
import { exploreQuestion } from "./cases.ts";
import type { Interface } from "./interfaces.ts";
import { memoryOf } from "./process.ts";
import { Work } from "./results.ts";

/** After all other work, each server gets different short questions until it has had this many or this much time. */
const MAX_QUESTIONS = 1000;
const LIMIT_MS = { quick: 3000, full: 15_000 };

export async function measureMemory(server: Interface, { corpus, peers, results, isQuick }: Bench): Promise<void> {
  const measure = async (name: string, pid: number, ask: (words: string[]) => Promise<unknown>): Promise<void> => {
    const deadline = performance.now() + LIMIT_MS[isQuick ? "quick" : "full"];
    for (let asked = 0; asked < MAX_QUESTIONS && performance.now() < deadline; asked++) {
      await ask(exploreQuestion(corpus.samples.next()).ours);
    }
    const { bytes, peakBytes } = memoryOf(pid);
    results.add(Work.MEMORY, name, bytes / 1e6);
    results.add("server's peak memory, MB", name, peakBytes / 1e6);
  };
  await measure(server.name, server.pid!, server.ask);
  const { codegraph } = peers;
  if (codegraph) await measure("codegraph MCP", codegraph.pid, (words) => codegraph.explore(words.at(-1)!));
}
