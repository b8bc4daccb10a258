/**
 * Times one turn of six Grep calls against six runs of ripgrep with the same patterns.
 *
 *     deno run -A scripts/bench/agent_turn.ts WORK_DIR PROGRAM [ARGUMENT…]
 */
import { answer, calls, ModelServer } from "../../test/support/model_server.ts";

/** What a model might try first on a web framework: names, alternatives, a regex, and words in any case. */
const PATTERNS = [
  "def authenticate",
  "class \\w+Middleware",
  "SESSION_COOKIE_AGE",
  "check_password|make_password",
  "(?i)csrf.?token",
  "get_user_model\\(",
];

/** Medians of wall time, in milliseconds. */
export interface TurnTimes {
  /** From the scripted server's reply with the calls to its receipt of their results, in a fresh process. */
  turn: number;
  /** That process from start to end, with its two requests. */
  wholeRun: number;
  /** Six runs of ripgrep, one after another, with their output piped. */
  ripgrep: number;
}

async function timeOf([command, ...args]: string[], options: Deno.CommandOptions): Promise<number> {
  const start = performance.now();
  const { code, stderr } = await new Deno.Command(command!, { args, stdin: "null", ...options }).output();
  if (code > 1) throw new Error(`${command} failed: ${new TextDecoder().decode(stderr)}`);
  return performance.now() - start;
}

async function timeOnce(program: string[], cwd: string, patterns: string[]): Promise<TurnTimes> {
  const moments: number[] = [];
  const marked = (reply: unknown) => () => (moments.push(performance.now()), reply);
  const greps = calls(...patterns.map((pattern) => ["Grep", { pattern }]));
  await using server = new ModelServer(marked(greps), marked(answer()));
  const wholeRun = await timeOf([...program, "--query", "x", "--no-head-start"], { cwd, env: server.env });
  const failure = server.results.find((result: string) => result.startsWith("Error"));
  if (failure) throw new Error(failure);
  let ripgrep = 0;
  for (const pattern of patterns) {
    ripgrep += await timeOf(["rg", "--heading", "-n", "-C3", "-e", pattern, "."], { cwd });
  }
  return { turn: moments[1]! - moments[0]!, wholeRun, ripgrep };
}

/** `program` is the command that starts fastcontext. A first run builds the index, and is not counted. */
export async function timeAgentTurn(
  program: string[],
  workDir: string,
  { runs = 9, patterns = PATTERNS } = {},
): Promise<TurnTimes> {
  const samples: TurnTimes[] = [];
  for (let run = 0; run <= runs; run++) samples.push(await timeOnce(program, workDir, patterns));
  const median = (name: keyof TurnTimes): number =>
    Math.round(samples.slice(1).map((sample) => sample[name]).sort((a, b) => a - b)[runs >> 1]!);
  return { turn: median("turn"), wholeRun: median("wholeRun"), ripgrep: median("ripgrep") };
}

if (import.meta.main) console.log(await timeAgentTurn(Deno.args.slice(1), Deno.args[0]!));
