/** Rewrites source text by its tokens, so that a grammar can read it. */

import { blank } from "../../syntax/names.ts";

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

const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** A file's tokens, addressed by index, with a way to step over brackets. */
export class TokenList {
  /** Maps the index of each opening bracket to the index of its closing bracket. */
  readonly #closers = new Map<number, number>();

  constructor(readonly tokens: Token[], private rewriter: Rewriter) {
    const open: Record<string, number[]> = { "(": [], "[": [], "{": [] };
    tokens.forEach(({ text }, index) => {
      if (text.length > 1) return;
      open[text]?.push(index);
      const opener = text in OPENERS ? open[OPENERS[text]!]!.pop() : undefined;
      if (opener !== undefined) this.#closers.set(opener, index);
    });
  }

  /** An index outside the file gives `}`, which ends any loop over a block. */
  text(at: number): string {
    return this.tokens[at]?.text ?? "}";
  }

  /** The index after a token, or after the brackets that it opens. */
  past(at: number): number {
    return (this.#closers.get(at) ?? at) + 1;
  }

  /** The index after the template arguments that `<` opens, or after the `<` alone if it opens none. */
  pastAngles(at: number): number {
    for (let next = at, depth = 0; next < at + 400; next = this.past(next)) {
      const text = this.text(next);
      if (text === ";" || text === "}") break;
      if (text === "<") depth++;
      else if (text === ">" && --depth === 0) return next + 1;
    }
    return at + 1;
  }

  /** Blanks the tokens before `to`, writes `text` at their start, and returns `to`. */
  blank(from: number, to: number, text = ""): number {
    if (to > from) this.rewriter.blank(this.tokens[from]!, this.tokens[to - 1], text);
    return to;
  }

  breaksLine(from: number, to: number): boolean {
    return this.rewriter.source.slice(this.tokens[from]!.start, this.tokens[to]!.start).includes("\n");
  }
}
