/** Quotes the matches of one file inside the code that holds them, at several lengths for a budget to choose from. */
import type { Definition, Outline } from "../../syntax/facts.ts";
import { type Citation, type QuotedLine, windowOf } from "../../result/answer.ts";
import type { SourceText } from "../../workspace/text.ts";
import { citationOf } from "../output/answers.ts";
import { blockAround, type LineRange } from "./blocks.ts";

/** The matching lines of one file, in order. */
export interface MatchedFile {
  path: string;
  lines: QuotedLine[];
}

/** One region of code, quoted at increasing lengths. The first version has only the matching lines. */
export type Excerpt = Citation[];

/** A function, or other lines that belong together, and the matches in it. */
interface Region {
  range: LineRange;
  definition?: Definition;
  matches: QuotedLine[];
}

const FUNCTION_KINDS = new Set(["function", "method", "test", "handler", "macro"]);
/** A longer function is never quoted whole. */
const MAX_WHOLE_LINES = 150;
/** The most lines of a block, or of a class, a constant or the like, that is quoted outside any function. */
const MAX_BLOCK_LINES = 30;
/** The sizes, in lines, of the smaller blocks that are quoted when a whole region does not fit the budget. */
const BLOCK_SIZES = [3, 7, 15, 30, 60];
const MAX_SIGNATURE_LINES = 6;
const MAX_LISTED_MATCHES = 5;

function lengthOf([first, last]: LineRange): number {
  return last - first + 1;
}

function regionOf(match: QuotedLine, source: SourceText, { definitions, imports }: Outline): Region {
  const { line } = match;
  const matches = [match];
  // A file that has changed since the search, or is too large to hold, gives no context.
  if (source.line(line) === undefined) return { range: [line, line], matches };
  // A comment above a definition counts as part of it only if it matches.
  const startOf = ({ startLine, doc }: Definition): number => doc && line < startLine ? doc[0] : startLine;
  const holders = definitions.filter((definition) => startOf(definition) <= line && line <= definition.endLine);
  const definition = holders.findLast(({ kind }) => FUNCTION_KINDS.has(kind)) ?? holders.at(-1);
  if (!definition && imports.some(({ startLine, endLine }) => startLine <= line && line <= endLine)) {
    return { range: [line, line], matches };
  }
  const bounds: LineRange = definition ? [startOf(definition), definition.endLine] : [1, source.lineCount];
  const isWhole = definition && (FUNCTION_KINDS.has(definition.kind) || lengthOf(bounds) <= MAX_BLOCK_LINES);
  return { range: isWhole ? bounds : blockAround(source, line, bounds, MAX_BLOCK_LINES), definition, matches };
}

/** Regions that overlap become one, so that no line is printed twice. */
function merged(regions: Region[]): Region[] {
  const joined: Region[] = [];
  for (const region of regions.toSorted((a, b) => a.range[0] - b.range[0] || b.range[1] - a.range[1])) {
    const last = joined.at(-1);
    if (!last || region.range[0] > last.range[1]) joined.push(region);
    else {
      last.range = [last.range[0], Math.max(last.range[1], region.range[1])];
      last.matches.push(...region.matches);
    }
  }
  return joined;
}

function reasonOf(matches: QuotedLine[]): string {
  if (matches.length > MAX_LISTED_MATCHES) return `${matches.length} matches`;
  return `${matches.length > 1 ? "matches" : "match"} at ${matches.map(({ line }) => line).join(", ")}`;
}

function citationOfRegion(path: string, { range, definition, matches }: Region): Citation {
  const lines = matches.toSorted((a, b) => a.line - b.line);
  const citation = citationOf(path, definition?.kind ?? "match", reasonOf(lines), { ...lines[0]!, line: range[0] });
  return { ...citation, endLine: range[1], symbol: definition?.symbol ?? "", lines };
}

/** The matching lines of a file with no context, which is the shortest way to give them all. */
export function bareCitationOf({ path, lines }: MatchedFile): Citation {
  return { ...citationOfRegion(path, { range: [lines[0]!.line, lines.at(-1)!.line], matches: lines }), reason: "" };
}

function excerptOf(path: string, source: SourceText, region: Region): Excerpt {
  const { range, definition, matches } = region;
  const bare = citationOfRegion(path, region);
  const withRanges = (ranges: LineRange[]): Citation => {
    const lines = new Map(bare.lines!.map((quoted) => [quoted.line, quoted]));
    for (const [first, last] of ranges) {
      for (let line = Math.max(first, range[0]); line <= Math.min(last, range[1]); line++) {
        if (!lines.has(line)) lines.set(line, { line, text: windowOf(source.line(line) ?? "") });
      }
    }
    return { ...bare, lines: [...lines.values()] };
  };
  const signature: LineRange[] = definition
    ? [[definition.nameLine, Math.min(definition.signatureEnd, definition.nameLine + MAX_SIGNATURE_LINES - 1)]]
    : [];
  const inBlocks = BLOCK_SIZES.filter((size) => size < lengthOf(range))
    .map((size) => withRanges([...signature, ...matches.map(({ line }) => blockAround(source, line, range, size))]));
  return [bare, ...inBlocks, ...lengthOf(range) <= MAX_WHOLE_LINES ? [withRanges([range])] : []];
}

export function excerptsOf({ path, lines }: MatchedFile, source: SourceText, outline: Outline): Excerpt[] {
  return merged(lines.map((match) => regionOf(match, source, outline))).map((region) =>
    excerptOf(path, source, region)
  );
}
