/** Writes a stream of results as text, in few writes, and stops it at the caller's limits. */
import { printable } from "../workspace/escape.ts";
import { counted } from "../workspace/text.ts";

/** Where text goes and how much of it. */
export interface Page {
  write(text: string): void | Promise<void>;
  note(text: string): void;
  maxResults?: number;
  maxBytes?: number;
}

const FLUSH_CHARS = 2 ** 15;
/** A search that finds little still shows it as it goes. */
const FLUSH_MS = 50;
const encoder = new TextEncoder();

export function cutNote(shown: number, total?: number): string {
  const count = total === undefined ? `stopped after ${counted(shown, "result")}` : `${shown} of ${total} shown`;
  return `${count}; raise --max-tokens or --max-results`;
}

export class Printer {
  readonly isCapped: boolean;
  /** How many results were taken, and whether one was refused. */
  results = 0;
  isCut = false;
  readonly #page: Page;
  #room: number;
  #held = "";
  #flushedAt = performance.now();

  constructor(page: Page) {
    this.#page = page;
    this.#room = page.maxBytes ?? Infinity;
    this.isCapped = page.maxResults !== undefined || page.maxBytes !== undefined;
  }

  get isFull(): boolean {
    return this.results === this.#page.maxResults;
  }

  /** Whether enough text waits that the caller should `flush`. */
  get isDue(): boolean {
    return this.#held.length >= FLUSH_CHARS || performance.now() - this.#flushedAt > FLUSH_MS;
  }

  /** Takes printable lines if they fit, as the first result always does. */
  add(text: string, isResult = true): boolean {
    if (this.#room !== Infinity) this.#room -= encoder.encode(text).length;
    this.isCut ||= (isResult && this.isFull) || (this.#room < 0 && this.results > 0);
    if (this.isCut) return false;
    if (isResult) this.results++;
    this.#held += text;
    return true;
  }

  async flush(): Promise<void> {
    const text = this.#held;
    this.#held = "";
    if (text !== "") await this.#page.write(text);
    this.#flushedAt = performance.now();
  }

  /** Writes the rest and the notes, and tells whether there was a result. */
  async end(notes: string[]): Promise<boolean> {
    await this.flush();
    for (const note of notes) this.#page.note(`note: ${printable(note)}\n`);
    return this.results > 0;
  }
}
