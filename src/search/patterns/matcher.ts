/** Finds a plan's matches in text: by a native search wherever that is enough, and by the engine for the rest. */
import { host } from "../../host/mod.ts";
import { byteTestOf } from "./byte_test.ts";
import type { Engine, Span } from "./engine.ts";
import type { Finder } from "./required_text.ts";
import type { Plan } from "./plan.ts";

export interface Matcher {
  /** False only if a file of these bytes has no match, which spares decoding it. */
  mayMatch(bytes: Uint8Array): boolean;
  /** False only if a text has no match once its keys and tokens are hidden, which spares looking for those. */
  mayMatchGuarded(unguarded: string): boolean;
  /**
   * Finds the first matching line at or after the line that starts at `from`. Returns an offset in it, possibly that of
   * its line end, or -1.
   */
  next(text: string, from: number): number;
  spans(text: string): Span[];
  /** Available only if the plan uses the engine, since only the engine knows the groups of a match. */
  replacements?: Engine["replacements"];
}

type Find = (text: string, from: number) => number;

/** If the finder's false positives are closer together than this, the engine is given more and more lines at a time. */
const DENSE_CHARS = 256;
const MAX_WINDOW_CHARS = 2 ** 16;
/** Once a `RegExp` that backtracks has taken about as long as loading the engine does, the engine takes over. */
const BACKTRACKING_MS = 20;
/** The parts of a `RegExp` for ASCII text that may match the blocks of a hidden key, or the edges of those. */
const SEES_BLOCKS = /\[\^|\\b|█/;
const NOT_PLAIN = /[\r\x80-\uffff]/;

export function lineStartAt(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

export function lineEndAt(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end >= 0 ? end : text.endsWith("\n") ? text.length - 1 : text.length;
}

function findOf({ literals, source, flags }: Omit<Finder, "findsBlocks">): Find {
  const literal = literals?.length === 1 ? literals[0] : undefined;
  if (literal !== undefined) return (text, from) => text.indexOf(literal, from);
  const regex = new RegExp(source, `g${flags}`);
  return (text, from) => {
    regex.lastIndex = from;
    const at = regex.exec(text)?.index ?? -1;
    // After a final line end there is no line, not even an empty one.
    return at === text.length && text.endsWith("\n") ? -1 : at;
  };
}

type Verifier = Pick<Engine, "firstEnd" | "spans"> & Pick<Matcher, "replacements">;

function nativeVerifier({ finder, bounded, backtracking }: Plan): Verifier {
  const caseFlags = backtracking?.ignoresCase ? "i" : finder?.flags.includes("i") ? finder.flags : "";
  const plain = new RegExp(bounded?.ascii ?? finder!.source, `gm${caseFlags}`);
  // Unicode's classes take a millisecond to compile, and most lines are ASCII.
  let unicode: RegExp | undefined;
  const regexFor = (text: string): RegExp =>
    !bounded || !NOT_PLAIN.test(text)
      ? plain
      : unicode ??= new RegExp(bounded.unicode, caseFlags === "" ? "gu" : "giu");
  return {
    firstEnd: (text) => text.search(regexFor(text)),
    spans: (text) => Array.from(text.matchAll(regexFor(text)), (match) => [match.index, match.index + match[0].length]),
  };
}

async function engineVerifier(regex: string, lineBoundRegex = regex): Promise<Verifier> {
  const compile = await (await import("./engine.ts")).loadEngine();
  const engine = compile(regex);
  // A search with few candidates never needs it.
  let lineBound: Engine | undefined;
  return {
    firstEnd: (text) => (text.includes("\n") ? lineBound ??= compile(lineBoundRegex) : engine).firstEnd(text),
    spans: (text) => engine.spans(text),
    replacements: (line, replacement) => engine.replacements(line, replacement),
  };
}

/**
 * Finds candidate lines with `find`, and confirms them with the verifier. Without `find`, every line is a candidate.
 */
function verified(find: Find | undefined, verifier: Verifier): Find {
  return (text, from) => {
    for (let width = find ? 0 : DENSE_CHARS; from < text.length;) {
      const at = find ? find(text, from) : from;
      if (at < 0) break;
      if (at - from > DENSE_CHARS) width = 0;
      const start = lineStartAt(text, at);
      const end = lineEndAt(text, at + width);
      const hit = verifier.firstEnd(text.slice(start, end));
      if (hit >= 0) return start + hit;
      from = end + 1;
      width = Math.min(2 * width + DENSE_CHARS / 4, MAX_WINDOW_CHARS);
    }
    return -1;
  };
}

/** Deno's `RegExp` runs out of stack on a repeat of millions of characters. The engine then goes on, line by line. */
async function withEngineFallback(find: Find, regex: string | undefined): Promise<Find> {
  if (regex === undefined || host.runtime !== "deno") return find;
  const compile = await (await import("./engine.ts")).loadEngineOnDemand();
  return (text, from) => {
    try {
      return find(text, from);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    for (; from < text.length; from = lineEndAt(text, from) + 1) {
      const hit = compile(regex).firstEnd(text.slice(from, lineEndAt(text, from)));
      if (hit >= 0) return from + hit;
    }
    return -1;
  };
}

/**
 * Tests one candidate line after another with a `RegExp` that may backtrack, or with the engine where that would not be
 * safe. Both give the start of the first match, so the clock has no effect on the result.
 */
async function withLimitedBacktracking(find: Find, native: Verifier, plan: Plan): Promise<Find> {
  const compile = await (await import("./engine.ts")).loadEngineOnDemand();
  let spentMs = 0;
  const hitIn = (line: string): number => {
    if (line.length > plan.backtracking!.maxLineChars || spentMs > BACKTRACKING_MS) {
      const engine = compile(plan.fallbackRegex!);
      return engine.firstEnd(line) < 0 ? -1 : engine.firstStart(line);
    }
    const began = performance.now();
    const start = native.firstEnd(line);
    spentMs += performance.now() - began;
    return start;
  };
  return (text, from) => {
    for (let at = find(text, from); at >= 0;) {
      const [start, end] = [lineStartAt(text, at), lineEndAt(text, at)];
      const hit = hitIn(text.slice(start, end));
      if (hit >= 0) return start + hit;
      at = find(text, end + 1);
    }
    return -1;
  };
}

/** A single native search that finds exactly the matching lines, if the plan needs nothing more. */
function wholeFindOf({ finder, regex, bounded }: Plan): Find | undefined {
  if (regex !== undefined) return undefined;
  if (!bounded) return finder && findOf(finder);
  if (finder) return undefined;
  const inAnyText = findOf({ source: bounded.unicode, flags: "u" });
  if (host.runtime !== "bun") return inAnyText;

  // The Bun binary looks behind for a class of Unicode several times more slowly than for one of ASCII.
  const inPlainText = findOf({ source: bounded.ascii, flags: "m" });
  let lastText = "";
  let find = inPlainText;
  return (text, from) => {
    // On a whole file this is several times as quick as `NOT_PLAIN`.
    if (text !== lastText) {
      find = globalThis.Buffer.byteLength(text) === text.length && !text.includes("\r") ? inPlainText : inAnyText;
    }
    lastText = text;
    return find(text, from);
  };
}

export async function matcherOf(plan: Plan): Promise<Matcher> {
  const { finder, regex, bounded, lineBoundRegex, spansLines } = plan;
  const find = finder && findOf(finder);
  const verifier = regex === undefined ? nativeVerifier(plan) : await engineVerifier(regex, lineBoundRegex);
  const next = plan.backtracking
    ? await withLimitedBacktracking(find!, verifier, plan)
    : await withEngineFallback(wholeFindOf(plan) ?? verified(find, verifier), plan.fallbackRegex);
  // Hiding only puts blocks in place of other text, so a search that is blind to them finds no more afterwards.
  const isBlind = finder ? !finder.findsBlocks : bounded !== undefined && !SEES_BLOCKS.test(bounded.ascii);
  return {
    mayMatch: byteTestOf(plan.exactNeed),
    mayMatchGuarded: (unguarded) => !isBlind || (find ?? next)(unguarded, 0) >= 0,
    next,
    spans: (text) => spansLines && find && find(text, 0) < 0 ? [] : verifier.spans(text),
    replacements: verifier.replacements,
  };
}
