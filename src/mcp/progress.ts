/** Progress as MCP notifications spell it. */
import type { ServerContext } from "@modelcontextprotocol/server";
import type { Progress, Task } from "../workspace/task.ts";

/** Under this key a notification also carries the progress as data, which a server that forwarded the call reads. */
export const PROGRESS_KEY = "fastcontext/progress";

/** The task of a tool call: it stops when the call is cancelled, and reports progress if the client asked for that. */
export function taskOf({ mcpReq }: ServerContext): Task {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { signal: mcpReq.signal };
  // MCP requires progress to increase, but each activity counts from zero, so the steps are added up.
  let progress = 0;
  let lastDone = 0;
  const onProgress = ({ activity, done, total }: Progress): void => {
    progress += Math.max(1, done - lastDone);
    lastDone = done;
    const message = `${activity}: ${done} of ${total} files`;
    const params = { progressToken, progress, message, _meta: { [PROGRESS_KEY]: { activity, done, total } } };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
  return { signal: mcpReq.signal, onProgress };
}
