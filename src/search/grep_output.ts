/** The two forms of grep's output: ripgrep's lines, and an answer. */
import type { Index } from "../index/index.ts";
import { type Answer, type Citation, MAX_LINE_CHARS, type QuotedLine, windowOf } from "../workspace/answer.ts";
import { printable } from "../workspace/escape.ts";
import type { Task } from "../workspace/task.ts";
import { counted } from "../workspace/text.ts";
import { answerOf, citationOf } from "./answers.ts";
import { type Selection, selectionOf } from "./collector.ts";
import { Grep } from "./grep.ts";
import { cutNote, type Page, Printer } from "./printer.ts";
import type { FileMatches, FoundLine, GrepQuery } from "./query.ts";
import { type ScanJob, scanJob } from "./scan.ts";

const GROUP_BREAK = "--\n";

function headOf({ path, count, isBinary }: FileMatches, selection: Selection): string {
  if (isBinary) {
    return `${selection.before + selection.after > 0 ? GROUP_BREAK : ""}${printable(path)}: binary file matches\n`;
  }
  return selection.givesCounts ? `${printable(path)}:${count}\n` : `${printable(path)}\n`;
}

/** `path` and `text` are printable. With context, each group of lines starts with a break. */
function lineOf(path: string, found: FoundLine, text: string, { before, after }: Selection): string {
  const line = found.isMatch ? `${path}:${found.line}:${text}\n` : `${path}-${found.line}-${text}\n`;
  return found.startsGroup && before + after > 0 ? GROUP_BREAK + line : line;
}

/** Makes text on the thread that found the matches, since one string crosses threads far sooner than many objects. */
export const textJob: ScanJob<string> = scanJob("matchesAsText", (matches, { selection }) => {
  if (matches.lines.length === 0) return headOf(matches, selection);
  const path = printable(matches.path);
  return matches.lines.map((found) => lineOf(path, found, printable(found.text), selection)).join("");
});

/** Cuts long lines to a window round the hit, and says so. */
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

export async function printGrep(index: Index, query: GrepQuery, task: Task, page: Page): Promise<boolean> {
  const grep = new Grep(index, query, task);
  const printer = new Printer(page);
  const selection = selectionOf(query);
  let isFirst = selection.before + selection.after > 0;
  const add = (text: string, isResult = true): boolean => {
    const shown = isFirst ? text.slice(GROUP_BREAK.length) : text;
    isFirst = false;
    return printer.add(shown, isResult);
  };

  if (!printer.isCapped) {
    for await (const texts of grep.batches(textJob)) {
      for (const text of texts) if (add(text) && printer.isDue) await printer.flush();
      if (printer.isDue) await printer.flush();
    }
    return printer.end(grep.notes);
  }

  const windows = new Windows();
  let lastMatch = { path: "", line: 0 };
  for await (const matches of grep) {
    const { path, lines } = matches;
    if (lines.length === 0) add(headOf(matches, selection));
    for (const found of lines) {
      // After the last match that is shown, any line but its own context means that there is another.
      const isOwnContext = !found.isMatch && path === lastMatch.path && found.line <= lastMatch.line + selection.after;
      printer.isCut ||= printer.isFull && !isOwnContext;
      if (printer.isCut) break;
      add(lineOf(printable(path), found, printable(windows.of(found)), selection), found.isMatch);
      if (found.isMatch) lastMatch = { path, line: found.line };
    }
    if (printer.isCut) break;
    if (printer.isDue) await printer.flush();
  }
  return printer.end([...printer.isCut ? [cutNote(printer.results)] : [], ...windows.notes(), ...grep.notes]);
}

export interface GrepCitation extends Citation {
  /** With `count`: how many lines of the file match. */
  count?: number;
}

export interface GrepAnswer extends Answer {
  results: GrepCitation[];
}

/** A result for each match, whose `lines` are the match and then its context; or one for each file's first match. */
export async function grepAnswer(index: Index, query: GrepQuery, task: Task, maxResults?: number): Promise<GrepAnswer> {
  const { givesLines, givesCounts, before, after, maxCount } = selectionOf(query);
  const byFile = { filesWithMatches: false, count: false, beforeContext: 0, afterContext: 0, maxCount };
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
    if (isBinary && results.length === maxResults) return answer(cutNote(results.length));
    if (isBinary) results.push(citationOf(path, "file", "binary file matches"));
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
