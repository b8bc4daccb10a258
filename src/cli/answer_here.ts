/** Runs a row of the operation table in this process, and prints what a daemon has not printed already. */
import type { Output } from "../core/operation.ts";
import { execute, type Request } from "../core/table.ts";
import { Printed, type SavedPrinted } from "../daemon/printed.ts";
import type { Stream } from "../host/types.ts";
import { Index } from "../index/index.ts";
import { Workspace } from "../workspace/workspace.ts";
import { ProgressBar } from "./progress.ts";
import { writeAll } from "./stdio.ts";

export interface OperationJob {
  kind: "operation";
  root: string;
  request: Request;
  printed?: Record<Stream, SavedPrinted>;
}

export async function answerHere({ root, request, printed }: OperationJob): Promise<number> {
  const bar = new ProgressBar();
  const seen = { stdout: new Printed(printed?.stdout), stderr: new Printed(printed?.stderr) };
  const to = (stream: Stream) => (text: string): void => {
    bar.clear();
    writeAll(stream, seen[stream].unseen(text));
  };
  const index = new Index(new Workspace(root), { cache: !request.args.noCache });
  const output: Output = { write: to("stdout"), note: to("stderr") };
  try {
    const found = await execute(index, request, output, { onProgress: (progress) => bar.update(progress) });
    seen.stdout.finish();
    return found ? 0 : 1;
  } finally {
    bar.clear();
  }
}
