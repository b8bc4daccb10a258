/** The tools that fastcontext is compared with. */
import { splitLines } from "../../src/workspace/text.ts";
import { copyTree, type Corpus } from "./corpus.ts";
import { startMcp } from "./mcp.ts";
import { bytesIn, run, runWeighed, type Timed } from "./process.ts";

export const PEER_NAMES: string[] = ["ripgrep", "codegraph", "codegraph MCP"];

export interface Ripgrep {
  search(words: string[]): Promise<Required<Timed>>;
  /** Whether two outputs name the same lines or paths, among the files that both tools cover. */
  agree(ours: string, its: string): boolean;
}

export interface Codegraph {
  build: { ms: number; peakBytes: number; bytes: number };
  pid: number;
  command(words: string[]): Promise<Timed>;
  /** Its MCP server offers only this tool. */
  explore(query: string): Promise<Timed>;
  close(): Promise<void>;
}

export interface Peers {
  ripgrep?: Ripgrep;
  codegraph?: Codegraph;
}

/** With its daemon off, the MCP server does the work itself and ends with its client. */
export const CODEGRAPH_ENV: Record<string, string> = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DAEMON: "1",
};

export async function openRipgrep(corpus: Corpus): Promise<Ripgrep> {
  const search = (words: string[]): Promise<Required<Timed>> =>
    run(["rg", "--no-config", ...words], { cwd: corpus.original });
  const listed = async (words: string[]): Promise<Set<string>> => new Set(splitLines((await search(words)).text));
  // ripgrep takes a file with a NUL for binary, even if it is source.
  const withNul = await listed(["--files-with-matches", "--text", String.raw`\x00`]);
  const shared = (await listed(["--files"])).difference(withNul).intersection(new Set(corpus.paths));
  const placesIn = (output: string): string =>
    splitLines(output).map((line) => line.replace(/^\.\//, "").split(":", 2)).filter(([path]) => shared.has(path!))
      .sort().join("\n");
  return { search, agree: (ours, its) => placesIn(ours) === placesIn(its) };
}

export async function openCodegraph(corpus: Corpus): Promise<Codegraph> {
  const place = { cwd: await copyTree(corpus.original, `${corpus.scratch}/codegraph`), env: CODEGRAPH_ENV };
  const built = await runWeighed(["codegraph", "init", "--yes"], place);
  const build = { ...built, bytes: bytesIn(`${place.cwd}/.codegraph`) };
  const { pid, call, close } = await startMcp(["codegraph", "serve", "--mcp"], place);
  return {
    build,
    pid,
    command: (words) => run(["codegraph", ...words], place),
    explore: (query) => call("codegraph_explore", { query }),
    close,
  };
}
