/** The ways to reach fastcontext. All of them share one stored index. */
import { readSettings } from "../../src/host/settings.ts";
import { INDEX_FOLDER_NAME } from "../../src/index/location.ts";
import { Repository } from "../../src/mod.ts";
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

/** A command finds a daemon through the cache folder, so each daemon has its own, with a link to the shared index. */
async function daemon(name: string, program: string[], { place: { cwd, env }, scratch }: Corpus): Promise<Interface> {
  const [shared, own] = [env.FASTCONTEXT_CACHE_DIR!, `${scratch}/${name}`];
  Deno.mkdirSync(own, { recursive: true, mode: 0o700 });
  const index = [...Deno.readDirSync(shared)].find((entry) => INDEX_FOLDER_NAME.test(entry.name))!.name;
  Deno.symlinkSync(`${shared}/${index}`, `${own}/${index}`);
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

async function library(name: string, program: string[], { place }: Corpus): Promise<Interface> {
  const { parsedFiles } = JSON.parse((await run([...program, "status", "--json"], place)).text);
  const settings = { ...readSettings(), cacheDir: place.env.FASTCONTEXT_CACHE_DIR };
  const repository = new Repository(place.cwd, { settings, watch: true });
  if ((await repository.status()).parsedFiles < parsedFiles) {
    await repository.close();
    throw new Error("the builds were made from other source than this, so they cannot share an index with the library");
  }
  return {
    name,
    async ask([operation, argument]) {
      const began = performance.now();
      await repository[operation as "def"](argument);
      return { ms: performance.now() - began };
    },
    close: () => repository.close(),
  };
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
