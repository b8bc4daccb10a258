/** Finds the block of code around a line by indentation alone, so it works in any language and in a broken file. */
import type { SourceText } from "../../workspace/text.ts";

/** The first and the last line, inclusive. */
export type LineRange = [first: number, last: number];

/** A line that ends a block at the indentation of its start. It may open the next part, as `} else {` and `) -> T:` do. */
const CLOSER = /^\s*(?:[)\]}]|<\/|(?:end|fi|done|esac)\b(?!\s*[:=(]))/;
const LONE_BRACE = /^\s*\{\s*$/;
/** If no block is short enough, this many lines on each side of the line are used instead. */
const MARGIN_LINES = 4;

/** Undefined for a blank line, and past the ends of the text. */
function indentOf(source: SourceText, line: number): number | undefined {
  const indent = source.line(line)?.search(/\S/) ?? -1;
  return indent < 0 ? undefined : indent;
}

/** The last line of the statement that starts at `first`. It looks no further than `limit`. */
function endOf(source: SourceText, first: number, limit: number): number {
  const own = indentOf(source, first) ?? Infinity;
  let last = first;
  for (let line = first + 1; line <= limit; line++) {
    const indent = indentOf(source, line);
    if (indent === undefined) continue;
    const text = source.line(line)!;
    if (indent < own || (indent === own && !CLOSER.test(text) && !LONE_BRACE.test(text))) break;
    last = line;
  }
  return last;
}

/** The first line of the statement that holds the one at `inner`. It looks no further back than `limit`. */
function parentOf(source: SourceText, inner: number, limit: number): number | undefined {
  const own = indentOf(source, inner) ?? Infinity;
  for (let line = inner - 1; line >= limit; line--) {
    const text = source.line(line)!;
    if ((indentOf(source, line) ?? own) < own && !CLOSER.test(text) && !LONE_BRACE.test(text)) return line;
  }
}

/** The largest block that holds the line, lies within `bounds` and has at most `maxLines` lines. */
export function blockAround(source: SourceText, line: number, bounds: LineRange, maxLines: number): LineRange {
  const earliest = Math.max(bounds[0], line - maxLines);
  let block: LineRange | undefined;
  for (let first: number | undefined = line; first !== undefined; first = parentOf(source, first, earliest)) {
    const last = endOf(source, first, Math.min(bounds[1], first + 2 * maxLines));
    if (last - first >= maxLines) break;
    if (last > first && last >= line) block = [first, last];
  }
  const margin = Math.min(MARGIN_LINES, maxLines >> 1);
  return block ?? [Math.max(bounds[0], line - margin), Math.min(bounds[1], line + margin)];
}
