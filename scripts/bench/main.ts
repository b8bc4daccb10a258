/**
 * Times every operation through every interface against the peers that are installed, and prints Markdown.
 *
 *     deno task bench CORPUS… [--only NAME,…] [--interfaces NAME,…] [--peers NAME,…] [--rounds N] [--parsed] [--dist FOLDER]
 *
 * `--parsed` runs `index` before the questions. It exits with 1 if two answers that should agree do not. It needs `cp`, and Linux and GNU time for memory.
 */
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { timeAgentTurn } from "./agent_turn.ts";
import { BUILDS, timeBuilds } from "./builds.ts";
import { CASES } from "./cases.ts";
import { openCorpus } from "./corpus.ts";
import { INTERFACES } from "./interfaces.ts";
import { measureMemory } from "./memory.ts";
import { openCodegraph, openRipgrep } from "./peers.ts";
import { isInstalled, run } from "./process.ts";
import { timeQueries } from "./queries.ts";
import { figure, megabytes } from "./tables.ts";

const WORK = [...BUILDS, ...CASES.map(({ name }) => name), "edit", "agent-turn", "memory"];
const ROUNDS = { small: 5, large: 3 };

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
function existing(folder: string): string {
  const path = resolve(Deno.env.get("INIT_CWD") ?? ".", folder);
  return existsSync(path) ? path : fail(`"${folder}" does not exist`);
}

const TEXT = { type: "string" } as const;
const { values, positionals: folders } = parseArgs({
  args: Deno.args,
  options: { only: TEXT, interfaces: TEXT, peers: TEXT, rounds: TEXT, dist: TEXT, parsed: { type: "boolean" } },
  allowPositionals: true,
});
if (folders.length === 0) fail("name at least one folder to measure on");
if (values.rounds !== undefined && !/^[1-9]\d*$/.test(values.rounds)) fail("--rounds takes a number from 1");
const work = chosen(values.only, WORK);
const interfaces = chosen(values.interfaces, Object.keys(INTERFACES));
const dist = existing(values.dist ?? `${import.meta.dirname}/../../dist`);
const programs = {
  bun: [`${dist}/fastcontext-bun`],
  deno: [Deno.execPath(), "run", "-A", "--no-config", `${dist}/fastcontext.js`],
};

async function benchOn(folder: string, peerNames: string[]): Promise<boolean> {
  await using corpus = await openCorpus(folder, programs.bun);
  const { name, paths, bytes, isLarge, place } = corpus;
  const rounds = Number(values.rounds ?? ROUNDS[isLarge ? "large" : "small"]);
  console.log(`## ${name}\n\n${figure(paths.length)} text files, ${megabytes(bytes)}; ${rounds} rounds.\n`);
  if (isLarge) console.log("Too large for codegraph's build, and for `index` unless `--only` names it.\n");
  const wants = (name: string): boolean => work.includes(name) && !(name === "index" && isLarge && !values.only);
  const peers = {
    ripgrep: peerNames.includes("rg") ? await openRipgrep(corpus) : undefined,
    codegraph: peerNames.includes("codegraph") && !isLarge ? await openCodegraph(corpus) : undefined,
  };
  const bench = { corpus, programs, interfaces, peers, rounds, wants };
  try {
    await timeBuilds(bench);
    if (work.every((name) => BUILDS.includes(name))) return true;
    await run([...programs.bun, values.parsed ? "index" : "status"], place);
    if (wants("agent-turn")) await timeAgentTurn(bench);
    const agreed = await timeQueries(bench);
    if (wants("memory")) await measureMemory(bench);
    return agreed;
  } finally {
    await peers.codegraph?.close();
  }
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, ${Deno.build.os}, Deno ${Deno.version.deno}.\n`);
const peerNames: string[] = [];
for (const name of chosen(values.peers, ["rg", "codegraph"])) {
  if (await isInstalled(name)) peerNames.push(name);
  else console.log(`\`${name}\` is not on the PATH, so it is skipped.\n`);
}
for (const folder of folders.map(existing)) if (!await benchOn(folder, peerNames)) Deno.exitCode = 1;
