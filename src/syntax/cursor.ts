/** Reads a short stretch of source piece by piece. The readers of patterns, types and expressions share it. */
import type { Stretch } from "./facts.ts";

const NAME = /[\p{L}_$#][\p{L}\p{N}\p{M}_$]*/uy;
const SPACE = /(?:\s+|\/\/.*|\/\*[^]*?\*\/|# .*|\\\n)+/y;
/** A quote that is not closed on its line is a lifetime or an apostrophe. */
const STRING = /"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/y;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

export class Cursor {
  at: number;
  readonly end: number;

  constructor(readonly text: string, [start, end]: Stretch) {
    this.at = start;
    this.end = end;
  }

  /** The next character that is not white space or a comment. Empty at the end. */
  peek(): string {
    const next = this.text[this.at] ?? "";
    if (next <= " " || next === "/" || next === "#" || next === "\\") {
      SPACE.lastIndex = this.at;
      if (SPACE.test(this.text)) this.at = Math.min(this.end, SPACE.lastIndex);
    }
    return this.at < this.end ? this.text[this.at]! : "";
  }

  /** Moves past the text, or past a match of the sticky pattern, if that comes next. */
  take(wanted: string | RegExp): string | undefined {
    if (this.peek() === "") return undefined;
    let found: string | undefined;
    if (typeof wanted === "string") found = this.text.startsWith(wanted, this.at) ? wanted : undefined;
    else {
      wanted.lastIndex = this.at;
      found = wanted.exec(this.text)?.[0];
    }
    if (found === undefined || this.at + found.length > this.end) return undefined;
    this.at += found.length;
    return found;
  }

  takeName(): string | undefined {
    return this.take(NAME);
  }

  takeString(): string | undefined {
    return this.take(STRING);
  }

  /** Moves past a pair of brackets that starts with `opener`, and returns the items between its commas. */
  takeList(opener: string): Stretch[] | undefined {
    const start = this.at;
    if (!this.take(opener)) return undefined;
    const items = this.takeItems();
    if (this.take(CLOSERS[opener]!)) return items;
    this.at = start;
  }

  /** Moves past the next match of a sticky pattern that is outside all brackets and strings, and returns its start. */
  skipPast(wanted: RegExp): number | undefined {
    for (let next = this.peek(); next !== ""; next = this.peek()) {
      const start = this.at;
      if (this.take(wanted)) return start;
      if (next === "(" || next === "[" || next === "{") {
        if (!this.takeList(next)) return undefined;
      } else if (this.takeName()) {
        if (this.text[this.at] === "<") this.takeList("<");
      } else if (!this.takeString()) this.at++;
    }
  }

  /** The stretch from here to the end, which it moves past. */
  takeRest(): Stretch {
    this.peek();
    const start = this.at;
    this.at = this.end;
    return [start, this.end];
  }

  /** Reads items between commas, up to the end or to a bracket that was not opened here. */
  takeItems(): Stretch[] {
    const isInAngles = this.text[this.at - 1] === "<";
    const items: Stretch[] = [];
    let depth = 0;
    let angles = 0;
    let start: number | undefined;
    for (let next = this.peek(); next !== ""; next = this.peek()) {
      const before = this.text[this.at - 1] ?? "";
      const closesAngle = next === ">" && before !== "-" && before !== "=" && depth === 0;
      const closes = next === ")" || next === "]" || next === "}";
      if ((closes && depth === 0) || (closesAngle && angles === 0 && isInAngles)) break;
      if (next === "," && depth === 0 && angles === 0) {
        items.push([start ?? this.at, this.at++]);
        start = undefined;
        continue;
      }
      start ??= this.at;
      const isLifetime = next === "'" && (before === "&" || before === "<");
      if ((next === '"' || next === "'" || next === "`") && !isLifetime && this.takeString()) continue;
      if (next === "(" || next === "[" || next === "{") depth++;
      else if (closes) depth--;
      else if (next === "<" && depth === 0 && /\w/.test(before)) angles++;
      else if (closesAngle && angles > 0) angles--;
      this.at++;
    }
    if (start !== undefined) items.push([start, this.at]);
    return items;
  }
}
