/**
 * Decodes files and splits them into lines. A line ends at `\n`, and a `\r` before that is not part of it. In a file
 * with no `\n` at all, a line ends at `\r`.
 */
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { withoutAccessTokens } from "./access_tokens.ts";
import { lineNumbers } from "./lines.ts";
import { countLeading } from "./lists.ts";
import { mayHoldPrivateKey, withoutPrivateKeys } from "./private_keys.ts";

const LF = 10;
const CR = 13;
const utf8 = new TextDecoder();

/** The encoding of a file that starts with these bytes: what its byte order mark says, else UTF-8. */
export function encodingOf(head: Uint8Array): string {
  return getBOMEncoding(head) ?? "utf-8";
}

/** The same as `decode`, with keys and tokens left in. It is only for telling what a file is or lacks. */
export function decodeUnguarded(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  return withPlainLineEnds((encoding === "utf-8" ? utf8 : new TextDecoder(encoding)).decode(bytes));
}

/**
 * A file's text, with `\n` line ends and with keys and tokens hidden. Bytes that are not valid become U+FFFD, so line
 * numbers stay right.
 */
export function decode(bytes: Uint8Array): string {
  return guardedText(decodeUnguarded(bytes));
}

/** Hides the keys and tokens in what `decodeUnguarded` gave. */
export function guardedText(unguarded: string): string {
  return withoutAccessTokens(withoutPrivateKeys(unguarded));
}

/** Whether the bytes are valid in the encoding that they are read in. */
export function isValidText(bytes: Uint8Array): boolean {
  try {
    new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/**
 * A file's text for the index: UTF-8 without a byte order mark, with keys and tokens hidden. `\r\n` and invalid bytes may
 * stay as they are, which spares encoding most files again.
 */
export function asUtf8(bytes: Uint8Array): { utf8: Uint8Array; isValid: boolean } {
  const hasMark = Boolean(getBOMEncoding(bytes));
  const text = hasMark ? decodeUnguarded(bytes) : utf8.decode(bytes);
  const endsLinesInCr = !bytes.includes(LF) && bytes.includes(CR);
  const mayHoldSecret = mayHoldPrivateKey(text) || withoutAccessTokens(text) !== text;
  return {
    utf8: hasMark || endsLinesInCr || mayHoldSecret ? new TextEncoder().encode(decode(bytes)) : bytes,
    isValid: !text.includes("\ufffd") || isValidText(bytes),
  };
}

/** Turns line ends into `\n`. `text` must be a whole file, or complete lines that end in `\n`. */
export function withPlainLineEnds(text: string): string {
  return text.includes("\r") ? text.replaceAll(text.includes("\n") ? "\r\n" : "\r", "\n") : text;
}

/** The lines of decoded text. A final `\n` starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** Decoded text whose lines are found on demand, so that citing the top of a file does not split all of it. */
export class SourceText {
  readonly text: string;
  /** The offsets of the starts of the lines found so far. */
  readonly #starts: number[] = [0];

  constructor(text: string) {
    this.text = text;
  }

  /** The line with this number, counted from 1. Undefined past the end. */
  line(number: number): string | undefined {
    this.#findStarts(number);
    const start = this.#starts[number - 1];
    if (start === undefined || start >= this.text.length) return undefined;
    return this.text.slice(start, this.#starts[number]! - 1);
  }

  /** The lines from `first` to `last`. One past the end of the text is empty. */
  lines(first: number, last: number): string[] {
    return lineNumbers(first, last).map((number) => this.line(number) ?? "");
  }

  /** The offset at which a line starts, or the length of the text for a line past its end. */
  startOf(number: number): number {
    this.#findStarts(number);
    return Math.min(this.text.length, this.#starts[number - 1] ?? Infinity);
  }

  get lineCount(): number {
    this.#findStarts(Infinity);
    return this.#starts.length - 1;
  }

  /** The number of the line that holds this offset. */
  lineAt(offset: number): number {
    const { lineCount } = this;
    return Math.max(1, Math.min(lineCount, countLeading(this.#starts, (start) => start <= offset)));
  }

  #findStarts(lines: number): void {
    const starts = this.#starts;
    while (starts.length <= lines && starts.at(-1)! < this.text.length) {
      const end = this.text.indexOf("\n", starts.at(-1));
      starts.push((end < 0 ? this.text.length : end) + 1);
    }
  }
}

/** `3 files`, `1 file`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** `a, b and 3 more`, where `most` is 2. */
export function andMore(items: string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** Escapes text for use in a regular expression. */
export function escaped(literal: string): string {
  return literal.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
