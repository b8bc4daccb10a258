/** Runs a row of the operation table for the command line: in a daemon if one is running, or else here. */
import type { Output } from "../core/operation.ts";
import { execute, operationNamed } from "../core/table.ts";
import { askDaemon, type Receiver } from "../daemon/client.ts";
import { Printed } from "../daemon/printed.ts";
import type { Stream } from "../host/types.ts";
import { type Invocation, onlyWorkDir } from "./command.ts";
import { ProgressBar } from "./progress.ts";
import { readStdin, relay, writeAll } from "./stdio.ts";

export async function runOperation({ command, args, workDirs }: Invocation): Promise<number> {
  // These two read no file, so any current folder will do.
  const needsNoProject = command === "query-type" || (command === "clean" && args.all);
  const workDir = onlyWorkDir(workDirs) ?? (needsNoProject ? "." : undefined);
  const request = { operation: command, args: args.query === "-" ? { ...args, query: await readStdin() } : args };

  const bar = new ProgressBar();
  const printed = { stdout: new Printed(), stderr: new Printed() };
  const receiver: Receiver = {
    onProgress: (progress) => bar.update(progress),
    print(stream, bytes) {
      bar.clear();
      printed[stream].add(bytes);
      return relay(stream, bytes);
    },
  };
  const to = (stream: Stream) => (text: string): void => {
    bar.clear();
    writeAll(stream, printed[stream].unseen(text));
  };
  const runHere = async (): Promise<boolean> => {
    const [{ Index }, { openWorkDir }] = await Promise.all([import("../index/index.ts"), import("./work_dir.ts")]);
    const index = new Index(openWorkDir(workDir), { cache: !args.noCache });
    const output: Output = { write: to("stdout"), note: to("stderr") };
    const found = await execute(index, request, output, { onProgress: receiver.onProgress });
    printed.stdout.finish();
    return found;
  };

  try {
    const isLocal = operationNamed(command).isLocal || args.noCache;
    const found = isLocal ? undefined : await askDaemon(workDir, request, receiver);
    return (found ?? await runHere()) ? 0 : 1;
  } finally {
    bar.clear();
  }
}
