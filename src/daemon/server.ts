/** The daemon: a resident work dir behind a socket. */
import { operationNamed, type Request } from "../core/table.ts";
import { VERSION } from "../core/version.ts";
import { host } from "../host/mod.ts";
import { processId } from "../host/program.ts";
import { type Connection, listen } from "../host/socket.ts";
import type { Resident } from "../resident/resident.ts";
import { messageOf } from "../workspace/errors.ts";
import type { Progress } from "../workspace/task.ts";
import { type Call, Channel, type DaemonStatus, type Ending, jsonOf, Kind, PULSE_MS } from "./protocol.ts";

export interface DaemonOptions {
  socket: string;
  /** What `identityOf` gives. */
  identity: string;
  idleSeconds: number;
  /** The work dir is one that commands use only when it is named, such as the home folder. */
  needsName: boolean;
}

/** How long answering may hold the thread before other clients, and news of a closed one, get a turn. */
const TURN_MS = 20;
/** Lets `daemon start` hear that it runs before indexing takes the thread. */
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

  /** Takes the socket over, and resolves when it is time to exit. */
  async serve(): Promise<void> {
    const { socket } = this.#options;
    host.remove(socket);
    await listen(socket, (connection) => this.#accept(connection));
    this.#socketInode = host.info(socket)?.inode;
    setTimeout(() => this.#resident.warmUp(), WARM_UP_DELAY_MS);
    setInterval(() => this.#tick(), PULSE_MS);
    await this.#ended.promise;
    await this.#resident.feed.close();
  }

  /** Of two daemons that start at once, the later one replaces the socket, and the other leaves. */
  get #ownsSocket(): boolean {
    return this.#socketInode !== undefined && host.info(this.#options.socket)?.inode === this.#socketInode;
  }

  #tick(): void {
    for (const channel of this.#answering) channel.send(Kind.PULSE, "").catch(() => {});
    if (this.#answering.size > 0) return;
    const isIdle = performance.now() - this.#lastUse > this.#options.idleSeconds * 1000;
    if (!isIdle && this.#ownsSocket && this.#resident.exists) return;
    this.#leaveSocket();
    this.#ended.resolve();
  }

  #leaveSocket(): void {
    if (this.#ownsSocket) host.remove(this.#options.socket);
  }

  async #accept(connection: Connection): Promise<void> {
    const channel = new Channel(connection);
    let call: Call | undefined;
    try {
      const frame = await channel.receive();
      call = frame && jsonOf<Call>(frame);
      if (call?.action === "stop") this.#leaveSocket();
      if (call) await channel.send(Kind.END, JSON.stringify(await this.#reply(call, channel)));
    } catch {
      // The client has gone, or it was none of ours.
    }
    channel.close();
    if (call?.action === "stop") this.#ended.resolve();
  }

  #reply(call: Call, channel: Channel): Ending | Promise<Ending> {
    if (call.action !== "ask") return { status: this.#status() };
    const { identity, root, isNamed, request } = call;
    const isOurs = identity === this.#options.identity && root === this.#resident.index.workspace.root &&
      (isNamed || !this.#options.needsName) && !operationNamed(request.operation).isLocal;
    return isOurs ? this.#answer(request, channel) : { declined: true };
  }

  async #answer(request: Request, channel: Channel): Promise<Ending> {
    const cancel = new AbortController();
    let isOver = false;
    // A client sends nothing after its call, so this read ends when it closes.
    channel.receive().then(() => isOver || cancel.abort());
    let turnStart = performance.now();
    const write = async (text: string): Promise<void> => {
      await channel.send(Kind.STDOUT, text);
      if (performance.now() - turnStart < TURN_MS) return;
      await new Promise((resolve) => setTimeout(resolve));
      turnStart = performance.now();
    };
    const note = (text: string): void => void channel.send(Kind.STDERR, text).catch(() => {});
    const onProgress = (progress: Progress): void =>
      void channel.send(Kind.PROGRESS, JSON.stringify(progress)).catch(() => {});

    this.#queries++;
    this.#answering.add(channel);
    try {
      return { found: await this.#resident.ask(request, { write, note }, { signal: cancel.signal, onProgress }) };
    } catch (error) {
      return { error: messageOf(error) };
    } finally {
      isOver = true;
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
