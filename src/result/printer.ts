/** Writes a stream of results as text, in few writes, and stops it at the caller's limits. */
import { counted } from "../workspace/text.ts";
import { OutputBudget } from "./budget.ts";
import { noteLine } from "./notes.ts";

/** Where text goes and how much of it. */
export interface Page {
  write(text: string): void | Promise<void>;
  note(text: string): void;
  maxResults?: number;
  maxBytes?: number;
}

const FLUSH_CHARS = 2 ** 15;
/** Text is written at least this often, so that a slow search with few results shows them as it goes. */
const FLUSH_MS = 50;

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
  readonly #budget: OutputBudget;
  #held = "";
  #flushedAt = performance.now();

  constructor(page: Page) {
    this.#page = page;
    this.#budget = new OutputBudget(page.maxBytes ?? Infinity);
    this.isCapped = page.maxResults !== undefined || page.maxBytes !== undefined;
  }

  get isFull(): boolean {
    return this.results === this.#page.maxResults;
  }

  /** Whether enough text waits that the caller should `flush`. */
  get isDue(): boolean {
    return this.#held.length >= FLUSH_CHARS || performance.now() - this.#flushedAt > FLUSH_MS;
  }

  /** Adds lines that are already escaped, and tells whether they fitted. The first result always fits. */
  add(text: string, isResult = true): boolean {
    const fits = this.#budget.admit(text);
    this.isCut ||= (isResult && this.isFull) || (!fits && this.results > 0);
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
    for (const note of notes) this.#page.note(noteLine(note));
    return this.results > 0;
  }
}
