/** One `fastcontext mcp` process, which answers on its stdin and stdout from the work dirs that it was given. */
import { type CallToolResult, Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { VERSION } from "../../core/version.ts";
import { programCommand } from "../../host/program.ts";
import { SERVICE_VARIABLE } from "../../sandbox/service.ts";
import { messageOf } from "../../workspace/errors.ts";
import type { Progress, Task } from "../../workspace/task.ts";
import { PROGRESS_KEY } from "../progress.ts";
import { type Roots, TOKEN_VARIABLE } from "../settings.ts";
import type { ToolCall } from "./forwarder.ts";

/** The longest delay that a timer takes. It is the client who decides when to give up on a call. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;
/** A process that is silent for this long after its only call was cancelled is still computing it, and is killed. */
const CANCEL_GRACE_MS = 2000;

export class ChildServer {
  readonly #client = new Client({ name: "fastcontext", version: VERSION }, { versionNegotiation: { mode: "legacy" } });
  readonly #transport: StdioClientTransport;
  readonly #hasSeveralRoots: boolean;
  #startFailure?: string;
  /** Settles once the process has started, or has failed to. */
  readonly started: Promise<void>;
  /** How many calls it is answering. */
  callCount = 0;
  hasEnded = false;

  constructor(roots: Roots, withAgent: boolean) {
    this.#hasSeveralRoots = roots.length > 1;
    const workDirs = roots.map(([alias, root]) => `--work-dir=${this.#writtenWorkDir(alias, root)}`);
    const [command, ...args] = [...programCommand(), "mcp", "--no-worktrees", ...workDirs];
    if (withAgent) args.push("--agent");
    const { [TOKEN_VARIABLE]: _token, [SERVICE_VARIABLE]: _service, ...env } = process.env as Record<string, string>;
    this.#transport = new StdioClientTransport({ command: command!, args, env });
    this.#client.onclose = () => this.hasEnded = true;
    this.started = this.#client.connect(this.#transport).catch((error) => {
      this.#startFailure = `a child server did not start: ${messageOf(error)}`;
      this.close();
    });
  }

  async call({ name, arguments: given, repo }: ToolCall, { signal, onProgress }: Task): Promise<CallToolResult> {
    const params = { name, arguments: this.#hasSeveralRoots ? { ...given, repo } : given };
    const onprogress = (notification: object): void => {
      const progress = (notification as { _meta?: Record<string, Progress> })._meta?.[PROGRESS_KEY];
      if (progress) onProgress?.(progress);
    };
    this.callCount++;
    try {
      await this.started;
      const options = { signal, onprogress, timeout: NO_TIMEOUT_MS };
      return await this.#client.request({ method: "tools/call", params }, options) as CallToolResult;
    } catch (error) {
      if (this.hasEnded) throw new Error(this.#startFailure ?? "the process that was answering has ended; ask again");
      if (signal?.aborted) await this.#killIfStuck();
      throw error;
    } finally {
      this.callCount--;
    }
  }

  close(): void {
    this.hasEnded = true;
    this.#client.close().catch(() => {});
  }

  /** An alias with `=` in it is a folder's own name, which is the default. */
  #writtenWorkDir(alias: string, root: string): string {
    return this.#hasSeveralRoots && !/[=/\\]/.test(alias) ? `${alias}=${root}` : root;
  }

  async #killIfStuck(): Promise<void> {
    const isStuck = await this.#client.ping({ timeout: CANCEL_GRACE_MS }).then(() => false, () => true);
    const { pid } = this.#transport;
    if (!isStuck || this.callCount > 1 || !pid) return;
    this.hasEnded = true;
    process.kill(pid, "SIGKILL");
  }
}
