/**
 * The child servers behind the HTTP server. Each answers one call at a time, and the others wait in a queue.
 *
 * While calls are quick, the first child gets them all. That is on purpose: the children share one stored index, and
 * each must load it anew after another has updated it. Only when a call turns out slow does the queue move on to the next
 * child, and the slow call keeps the process that it has.
 */
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Task } from "../../workspace/task.ts";
import type { McpSettings } from "../settings.ts";
import { ChildServer } from "./child_server.ts";
import type { ToolCall } from "./forwarder.ts";

/**
 * A call that has run for this long no longer holds up the queue. It is well above the time that a child takes to load
 * the index anew, or each move to the next child would set off another.
 */
const SLOW_MS = 300;
/** Each child holds the index in memory. */
const MAX_CHILDREN = 4;
/** This many are started at once, so that the first slow call does not make the others wait for a process to start. */
const READY_CHILDREN = 2;
/** A child beyond those is closed after this long without a call. */
const IDLE_MS = 60_000;
/** It builds the index, and answers once that is done. */
const WARM_UP: ToolCall = { name: "lookup", arguments: { operation: "status" } };

interface Slot {
  child?: ChildServer;
  state: "idle" | "busy" | "slow";
  idleTimer?: ReturnType<typeof setTimeout>;
}

export class ServerPool {
  readonly #settings: McpSettings;
  readonly #slots: Slot[] = Array.from({ length: MAX_CHILDREN }, () => ({ state: "idle" }));
  /** The calls that wait, oldest first, each with the function that hands it a slot. */
  readonly #queue = new Map<Task, (slot: Slot) => void>();
  /** The agent mostly waits for its model, so all of its calls share one process, apart from the queue. */
  readonly #agentSlot: Slot = { state: "idle" };
  #isWarm = false;

  constructor(settings: McpSettings) {
    this.#settings = settings;
    this.#warmUp();
  }

  async call(call: ToolCall, task: Task): Promise<CallToolResult> {
    if (call.name === "agent") return this.#childOf(this.#agentSlot).call(call, task);
    const slot = await this.#waitForSlot(task);
    clearTimeout(slot.idleTimer);
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      const child = this.#childOf(slot);
      const result = child.call(call, task);
      // The time to start a process does not count, or one start would set off the next.
      await child.started;
      timer = setTimeout(() => this.#setState(slot, "slow"), SLOW_MS);
      return await result;
    } finally {
      clearTimeout(timer);
      if (this.#slots.indexOf(slot) >= READY_CHILDREN) slot.idleTimer = setTimeout(() => slot.child?.close(), IDLE_MS);
      this.#setState(slot, "idle");
    }
  }

  /** No call starts before the index is built, since every child that got one would wait for it or build its own. */
  async #warmUp(): Promise<void> {
    const task: Task = { onProgress: (progress) => this.#queue.forEach((_, task) => task.onProgress?.(progress)) };
    for (const slot of this.#slots.slice(0, READY_CHILDREN)) {
      // An error here can be dropped: the first query runs into it again, and reports it.
      await this.#childOf(slot).call(WARM_UP, task).catch(() => {});
      this.#isWarm = true;
      this.#startNext();
    }
  }

  #childOf(slot: Slot): ChildServer {
    if (slot.child && !slot.child.hasEnded) return slot.child;
    return slot.child = new ChildServer(this.#settings.roots, slot === this.#agentSlot && this.#settings.withAgent);
  }

  #waitForSlot(task: Task): Promise<Slot> {
    return new Promise((resolve, reject) => {
      this.#queue.set(task, resolve);
      task.signal?.addEventListener("abort", () => this.#queue.delete(task) && reject(task.signal?.reason));
      this.#startNext();
    });
  }

  #setState(slot: Slot, state: Slot["state"]): void {
    slot.state = state;
    this.#startNext();
  }

  #startNext(): void {
    const slot = this.#slots.find(({ state }) => state !== "slow");
    const [next] = this.#queue;
    if (!this.#isWarm || slot?.state !== "idle" || !next) return;
    const [task, start] = next;
    this.#queue.delete(task);
    slot.state = "busy";
    start(slot);
  }
}
