/**
 * Times every operation through every interface against the peers that are installed, and prints Markdown.
 * `docs/performance.md` has the options and the method.
 *
 * It exits with 1 if a call fails, or if two answers that should agree do not. It needs `cp` and `sync`, and Linux and
 * GNU time for memory.
 */
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../../src/workspace/errors.ts";
import { timeAgentTurn } from "./agent_turn.ts";
import type { Bench, GivenWork } from "./bench.ts";
import { BUILDS, timeBuilds } from "./builds.ts";
import { casesFor } from "./cases.ts";
import { type Corpus, openCorpus } from "./corpus.ts";
import { readGreps, readQuestions } from "./given_work.ts";
import { INTERFACES } from "./interfaces.ts";
import { CODEGRAPH_ENV, openCodegraph, openRipgrep } from "./peers.ts";
import { run, versionOf } from "./process.ts";
import { timeQueries } from "./queries.ts";
import { reportOf, writePage } from "./report.ts";
import { Results, type TreeResult } from "./results.ts";

const WORK = [...BUILDS, ...casesFor([]).map(({ key }) => key), "edit", "agent-turn", "memory"];
const ROUNDS = { full: { small: 7, large: 3 }, quick: { small: 3, large: 2 } };

function fail(message: string): never {
  console.error(`bench: ${message}`);
  Deno.exit(2);
}

/** The names in a list with commas, or else all that are known. */
function chosen(list: string | undefined, known: string[]): string[] {
  const names = list?.split(",").filter(Boolean) ?? known;
  const unknown = names.find((name) => !known.includes(name));
  return unknown ? fail(`"${unknown}" is not one of ${known.join(", ")}`) : names;
}

/** `deno task` starts in the project, and tells in INIT_CWD where it was called. */
function fromCaller(path: string): string {
  return resolve(Deno.env.get("INIT_CWD") ?? ".", path);
}

function existing(path: string): string {
  return existsSync(fromCaller(path)) ? fromCaller(path) : fail(`"${path}" does not exist`);
}

const TEXT = { type: "string" } as const;
const TEXTS = { type: "string", multiple: true } as const;
const FLAG = { type: "boolean", default: false } as const;
const { values, positionals } = parseArgs({
  args: Deno.args,
  options: {
    cases: TEXTS,
    greps: TEXTS,
    pattern: TEXTS,
    only: TEXT,
    interfaces: TEXT,
    peers: TEXT,
    rounds: TEXT,
    quick: FLAG,
    dist: TEXT,
    results: TEXT,
    write: FLAG,
  },
  allowPositionals: true,
});
if (positionals.length === 0 && !values.results) fail("name at least one folder to measure on");
if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds)) fail("--rounds takes a number from 1");
const folders = positionals.map(existing);
const caseFiles = values.cases?.map(existing) ?? [];
const logs = values.greps?.map(existing) ?? [];
const work = chosen(values.only, WORK);
const interfaces = chosen(values.interfaces, Object.keys(INTERFACES))
  .filter((name) => values.interfaces || !values.quick || name !== "deno-daemon");
const dist = existing(values.dist ?? `${import.meta.dirname}/../../dist`);
const programs = {
  bun: [`${dist}/fastcontext-bun`],
  deno: [Deno.execPath(), "run", "-A", "--no-config", `${dist}/fastcontext.js`],
};

/** The version of each peer that is wanted and installed. */
const peerVersions = new Map<string, string>();
for (const name of chosen(values.peers, ["rg", "codegraph"])) {
  const version = await versionOf(name, CODEGRAPH_ENV);
  if (version) peerVersions.set(name, version);
  else console.error(`bench: ${name} is not on the PATH, so it is skipped`);
}

function givenWorkFor({ name, original }: Corpus): GivenWork {
  const greps = logs.flatMap((log) => readGreps(log, name, original));
  return {
    questions: [...new Set(caseFiles.flatMap((file) => readQuestions(file, name)))],
    greps: [...new Map(greps.map((words) => [JSON.stringify(words), words])).values()],
    patterns: values.pattern ?? [],
  };
}

async function benchOn(folder: string, faults: string[]): Promise<TreeResult> {
  await using corpus = await openCorpus(folder, programs.bun);
  const { name, paths, bytes, isLarge, place } = corpus;
  const rounds = Number(values.rounds ?? ROUNDS[values.quick ? "quick" : "full"][isLarge ? "large" : "small"]);
  const operationRounds = values.quick && !values.rounds ? 1 : rounds;
  const bench: Bench = {
    corpus,
    given: givenWorkFor(corpus),
    programs,
    interfaces,
    peers: {
      ripgrep: peerVersions.has("rg") ? await openRipgrep(corpus) : undefined,
      codegraph: peerVersions.has("codegraph") && !isLarge ? await openCodegraph(corpus) : undefined,
    },
    rounds,
    operationRounds,
    isQuick: values.quick,
    results: new Results(),
    faults,
    wants: (name) => work.includes(name) && !(name === "index" && isLarge && !values.only),
  };
  try {
    await timeBuilds(bench);
    await run([...programs.bun, "status"], place);
    await timeQueries(bench);
    if (bench.wants("agent-turn")) await timeAgentTurn(bench);
  } catch (error) {
    faults.push(messageOf(error));
  } finally {
    await bench.peers.codegraph?.close();
  }
  return { name, files: paths.length, bytes, rounds, operationRounds, figures: bench.results.figures };
}

const saved = values.results && fromCaller(values.results);
let trees: TreeResult[] = saved && existsSync(saved) ? JSON.parse(Deno.readTextFileSync(saved)) : [];
for (const folder of folders) {
  const began = performance.now();
  const faults: string[] = [];
  const tree = await benchOn(folder, faults);
  trees = [...trees.filter(({ name }) => name !== tree.name), tree];
  if (saved) Deno.writeTextFileSync(saved, JSON.stringify(trees));
  console.error(`bench: ${tree.name} took ${Math.round((performance.now() - began) / 1000)} s`);
  for (const fault of faults) console.error(`bench: ${fault}`);
  if (faults.length > 0) Deno.exitCode = 1;
}

const versions = [`Deno ${Deno.version.deno}`, ...Array.from(peerVersions, (entry) => entry.join(" "))].join(", ");
const report = reportOf(`Measured on ${cpus().length} cores of ${cpus()[0]?.model}, with ${versions}.`, trees);
if (values.write) await writePage(report);
console.log(report);
