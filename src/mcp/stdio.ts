/** Serves one client on stdin and stdout. It answers in this process, but for calls that name another worktree. */
import { STDIO_DEFAULT_MAX_BUFFER_SIZE } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Resident } from "../resident/resident.ts";
import { InputError } from "../workspace/errors.ts";
import { absoluteFrom, realPathOf } from "../workspace/paths.ts";
import { Workspace } from "../workspace/workspace.ts";
import { answer } from "./answer.ts";
import { Forwarder } from "./forward/forwarder.ts";
import { type Backend, serverFactory } from "./server.ts";
import type { McpSettings } from "./settings.ts";

/** Indexing blocks the thread for long periods, so it starts only after the list of tools has been sent. */
const WARM_UP_DELAY_MS = 50;
const PARENT_CHECK_MS = 500;

function backendOf(residents: [alias: string, resident: Resident][]): Backend {
  const forwarder = new Forwarder();
  const warmUp = (): void => residents.forEach(([, resident]) => resident.warmUp());
  return {
    onToolsListed: () => void setTimeout(warmUp, WARM_UP_DELAY_MS),
    answer(call, requests, task) {
      const { repo, worktree } = call;
      const asked = residents.filter(([alias, { index: { workspace: { root } } }]) =>
        (repo === undefined || alias === repo) && (!worktree || realPathOf(absoluteFrom(root, worktree)) === root)
      );
      if (asked.length === 0) return forwarder.call(call, task);
      return answer(asked, requests, task).finally(() => setTimeout(warmUp));
    },
  };
}

/** Serves until the client closes stdin or dies. */
export async function serveOverStdio(settings: McpSettings): Promise<void> {
  const residents = settings.roots.map(([alias, root]): [string, Resident] => [
    alias,
    new Resident(new Workspace(root)),
  ]);
  const parent = process.ppid;
  let isOverlong = false;
  const onerror = ({ message }: Error): void => void (isOverlong ||= message.includes("exceeded maximum size"));
  serveStdio(serverFactory(settings, backendOf(residents)), { onerror });
  // The transport pauses stdin when it gives up, as after a message over its size limit.
  const { promise: ended, resolve: end } = Promise.withResolvers<void>();
  for (const event of ["end", "close", "pause"]) process.stdin.once(event, end);
  // Stdin stays open after the client dies if another process inherited the pipe. An orphan gets a new parent.
  const parentCheck = setInterval(() => process.ppid !== parent && end(), PARENT_CHECK_MS);
  await ended;
  clearInterval(parentCheck);
  await Promise.all(residents.map(([, { feed }]) => feed.close()));
  if (isOverlong) throw new InputError(`a message is over ${STDIO_DEFAULT_MAX_BUFFER_SIZE / 2 ** 20} MiB`);
}
