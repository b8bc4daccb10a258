/** The daemon: it keeps a work dir's index in memory and answers commands over a socket. */
import { operationNamed, type Request } from "../core/table.ts";
import { VERSION } from "../core/version.ts";
import { host } from "../host/mod.ts";
import { processId } from "../host/program.ts";
import { type Connection, listen } from "../host/socket.ts";
import { nextTurn } from "../host/timer.ts";
import type { Resident } from "../resident/resident.ts";
import { messageOf } from "../workspace/errors.ts";
import type { Progress } from "../workspace/task.ts";
import { type Call, type CallResult, Channel, type DaemonStatus, FrameKind, HEARTBEAT_MS, jsonOf } from "./protocol.ts";

export interface DaemonOptions {
  socket: string;
  /** What `identityOf` gives. */
  identity: string;
  idleSeconds: number;
  /** True for a work dir such as the home folder, which a command may search only if `--work-dir` names it. */
  needsExplicitWorkDir: boolean;
}

/**
 * An answer yields to the event loop this often, so that other clients are served and a closed connection is noticed.
 */
const MAX_BLOCKING_MS = 20;
/** Indexing blocks the thread, so it waits this long to let `daemon start` get its reply first. */
const WARM_UP_DELAY_MS = 50;

export class Daemon {
  readonly #resident: Resident;
  readonly #options: DaemonOptions;
  readonly #ended = Promise.withResolvers<void>();
  readonly #answering = new Set<Channel>();
  #socketInode: number | undefined;
  #lastUse = performance.now();
  #queries = 0;

  constructor(resident: Resident, options: DaemonOptions) {
    this.#resident = resident;
    this.#options = options;
  }

  /** Listens on the socket, replacing any that is there, and resolves when it is time to exit. */
  async serve(): Promise<void> {
    const { socket } = this.#options;
    host.remove(socket);
    await listen(socket, (connection) => this.#accept(connection));
    this.#socketInode = host.info(socket)?.inode;
    setTimeout(() => this.#resident.warmUp(), WARM_UP_DELAY_MS);
    setInterval(() => this.#tick(), HEARTBEAT_MS);
    await this.#ended.promise;
    await this.#resident.feed.close();
  }

  /**
   * When two daemons start at once, the later one replaces the socket. The earlier one notices that here, and exits.
   */
  get #ownsSocket(): boolean {
    return this.#socketInode !== undefined && host.info(this.#options.socket)?.inode === this.#socketInode;
  }

  /**
   * Sends a heartbeat to each waiting client. If there is none, exits when idle for too long, replaced, or left without
   * a work dir.
   */
  #tick(): void {
    for (const channel of this.#answering) channel.post(FrameKind.HEARTBEAT, "");
    if (this.#answering.size > 0) return;
    const isIdle = performance.now() - this.#lastUse > this.#options.idleSeconds * 1000;
    if (!isIdle && this.#ownsSocket && this.#resident.exists) return;
    this.#removeSocket();
    this.#ended.resolve();
  }

  #removeSocket(): void {
    if (this.#ownsSocket) host.remove(this.#options.socket);
  }

  async #accept(connection: Connection): Promise<void> {
    const channel = new Channel(connection);
    let call: Call | undefined;
    try {
      const frame = await channel.receive();
      call = frame && jsonOf<Call>(frame);
      if (call?.action === "stop") this.#removeSocket();
      if (call) await channel.send(FrameKind.END, JSON.stringify(await this.#reply(call, channel)));
    } catch {
      // The client has disconnected, or does not speak this protocol.
    }
    channel.close();
    if (call?.action === "stop") this.#ended.resolve();
  }

  #reply(call: Call, channel: Channel): CallResult | Promise<CallResult> {
    if (call.action !== "ask") return { status: this.#status() };
    const { identity, root, isWorkDirExplicit, request } = call;
    const canAnswer = identity === this.#options.identity && root === this.#resident.index.workspace.root &&
      (isWorkDirExplicit || !this.#options.needsExplicitWorkDir) && !operationNamed(request.operation).isLocal;
    return canAnswer ? this.#answer(request, channel) : { declined: true };
  }

  async #answer(request: Request, channel: Channel): Promise<CallResult> {
    const cancel = new AbortController();
    let isFinished = false;
    // A client sends nothing after its call, so this read ends when it closes.
    channel.receive().then(() => isFinished || cancel.abort());
    let lastYield = performance.now();
    const write = async (text: string): Promise<void> => {
      await channel.send(FrameKind.STDOUT, text);
      if (performance.now() - lastYield < MAX_BLOCKING_MS) return;
      await nextTurn();
      lastYield = performance.now();
    };
    const note = (text: string): void => channel.post(FrameKind.STDERR, text);
    const onProgress = (progress: Progress): void => channel.post(FrameKind.PROGRESS, JSON.stringify(progress));

    this.#queries++;
    this.#answering.add(channel);
    try {
      return { found: await this.#resident.ask(request, { write, note }, { signal: cancel.signal, onProgress }) };
    } catch (error) {
      return { error: messageOf(error) };
    } finally {
      isFinished = true;
      this.#answering.delete(channel);
      this.#lastUse = performance.now();
    }
  }

  #status(): DaemonStatus {
    return {
      pid: processId(),
      version: VERSION,
      identity: this.#options.identity,
      workDir: this.#resident.index.workspace.root,
      socket: this.#options.socket,
      freshness: this.#resident.freshness,
      queries: this.#queries,
    };
  }
}
