/** Runs a row of the operation table for the command line: in a daemon if one is running, or else in the sandbox. */
import { queryOf } from "../core/operations/grep.ts";
import { operationNamed, type Request } from "../core/table.ts";
import { askDaemon } from "../daemon/client.ts";
import { hasPipedInput } from "../host/piped_input.ts";
import { sandboxState } from "../sandbox/start.ts";
import { type Invocation, onlyWorkDir } from "./command.ts";
import { needsOfAgent, runInSandbox } from "./run_in_sandbox.ts";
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

/** Without a path, ripgrep would search a pipe on stdin. Here only `-` does, since a pipe that stays open would hang. */
async function runGrep(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  const { paths = [] } = queryOf(args);
  if (paths.includes("-") && args.input === undefined) {
    // A restart would lose what has been read from stdin.
    if (sandboxState() === "needsRestart") return (await import("../sandbox/restart.ts")).restart();
    return runRequest({ ...invocation, args: { ...args, input: await readStdin("text", MAX_SEARCHED_STDIN_BYTES) } });
  }
  const status = await runRequest(invocation);
  if (paths.length === 0 && !args.files && !args.typeList && await hasPipedInput()) {
    await writeLightly("stderr", new TextEncoder().encode(UNREAD_PIPE_NOTE));
  }
  return status;
}

async function runImpact(invocation: Invocation): Promise<number> {
  const { args } = invocation;
  if (!(args.subjects as string[] | undefined)?.includes("-") || args.diff !== undefined) return runRequest(invocation);
  // A restart would lose what has been read from stdin.
  if (sandboxState() === "needsRestart") return (await import("../sandbox/restart.ts")).restart();
  return runRequest({ ...invocation, args: { ...args, diff: await readStdin("diff", MAX_DIFF_BYTES) } });
}

export function runOperation(invocation: Invocation): Promise<number> {
  if (invocation.command === "impact") return runImpact(invocation);
  return invocation.command === "grep" ? runGrep(invocation) : runRequest(invocation);
}

async function runRequest({ command, args, workDirs }: Invocation): Promise<number> {
  // These two concern no one work dir, so any current folder will do.
  const needsNoProject = command === "query-type" || (command === "clean" && args.all);
  const workDir = onlyWorkDir(workDirs) ?? (needsNoProject ? "." : undefined);
  // A restart would lose what has been read from stdin.
  if (args.query === "-" && sandboxState() === "needsRestart") return (await import("../sandbox/restart.ts")).restart();
  const request = { operation: command, args: args.query === "-" ? { ...args, query: await readStdin() } : args };
  // Neither reads a repository, so neither needs the sandbox.
  if (command === "query-type" || command === "clean") {
    return runJob({ kind: "operation", root: await rootOf(workDir), request });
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
