/** The Node client's connection to the Deno process that runs the library. */
import { spawn, type SpawnOptions, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import type { Socket } from "node:net";
import process from "node:process";
import { jsonLineReader } from "../../host/json_lines.ts";
import { InputError } from "../../workspace/errors.ts";
import type { Call, Placeholder, Reply, Request } from "./protocol.ts";

/** The path is relative to the built client, which is in `dist/node`. */
const { denoCommand, explainFailure } = createRequire(import.meta.url)("../../bin/deno.cjs") as {
  explainFailure(error: unknown): string;
  denoCommand(script: string, args: string[], options: object): [string, string[], SpawnOptions];
};

/** `input` is for `spawnSync`. */
function serverCommand(input?: string): ReturnType<typeof denoCommand> {
  try {
    return denoCommand("library_server.js", [], { stdio: ["pipe", "pipe", "inherit"], windowsHide: true, input });
  } catch (error) {
    throw new Error(explainFailure(error));
  }
}

function errorIn({ isInputError, message }: Extract<Reply, { kind: "error" }>): Error {
  return isInputError ? new InputError(message) : new Error(message);
}

type Callback = (...args: unknown[]) => void;

interface Pending {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  callbacks: Callback[];
}

/** The call as JSON, and the values that have to stay in this process. */
function encode(call: Call): { json: string; callbacks: Callback[]; signal?: AbortSignal } {
  const callbacks: Callback[] = [];
  let signal: AbortSignal | undefined;
  const json = JSON.stringify(call, (_key, value): Placeholder => {
    if (value === undefined) return { $type: "undefined" };
    if (typeof value === "function") return { $type: "callback", position: callbacks.push(value) - 1 };
    if (typeof value === "number" && !Number.isFinite(value)) return { $type: "number", text: String(value) };
    if (!(value instanceof AbortSignal)) return value;
    signal = value;
    return { $type: "signal" };
  });
  return { json, callbacks, signal };
}

class Connection {
  readonly #child = spawn(...serverCommand());
  readonly #pending = new Map<number, Pending>();
  #lastId = 0;
  isRetired = false;

  constructor() {
    this.#child.stdout!.setEncoding("utf8").on("data", jsonLineReader((reply: Reply) => this.#receive(reply)));
    // A failed write is followed by one of the two events below.
    this.#child.stdin!.on("error", () => {});
    this.#child.on("error", (error) => this.#fail(explainFailure(error)));
    this.#child.on("close", (status, signal) => this.#fail(`fastcontext's process ended with ${signal ?? status}`));
  }

  async ask(call: Call): Promise<unknown> {
    const id = ++this.#lastId;
    let signal: AbortSignal | undefined;
    const abort = (): void => this.#giveUp(id, signal!.reason);
    try {
      const encoded = encode(call);
      signal = encoded.signal;
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, callbacks: encoded.callbacks });
        this.#followPending();
        this.#send({ id, call: encoded.json });
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#pending.delete(id);
      this.#followPending();
    }
  }

  /** Lets the process end once it has answered the calls that it has. */
  retire(): void {
    this.isRetired = true;
    this.#followPending();
  }

  #send(request: Request): void {
    this.#child.stdin!.write(`${JSON.stringify(request)}\n`);
  }

  /** The process keeps the Node program alive only while a call waits for it. */
  #followPending(): void {
    const isBusy = this.#pending.size > 0;
    for (const handle of [this.#child, this.#child.stdout as Socket]) handle[isBusy ? "ref" : "unref"]();
    if (!isBusy && this.isRetired) this.#child.stdin!.end();
  }

  #giveUp(id: number, reason: unknown): void {
    this.#send({ id });
    this.#pending.get(id)?.reject(reason);
  }

  #receive(reply: Reply): void {
    const pending = this.#pending.get(reply.id);
    if (reply.kind === "result") return pending?.resolve(reply.value);
    if (reply.kind === "error") return pending?.reject(errorIn(reply));
    try {
      pending?.callbacks[reply.position]?.(...reply.args);
    } catch (error) {
      this.#giveUp(reply.id, error);
    }
  }

  #fail(message: string): void {
    this.isRetired = true;
    for (const { reject } of this.#pending.values()) reject(new Error(message));
  }
}

let current: { connection: Connection; context: string } | undefined;

/** All calls share one process. It is replaced when this program's folder or environment changes, since it copies both. */
export async function callLibrary(call: Call): Promise<unknown> {
  const context = JSON.stringify([process.cwd(), process.env]);
  if (current?.context !== context || current.connection.isRetired) {
    current?.connection.retire();
    current = { connection: new Connection(), context };
  }
  return await current.connection.ask(call);
}

/** For a function that returns no promise. It blocks while a process starts for this one call. */
export function callLibrarySync(call: Call): unknown {
  const request: Request = { id: 0, call: encode(call).json };
  const { error, status, stdout } = spawnSync(...serverCommand(`${JSON.stringify(request)}\n`));
  if (error || status !== 0) {
    throw new Error(error ? explainFailure(error) : `fastcontext's process ended with ${status}`);
  }
  const reply: Reply = JSON.parse(String(stdout));
  if (reply.kind === "error") throw errorIn(reply);
  return reply.kind === "result" ? reply.value : undefined;
}
