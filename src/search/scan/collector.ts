/** Picks the matching lines of one file and the context around them, from its text, which may come in chunks. */
import type { Span } from "../patterns/engine.ts";
import { lineEndAt, lineStartAt, type Matcher } from "../patterns/matcher.ts";
import type { FoundLine } from "../query.ts";
import type { Selection } from "../selection.ts";

const encoder = new TextEncoder();

function withColumns(line: string, spans: Span[]): NonNullable<FoundLine["matches"]> {
  let column = 1;
  return spans.map((span, i) => {
    column += encoder.encode(line.slice(spans[i - 1]?.[0] ?? 0, span[0])).length;
    return { column, span };
  });
}

/** The line with each span replaced by its text, and the spans of those texts. */
function replaced(line: string, spans: Span[], texts: string[]): [string, Span[]] {
  let result = "";
  const moved = spans.map(([start], i): Span => {
    result += line.slice(spans[i - 1]?.[1] ?? 0, start) + texts[i];
    return [result.length - texts[i]!.length, result.length];
  });
  return [result + line.slice(spans.at(-1)?.[1] ?? 0), moved];
}

/** Steps through the matches in a text. Its methods must be called with increasing offsets. */
interface MatchCursor {
  next(from: number): number;
  /** The parts of the line from `start` to `end` that match, as offsets in the line. */
  spansIn(start: number, end: number): Span[];
}

function cursorByLine(matcher: Matcher, text: string): MatchCursor {
  return { next: (from) => matcher.next(text, from), spansIn: (start, end) => matcher.spans(text.slice(start, end)) };
}

function cursorAcrossLines(spans: Span[]): MatchCursor {
  let first = 0;
  const skipTo = (from: number): void => {
    while (first < spans.length && spans[first]![0] < from && spans[first]![1] <= from) first++;
  };
  return {
    next(from) {
      skipTo(from);
      return first < spans.length ? Math.max(from, spans[first]![0]) : -1;
    },
    spansIn(start, end) {
      skipTo(start);
      const parts: Span[] = [];
      for (let i = first; i < spans.length && spans[i]![0] <= end; i++) {
        parts.push([Math.max(spans[i]![0], start) - start, Math.min(spans[i]![1], end) - start]);
      }
      return parts.filter(([from, to]) => from < to);
    },
  };
}

export class Collector {
  /** What was found since the caller last took it. */
  lines: FoundLine[] = [];
  count = 0;
  readonly #matcher: Matcher;
  readonly #selection: Selection;
  readonly #spansLines: boolean;
  #maxLines: number;
  #selected = 0;
  /** The number of the next line to examine, and that of the last line that was added to `lines`. */
  #line = 1;
  #lastEmitted = -1;
  #afterLinesLeft = 0;
  /** The most recently skipped lines, which are needed as context if a match follows. */
  #beforeLines: string[] = [];

  constructor(matcher: Matcher, selection: Selection, spansLines: boolean) {
    this.#matcher = matcher;
    this.#selection = selection;
    this.#spansLines = spansLines;
    this.#maxLines = selection.maxCount;
  }

  /** Whether the rest of the file can add nothing. */
  get isDone(): boolean {
    return this.#selected >= this.#maxLines && this.#afterLinesLeft === 0;
  }

  /** Takes the next whole lines of the file. */
  add(text: string, isLast: boolean): void {
    const { isInverted, givesLines, isOnlyMatching } = this.#selection;
    const textEnd = lineEndAt(text, text.length);
    const spans = this.#spansLines ? this.#matcher.spans(text).filter(([start]) => start <= textEnd) : undefined;
    // When matches can span lines, the limit counts matches instead of lines, and each match is shown in full.
    if (spans && !isInverted) {
      spans.splice(this.#maxLines);
      this.#maxLines = Infinity;
    }
    const hits = spans ? cursorAcrossLines(spans) : cursorByLine(this.#matcher, text);
    let from = 0;
    let hit = -1;
    while (from < text.length && !this.isDone) {
      if (hit < from) hit = hits.next(from);
      if (hit < 0 || hit > textEnd) hit = Infinity;
      if (!isInverted && this.#afterLinesLeft === 0) {
        if (hit === Infinity) break;
        const start = givesLines || isOnlyMatching ? lineStartAt(text, hit) : hit;
        if (givesLines) this.#skip(text, from, start);
        from = start;
      }
      const end = lineEndAt(text, from);
      if (hit <= end !== isInverted) {
        // As in ripgrep, a match past the limit is still shown as a match if it lies in the previous match's context.
        const counts = this.#selected++ < this.#maxLines;
        this.#afterLinesLeft = counts ? this.#selection.after : this.#afterLinesLeft - 1;
        this.#select(text, from, end, isInverted ? from : hit, hits);
      } else if (this.#afterLinesLeft > 0) {
        this.#afterLinesLeft--;
        this.#emit(this.#line++, text.slice(from, end), false, 0);
      } else if (givesLines) this.#skip(text, from, end + 1);
      from = end + 1;
    }
    if (!isLast && givesLines) this.#skip(text, from, text.length);
    if (spans && !isInverted) this.count = spans.length;
  }

  #select(text: string, start: number, end: number, hit: number, hits: MatchCursor): void {
    const { givesLines, givesColumns, isOnlyMatching, replacement, before } = this.#selection;
    let spans = isOnlyMatching || givesColumns || replacement !== undefined ? hits.spansIn(start, end) : undefined;
    this.count += isOnlyMatching ? spans!.length : 1;
    if (!givesLines) return;
    const line = this.#line++;
    if (this.#beforeLines.length > 0) {
      this.#beforeLines.slice(-before).forEach((passed, i, all) => this.#emit(line - all.length + i, passed, false, 0));
      this.#beforeLines = [];
    }
    let whole = text.slice(start, end);
    if (replacement !== undefined) {
      [whole, spans] = replaced(whole, spans!, this.#matcher.replacements!(whole, replacement));
    }
    const matches = givesColumns ? withColumns(whole, spans!) : undefined;
    if (!isOnlyMatching) return this.#emit(line, whole, true, hit - start, matches);
    spans!.forEach(([from, to], i) => {
      const own = matches && [{ column: matches[i]!.column, span: [0, to - from] as Span }];
      this.#emit(line, whole.slice(from, to), true, 0, own);
    });
  }

  /** Skips the lines from `start` to `end`: counts them, and keeps the last few as possible context. */
  #skip(text: string, start: number, end: number): void {
    const { before } = this.#selection;
    let count = 0;
    for (let at = start; at < end; count++) at = text.indexOf("\n", at) + 1 || end;
    this.#line += count;
    if (before === 0 || count === 0) return;
    let first = end;
    for (let kept = Math.min(before, count); kept > 0; kept--) first = lineStartAt(text, first - 1);
    for (const line of text.slice(first, end - 1).split("\n")) this.#beforeLines.push(line);
    if (this.#beforeLines.length > 2 * before) this.#beforeLines = this.#beforeLines.slice(-before);
  }

  #emit(line: number, text: string, isMatch: boolean, focus: number, matches?: FoundLine["matches"]): void {
    this.lines.push({ line, text, isMatch, focus, startsGroup: line > this.#lastEmitted + 1, matches });
    this.#lastEmitted = line;
  }
}
