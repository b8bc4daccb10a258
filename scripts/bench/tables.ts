/** Numbers and tables as Markdown. */

/** Two or three digits and a unit. Nothing for NaN. */
export function figure(value: number, unit = ""): string {
  if (Number.isNaN(value)) return "";
  return value.toLocaleString("en", { maximumFractionDigits: value < 1 ? 2 : value < 10 ? 1 : 0 }) + unit;
}

export function megabytes(bytes: number): string {
  return figure(bytes / 1e6, " MB");
}

/** A table under its caption, without the rows and columns that have no figure. Empty if no row has one. */
export function tableOf(caption: string, head: string[], rows: string[][]): string {
  const filled = rows.filter((row) => row.slice(1).some(Boolean));
  if (filled.length === 0) return "";
  const lineOf = (cells: string[]): string => {
    const kept = cells.filter((_, i) => filled.some((row) => row[i]));
    return `| ${kept.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  };
  const rule = head.map((_, i) => i === 0 ? "---" : "--:");
  return [caption, "", ...[head, rule, ...filled].map(lineOf), ""].join("\n");
}
