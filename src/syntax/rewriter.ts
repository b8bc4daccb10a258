/** Rewrites source text by its tokens, so that a grammar can read it. */

import { blank } from "./names.ts";

export interface Token {
  text: string;
  start: number;
}

/** Collects changes that keep every offset and line. Where two overlap, the one that starts first is made. */
export class Rewriter {
  readonly #edits: { start: number; text: string }[] = [];

  constructor(readonly source: string) {}

  /** Blanks from one token to another, and writes `text` at the start. */
  blank(first: Token, last = first, text = ""): void {
    const blanked = blank(this.source.slice(first.start + text.length, last.start + last.text.length));
    this.#edits.push({ start: first.start, text: text + blanked });
  }

  toString(): string {
    let result = "";
    for (const { start, text } of this.#edits.sort((a, b) => a.start - b.start)) {
      if (start >= result.length) result += this.source.slice(result.length, start) + text;
    }
    return result + this.source.slice(result.length);
  }
}
