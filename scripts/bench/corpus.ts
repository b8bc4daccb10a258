/** A corpus under test. Only ripgrep reads the original: the others get copies, since they watch, edit or write. */
import { nameOf } from "../../src/workspace/paths.ts";
import { splitLines } from "../../src/workspace/text.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { pause, type Place, run } from "./process.ts";
import { Samples } from "./samples.ts";

/** Above this a tree gets fewer rounds, and parsing all of it would take minutes. */
const LARGE_BYTES = 300e6;
/** fastcontext reads a file again in every query until it is this old. */
const SETTLE_MS = 3100;
/** A tree with fewer has too few functions in TypeScript to draw from. */
const MIN_TYPESCRIPT_FILES = 50;

export interface Corpus extends AsyncDisposable {
  name: string;
  original: string;
  /** A temporary folder, which holds the copies and the caches. */
  scratch: string;
  /** fastcontext's copy and its cache. */
  place: Required<Place>;
  /** The text files of the file set. */
  paths: string[];
  bytes: number;
  isLarge: boolean;
  samples: Samples;
  typeScriptSamples?: Samples;
}

export async function copyTree(folder: string, target: string): Promise<string> {
  await run(["cp", "-a", folder, target]);
  // Writing the copy out later would slow whatever is being timed.
  await run(["sync", "--file-system", target]);
  return target;
}

/** `program` starts fastcontext, which lists the files. */
export async function openCorpus(folder: string, program: string[]): Promise<Corpus> {
  const original = Workspace.open(folder);
  const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "fastcontext-bench-" }));
  const cwd = await copyTree(original.root, `${scratch}/files`);
  await pause(SETTLE_MS);
  const place = { cwd, env: { FASTCONTEXT_CACHE_DIR: `${scratch}/cache` } };
  const paths = splitLines((await run([...program, "glob", "**"], place)).text);
  const bytes = paths.reduce((sum, path) => sum + Deno.lstatSync(`${cwd}/${path}`).size, 0);
  const typeScript = paths.filter((path) => path.endsWith(".ts"));
  return {
    name: nameOf(original.root),
    original: original.root,
    scratch,
    place,
    paths,
    bytes,
    isLarge: bytes > LARGE_BYTES,
    samples: new Samples(original, paths),
    typeScriptSamples: typeScript.length >= MIN_TYPESCRIPT_FILES ? new Samples(original, typeScript) : undefined,
    [Symbol.asyncDispose]: () => Deno.remove(scratch, { recursive: true }),
  };
}
