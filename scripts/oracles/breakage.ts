/**
 * Breaks real files at a random line, and counts the later definitions that keep their symbol and range.
 *
 *     deno run -A scripts/oracles/breakage.ts [--verbose] FILE…
 */

import { extractFacts } from "../../src/languages/extract.ts";
import type { Definition } from "../../src/syntax/facts.ts";
import { languageOf } from "../../src/languages/table.ts";

/** What is typed on a line of its own. */
const TYPED = {
  bracket: "total = compute(1,",
  block: "if (ready) {",
  string: 'label = "unfinished',
  closer: "}",
  half: "value = ) other.",
};
const MULTILINE: Record<string, string> = {
  python: '"""',
  ruby: '"',
  lua: "--[[",
  haskell: "{-",
  elixir: '"""',
  bash: '"',
  zig: '"',
};
export const BREAKS = [...Object.keys(TYPED), "comment", "cut", "delete"];

export interface Outcome {
  line: number;
  /** The definitions that start after the broken function. */
  later: Definition[];
  lost: Definition[];
}

/** Breaks the file at a line of one of its functions, which `random`, a whole number, picks. Undefined if it has none. */
export async function breakFile(path: string, text: string, how: string, random: number): Promise<Outcome | undefined> {
  const { definitions } = await extractFacts(path, text);
  const lines = text.split("\n");
  const functions = definitions.filter(({ kind }) => kind === "function" || kind === "method" || kind === "test");
  const places = lines.flatMap((code, index) => {
    const broken = functions.find(({ startLine, endLine }) => startLine <= index + 1 && index + 1 <= endLine);
    return broken && code.trim() !== "" ? [{ line: index + 1, broken }] : [];
  });
  const place = places[random % places.length];
  if (!place) return undefined;
  const { line, broken } = place;
  const old = lines[line - 1]!;
  const typed = TYPED[how as keyof typeof TYPED] ?? `${MULTILINE[languageOf(path)!.name] ?? "/*"} unfinished`;
  const added = how === "cut" || how === "delete" ? 0 : 1;
  if (how === "cut") lines[line - 1] = old.slice(0, Math.ceil((old.length + old.search(/\S/)) / 2));
  else if (how === "delete") lines[line - 1] = "";
  else lines.splice(line - 1, 0, /^\s*/.exec(old)![0] + typed);

  const keyOf = ({ symbol, startLine, endLine }: Definition, shift: number) =>
    `${symbol} ${startLine + shift} ${endLine + shift}`;
  const kept = new Set((await extractFacts(path, lines.join("\n"))).definitions.map((one) => keyOf(one, 0)));
  const later = definitions.filter(({ startLine }) => startLine > broken.endLine);
  return { line, later, lost: later.filter((one) => !kept.has(keyOf(one, added))) };
}

if (import.meta.main) {
  const counts = new Map<string, { later: number; lost: number }>();
  let random = 1;
  for (const path of Deno.args.filter((arg) => !arg.startsWith("--") && languageOf(arg))) {
    for (const how of BREAKS) {
      random = random * 48271 % 2147483647;
      const outcome = await breakFile(path, Deno.readTextFileSync(path), how, random);
      if (!outcome) continue;
      const { line, later, lost } = outcome;
      for (const key of [languageOf(path)!.name, `(${how})`]) {
        const count = counts.get(key) ?? { later: 0, lost: 0 };
        counts.set(key, { later: count.later + later.length, lost: count.lost + lost.length });
      }
      if (lost.length > 0 && Deno.args.includes("--verbose")) {
        console.log(`${path}:${line} ${how}: lost ${lost.length} of ${later.length}`);
      }
    }
  }
  for (const [key, { later, lost }] of [...counts].sort()) {
    console.log(`${key}\t${(100 - 100 * lost / later).toFixed(1)}% of ${later}`);
  }
}
