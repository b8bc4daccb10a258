/**
 * Twenty clients ask `mcp --http` on loopback while they edit files. It prints the throughput, the latency and the memory
 * as Markdown, and exits with 1 if any answer is wrong.
 *
 *     deno task bench:http CORPUS [--program FILE] [--calls N] [--seconds N]
 *
 * Each stage ends after `--calls` calls or `--seconds` seconds, whichever comes first. It works on a copy of the corpus.
 */
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { type Corpus, openCorpus } from "./corpus.ts";
import { startMcp } from "./mcp.ts";
import { memoryOf, untilQuiet } from "./process.ts";
import { figure, megabytes, tableOf } from "./tables.ts";

const CLIENTS = 20;
const STAGES = 4;
/** How many functions of the corpus are asked about, each in four ways. */
const SAMPLES = 50;
/** One in this many calls follows an edit of the client's own file, and looks for that edit. */
const CALLS_PER_EDIT = 10;
/** The slow query asks this many bug reports at once. */
const SLOW_REPORTS = 20;
const TIMEOUT_MS = 120_000;

interface Call {
  name: string;
  arguments: Record<string, unknown>;
  expected?: string;
}

const TEXT = { type: "string" } as const;
const { values, positionals: [folder] } = parseArgs({
  args: Deno.args,
  options: { program: TEXT, calls: TEXT, seconds: TEXT },
  allowPositionals: true,
});
const [maxCalls, maxSeconds] = [Number(values.calls ?? 2500), Number(values.seconds ?? 20)];
if (folder === undefined || !(maxCalls >= 1) || !(maxSeconds > 0)) {
  console.error("usage: deno task bench:http CORPUS [--program FILE] [--calls N] [--seconds N]");
  Deno.exit(2);
}
const fromCaller = (path: string): string => resolve(Deno.env.get("INIT_CWD") ?? ".", path);
const build = fromCaller(values.program ?? `${import.meta.dirname}/../../dist/fastcontext-bun`);
const program = build.endsWith(".js") ? [Deno.execPath(), "run", "-A", "--no-config", build] : [build];
let edits = 0;
let wrongAnswers = 0;

/** Every version of a client's file has the same length, so that an edit changes the answer to no other question. */
function editOwnFile({ place }: Corpus, client: number): Call {
  const [path, mark] = [`zzload${client}.txt`, `zzmark${client}x`];
  const line = `${mark} ${String(edits++).padStart(8, "0")}`;
  Deno.writeTextFileSync(`${place.cwd}/${path}`, `${line}\n`);
  return { name: "grep", arguments: { pattern: mark }, expected: `${path}:1:${line}\n` };
}

/** The right answers are those that a server on stdin and stdout gives, with nothing else going on. */
async function questionsOf(corpus: Corpus): Promise<Call[]> {
  const calls = corpus.samples.take(SAMPLES).flatMap(({ question, name, path, line }): Call[] => [
    { name: "explore", arguments: { query: question } },
    { name: "grep", arguments: { pattern: `\\b${name}\\b` } },
    { name: "lookup", arguments: { operation: "def", args: [name] } },
    { name: "read", arguments: { path: `${path}:${line}-${line + 40}` } },
  ]);
  const reference = await startMcp([...program, "mcp"], corpus.place);
  for (const call of calls) call.expected = (await reference.call(call.name, call.arguments)).text;
  await reference.close();
  return calls;
}

async function startServer({ place }: Corpus, token: string): Promise<{ server: Deno.ChildProcess; url: URL }> {
  const [command, ...args] = [...program, "mcp", "--http", "0"];
  const env = { ...place.env, FASTCONTEXT_TOKEN: token };
  const server = new Deno.Command(command!, { args, cwd: place.cwd, env, stdin: "null", stderr: "piped" }).spawn();
  const line = new TextDecoder().decode((await server.stderr.getReader().read()).value);
  const url = /http:\S+/.exec(line)?.[0];
  if (!url) throw new Error(`the server did not start: ${line}`);
  return { server, url: new URL(url) };
}

async function connect(url: URL, token: string): Promise<Client> {
  const client = new Client({ name: "bench", version: "0" }, { versionNegotiation: { mode: "legacy" } });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  return client;
}

/** Resolves to the call's time in milliseconds. */
async function ask(client: Client, { expected, ...params }: Call): Promise<number> {
  const began = performance.now();
  const { content, isError } = await client.callTool(params, { timeout: TIMEOUT_MS });
  const ms = performance.now() - began;
  const { text } = content[0] as { text: string };
  const isWrong = isError || (expected !== undefined && text !== expected);
  if (isWrong && wrongAnswers++ === 0) console.error(`${JSON.stringify(params)} gave\n${text}\nand not\n${expected}`);
  return ms;
}

/** Each client asks its next question as soon as it has an answer. Resolves to the stage's figures. */
async function runStage(corpus: Corpus, clients: Client[], questions: Call[]): Promise<string[]> {
  const began = performance.now();
  const times: number[] = [];
  let started = 0;
  let asked = 0;
  await Promise.all(clients.map(async (client, number) => {
    while (started < maxCalls && performance.now() - began < maxSeconds * 1000) {
      const isEdit = ++started % CALLS_PER_EDIT === 0;
      times.push(await ask(client, isEdit ? editOwnFile(corpus, number) : questions[asked++ % questions.length]!));
    }
  }));
  const perSecond = times.length / (performance.now() - began) * 1000;
  times.sort((a, b) => a - b);
  const percentile = (share: number): string => figure(times[Math.ceil(times.length * share) - 1]!, " ms");
  return [figure(times.length), figure(perSecond), percentile(0.5), percentile(0.99), percentile(1)];
}

/** Runs a stage while another client keeps a slow query running. Resolves to its figures and that query's mean time. */
async function besideSlowQuery(corpus: Corpus, client: Client, stage: Promise<string[]>): Promise<[string[], number]> {
  let isOver = false;
  const figures = stage.finally(() => isOver = true);
  const times: number[] = [];
  do {
    const query = corpus.samples.take(SLOW_REPORTS).map(({ report }) => report);
    times.push(await ask(client, { name: "explore", arguments: { query } }));
  } while (!isOver);
  return [await figures, times.reduce((sum, ms) => sum + ms) / times.length];
}

await using corpus = await openCorpus(fromCaller(folder), program);
for (let client = 0; client < CLIENTS; client++) editOwnFile(corpus, client);
const questions = await questionsOf(corpus);
const token = crypto.randomUUID();
const { server, url } = await startServer(corpus, token);
try {
  const clients = await Promise.all(Array.from({ length: CLIENTS + 1 }, () => connect(url, token)));
  const slowClient = clients.pop()!;
  const rows: string[][] = [];
  const addRow = (name: string, figures: string[]): void =>
    void rows.push([name, ...figures, megabytes(memoryOf(server.pid).bytes)]);
  await untilQuiet([server.pid]);
  const alone = clients.slice(0, 1);
  addRow("1 client", await runStage(corpus, alone, questions));
  const [figures, slowMs] = await besideSlowQuery(corpus, slowClient, runStage(corpus, alone, questions));
  addRow(`1 client, beside queries of ${figure(slowMs / 1000, " s")}`, figures);
  for (let stage = 1; stage <= STAGES; stage++) {
    addRow(`${CLIENTS} clients, stage ${stage}`, await runStage(corpus, clients, questions));
  }
  const caption = `${corpus.name}, ${figure(corpus.paths.length)} text files: ${wrongAnswers} wrong answers.`;
  console.log(tableOf(caption, ["load", "calls", "a second", "median", "99th percentile", "longest", "memory"], rows));
} finally {
  server.kill();
  await server.status;
}
Deno.exitCode = wrongAnswers > 0 ? 1 : 0;
