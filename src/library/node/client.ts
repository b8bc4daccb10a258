/**
 * The library for Node, which cannot run it: each call is passed to the real one, in a Deno process. It has the same
 * exports as `src/mod.ts`, and the package gives it that module's types.
 */
import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../workspace/errors.ts";
import { callLibrary, callLibrarySync } from "./connection.ts";
import type { Receiver } from "./protocol.ts";

export { QueryType } from "../../result/answer.ts";
export { InputError };

/** The operations that are methods of a repository. The build takes them from the operation table. */
declare const OPERATION_NAMES: string[];

export function explore(...args: unknown[]): Promise<unknown> {
  return callLibrary({ name: "explore", args });
}

export function cachedExplore(...args: unknown[]): Promise<unknown> {
  return callLibrary({ name: "cachedExplore", args });
}

export function discoverQueryType(...args: unknown[]): unknown {
  return callLibrarySync({ name: "discoverQueryType", args });
}

export function createAgent(options: { workDir?: string } = {}): object {
  const receiver: Receiver = { kind: "agent", args: [{ ...options, workDir: resolve(options.workDir ?? ".") }] };
  return { explore: (...args: unknown[]) => callLibrary({ receiver, name: "explore", args }) };
}

let lastId = 0;

export class Repository {
  readonly root: string;
  readonly #receiver: Receiver;

  constructor(root: string, options?: object) {
    try {
      this.root = realpathSync(root);
    } catch (error) {
      throw new InputError(`the work dir "${root}" cannot be opened: ${(error as { code: string }).code}`);
    }
    this.#receiver = { kind: "repository", args: [this.root, options], id: ++lastId };
  }

  static {
    for (const name of [...OPERATION_NAMES, "close"]) {
      const method = function (this: Repository, ...args: unknown[]): Promise<unknown> {
        return callLibrary({ receiver: this.#receiver, name, args });
      };
      Object.assign(this.prototype, { [name]: method }, name === "close" && { [Symbol.asyncDispose]: method });
    }
  }
}
