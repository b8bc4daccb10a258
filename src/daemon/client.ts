/**
 * Sends a request to a running daemon. Every command loads this module, so it imports very little and reads no file.
 */
import type { Request } from "../core/table.ts";
import { host } from "../host/mod.ts";
import { readSettings } from "../host/settings.ts";
import { connect, type Connection, enterFolder } from "../host/socket.ts";
import { startTimer } from "../host/timer.ts";
import { socketPathOf } from "./location.ts";
import type { Progress } from "../workspace/task.ts";
import {
  type Call,
  type CallResult,
  Channel,
  type Frame,
  FrameKind,
  HEARTBEAT_MS,
  identityOf,
  jsonOf,
} from "./protocol.ts";

interface Receiver {
  print(stream: "stdout" | "stderr", bytes: Uint8Array): void | Promise<void>;
  onProgress(progress: Progress): void;
}

/** A daemon that sends nothing for this long is taken to be stuck, and the command does the work itself. */
const SILENCE_MS = 4 * HEARTBEAT_MS;
/** Once part of the answer is printed, giving up means an error, so the command waits much longer. */
const SILENCE_AFTER_OUTPUT_MS = 60_000;

async function nextFrame(channel: Channel, timeoutMs: number): Promise<Frame | undefined> {
  const { promise, resolve } = Promise.withResolvers<Frame | undefined>();
  const cancel = startTimer(timeoutMs, () => resolve(undefined));
  channel.receive().then(resolve);
  return await promise.finally(cancel);
}

/** Resolves to how the call ended, or to undefined if the daemon went away before anything was printed. */
export async function call(
  connection: Connection,
  message: Call,
  receiver?: Receiver,
): Promise<CallResult | undefined> {
  const channel = new Channel(connection);
  channel.post(FrameKind.CALL, JSON.stringify(message));
  let hasPrinted = false;
  try {
    for (let frame; (frame = await nextFrame(channel, hasPrinted ? SILENCE_AFTER_OUTPUT_MS : SILENCE_MS));) {
      if (frame.kind === FrameKind.END) return jsonOf<CallResult>(frame);
      if (frame.kind === FrameKind.PROGRESS) receiver?.onProgress(jsonOf(frame));
      else if (frame.kind === FrameKind.STDOUT || frame.kind === FrameKind.STDERR) {
        hasPrinted ||= frame.body.length > 0;
        await receiver?.print(frame.kind === FrameKind.STDOUT ? "stdout" : "stderr", frame.body);
      }
    }
  } finally {
    channel.close();
  }
  return hasPrinted ? { error: "the daemon stopped in the middle of its answer; run the command again" } : undefined;
}

/**
 * The real path of the work dir, or undefined if it cannot be entered. Entering the folder makes the system resolve its
 * symlinks, which is quicker than Bun's `realpath`: that takes 2 ms to load.
 */
function realFolderOf(named: string | undefined): string | undefined {
  try {
    const leave = named === undefined ? undefined : enterFolder(named);
    const folder = host.cwd();
    leave?.();
    return folder;
  } catch {
    return undefined;
  }
}

/** Resolves to whether something was found, or to undefined if no daemon answered and nothing was printed. */
export async function askDaemon(
  workDir: string | undefined,
  request: Request,
  receiver: Receiver,
): Promise<boolean | undefined> {
  const root = host.system === "windows" || workDir === "" ? undefined : realFolderOf(workDir);
  if (root === undefined) return undefined;
  const settings = readSettings();
  const socket = socketPathOf(root, settings);
  const connection = socket && await connect(socket);
  if (!connection) return undefined;
  const identity = identityOf(settings);
  const isWorkDirExplicit = workDir !== undefined;
  const result = await call(connection, { action: "ask", identity, root, isWorkDirExplicit, request }, receiver);
  if (result && "error" in result) throw new Error(result.error);
  return result && "found" in result ? result.found : undefined;
}
