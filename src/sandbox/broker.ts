/**
 * The broker makes the calls that the sandbox has no permission for. Under Deno it runs in the launcher, and under
 * Landlock in a process of its own.
 *
 * - It describes any path and resolves its symlinks, which the path guard needs.
 * - It watches paths, but only inside the work dirs, and gives the inode numbers of files that are open for writing.
 * - It lists and reads what is inside the work dirs, for a Landlock sandbox whose work dir has been replaced.
 * - It tidies the cache, by its own settings, and names the other worktrees of a work dir's repository.
 * - It reads a file outside the sandbox only if that file decides which files are ignored. It finds those files by
 * reading the ignore rules itself. They cannot be granted in advance, since a nested repository can name any file as
 * its configuration, and only a walk of the work dir finds it.
 */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { MOUNT_LIST, watcher } from "../host/watch.ts";
import { messageOf } from "../workspace/errors.ts";
import { worktreesAround } from "../workspace/git/worktree_list.ts";
import { realPathOf } from "../workspace/paths.ts";
import { type BrokerCall, type BrokerRequest, HEADER_BYTES, isInsideAny, ReplyState, RESEND } from "./protocol.ts";

interface Reply {
  state: number;
  bytes: Uint8Array;
}

const encoder = new TextEncoder();

export class Broker {
  readonly #roots: readonly string[];
  readonly #settings: Settings;
  /** The files outside the sandbox that are known so far to be allowed. */
  readonly #readable = new Set([MOUNT_LIST]);
  readonly #calls = {
    ...watcher,
    addFolders: (queue: number, folders: string[]) => watcher.addFolders(queue, this.#inside(folders)),
    addFiles: (queue: number, files: string[]) => watcher.addFiles(queue, this.#inside(files)),
    findWorktrees: (root: string) => worktreesAround(this.#inside([root])[0]!),
    list: (folder: string) => host.list(this.#inside([host.realPath(folder)])[0]!),
    info: host.info,
    realPath: host.realPath,
    tidyCache: async () => (await import("../index/cache/tidy_cache.ts")).tidyCache(this.#settings),
  };
  /** The last reply, if it did not fit in the shared buffer. */
  #unsent?: Reply;

  constructor(roots: readonly string[], settings: Settings) {
    this.#roots = roots;
    this.#settings = settings;
  }

  async answer({ call, args, shared }: BrokerRequest): Promise<void> {
    const reply = call === RESEND ? this.#unsent! : await this.replyTo(call, args);
    const fits = HEADER_BYTES + reply.bytes.length <= shared.byteLength;
    this.#unsent = fits ? undefined : reply;
    if (fits) new Uint8Array(shared, HEADER_BYTES).set(reply.bytes);
    const header = new Int32Array(shared, 0, 2);
    header[1] = reply.bytes.length;
    Atomics.store(header, 0, reply.state);
    Atomics.notify(header, 0);
  }

  async replyTo(call: BrokerCall, args: unknown[]): Promise<Reply> {
    try {
      const bytes = call === "readFile"
        ? await this.#read(String(args[0]))
        : encoder.encode(JSON.stringify([await Reflect.apply(this.#calls[call], undefined, args)]));
      return { state: ReplyState.ANSWERED, bytes };
    } catch (error) {
      return { state: ReplyState.FAILED, bytes: encoder.encode(messageOf(error)) };
    }
  }

  /** Returns the paths, or throws if one lies outside the work dirs. */
  #inside(paths: string[]): string[] {
    const outside = paths.find((path) => !isInsideAny(path, this.#roots));
    if (outside !== undefined) throw new Error(`"${outside}" is outside the sandbox`);
    return paths;
  }

  async #read(path: string): Promise<Uint8Array> {
    const real = realPathOf(path);
    if (real !== undefined && isInsideAny(real, this.#roots)) return host.readFile(real);
    if (!this.#readable.has(path)) {
      const { governingFiles } = await import("./governing_files.ts");
      for (const file of governingFiles(this.#roots, this.#settings)) {
        this.#readable.add(file);
        if (file === path) break;
      }
    }
    if (!this.#readable.has(path)) throw new Error(`"${path}" is outside the sandbox`);
    return host.readFile(path);
  }
}
