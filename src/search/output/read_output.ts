/** The two forms of read's output: numbered lines, and an answer. For the limits, each line is a result. */
import { type Answer, type QuotedLine, windowOf } from "../../result/answer.ts";
import { printable } from "../../workspace/escape.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { answerOf, citationOf } from "./answers.ts";
import { type Page, Printer } from "../../result/printer.ts";
import { rangeOf, RangeReader } from "../read.ts";

/** The most characters of one line that a capped read shows. */
export const MAX_READ_CHARS = 2000;

function restNote({ path }: RangeReader, line: number): string {
  return `cut at the limit; go on with read ${path}:${line}`;
}

function windowNote(width: number): string {
  return `lines that end in … are cut to ${width} characters`;
}

export async function printRead(workspace: Workspace, target: string, page: Page): Promise<boolean> {
  const reader = new RangeReader(workspace, rangeOf(workspace, target));
  const printer = new Printer(page);
  const width = printer.isCapped ? Math.min(MAX_READ_CHARS, page.maxBytes ?? Infinity) : Infinity;
  const notes = new Set<string>();
  for (const lines of reader) {
    for (const { line, text } of lines) {
      if (!printer.add(`${line}|${printable(windowOf(text, 0, width))}\n`)) {
        return printer.end([restNote(reader, line), ...notes]);
      }
      if (text.length > width) notes.add(windowNote(width));
    }
    if (printer.isDue) await printer.flush();
  }
  return printer.end([...notes, ...reader.notes]);
}

/** One result, whose `lines` are the range. */
export function readAnswer(workspace: Workspace, target: string, maxResults = Infinity): Answer {
  const reader = new RangeReader(workspace, rangeOf(workspace, target));
  const width = maxResults === Infinity ? Infinity : MAX_READ_CHARS;
  const lines: QuotedLine[] = [];
  const notes = new Set<string>();
  for (const { line, text } of Iterator.from(reader).flatMap((batch) => batch)) {
    if (lines.length === maxResults) {
      notes.add(restNote(reader, line));
      break;
    }
    if (text.length > width) notes.add(windowNote(width));
    lines.push({ line, text: windowOf(text, 0, width) });
  }
  if (lines.length === 0) return answerOf(target, [], reader.notes);
  const citation = citationOf(reader.path, "file", "was asked for", lines[0]);
  return answerOf(target, [{ ...citation, endLine: lines.at(-1)!.line, primary: true, lines }], [...notes]);
}
