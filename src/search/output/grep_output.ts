/** The two forms of grep's output: ripgrep's lines, and an answer. */
import type { Index } from "../../index/index.ts";
import { type Answer, type Citation, MAX_LINE_CHARS, type QuotedLine, windowOf } from "../../result/answer.ts";
import { printable } from "../../workspace/escape.ts";
import type { Task } from "../../workspace/task.ts";
import { counted } from "../../workspace/text.ts";
import { answerOf, citationOf } from "./answers.ts";
import { Grep } from "../grep.ts";
import { LineFormat } from "./line_format.ts";
import { cutNote, type Page, Printer } from "../../result/printer.ts";
import type { FoundLine, GrepQuery } from "../query.ts";
import { type ScanJob, scanJob } from "../scan/scan.ts";
import { selectionOf } from "../selection.ts";

/**
 * Formats the matches on the thread that found them, since one string is much cheaper to send between threads than many
 * objects.
 */
export const textJob: ScanJob<string> = scanJob(
  "matchesAsText",
  (matches, { format, selection }) => new LineFormat(format, selection).file(matches),
);

/** Shortens long lines to the part around the match, and counts them for a note. */
class Windows {
  #count = 0;

  of({ text, focus }: FoundLine): string {
    if (text.length > MAX_LINE_CHARS) this.#count++;
    return windowOf(text, focus);
  }

  notes(): string[] {
    return this.#count > 0 ? [`${counted(this.#count, "long line")} cut to ${MAX_LINE_CHARS} characters`] : [];
  }
}

async function printAll(grep: Grep, printer: Printer, { fileBreak }: LineFormat): Promise<string[]> {
  for await (const texts of grep.batches(textJob)) {
    for (const text of texts) {
      printer.add(printer.results === 0 ? text.slice(fileBreak.length) : text);
      if (printer.isDue) await printer.flush();
    }
    if (printer.isDue) await printer.flush();
  }
  return [];
}

/** Stops at the printer's limits, and resolves to the notes on what was cut. */
async function printCapped(grep: Grep, printer: Printer, format: LineFormat, after: number): Promise<string[]> {
  const windows = new Windows();
  let lastMatch = { path: "", line: 0 };
  let isFirst = true;
  for await (const matches of grep) {
    const { path, lines } = matches;
    let opening = format.opening(matches).slice(isFirst ? format.fileBreak.length : 0);
    isFirst = false;
    if (lines.length === 0) printer.add(opening);
    for (const found of lines) {
      // After the last match that is shown, any line but its own context means that there is another.
      const isOwnContext = !found.isMatch && path === lastMatch.path && found.line <= lastMatch.line + after;
      printer.isCut ||= printer.isFull && !isOwnContext;
      if (printer.isCut) break;
      printer.add(opening + format.line(matches, printable(path), found, windows.of(found)), found.isMatch);
      opening = "";
      if (found.isMatch) lastMatch = { path, line: found.line };
    }
    if (printer.isCut) break;
    if (printer.isDue) await printer.flush();
  }
  return [...printer.isCut ? [cutNote(printer.results)] : [], ...windows.notes()];
}

/** Prints a count for every file, including counts of 0. Resolves to whether any file matched. */
async function printEveryCount(grep: Grep, printer: Printer, format: LineFormat): Promise<boolean> {
  let isFound = false;
  for await (const matches of grep) {
    isFound ||= matches.count > 0;
    if (!printer.add(format.opening(matches))) break;
  }
  return isFound;
}

export async function printGrep(index: Index, query: GrepQuery, task: Task, page: Page): Promise<boolean> {
  const grep = new Grep(index, query, task);
  if (query.quiet) {
    for await (const _ of grep) return true;
    return false;
  }
  const printer = new Printer(page);
  const selection = selectionOf(query);
  const format = new LineFormat(query, selection);
  if (selection.givesCounts && selection.givesUnmatched) {
    const isFound = await printEveryCount(grep, printer, format).finally(() => printer.flush());
    await printer.end([...printer.isCut ? [cutNote(printer.results)] : [], ...grep.notes]);
    return isFound;
  }
  const printing = printer.isCapped
    ? printCapped(grep, printer, format, selection.after)
    : printAll(grep, printer, format);
  const cuts = await printing.finally(() => printer.flush());
  return printer.end([...cuts, ...grep.notes]);
}

export interface GrepCitation extends Citation {
  /** With `count`: how many lines of the file match. */
  count?: number;
}

export interface GrepAnswer extends Answer {
  results: GrepCitation[];
}

/**
 * Returns a result for each match, whose `lines` are the match and then its context. With an option that prints no
 * lines, such as `-l`, there is one result for each file.
 */
export async function grepAnswer(index: Index, query: GrepQuery, task: Task, maxResults?: number): Promise<GrepAnswer> {
  const { givesLines, givesCounts, isOnlyMatching, before, after, maxCount } = selectionOf(query);
  const asLines = { filesWithMatches: false, count: false, countMatches: false, quiet: false };
  const byFile = { ...asLines, onlyMatching: isOnlyMatching, beforeContext: 0, afterContext: 0, maxCount };
  const grep = new Grep(index, givesLines ? query : { ...query, ...byFile }, task);
  const windows = new Windows();
  const results: GrepCitation[] = [];
  const answer = (...notes: string[]): GrepAnswer =>
    answerOf(query.patterns.join("|"), results, [...notes, ...windows.notes(), ...grep.notes]);
  let context: QuotedLine[] = [];

  for await (const { path, count, lines, isBinary } of grep) {
    let last = results.at(-1)?.path === path ? results.at(-1) : undefined;
    if (!givesLines && last) {
      if (givesCounts) last.count! += count;
      continue;
    }
    if (!last) context = [];
    if (lines.length === 0) {
      if (results.length === maxResults) return answer(cutNote(results.length));
      results.push(citationOf(path, "file", isBinary ? "binary file matches" : query.files ? "searched" : "no match"));
    }
    for (const found of givesLines ? lines : lines.slice(0, 1)) {
      if (found.isMatch && results.length === maxResults) return answer(cutNote(results.length));
      const quoted = { line: found.line, text: maxResults === undefined ? found.text : windows.of(found) };
      if (found.isMatch) {
        const near = context.filter(({ line }) => line >= found.line - before);
        last = { ...citationOf(path, givesLines ? "match" : "file", "matches", quoted), lines: [quoted, ...near] };
        results.push(givesCounts ? { ...last, count } : last);
        context = [];
      } else if (last && found.line <= last.startLine + after) last.lines!.push(quoted);
      else context.push(quoted);
    }
  }
  return answer();
}
