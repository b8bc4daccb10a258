/** A parsed regex, reduced from the engine's syntax tree to what planning a search needs. */
import type { Hir } from "./engine.ts";

/** Inclusive ranges of code points, ascending. */
export type CharSet = [first: number, last: number][];

export type RegexNode =
  | { kind: "set"; set: CharSet }
  | { kind: "look"; name: string }
  | { kind: "repeat"; min: number; max?: number; isGreedy: boolean; body: RegexNode }
  | { kind: "sequence" | "choice"; parts: RegexNode[] };

const NEWLINE = 10;

/**
 * The source of each assertion in a line-by-line search, where the start and end of the text mean those of the line.
 */
const ASSERTIONS: Record<string, string> = {
  Start: "(?m:^)",
  End: "(?m:$)",
  StartLF: "(?m:^)",
  EndLF: "(?m:$)",
  StartCRLF: "(?mR:^)",
  EndCRLF: "(?mR:$)",
  Word: "\\b",
  WordNegate: "\\B",
  WordStart: "\\b{start}",
  WordEnd: "\\b{end}",
  WordStartHalf: "\\b{start-half}",
  WordEndHalf: "\\b{end-half}",
};

function pointOf(bound: string | number): number {
  return typeof bound === "number" ? bound : bound.codePointAt(0)!;
}

export function treeOf({ kind }: Hir): RegexNode {
  switch (kind["@variant"]) {
    case "Empty":
      return { kind: "sequence", parts: [] };
    case "Literal": {
      const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(kind["@values"][0]["@values"][0]);
      return { kind: "sequence", parts: Array.from(text, pointOf).map((at) => ({ kind: "set", set: [[at, at]] })) };
    }
    case "Class": {
      const { ranges } = kind["@values"][0]["@values"][0];
      return { kind: "set", set: ranges.map(({ start, end }) => [pointOf(start), pointOf(end)]) };
    }
    case "Look":
      return { kind: "look", name: kind["@values"][0]["@variant"] };
    case "Repetition": {
      const { min, max, greedy, sub } = kind["@values"][0];
      return { kind: "repeat", min, max: max ?? undefined, isGreedy: greedy, body: treeOf(sub) };
    }
    case "Capture":
      return treeOf(kind["@values"][0].sub);
    case "Concat":
      return { kind: "sequence", parts: kind["@values"][0].map(treeOf) };
    case "Alternation":
      return { kind: "choice", parts: kind["@values"][0].map(treeOf) };
  }
}

function some(node: RegexNode, test: (node: RegexNode) => boolean): boolean {
  if (node.kind === "repeat") return some(node.body, test);
  return "parts" in node ? node.parts.some((part) => some(part, test)) : test(node);
}

export function holds(set: CharSet, point: number): boolean {
  return set.some(([first, last]) => first <= point && point <= last);
}

/** Whether a match in a text of many lines may differ from the matches in each line. */
export function seesPastLine(tree: RegexNode): boolean {
  return some(tree, (node) => node.kind === "look" ? /^(?:Start|End)$/.test(node.name) : holdsNewline(node));
}

function holdsNewline(node: RegexNode): boolean {
  return node.kind === "set" && holds(node.set, NEWLINE);
}

export function spellsNewline(tree: RegexNode): boolean {
  return some(tree, (node) => node.kind === "set" && node.set.flat().join() === `${NEWLINE},${NEWLINE}`);
}

/** The set as a class, in a spelling that the engine and a `RegExp` with the `u` flag share. */
export function classOf(set: CharSet): string {
  const spell = (point: number): string => `\\u{${point.toString(16)}}`;
  return `[${set.map(([first, last]) => first === last ? spell(first) : `${spell(first)}-${spell(last)}`).join("")}]`;
}

/** A pattern that can be run over many lines at once, and finds exactly what the tree finds in each line by itself. */
export function lineBoundSource(node: RegexNode): string {
  switch (node.kind) {
    case "set":
      if (node.set.length === 0) return "[a&&b]";
      return holdsNewline(node) ? `[${classOf(node.set)}--\\n]` : classOf(node.set);
    case "look": {
      const source = ASSERTIONS[node.name.replace(/Ascii|Unicode/, "")]!;
      return node.name.includes("Ascii") ? `(?-u:${source})` : source;
    }
    case "repeat":
      return `(?:${lineBoundSource(node.body)}){${node.min},${node.max ?? ""}}${node.isGreedy ? "" : "?"}`;
    case "sequence":
      return node.parts.map(lineBoundSource).join("");
    case "choice":
      return `(?:${node.parts.map(lineBoundSource).join("|")})`;
  }
}
