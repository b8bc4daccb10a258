/**
 * What a command and the daemon say to each other. A connection carries one call and its replies, each as a frame: one
 * byte for its kind, four for the length of its body, and the body.
 */
import type { Request } from "../core/table.ts";
import { VERSION } from "../core/version.ts";
import { buildOfProgram } from "../host/program.ts";
import type { Settings } from "../host/settings.ts";
import type { Connection } from "../host/socket.ts";

/**
 * The numbers of `CALL`, `STDOUT` and `END` must never change, so that any version can query and stop another version's
 * daemon.
 */
export const FrameKind = {
  /** A `Call`, as JSON. */
  CALL: 0,
  STDOUT: 1,
  /** A `CallResult`, as JSON. */
  END: 2,
  STDERR: 3,
  /** A `Progress`, as JSON. */
  PROGRESS: 4,
  /** The daemon is still at work. */
  HEARTBEAT: 5,
} as const;

export type Call =
  | { action: "status" | "stop" }
  | { action: "ask"; identity: string; root: string; isWorkDirExplicit: boolean; request: Request };

/** The last frame of a call. `declined` means that the command should do the work itself. */
export type CallResult = { found: boolean } | { error: string } | { declined: true } | { status: DaemonStatus };

export interface DaemonStatus {
  pid: number;
  version: string;
  identity: string;
  workDir: string;
  socket: string;
  /** A description of how the daemon keeps its answers up to date. */
  freshness: string;
  queries: number;
}

export interface Frame {
  kind: number;
  body: Uint8Array;
}

export const HEARTBEAT_MS = 1000;
const HEADER_BYTES = 5;
/**
 * The largest frame that is accepted, which is more than any query needs. Long output is split into frames of
 * `PIECE_BYTES`.
 */
const MAX_BODY_BYTES = 32 * 2 ** 20;
const PIECE_BYTES = 2 ** 20;

/**
 * Everything that could make two processes answer the same question about the same files differently. A command uses a
 * daemon only if their identities are equal.
 */
export function identityOf({ home, gitConfigs, defaultGitIgnore }: Settings): string {
  return JSON.stringify([VERSION, buildOfProgram(), home, gitConfigs, defaultGitIgnore]);
}

export function jsonOf<Value>({ body }: Frame): Value {
  return JSON.parse(new TextDecoder().decode(body));
}

/** Sends and receives frames over a connection. */
export class Channel {
  readonly #connection: Connection;
  readonly #encoder = new TextEncoder();
  #unread: Uint8Array = new Uint8Array();
  #lastSend: Promise<void> = Promise.resolve();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /**
   * Resolves when this frame and all earlier ones have been written. Rejects if the other side has closed the
   * connection.
   */
  send(kind: number, text: string): Promise<void> {
    const body = this.#encoder.encode(text);
    const step = kind === FrameKind.STDOUT ? PIECE_BYTES : Infinity;
    const sent = this.#lastSend.then(async () => {
      let start = 0;
      // The loop runs at least once, since a frame may have an empty body.
      do {
        await this.#write(kind, body.subarray(start, start + step));
        start += step;
      } while (start < body.length);
    });
    this.#lastSend = sent.catch(() => {});
    return sent;
  }

  /** Sends a frame that may be lost, if the other side has closed the connection. */
  post(kind: number, text: string): void {
    this.send(kind, text).catch(() => {});
  }

  /** The next frame, or undefined if the other side has closed the connection or has sent something invalid. */
  async receive(): Promise<Frame | undefined> {
    const head = await this.#read(HEADER_BYTES);
    if (!head) return undefined;
    const length = new DataView(head.buffer).getUint32(1);
    const body = length <= MAX_BODY_BYTES ? await this.#read(length) : undefined;
    return body && { kind: head[0]!, body };
  }

  close(): void {
    this.#connection.close();
  }

  async #write(kind: number, body: Uint8Array): Promise<void> {
    const frame = new Uint8Array(HEADER_BYTES + body.length);
    frame[0] = kind;
    new DataView(frame.buffer).setUint32(1, body.length);
    frame.set(body, HEADER_BYTES);
    for (let sent = 0; sent < frame.length;) sent += await this.#connection.write(frame.subarray(sent));
  }

  async #read(length: number): Promise<Uint8Array | undefined> {
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length;) {
      const chunk = this.#unread.length > 0 ? this.#unread : await this.#connection.read();
      if (!chunk) return undefined;
      const part = chunk.subarray(0, length - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#unread = chunk.subarray(part.length);
    }
    return bytes;
  }
}
