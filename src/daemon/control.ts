/** Starts, finds and stops the daemon of a work dir. */
import { host } from "../host/mod.ts";
import { spawnDetached } from "../host/program.ts";
import type { Settings } from "../host/settings.ts";
import { connect } from "../host/socket.ts";
import { cacheFolderOf, indexFolderOf } from "../index/cache/location.ts";
import { socketPathOf } from "./location.ts";
import { InputError, messageOf } from "../workspace/errors.ts";
import { parentOf } from "../workspace/paths.ts";
import { call } from "./client.ts";
import { type DaemonStatus, identityOf } from "./protocol.ts";

const START_MS = 20_000;
const POLL_MS = 10;
/** Indexing a large tree can keep a daemon from answering for longer than one call waits. */
const ATTEMPTS = 3;

/** Asks the daemon for its status, or to stop. Undefined if none is running. */
export async function controlDaemon(
  root: string,
  settings: Settings,
  action: "status" | "stop",
): Promise<DaemonStatus | undefined> {
  const socket = socketPathOf(root, settings);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const connection = socket && await connect(socket);
    if (!connection) return undefined;
    const result = await call(connection, { action });
    if (result && "status" in result) return result.status;
  }
  // The daemon is stuck. Once its socket is removed, it exits by itself as soon as it gets to run again.
  if (action === "stop") return void host.remove(socket!);
  throw new InputError("the daemon does not answer; fastcontext daemon stop removes it");
}

/** Makes the private folder for the daemon's socket, and returns the socket's path. */
export function prepareSocket(root: string, settings: Settings): string {
  if (host.system === "windows") throw new InputError("the daemon needs Linux or macOS; use fastcontext mcp");
  if (indexFolderOf(root, settings) === undefined) {
    throw new InputError("the daemon needs a cache folder outside the work dir; set FASTCONTEXT_CACHE_DIR");
  }
  const socket = socketPathOf(root, settings)!;
  try {
    host.makePrivateFolder(parentOf(socket));
  } catch (error) {
    throw new InputError(`the daemon cannot use the cache folder: ${messageOf(error)}`);
  }
  return socket;
}

/**
 * Starts the daemon's process. Its current folder is the cache, so that it does not keep one of the user's folders in
 * use.
 */
function spawnDaemon(root: string, settings: Settings, idleSeconds: number): void {
  const cache = cacheFolderOf(settings)!;
  const args = ["daemon", "run", `--work-dir=${root}`, `--idle=${idleSeconds}`];
  spawnDetached(args, cache, { FASTCONTEXT_CACHE_DIR: cache });
}

/**
 * Resolves when a daemon with this build and these settings answers. A daemon with a different build or settings is
 * replaced.
 */
export async function startDaemon(root: string, settings: Settings, idleSeconds: number): Promise<DaemonStatus> {
  prepareSocket(root, settings);
  const identity = identityOf(settings);
  let status = await controlDaemon(root, settings, "status");
  if (status?.identity === identity) return status;
  if (status) await controlDaemon(root, settings, "stop");
  spawnDaemon(root, settings, idleSeconds);
  for (const deadline = performance.now() + START_MS; performance.now() < deadline;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    status = await controlDaemon(root, settings, "status");
    if (status) return status;
  }
  throw new InputError("the daemon did not start; fastcontext daemon run shows why");
}
