/** Times questions to a built index through each interface, in turns with the peers, and checks the answers. */
import { messageOf } from "../../src/workspace/errors.ts";
import type { Bench } from "./bench.ts";
import { type Case, casesFor, grepQuestion, type Question } from "./cases.ts";
import { type Interface, openInterface } from "./interfaces.ts";
import { measureMemory } from "./memory.ts";
import { untilQuiet } from "./process.ts";
import { Work } from "./results.ts";
import type { Samples } from "./samples.ts";

/** Past this much time for each round of one kind of work, codegraph sits out the rest. New questions are exempt. */
const CODEGRAPH_MS_PER_ROUND = 300;
const WARM_UP_ROUNDS = 10;

/** Whether MCP's text is the command line's. It adds the notes of stderr, and cuts a long stream short. */
function isMcpFormOf(text: string, printed: string): boolean {
  const withoutNotes = (output: string): string => output.replace(/^(?:note: .*|nothing found)\n/gm, "");
  const isCut = /^note: .*(?:raise maxTokens|cut to)/m.test(text);
  return isCut ? printed.startsWith(text.slice(0, 20)) : withoutNotes(text) === withoutNotes(printed);
}

async function timeCodegraph(work: string, { codegraph: words }: Question, bench: Bench): Promise<void> {
  const { peers: { codegraph }, results, rounds } = bench;
  const hasTime = work === Work.NEW_QUESTION || results.totalOf(work, "codegraph") < rounds * CODEGRAPH_MS_PER_ROUND;
  if (!codegraph || !words || !hasTime) return;
  results.add(work, "codegraph", (await codegraph.command(words)).ms);
  if (words[0] === "explore") results.add(work, "codegraph MCP", (await codegraph.explore(words.at(-1)!)).ms);
}

async function timeQuestion({ work, isLong }: Case, question: Question, ours: Interface[], bench: Bench) {
  const { peers: { ripgrep }, results, faults } = bench;
  const printed: [name: string, text: string][] = [];
  for (const { name, ask } of ours.filter(({ name }) => !(isLong && name === "mcp"))) {
    const { ms, text } = await ask(question.ours);
    results.add(work, name, ms);
    // The status of an index tells which process holds it.
    if (text !== undefined && work !== "status") printed.push([name, text]);
  }
  const found = await ripgrep?.search(question.ripgrep);
  results.add(work, "ripgrep", found?.ms ?? NaN);
  await timeCodegraph(work, question, bench);

  const [first, expected] = printed.find(([name]) => name !== "mcp") ?? [];
  if (expected === undefined) return;
  const differing = printed.filter(([name, text]) => name === "mcp" ? !isMcpFormOf(text, expected) : text !== expected)
    .map(([name]) => name);
  if (question.isSameAsRipgrep && ripgrep?.agree(expected, found!.text) === false) differing.push("ripgrep");
  faults.push(...differing.map((name) => `${name} and ${first} differ on ${JSON.stringify(question.ours)}`));
}

/** Times a `def` whose file is already parsed, and the same `def` just after a change to that file. */
async function timeEdits([before, after]: string[], samples: Samples, ours: Interface[], bench: Bench): Promise<void> {
  for (const { name: defined, path } of samples.take(bench.rounds)) {
    const timeAll = async (work: string): Promise<void> => {
      for (const { name, ask } of ours) bench.results.add(work, name, (await ask(["def", defined])).ms);
    };
    for (const { ask } of ours) await ask(["def", defined]);
    await timeAll(before!);
    Deno.writeTextFileSync(`${bench.corpus.place.cwd}/${path}`, "\n", { append: true });
    await timeAll(after!);
  }
}

/** A resident process is timed once it has finished its background work, and has answered a few searches. */
async function warmUp({ ask, pid }: Interface, { corpus }: Bench): Promise<void> {
  for (const { name } of corpus.samples.take(WARM_UP_ROUNDS)) await ask(grepQuestion("-n", name).ours);
  await untilQuiet([pid!]);
}

/** The named patterns that match in this tree. A search that finds nothing would flatter the index. */
async function matchingPatterns({ given: { patterns }, peers: { ripgrep } }: Bench): Promise<string[]> {
  const matching: string[] = [];
  for (const pattern of patterns) if ((await ripgrep?.search(["-l", "-e", pattern]))?.text) matching.push(pattern);
  return matching;
}

export async function timeQueries(bench: Bench): Promise<void> {
  const { corpus, programs, interfaces, peers: { codegraph }, faults, wants } = bench;
  // Drawing all questions first keeps them the same whichever interfaces and work are chosen.
  const plans = casesFor(await matchingPatterns(bench)).map((each) => ({ each, questions: each.questions(bench) }))
    .filter(({ each }) => wants(each.key));
  if (plans.length === 0 && !wants("edit") && !wants("memory")) return;
  const ours: Interface[] = [];
  try {
    for (const name of interfaces) {
      ours.push(await openInterface(name, programs, corpus));
      if (ours.at(-1)!.pid) await warmUp(ours.at(-1)!, bench);
    }
    await codegraph?.explore(corpus.samples.next().question);
    if (codegraph) await untilQuiet([codegraph.pid]);
    for (const { each, questions } of plans) {
      for (const question of questions) {
        await timeQuestion(each, question, ours, bench).catch((error) => faults.push(messageOf(error)));
      }
    }
    if (wants("edit")) {
      const { samples, typeScriptSamples } = corpus;
      await timeEdits([Work.BEFORE_EDIT, Work.AFTER_EDIT], samples, ours, bench);
      const work = [Work.BEFORE_TYPESCRIPT_EDIT, Work.AFTER_TYPESCRIPT_EDIT];
      if (typeScriptSamples) await timeEdits(work, typeScriptSamples, ours, bench);
    }
    const server = ours.find(({ name }) => name === "mcp");
    if (server && wants("memory")) await measureMemory(server, bench);
  } finally {
    for (const { close } of ours) await close?.();
  }
}
