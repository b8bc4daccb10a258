/** Times one turn of six Grep calls, from a scripted model, against six runs of ripgrep with the same patterns. */
import { answer, calls, ModelServer } from "../../test/support/model_server.ts";
import type { Bench } from "./bench.ts";
import { type Place, run } from "./process.ts";

const WORK = "the agent's turn of six greps";

/** What a model might try first: names, alternatives, a regex, and words in any case. */
function patternsOf([a, b, c, d, e, f, g]: string[]): string[] {
  return [a!, `\\w+ ${b}`, `\\b${c}\\b`, `${d}|${e}`, `(?i)${f!.replaceAll("_", ".?")}`, `${g}\\(`];
}

/** The turn runs from the server's reply with the calls to its receipt of their results, in a fresh process. */
async function timeTurn(program: string[], place: Place, patterns: string[]): Promise<number> {
  const moments: number[] = [];
  const marked = (reply: unknown) => () => (moments.push(performance.now()), reply);
  const greps = calls(...patterns.map((pattern) => ["Grep", { pattern }]));
  await using server = new ModelServer(marked(greps), marked(answer()));
  const env = { ...server.env, ...place.env };
  await run([...program, "--query", "x", "--no-head-start"], { ...place, env });
  const failure = server.results.find((result: string) => result.startsWith("Error"));
  if (failure) throw new Error(failure);
  return moments[1]! - moments[0]!;
}

export async function timeAgentTurn({ corpus, programs, interfaces, peers, rounds, results }: Bench): Promise<void> {
  const builds = Object.entries(programs).filter(([build]) => interfaces.includes(build));
  for (let round = 0; round < rounds; round++) {
    const patterns = patternsOf(corpus.samples.take(7).map(({ name }) => name));
    for (const [build, program] of builds) results.add(WORK, build, await timeTurn(program, corpus.place, patterns));
    let ms = 0;
    for (const pattern of patterns) {
      ms += (await peers.ripgrep?.search(["--heading", "-nC3", "-e", pattern]))?.ms ?? NaN;
    }
    results.add(WORK, "ripgrep", ms);
  }
}
