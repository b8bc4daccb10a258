/** The messages of one run, and their record in a trajectory file. */
import { appendText } from "../host/append.ts";
import { toJson } from "../workspace/escape.ts";
import { InputError, messageOf } from "../workspace/errors.ts";
import { destinationOf } from "../workspace/paths.ts";
import type { Hide } from "./inert.ts";
import type { Message } from "./messages.ts";
import { SHRUNK } from "./prompts.ts";
import { trajectoryPathOf } from "./settings.ts";

/** Of each old result, this many characters stay even after the last shrinking. */
const MIN_KEPT_CHARS = 100;

export class Conversation {
  readonly messages: Message[] = [];
  /** The real path of the record. */
  readonly trajectory?: string;
  readonly #hide: Hide;

  constructor(trajectory: string | undefined, hide: Hide) {
    this.#hide = hide;
    if (trajectory === undefined) return;
    this.trajectory = trajectoryPathOf(trajectory);
    this.#record("");
    this.trajectory = destinationOf(this.trajectory);
  }

  add(message: Message): void {
    this.messages.push(message);
    if (this.trajectory === undefined) return;
    const hidden = JSON.stringify(message, (_name, value) => typeof value === "string" ? this.#hide(value) : value);
    this.#record(toJson(JSON.parse(hidden)));
  }

  /** Cuts tool results to about a third of their total size, the oldest first. The record keeps them whole. */
  shrink(): void {
    const results = this.messages.filter((message) => message.role === "tool");
    let excess = results.reduce((sum, { content }) => sum + content.length, 0) * 2 / 3;
    for (const result of results) {
      const { content } = result;
      const kept = Math.max(MIN_KEPT_CHARS, content.length - excess);
      if (kept + SHRUNK.length >= content.length) continue;
      result.content = content.slice(0, content.lastIndexOf("\n", kept) + 1) + SHRUNK;
      excess -= content.length - result.content.length;
    }
  }

  #record(text: string): void {
    try {
      appendText(this.trajectory!, text);
    } catch (error) {
      throw new InputError(`the trajectory file cannot be written: ${messageOf(error)}`);
    }
  }
}
