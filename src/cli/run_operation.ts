/** Runs a row of the operation table for the command line. */
import type { Output } from "../core/operation.ts";
import { execute } from "../core/table.ts";
import type { Task } from "../workspace/task.ts";
import type { Invocation } from "./command.ts";
import { ProgressBar } from "./progress.ts";
import { readStdin, writeAll } from "./stdio.ts";
import { onlyWorkDir, openWorkDir } from "./work_dir.ts";

export async function runOperation({ command, args, workDirs }: Invocation): Promise<number> {
  // These two read no file, so any current folder will do.
  const needsNoProject = command === "query-type" || (command === "clean" && args.all);
  const workspace = openWorkDir(onlyWorkDir(workDirs) ?? (needsNoProject ? "." : undefined));
  const request = { operation: command, args: args.query === "-" ? { ...args, query: await readStdin() } : args };

  const bar = new ProgressBar();
  const task: Task = { onProgress: (progress) => bar.update(progress) };
  const to = (stream: "stdout" | "stderr") => (text: string): void => {
    bar.clear();
    writeAll(stream, text);
  };
  const output: Output = { write: to("stdout"), note: to("stderr") };
  try {
    const { Index } = await import("../index/index.ts");
    return await execute(new Index(workspace, { cache: !args.noCache }), request, output, task) ? 0 : 1;
  } finally {
    bar.clear();
  }
}
