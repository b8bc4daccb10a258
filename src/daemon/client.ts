/** Asks a running daemon. Every command loads this, so it loads next to nothing and touches no file. */
import type { Request } from "../core/table.ts";
import { host } from "../host/mod.ts";
import { readSettings } from "../host/settings.ts";
import { connect, type Connection, enterFolder } from "../host/socket.ts";
import { startTimer } from "../host/timer.ts";
import { socketOf } from "./location.ts";
import type { Progress } from "../workspace/task.ts";
import { type Call, Channel, type Ending, type Frame, identityOf, jsonOf, Kind, PULSE_MS } from "./protocol.ts";

interface Receiver {
  print(stream: "stdout" | "stderr", bytes: Uint8Array): void | Promise<void>;
  onProgress(progress: Progress): void;
}

/** A daemon that is silent for this long is taken to be stuck. */
const SILENCE_MS = 4 * PULSE_MS;

async function nextFrame(channel: Channel): Promise<Frame | undefined> {
  const { promise, resolve } = Promise.withResolvers<Frame | undefined>();
  const cancel = startTimer(SILENCE_MS, () => resolve(undefined));
  channel.receive().then(resolve);
  const frame = await promise;
  cancel();
  return frame;
}

/** Resolves to how the call ended, or to undefined if the daemon went away first. */
export async function call(connection: Connection, message: Call, receiver?: Receiver): Promise<Ending | undefined> {
  const channel = new Channel(connection);
  channel.send(Kind.CALL, JSON.stringify(message)).catch(() => {});
  try {
    for (let frame; (frame = await nextFrame(channel));) {
      if (frame.kind === Kind.END) return jsonOf<Ending>(frame);
      if (frame.kind === Kind.PROGRESS) receiver?.onProgress(jsonOf(frame));
      else if (frame.kind === Kind.STDOUT) await receiver?.print("stdout", frame.body);
      else if (frame.kind === Kind.STDERR) await receiver?.print("stderr", frame.body);
    }
  } finally {
    channel.close();
  }
}

/** The system resolves the symlinks of the current folder, and Bun's `realpath` takes 2 ms to load. */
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

/** Resolves to whether something was found, or to undefined if no daemon gave the whole answer. */
export async function askDaemon(
  workDir: string | undefined,
  request: Request,
  receiver: Receiver,
): Promise<boolean | undefined> {
  const root = host.system === "windows" || workDir === "" ? undefined : realFolderOf(workDir);
  if (root === undefined) return undefined;
  const settings = readSettings();
  const socket = socketOf(root, settings);
  const connection = socket && await connect(socket);
  if (!connection) return undefined;
  const identity = identityOf(settings);
  const isNamed = workDir !== undefined;
  const ending = await call(connection, { action: "ask", identity, root, isNamed, request }, receiver);
  if (ending && "error" in ending) throw new Error(ending.error);
  return ending && "found" in ending ? ending.found : undefined;
}
