/**
 * Answers the sandbox's questions about paths outside it. A list made in advance would not do: a nested repository can
 * name any file as its configuration, and only a walk finds it. The gate tells what is at any path and where it leads,
 * which the path guard needs. It gives the content only of a file that its own reading of the ignore rules comes to, and
 * watches only folders of the work dirs.
 */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { startTimer } from "../host/timer.ts";
import { watcher } from "../host/watch.ts";
import { messageOf } from "../workspace/errors.ts";
import { HEAD_BYTES, isAmong, Outcome, type Question } from "./protocol.ts";

const MOUNTS = "/proc/self/mountinfo";
const encoder = new TextEncoder();

export class Gate {
  readonly #roots: readonly string[];
  readonly #settings: Settings;
  readonly #open = new Set([MOUNTS]);
  readonly #calls = { ...watcher, add: this.#watch.bind(this), info: host.info, realPath: host.realPath };
  #wasAsked = false;

  constructor(roots: readonly string[], settings: Settings) {
    this.#roots = roots;
    this.#settings = settings;
  }

  /** Resolves when a burst of questions is over, so that other work does not keep the sandbox waiting. */
  async whenQuiet(): Promise<void> {
    do {
      this.#wasAsked = false;
      await new Promise<void>((resolve) => startTimer(1, resolve));
    } while (this.#wasAsked);
  }

  async answer({ call, args, shared }: Question): Promise<void> {
    this.#wasAsked = true;
    const head = new Int32Array(shared, 0, 2);
    let outcome: number = Outcome.ANSWERED;
    let reply: Uint8Array;
    try {
      reply = call === "readFile"
        ? await this.#read(String(args[0]))
        : encoder.encode(JSON.stringify([Reflect.apply(this.#calls[call], undefined, args)]));
    } catch (error) {
      outcome = Outcome.FAILED;
      reply = encoder.encode(messageOf(error));
    }
    // The thread asks again, with more room, for a reply that does not fit.
    if (HEAD_BYTES + reply.length <= shared.byteLength) new Uint8Array(shared, HEAD_BYTES).set(reply);
    head[1] = reply.length;
    Atomics.store(head, 0, outcome);
    Atomics.notify(head, 0);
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
