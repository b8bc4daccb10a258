/** Finds the sections of a Markdown file. Each runs from its heading to the next one of the same or higher level. */

import type { Extractor } from "../../syntax/syntax.ts";
import { type Definition, type Facts, NONE, oneLineDefinition } from "../../syntax/facts.ts";
import { blank } from "../../syntax/names.ts";

interface Heading {
  name: string;
  level: number;
  line: number;
  /** The underline, if it has one. */
  lastLine: number;
}

const FENCE = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const HASHES = /^ {0,3}(#{1,6})(?:[ \t]|$)/;
const UNDERLINE = /^ {0,3}(?:=+|-+)[ \t]*$/;
/** A list, quote, table, HTML block or indented code, none of which an underline makes a heading. */
const OTHER_BLOCK = /^(?: {4}|\t| {0,3}(?:[-*+](?:\s|$)|\d+[.)]\s|[>|<]|[-*_]{3}))/;

function frontMatterLength(lines: string[]): number {
  const marker = lines[0]!.trimEnd();
  if (marker !== "---" && marker !== "+++") return 0;
  return lines.findIndex((line, index) => index > 0 && line.trimEnd() === marker) + 1;
}

function title(text: string): string {
  const words = text.trim().split(/\s+/);
  if (/^(?:#+|\{#[\w-]+\})$/.test(words.at(-1)!)) words.pop();
  return words.join(" ");
}

/** Also gives the index of the line that opens a fence or comment which is never closed. */
function headingsOf(lines: string[]): { headings: Heading[]; unclosed?: number } {
  const headings: Heading[] = [];
  let opening = 0;
  let fence = "";
  let inComment = false;
  let paragraph: number | "other" | undefined;
  for (let index = frontMatterLength(lines); index < lines.length; index++) {
    const line = lines[index]!;
    const marker = FENCE.exec(line)?.[1];
    const hashes = HASHES.exec(line);
    const open = paragraph;
    paragraph = undefined;
    if (!fence && !inComment) opening = index;
    if (fence) {
      if (marker?.startsWith(fence) && line.trim() === marker) fence = "";
    } else if (inComment || line.trimStart().startsWith("<!--")) {
      inComment = !line.includes("-->");
    } else if (marker) {
      fence = marker;
    } else if (hashes) {
      headings.push({
        name: title(line.slice(hashes[0].length)),
        level: hashes[1]!.length,
        line: index + 1,
        lastLine: index + 1,
      });
    } else if (typeof open === "number" && UNDERLINE.test(line)) {
      const name = title(lines.slice(open, index).join(" "));
      headings.push({ name, level: line.includes("=") ? 1 : 2, line: open + 1, lastLine: index + 1 });
    } else if (line.trim() !== "") {
      paragraph = OTHER_BLOCK.test(line) ? "other" : open ?? index;
    }
  }
  return { headings, unclosed: fence || inComment ? opening : undefined };
}

function extract(text: string): Facts {
  const lines = text.split("\n");
  const definitions: Definition[] = [];
  const open: { level: number; index: number }[] = [];
  const close = (level: number, lastLine: number): void => {
    while (lastLine > 1 && lines[lastLine - 1]!.trim() === "") lastLine--;
    while (open.length > 0 && open.at(-1)!.level >= level) definitions[open.pop()!.index]!.endLine = lastLine;
  };
  const { headings, unclosed } = headingsOf(lines);
  // A fence or comment that is never closed would hide every later heading.
  const all = unclosed === undefined ? headings : headingsOf(lines.with(unclosed, "")).headings;
  for (const { name, level, line, lastLine } of all) {
    if (name === "") continue;
    close(level, line - 1);
    const parent = open.at(-1)?.index ?? NONE;

    open.push({ level, index: definitions.length });
    definitions.push({ ...oneLineDefinition(name, "section", line), endLine: lastLine, parent });
  }
  close(0, lines.length);
  const facts: Facts = { definitions, imports: [], calls: [] };
  if (all.length > headings.length) facts.flaw = { cause: "syntax error", line: unclosed! + 1 };
  return facts;
}

/** Prose holds no code, so the mask blanks all of it. */
export const syntax: Extractor = { extract, mask: blank };
