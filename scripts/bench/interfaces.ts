/** The ways to reach fastcontext. Each has its own copy of the index, so none gains from what another has parsed. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Invocation } from "../../src/cli/command.ts";
import { parseCommandLine } from "../../src/cli/parse.ts";
import { operationNamed } from "../../src/core/table.ts";
import { toolRows } from "../../src/mcp/tools.ts";
import type { Corpus } from "./corpus.ts";
import { startMcp } from "./mcp.ts";
import { type Place, run, type Timed } from "./process.ts";

/** The commands that start the two builds. */
export type Programs = Record<"bun" | "deno", string[]>;

export interface Interface {
  name: string;
  /** Of the process that stays between questions. */
  pid?: number;
  /** Takes the words of a command line. */
  ask(words: string[]): Promise<Timed>;
  close?(): Promise<unknown>;
}

type Opened = Omit<Interface, "name">;

const MCP_TOOLS = new Set(toolRows(false).map(({ name }) => name));

function invocationOf(words: string[]): Invocation {
  return (parseCommandLine(words) as { invocation: Invocation }).invocation;
}

function commandLine(program: string[], place: Place): Opened {
  return { ask: (words) => run([...program, ...words], place) };
}

async function daemon(program: string[], place: Place): Promise<Opened> {
  const { pid } = JSON.parse((await run([...program, "daemon", "start", "--json"], place)).text);
  return { ...commandLine(program, place), pid, close: () => run([...program, "daemon", "stop"], place) };
}

async function mcp(program: string[], place: Place): Promise<Opened> {
  const { pid, call, close } = await startMcp([...program, "mcp"], place);
  const ask = async (words: string[]): Promise<Timed> => {
    const { command, args } = invocationOf(words);
    if (!MCP_TOOLS.has(command)) return call("lookup", { operation: command, args: words.slice(1) });
    const timed = await call(command, args);
    // By default the tool shows a few matches inside their functions. That is timed, but plain lines are compared.
    return command === "grep" ? { ...await call(command, { ...args, autoContext: false }), ms: timed.ms } : timed;
  };
  return { pid, ask, close };
}

async function library(program: string[], { cwd, env }: Place): Promise<Opened> {
  const built = JSON.parse((await run([...program, "status", "--json"], { cwd, env })).text);
  const flags = ["run", "-A", "--config", `${import.meta.dirname}/../../deno.json`];
  const child = spawn(Deno.execPath(), [...flags, `${import.meta.dirname}/library.ts`], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["pipe", "pipe", 2],
  });
  const replies = createInterface({ input: child.stdout! })[Symbol.asyncIterator]();
  const ask = async (words: string[]): Promise<Timed & { parsedFiles?: number }> => {
    const { command, args } = invocationOf(words);
    const positionals = operationNamed(command).parameters.filter(({ positional }) => positional);
    child.stdin!.write(`${JSON.stringify([command, positionals.map(({ name }) => name), args])}\n`);
    const reply = JSON.parse((await replies.next()).value!);
    if (reply.error) throw new Error(reply.error);
    return reply;
  };
  const close = (): Promise<unknown> => (child.stdin!.end(), once(child, "exit"));
  if ((await ask(["status"])).parsedFiles! >= built.parsedFiles) return { pid: child.pid, ask, close };
  await close();
  throw new Error("the builds were made from other source than this, so the library cannot use their index");
}

export const INTERFACES: Record<string, (programs: Programs, place: Place) => Opened | Promise<Opened>> = {
  "bun": ({ bun }, place) => commandLine(bun, place),
  "deno": ({ deno }, place) => commandLine(deno, place),
  "bun-daemon": ({ bun }, place) => daemon(bun, place),
  "deno-daemon": ({ deno }, place) => daemon(deno, place),
  "mcp": ({ bun }, place) => mcp(bun, place),
  "library": ({ bun }, place) => library(bun, place),
};

/** Call it once the index is built. */
export async function openInterface(name: string, programs: Programs, { place, scratch }: Corpus): Promise<Interface> {
  const cache = `${scratch}/${name}`;
  await run(["cp", "-a", place.env.FASTCONTEXT_CACHE_DIR!, cache]);
  return { name, ...await INTERFACES[name]!(programs, { cwd: place.cwd, env: { FASTCONTEXT_CACHE_DIR: cache } }) };
}
