/**
 * Tries to break a stored index: it kills processes while they build and update it, runs eight at once, and damages
 * its file. After each, the program must soon give the answers that the generated files call for.
 *
 *     deno run -A scripts/stress.ts PROGRAM [KILLS]      PROGRAM is a binary or a bundle's fastcontext.js
 */

const [program, kills = "200"] = Deno.args;
if (!program) {
  console.error("usage: stress.ts PROGRAM [KILLS]");
  Deno.exit(2);
}

const FILES = 300;
const CROWDS = 5;
const DAMAGES = 30;
/** A process waits 20 s for a lock before it does without, so a longer run means that one was stuck. */
const PATIENCE_MS = 19_000;

const scratch = Deno.makeTempDirSync({ prefix: "fastcontext-stress-" });
const [root, cache] = [`${scratch}/repo`, `${scratch}/cache`];
const command = program.endsWith(".js") ? [Deno.execPath(), "run", "-A", "--no-config", program] : [program];
const failures: string[] = [];
/** The files that call `target`. */
const callers = new Set<string>();

function below(limit: number): number {
  return Math.floor(Math.random() * limit);
}

function writeFile(number: number): void {
  const path = `pkg${number % 10}/m${number}.py`;
  const isCaller = below(15) === 0;
  const words = Array.from({ length: 150 }, () => `# note_${below(1e6)} on item${below(1e4)}\n`).join("");
  Deno.mkdirSync(`${root}/pkg${number % 10}`, { recursive: true });
  Deno.writeTextFileSync(`${root}/${path}`, `${words}def run${number}():\n    ${isCaller ? "target" : "others"}()\n`);
  if (isCaller) callers.add(path);
  else callers.delete(path);
}

function editFiles(): void {
  for (let count = 1 + below(FILES / 2); count > 0; count--) writeFile(below(FILES));
}

function removeCache(): void {
  Deno.mkdirSync(cache, { recursive: true });
  Deno.removeSync(cache, { recursive: true });
}

function start(...args: string[]): Deno.ChildProcess {
  return new Deno.Command(command[0]!, {
    args: [...command.slice(1), ...args, "--work-dir", root],
    env: { FASTCONTEXT_CACHE_DIR: cache },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Stops the process after a while, unless it has ended by then. */
async function outputWithin(child: Deno.ChildProcess, milliseconds: number): Promise<Deno.CommandOutput> {
  const timer = setTimeout(() => {
    try {
      child.kill("SIGKILL");
    } catch {
      // It ended just now.
    }
  }, milliseconds);
  return await child.output().finally(() => clearTimeout(timer));
}

/** `callers` needs postings and stored facts, and `grep` for part of a word needs the lexicon. */
async function verify(occasion: string): Promise<void> {
  for (const args of [["callers", "target", "--max-results", `${FILES}`, "--json"], ["grep", "-l", "arget\\("]]) {
    const { code, signal, stdout, stderr } = await outputWithin(start(...args), PATIENCE_MS);
    const found = new Set(new TextDecoder().decode(stdout).match(/pkg\d\/m\d+\.py/g));
    if (code <= 1 && found.symmetricDifference(callers).size === 0) continue;
    const reason = signal ? "did not end" : new TextDecoder().decode(stderr).trim() || "gave a wrong answer";
    failures.push(`${occasion}: ${args[0]} ${reason}`);
  }
}

/** Returns how many kills left a write unfinished. */
async function killWriters(): Promise<number> {
  const lifetimes: Record<string, number> = { status: 200, index: 400 };
  let midWrite = 0;
  for (let killed = 0; killed < Number(kills);) {
    const operation = below(2) === 0 ? "status" : "index";
    if (below(2) === 0) removeCache();
    else editFiles();
    const { signal } = await outputWithin(start(operation), below(lifetimes[operation]!));
    // The moments follow the machine's speed, so that they cover a whole run and few come after its end.
    lifetimes[operation]! *= signal ? 1.04 : 0.85;
    if (!signal) continue;
    if (filesInCache().some((path) => path.endsWith("-journal"))) midWrite++;
    await verify(`kill ${++killed}`);
  }
  return midWrite;
}

function filesInCache(): string[] {
  Deno.mkdirSync(cache, { recursive: true });
  const entriesOf = (folder: string): string[] => [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
  return entriesOf(cache).flatMap(entriesOf);
}

function damageIndex(): void {
  const file = filesInCache().find((path) => path.endsWith(".db"))!;
  const bytes = Deno.readFileSync(file);
  const offset = below(bytes.length);
  const kind = below(3);
  if (kind === 0) { for (let i = 0; i < 200; i++) bytes[below(bytes.length)]! ^= 1 + below(255); }
  if (kind === 1) bytes.fill(0, offset, offset + bytes.length / 4);
  Deno.writeFileSync(file, kind === 2 ? bytes.subarray(0, offset) : bytes);
}

try {
  for (let number = 0; number < FILES; number++) writeFile(number);
  Deno.writeTextFileSync(`${root}/lib.py`, "def target ():\n    pass\n");
  console.log(`${kills} kills, ${await killWriters()} of them in the middle of a write`);
  for (let crowd = 0; crowd < CROWDS; crowd++) {
    for (const prepare of [removeCache, editFiles, damageIndex]) {
      prepare();
      await Promise.all(Array.from({ length: 8 }, () => verify(`eight at once after ${prepare.name}`)));
    }
  }
  console.log(`${3 * CROWDS} times eight processes at once, on a missing, an outdated and a damaged index`);
  for (let damage = 0; damage < DAMAGES; damage++) {
    damageIndex();
    await verify("damage");
  }
  console.log(`${DAMAGES} damaged indexes`);
} finally {
  Deno.removeSync(scratch, { recursive: true });
}
for (const failure of failures) console.log(failure);
console.log(failures.length === 0 ? "PASS: no wrong answer and no stuck lock" : `FAIL: ${failures.length} answers`);
Deno.exit(failures.length === 0 ? 0 : 1);
