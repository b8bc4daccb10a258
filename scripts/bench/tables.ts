/** Medians, ratios and Markdown. */

/** The times of one operation, in milliseconds, by the name of what was timed. */
export class Times {
  readonly name: string;
  readonly #times = new Map<string, number[]>();

  constructor(name: string) {
    this.name = name;
  }

  add(contender: string, { ms }: { ms: number }): void {
    this.#times.set(contender, [...this.#times.get(contender) ?? [], ms]);
  }

  totalOf(contender: string): number {
    return (this.#times.get(contender) ?? []).reduce((sum, ms) => sum + ms, 0);
  }

  /** NaN if it was not timed. */
  median(contender: string): number {
    const times = this.#times.get(contender)?.toSorted((a, b) => a - b) ?? [];
    return (times[(times.length - 1) >> 1]! + times[times.length >> 1]!) / 2;
  }
}

/** Two or three digits and a unit. Nothing for NaN. */
export function figure(value: number, unit = ""): string {
  if (Number.isNaN(value)) return "";
  return value.toLocaleString("en", { maximumFractionDigits: value < 1 ? 2 : value < 10 ? 1 : 0 }) + unit;
}

export function megabytes(bytes: number): string {
  return figure(bytes / 1e6, " MB");
}

/** Prints a table under its caption, without the rows and columns that have no figure. */
export function printTable(caption: string, head: string[], rows: string[][]): void {
  const filled = rows.filter((row) => row.slice(1).some(Boolean));
  if (filled.length === 0) return;
  const lineOf = (cells: string[]): string => `| ${cells.filter((_, i) => filled.some((row) => row[i])).join(" | ")} |`;
  const rule = head.map((_, i) => i === 0 ? "---" : "--:");
  console.log([caption, "", ...[head, rule, ...filled].map(lineOf), ""].join("\n"));
}
