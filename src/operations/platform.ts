/** Turns what a language's platform reports into citations. */
import type { Snapshot } from "../index/snapshot.ts";
import type { Excerpt } from "../languages/platform.ts";
import { definitionAt, outlineOf } from "../resolve/symbols.ts";
import { type Citation, cite } from "../result/answer.ts";
import { lineNumbers, linesAround } from "../workspace/lines.ts";
import { mapInTurn } from "../workspace/lists.ts";
import { citeFile } from "./citations.ts";

const MAX_BODY_LINES = 400;
/** How many lines are quoted on each side of a line that is shown with its surroundings. */
const SURROUNDING_LINES = 8;

async function citeExcerpt(snapshot: Snapshot, excerpt: Excerpt): Promise<Citation> {
  const { path, reason, shows } = excerpt;
  const source = snapshot.source(path);
  if (excerpt.startLine === undefined && shows === "nothing") {
    return { ...citeFile(snapshot, path, reason), symbol: excerpt.symbol ?? "" };
  }
  const { startLine = 1, endLine = excerpt.startLine ?? source.lineCount } = excerpt;
  const holder = definitionAt(await outlineOf(snapshot, path), startLine);
  const draft = { path, startLine, endLine, symbol: excerpt.symbol ?? holder?.symbol, reason };
  if (shows === "line") return cite(source, { ...draft, type: "reference" });
  if (shows === "surroundings") {
    const quote = linesAround(startLine, SURROUNDING_LINES, holder ?? { startLine: 1, endLine: source.lineCount });
    return cite(source, {
      ...draft,
      type: "reference",
      primary: true,
      quote: quote.toSpliced(1, 0, holder?.nameLine ?? startLine),
    });
  }
  const quote = lineNumbers(startLine, endLine, MAX_BODY_LINES);
  return cite(source, { ...draft, type: holder?.kind ?? "file", primary: shows === "body", quote });
}

export function citeExcerpts(snapshot: Snapshot, excerpts: Excerpt[]): Promise<Citation[]> {
  return mapInTurn(excerpts, (excerpt) => citeExcerpt(snapshot, excerpt));
}
