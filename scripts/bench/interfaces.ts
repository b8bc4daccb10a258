/** The ways to reach fastcontext. All of them share one stored index. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { databaseIn, indexFoldersIn } from "../../src/index/cache/location.ts";
import { nameOf } from "../../src/workspace/paths.ts";
import type { Question } from "./cases.ts";
import type { Corpus } from "./corpus.ts";
import { startMcp } from "./mcp.ts";
import { type Place, run, type Timed } from "./process.ts";

/** The commands that start the two builds. */
export type Programs = Record<"bun" | "deno", string[]>;

export interface Interface {
  name: string;
  /** Of the process that stays between questions. */
  pid?: number;
  ask(question: Question): Promise<Timed>;
  close?(): Promise<unknown>;
}

const MCP_ARGUMENTS: Record<string, string> = { explore: "query", grep: "pattern", glob: "pattern", read: "path" };

export function commandLine(name: string, program: string[], place: Place): Interface {
  return { name, ask: ([operation, argument]) => run([...program, operation, "--", argument], place) };
}

/** A command finds a daemon through the cache folder, so each daemon has its own, with a hard link to the index. */
async function daemon(name: string, program: string[], { place: { cwd, env }, scratch }: Corpus): Promise<Interface> {
  const [shared, own] = [env.FASTCONTEXT_CACHE_DIR!, `${scratch}/${name}`];
  const index = nameOf(indexFoldersIn(shared)[0]!);
  Deno.mkdirSync(`${own}/${index}`, { recursive: true, mode: 0o700 });
  Deno.linkSync(databaseIn(`${shared}/${index}`), databaseIn(`${own}/${index}`));
  const place = { cwd, env: { FASTCONTEXT_CACHE_DIR: own } };
  const { pid } = JSON.parse((await run([...program, "daemon", "start", "--json"], place)).text);
  return { ...commandLine(name, program, place), pid, close: () => run([...program, "daemon", "stop"], place) };
}

export async function mcp(name: string, program: string[], { place }: Corpus): Promise<Interface> {
  const { pid, call, close } = await startMcp([...program, "mcp"], place);
  const ask = ([operation, argument]: Question): Promise<Timed> =>
    operation in MCP_ARGUMENTS
      ? call(operation, { [MCP_ARGUMENTS[operation]!]: argument })
      : call("lookup", { operation, args: [argument] });
  return { name, pid, ask, close };
}

async function library(name: string, program: string[], { place: { cwd, env } }: Corpus): Promise<Interface> {
  const built = JSON.parse((await run([...program, "status", "--json"], { cwd, env })).text);
  const args = ["run", "-A", "--config", `${import.meta.dirname}/../../deno.json`, `${import.meta.dirname}/library.ts`];
  const child = spawn(Deno.execPath(), args, { cwd, env: { ...process.env, ...env }, stdio: ["pipe", "pipe", 2] });
  const replies = createInterface({ input: child.stdout! })[Symbol.asyncIterator]();
  const ask = async (question: string[]): Promise<Timed & { parsedFiles?: number }> => {
    child.stdin!.write(`${JSON.stringify(question)}\n`);
    return JSON.parse((await replies.next()).value!);
  };
  const close = (): Promise<unknown> => (child.stdin!.end(), once(child, "exit"));
  if ((await ask(["status"])).parsedFiles! >= built.parsedFiles) return { name, pid: child.pid, ask, close };
  await close();
  throw new Error("the builds were made from other source than this, so they cannot share an index with the library");
}

type Open = (name: string, programs: Programs, corpus: Corpus) => Interface | Promise<Interface>;

/** Open them once the index is built. */
export const INTERFACES: Record<string, Open> = {
  "bun": (name, { bun }, { place }) => commandLine(name, bun, place),
  "deno": (name, { deno }, { place }) => commandLine(name, deno, place),
  "bun-daemon": (name, { bun }, corpus) => daemon(name, bun, corpus),
  "deno-daemon": (name, { deno }, corpus) => daemon(name, deno, corpus),
  "mcp": (name, { bun }, corpus) => mcp(name, bun, corpus),
  "library": (name, { bun }, corpus) => library(name, bun, corpus),
};
