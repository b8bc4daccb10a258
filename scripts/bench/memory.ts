/** Follows the memory of the MCP server through a long run of different questions. */
import { mcp } from "./interfaces.ts";
import type { Bench } from "./bench.ts";
import { memoryOf, pause, untilQuiet } from "./process.ts";
import { figure, megabytes, printTable, Times } from "./tables.ts";

const STAGES = [1000, 5000, 10_000];
/** The run ends early after this long. */
const LIMIT_MS = { small: 45_000, large: 15_000 };
const CODEGRAPH_QUESTIONS = 20;
const REST_MS = 3000;

function rowOf(name: string, pid: number, times?: Times): string[] {
  const { bytes, peakBytes } = memoryOf(pid);
  return [name, megabytes(bytes), megabytes(peakBytes), figure(times?.median("") ?? NaN, " ms")];
}

export async function measureMemory({ corpus, programs, peers: { codegraph } }: Bench): Promise<void> {
  const { pid, ask, close } = await mcp("mcp", programs.bun, corpus);
  await untilQuiet([pid!]);
  const rows = [rowOf("fastcontext, idle", pid!)];
  const deadline = performance.now() + LIMIT_MS[corpus.isLarge ? "large" : "small"];
  let asked = 0;
  for (const stage of STAGES) {
    if (performance.now() > deadline) break;
    const times = new Times("");
    for (; asked < stage && performance.now() < deadline; asked++) {
      times.add("", await ask(["explore", corpus.samples.next().question]));
    }
    rows.push(rowOf(`fastcontext, after ${figure(asked)} questions`, pid!, times));
  }
  await pause(REST_MS);
  rows.push(rowOf(`fastcontext, ${REST_MS / 1000} s later`, pid!));
  await close!();
  if (codegraph) {
    const times = new Times("");
    for (const { question } of corpus.samples.take(CODEGRAPH_QUESTIONS)) {
      times.add("", await codegraph.explore(question));
    }
    rows.push(rowOf(`codegraph, after ${CODEGRAPH_QUESTIONS} more questions`, codegraph.pid, times));
  }
  const caption = "The MCP servers with their child processes, on short questions drawn at random.";
  printTable(caption, ["server", "resident memory", "peak", "median answer"], rows);
}
