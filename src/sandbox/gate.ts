/**
 * Answers the sandbox's questions about paths outside it. A list made in advance would not do: a nested repository can
 * name any file as its configuration, and only a walk finds it. The gate tells what is at any path and where it leads,
 * which the path guard needs. It gives the content only of a file that its own reading of the ignore rules comes to, and
 * watches only folders of the work dirs.
 */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { watcher } from "../host/watch.ts";
import { messageOf } from "../workspace/errors.ts";
import { AGAIN, HEAD_BYTES, isAmong, Outcome, type Question } from "./protocol.ts";

interface Reply {
  outcome: number;
  bytes: Uint8Array;
}

const MOUNTS = "/proc/self/mountinfo";
const encoder = new TextEncoder();

export class Gate {
  readonly #roots: readonly string[];
  readonly #settings: Settings;
  readonly #open = new Set([MOUNTS]);
  readonly #calls = { ...watcher, add: this.#watch.bind(this), info: host.info, realPath: host.realPath };
  #unsent?: Reply;

  constructor(roots: readonly string[], settings: Settings) {
    this.#roots = roots;
    this.#settings = settings;
  }

  async answer({ call, args, shared }: Question): Promise<void> {
    const reply = call === AGAIN ? this.#unsent! : await this.#replyTo(call, args);
    const fits = HEAD_BYTES + reply.bytes.length <= shared.byteLength;
    this.#unsent = fits ? undefined : reply;
    if (fits) new Uint8Array(shared, HEAD_BYTES).set(reply.bytes);
    const head = new Int32Array(shared, 0, 2);
    head[1] = reply.bytes.length;
    Atomics.store(head, 0, reply.outcome);
    Atomics.notify(head, 0);
  }

  async #replyTo(call: Exclude<Question["call"], typeof AGAIN>, args: unknown[]): Promise<Reply> {
    try {
      const bytes = call === "readFile"
        ? await this.#read(String(args[0]))
        : encoder.encode(JSON.stringify([Reflect.apply(this.#calls[call], undefined, args)]));
      return { outcome: Outcome.ANSWERED, bytes };
    } catch (error) {
      return { outcome: Outcome.FAILED, bytes: encoder.encode(messageOf(error)) };
    }
  }

  #watch(queue: number, folders: readonly string[]): void {
    const outside = folders.find((folder) => !isAmong(folder, this.#roots));
    if (outside !== undefined) throw new Error(`"${outside}" is outside the sandbox`);
    watcher.add(queue, folders);
  }

  async #read(path: string): Promise<Uint8Array> {
    if (!this.#open.has(path)) {
      const { governingFiles } = await import("./governing_files.ts");
      for (const file of governingFiles(this.#roots, this.#settings)) {
        this.#open.add(file);
        if (file === path) break;
      }
    }
    if (!this.#open.has(path)) throw new Error(`"${path}" is outside the sandbox`);
    return host.readFile(path);
  }
}
