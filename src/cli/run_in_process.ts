/** Runs an operation in this process, rather than in a daemon, and prints its answer. */
import type { Output } from "../core/operation.ts";
import { execute, type Request } from "../core/table.ts";
import type { Stream } from "../host/types.ts";
import { Index } from "../index/index.ts";
import { Workspace } from "../workspace/workspace.ts";
import { ProgressBar } from "./progress.ts";
import { writeAll } from "./stdio.ts";

export interface OperationJob {
  kind: "operation";
  root: string;
  request: Request;
}

export async function runInProcess({ root, request }: OperationJob): Promise<number> {
  const bar = new ProgressBar();
  const to = (stream: Stream) => (text: string): void => {
    bar.clear();
    writeAll(stream, text);
  };
  const index = new Index(new Workspace(root), { cache: !request.args.noCache });
  const output: Output = { write: to("stdout"), note: to("stderr") };
  try {
    const found = await execute(index, request, output, { onProgress: (progress) => bar.update(progress) });
    return found ? 0 : 1;
  } finally {
    bar.clear();
  }
}
