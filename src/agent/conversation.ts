/** The messages of one run, the lines of files that they have shown to the model, and the trajectory file. */
import { appendText } from "../host/append.ts";
import { toJson } from "../workspace/escape.ts";
import { InputError, messageOf } from "../workspace/errors.ts";
import { destinationOf } from "../workspace/paths.ts";
import type { Redact } from "./escape.ts";
import type { Message } from "./messages.ts";
import { SHORTENED_NOTICE } from "./prompts.ts";
import { type FileLine, SeenLines } from "./seen.ts";
import { trajectoryPathOf } from "./settings.ts";

/** Shrinking leaves at least about this many characters of each tool result. */
const MIN_KEPT_CHARS = 100;

export class Conversation {
  readonly messages: Message[] = [];
  /** The real path of the trajectory file, to which each message is appended. */
  readonly trajectory?: string;
  readonly seen = new SeenLines();
  readonly #redact: Redact;
  /** For each message that the model has not received yet, the file line that each of its lines quotes. */
  readonly #undelivered = new Map<Message, (FileLine | undefined)[]>();

  constructor(trajectory: string | undefined, redact: Redact) {
    this.#redact = redact;
    if (trajectory === undefined) return;
    this.trajectory = trajectoryPathOf(trajectory);
    // This creates the file, so that a bad path fails before the first request and the real path can be resolved.
    this.#record("");
    this.trajectory = destinationOf(this.trajectory);
  }

  /** `quotes` are the lines of files that the message holds. They count as seen once the model replies to it. */
  add(message: Message, quotes: (FileLine | undefined)[] = []): void {
    if (message.role === "assistant") this.#markDelivered();
    this.messages.push(message);
    this.#undelivered.set(message, quotes);
    if (this.trajectory === undefined) return;
    const hidden = JSON.stringify(message, (_name, value) => typeof value === "string" ? this.#redact(value) : value);
    this.#record(toJson(JSON.parse(hidden)));
  }

  /**
   * Cuts the tool results to about a third of their total size, starting with the oldest. The trajectory file keeps
   * them whole.
   */
  shrink(): void {
    const results = this.messages.filter((message) => message.role === "tool");
    let excess = results.reduce((sum, { content }) => sum + content.length, 0) * 2 / 3;
    for (const result of results) {
      const { content } = result;
      const kept = Math.max(MIN_KEPT_CHARS, content.length - excess);
      if (kept + SHORTENED_NOTICE.length >= content.length) continue;
      result.content = content.slice(0, content.lastIndexOf("\n", kept) + 1) + SHORTENED_NOTICE;
      excess -= content.length - result.content.length;
      const keptLines = result.content.split("\n").length - 1;
      this.#undelivered.get(result)?.splice(keptLines);
    }
  }

  #markDelivered(): void {
    for (const line of [...this.#undelivered.values()].flat()) if (line) this.seen.add(line);
    this.#undelivered.clear();
  }

  #record(text: string): void {
    try {
      appendText(this.trajectory!, text);
    } catch (error) {
      throw new InputError(`the trajectory file cannot be written: ${messageOf(error)}`);
    }
  }
}
