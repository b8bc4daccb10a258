/** Prints the matches of a file as ripgrep does. */
import { printable } from "../../workspace/escape.ts";
import type { FileMatches, FormatOptions, FoundLine } from "../query.ts";
import type { Selection } from "../selection.ts";

const GROUP_BREAK = "--\n";
const encoder = new TextEncoder();

/** The first `count` characters, as a reader counts them. */
function startOf(text: string, count: number): string {
  for (const { index } of new Intl.Segmenter().segment(text)) if (count-- === 0) return text.slice(0, index);
  return text;
}

/** Formats the matches of one file. The text starts with `fileBreak`, which the caller removes for the first file. */
export class LineFormat {
  readonly fileBreak: string;
  readonly #options: FormatOptions;
  readonly #selection: Selection;
  readonly #groupBreak: string;
  readonly #hasHeadings: boolean;

  constructor(options: FormatOptions, selection: Selection) {
    this.#options = options;
    this.#selection = selection;
    this.#groupBreak = selection.before + selection.after > 0 ? GROUP_BREAK : "";
    this.#hasHeadings = Boolean(options.heading) && selection.givesLines && !options.vimgrep;
    this.fileBreak = this.#hasHeadings ? "\n" : this.#groupBreak;
  }

  file(matches: FileMatches): string {
    const path = printable(matches.path);
    let text = this.opening(matches);
    for (const found of matches.lines) text += this.line(matches, path, found);
    return text;
  }

  /** The text that precedes the file's lines. If no lines are printed, as with `-l`, it is the file's whole output. */
  opening({ path, count, isBinary, isContinued }: FileMatches): string {
    const { givesLines, givesCounts } = this.#selection;
    if (isContinued) return "";
    if (isBinary) return `${this.fileBreak}${printable(path)}: binary file matches\n`;
    if (givesCounts) return `${this.#pathBefore(":", printable(path))}${count}\n`;
    if (!givesLines) return printable(path) + (this.#options.null ? "\0" : "\n");
    return this.fileBreak + (this.#hasHeadings ? this.#pathBefore("\n", printable(path)) : "");
  }

  /** `path` is printable. `text` is the part of the line to show. */
  line({ lines, isContinued }: FileMatches, path: string, found: FoundLine, text = found.text): string {
    const mark = found.isMatch ? ":" : "-";
    const number = this.#options.noLineNumber ? "" : found.line + mark;
    const place = this.#hasHeadings ? number : this.#pathBefore(mark, path) + number;
    const gap = found.startsGroup && (isContinued || found !== lines[0]) ? this.#groupBreak : "";
    const shown = `${printable(this.#shortened(found, text))}\n`;
    if (!found.matches?.length) return gap + place + shown;
    const matches = this.#options.vimgrep ? found.matches : found.matches.slice(0, 1);
    return gap + matches.map(({ column }) => `${place}${column}:${shown}`).join("");
  }

  #pathBefore(mark: string, path: string): string {
    return this.#options.noFilename ? "" : path + (this.#options.null ? "\0" : mark);
  }

  #shortened({ isMatch, matches }: FoundLine, whole: string): string {
    const { trim, maxColumns, maxColumnsPreview } = this.#options;
    const text = trim ? whole.replace(/^[ \t\v\f\r]+/, "") : whole;
    const isPart = isMatch && this.#selection.isOnlyMatching;
    // ripgrep counts the line end too.
    if (!maxColumns || encoder.encode(text).length + (isPart ? 0 : 1) <= maxColumns) return text;
    if (!maxColumnsPreview) {
      if (matches?.length && !isPart) return `[Omitted long line with ${matches.length} matches]`;
      return `[Omitted long ${isMatch ? "matching" : "context"} line]`;
    }
    const start = startOf(text, maxColumns);
    if (!matches?.length && !isPart) return `${start} [... omitted end of long line]`;
    const cut = whole.length - text.length + start.length;
    const more = matches?.filter(({ span }) => span[0] >= cut).length ?? 0;
    return `${start} [... ${more} more ${more === 1 ? "match" : "matches"}]`;
  }
}
