/** Runs a row of the operation table for the command line: in a daemon if one is running, or else in the sandbox. */
import { queryOf } from "../core/operations/grep.ts";
import { operationNamed, type Request } from "../core/table.ts";
import { askDaemon } from "../daemon/client.ts";
import { hasPipedInput } from "../host/piped_input.ts";
import { sandboxState } from "../sandbox/start.ts";
import { type Invocation, onlyWorkDir } from "./command.ts";
import { needsOfAgent, restart, runInSandbox } from "./run_in_sandbox.ts";
import { runJob } from "./jobs.ts";
import { ProgressBar } from "./progress.ts";
import { readStdin, writeLightly } from "./stdio.ts";

const MAX_SEARCHED_STDIN_BYTES = 128 * 2 ** 20;
const MAX_DIFF_BYTES = 32 * 2 ** 20;
const UNREAD_PIPE_NOTE = "note: stdin was not read; to search it in place of the work dir, give the path -\n";

/** Prints a daemon's answer. Resolves to whether it found something, or to undefined if no daemon answered. */
function relayDaemon(workDir: string | undefined, request: Request): Promise<boolean | undefined> {
  const bar = new ProgressBar();
  return askDaemon(workDir, request, {
    onProgress: (progress) => bar.update(progress),
    print(stream, bytes) {
      bar.clear();
      return writeLightly(stream, bytes);
    },
  }).finally(() => bar.clear());
}

async function rootOf(workDir: string | undefined): Promise<string> {
  return (await import("./work_dir.ts")).openWorkDir(workDir).root;
}

/** The argument that is to be read from stdin, because the command was given `-`. */
function argumentOnStdin({ command, args }: Invocation): { name: string; noun: string; maxBytes?: number } | undefined {
  if (command === "grep" && args.input === undefined && queryOf(args).paths?.includes("-")) {
    return { name: "input", noun: "text", maxBytes: MAX_SEARCHED_STDIN_BYTES };
  }
  if (command === "impact" && args.diff === undefined && (args.subjects as string[] | undefined)?.includes("-")) {
    return { name: "diff", noun: "diff", maxBytes: MAX_DIFF_BYTES };
  }
  if (args.query === "-") return { name: "query", noun: "query" };
}

/** Without a path, ripgrep would search a pipe on stdin. Here only `-` does, since a pipe that stays open would hang. */
async function ignoresPipe({ command, args }: Invocation): Promise<boolean> {
  return command === "grep" && !queryOf(args).paths?.length && !args.files && !args.typeList && await hasPipedInput();
}

export async function runOperation(invocation: Invocation): Promise<number> {
  const { command, args, workDirs } = invocation;
  const workDir = onlyWorkDir(workDirs);
  const piped = argumentOnStdin(invocation);
  // A restart would lose what has been read from stdin.
  if (piped && sandboxState() === "needsRestart") return restart();
  const read = piped && { [piped.name]: await readStdin(piped.noun, piped.maxBytes) };
  const status = await runRequest({ operation: command, args: { ...args, ...read } }, workDir);
  if (await ignoresPipe(invocation)) await writeLightly("stderr", UNREAD_PIPE_NOTE);
  return status;
}

async function runRequest(request: Request, workDir: string | undefined): Promise<number> {
  const { operation: command, args } = request;
  // Neither reads a repository, so neither needs the sandbox.
  if (command === "query-type" || command === "clean") {
    // Without one work dir to concern, any current folder will do.
    const needsNoProject = command === "query-type" || args.all;
    return runJob({ kind: "operation", root: await rootOf(workDir ?? (needsNoProject ? "." : undefined)), request });
  }

  const isLocal = operationNamed(command).isLocal || args.noCache || (args.input ?? args.diff) !== undefined;
  const found = isLocal ? undefined : await relayDaemon(workDir, request);
  if (found !== undefined) return found ? 0 : 1;
  return runInSandbox(async () => {
    const root = await rootOf(workDir);
    const agent = command === "agent" ? await needsOfAgent(args.traj as string | undefined) : {};
    const buildsNoIndex = ["grep", "glob", "read"].includes(command) && !args.functionContext && !args.autoContext;
    return {
      job: { kind: "operation", root, request },
      needs: { roots: [root], cache: !args.noCache, buildsNoIndex, ...agent },
    };
  });
}
