/** What the oracle scripts share: reading a folder's source files, and counting agreement with an oracle. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { languageOf } from "../../src/languages/table.ts";

export function sourceFiles(folder: string, languages: string[]): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && languages.includes(languageOf(entry.name)?.name ?? ""))
    .map((entry) => `${entry.parentPath}/${entry.name}`)
    .sort();
}

export function readSource(path: string): string {
  return new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n");
}

/** Runs a program that reads paths, one a line, and prints JSON values, one a line. */
export function runOracle<Value>(program: string, args: string[], paths: string[]): Value[] {
  const options = { input: paths.join("\n"), encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" } as const;
  const output = execFileSync(program, args, options);
  return output.split("\n").filter(Boolean).map((line) => JSON.parse(line));
}

/** The items of `items` that are left when each item of `others` has cancelled one equal to it. */
function unmatched(items: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(other, (counts.get(other) ?? 0) + 1);
  return items.filter((item) => counts.set(item, (counts.get(item) ?? 0) - 1).get(item)! < 0);
}

export class Score {
  #expected = 0;
  #found = 0;
  #missed = 0;
  #extra = 0;

  /** With `verbose`, each disagreement is printed. */
  constructor(private label: string, private verbose: boolean) {}

  /** Compares one file's items, which agree when their texts are equal. */
  compare(path: string, expected: string[], found: string[]): void {
    this.add(path, [expected.length, unmatched(expected, found)], [found.length, unmatched(found, expected)]);
  }

  add(path: string, [expected, missed]: [number, string[]], [found, extra]: [number, string[]]): void {
    this.#expected += expected;
    this.#found += found;
    this.#missed += missed.length;
    this.#extra += extra.length;
    if (!this.verbose) return;
    for (const item of missed) console.log(`missed ${path}:${item}`);
    for (const item of extra) console.log(`extra ${path}:${item}`);
  }

  print(): void {
    const share = (wrong: number, all: number): string =>
      `${(100 - 100 * wrong / all).toFixed(2)}% (${all - wrong} of ${all})`;
    const recall = share(this.#missed, this.#expected);
    console.log(`${this.label}: recall ${recall}, precision ${share(this.#extra, this.#found)}`);
  }
}
