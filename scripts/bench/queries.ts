/** Times questions to a built index through each interface, in turns with the peers, and checks the answers. */
import { type Case, CASES, SELECTIVE_GREP, SHORT_EXPLORE } from "./cases.ts";
import { commandLine, type Interface, INTERFACES } from "./interfaces.ts";
import type { Bench } from "./bench.ts";
import { untilQuiet } from "./process.ts";
import type { Sample } from "./samples.ts";
import { figure, printTable, Times } from "./tables.ts";

const FIRST_ASK = "bun, first ask";
const PEERS = ["ripgrep", "codegraph", "codegraph MCP"];
/** Past this much time on one operation, codegraph sits out the remaining rounds. */
const CODEGRAPH_BUDGET_MS = 5000;
const WARM_UP = { rounds: 100, ms: 1500 };
const LEGEND =
  "Median milliseconds. Each round has a question of its own. `bun, first ask` put it first, to an index " +
  "that had parsed only what earlier questions needed. The other columns came later, so its files had been parsed " +
  "before; but in `explore-new` each column got a question that none had seen, after the resident processes had " +
  "parsed ahead. `edit` is a `def` of a name in a file that was changed just before, and `before-edit` the same " +
  "`def` before that.";

/** Whether MCP's text is the command line's. It adds the notes of stderr, and cuts a long stream short. */
function isMcpFormOf(text: string, printed: string): boolean {
  const withoutNotes = (output: string): string => output.replace(/^(?:note: .*|nothing found)\n/gm, "");
  const isCut = /^note: .*(?:raise maxTokens|cut to)/m.test(text);
  return isCut ? printed.startsWith(text.slice(0, 20)) : withoutNotes(text) === withoutNotes(printed);
}

async function timePeers(each: Case, sample: Sample, times: Times, { peers }: Bench): Promise<string | undefined> {
  const question = each.codegraph?.(sample);
  if (peers.codegraph && question && times.totalOf("codegraph") < CODEGRAPH_BUDGET_MS) {
    times.add("codegraph", await peers.codegraph.command(question));
    if (question[0] === "explore") times.add("codegraph MCP", await peers.codegraph.explore(question[1]));
  }
  const found = await peers.ripgrep?.search((each.ripgrep ?? SELECTIVE_GREP.ripgrep!)(sample));
  if (found) times.add("ripgrep", found);
  return found?.text;
}

/** Returns what was wrong with the answers. */
async function timeRound(each: Case, sample: Sample, times: Times, ours: Interface[], bench: Bench): Promise<string[]> {
  const printed: [string, string][] = [];
  for (const { name, ask } of ours.filter(({ name }) => !(each.isLong && name === "mcp"))) {
    const timed = await ask(each.ask(each.isAlwaysNew ? bench.corpus.samples.next() : sample));
    times.add(name, timed);
    if (timed.text !== undefined && !each.isAlwaysNew) printed.push([name, timed.text]);
  }
  const ripgreps = await timePeers(each, sample, times, bench);
  const [first, expected] = printed.find(([name]) => name !== "mcp") ?? [];
  if (expected === undefined) return [];
  const differing = printed.filter(([name, text]) => name === "mcp" ? !isMcpFormOf(text, expected) : text !== expected)
    .map(([name]) => name);
  if (each.isSameAsRipgrep && bench.peers.ripgrep?.agree(expected, ripgreps!) === false) differing.push("ripgrep");
  return differing.map((name) => `${name} and ${first} differ on ${JSON.stringify(each.ask(sample))}`);
}

/** One interface after another, since each process must reload the index that another has written. */
async function timeEdits(ours: Interface[], bench: Bench): Promise<Times[]> {
  const before = new Times("before-edit");
  const times = new Times("edit");
  const samples = bench.corpus.samples.take(bench.rounds);
  for (const { name, ask } of ours) {
    for (const sample of samples) {
      await ask(["def", sample.name]);
      before.add(name, await ask(["def", sample.name]));
      Deno.writeTextFileSync(`${bench.corpus.place.cwd}/${sample.path}`, "\n", { append: true });
      times.add(name, await ask(["def", sample.name]));
    }
  }
  for (const sample of samples) await timePeers(SELECTIVE_GREP, sample, times, bench);
  return [before, times];
}

/** A resident process is timed once it has compiled its hot code, on other questions than those that count. */
async function warmUp({ ask }: Interface, cases: Case[], { corpus }: Bench): Promise<void> {
  const deadline = performance.now() + WARM_UP.ms;
  for (const sample of corpus.samples.take(WARM_UP.rounds)) {
    for (const each of [SHORT_EXPLORE, SELECTIVE_GREP]) await ask(each.ask(sample));
    const others = sample.number % 20 === 0 ? cases.filter(({ isLong }) => !isLong) : [];
    for (const each of others) await ask(each.ask(sample));
    if (performance.now() > deadline) return;
  }
}

function print(rows: Times[], interfaces: string[]): void {
  const ours = [FIRST_ASK, ...interfaces];
  const table = (caption: string, names: string[], cellOf: (times: Times, name: string) => string): void =>
    printTable(caption, ["work", ...names], rows.map((row) => [row.name, ...names.map((name) => cellOf(row, name))]));
  const against = (peerOf: (name: string) => string) => (times: Times, name: string): string =>
    figure(times.median(peerOf(name)) / times.median(name), "x");
  table(LEGEND, [...ours, ...PEERS], (times, name) => figure(times.median(name)));
  const forRipgrep =
    "Speed against ripgrep: the same search for `grep`, `glob` and `read`, else one search for a name.";
  table(forRipgrep, ours, against(() => "ripgrep"));
  const forCodegraph = "Speed against codegraph: its MCP server for `mcp` and `library`, else its command line.";
  table(forCodegraph, ours, against((name) => name === "mcp" || name === "library" ? "codegraph MCP" : "codegraph"));
}

/** Resolves to whether all answers agreed. */
export async function timeQueries(bench: Bench): Promise<boolean> {
  const { corpus, programs, interfaces, rounds, wants } = bench;
  const plans = CASES.filter(({ name }) => wants(name))
    .map((each) => ({ each, samples: corpus.samples.take(rounds), times: new Times(each.name) }));
  if (plans.length === 0 && !wants("edit")) return true;
  const first = commandLine(FIRST_ASK, programs.bun, corpus.place);
  for (const { each, samples, times } of plans.filter(({ each }) => !each.isAlwaysNew && !each.isSameAsRipgrep)) {
    for (const sample of samples) times.add(FIRST_ASK, await first.ask(each.ask(sample)));
  }

  const ours: Interface[] = [];
  const faults: string[] = [];
  try {
    for (const name of interfaces) ours.push(await INTERFACES[name]!(name, programs, corpus));
    const pids = [...ours, bench.peers.codegraph].flatMap((each) => each?.pid ?? []);
    await untilQuiet(pids);
    const residents = ours.filter(({ pid }) => pid);
    for (const resident of residents) await warmUp(resident, plans.map(({ each }) => each), bench);
    await bench.peers.codegraph?.explore(corpus.samples.next().question);
    await untilQuiet(pids);
    for (const { each, samples, times } of plans) {
      for (const sample of samples) faults.push(...await timeRound(each, sample, times, ours, bench));
    }
    print([...plans.map(({ times }) => times), ...wants("edit") ? await timeEdits(ours, bench) : []], interfaces);
  } finally {
    for (const { close } of ours) await close?.();
  }
  const agreed = "The interfaces printed the same bytes" +
    (bench.peers.ripgrep ? ", and `grep` and `glob` agreed with ripgrep on the files that both cover." : ".");
  console.log(faults.length === 0 ? agreed : faults.map((fault) => `- WRONG: ${fault}`).join("\n"), "\n");
  return faults.length === 0;
}
