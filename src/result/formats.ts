/** The text formats of an answer. */
import { type Citation, type Findings, type QuotedLine, windowOf } from "./answer.ts";
import { type Layout, layOut, type Shown } from "./layout.ts";
import { printable, printablePath } from "../workspace/escape.ts";
import { noteLine } from "./notes.ts";
import { byteLength } from "./budget.ts";

export type TextFormat = "compact" | "markdown";

const MAX_LABEL_CHARS = 90;
const MAX_SIGNATURE_CHARS = 160;
const FENCE_CHARS = 3;
/** No name describes a result of these types, so its header ends with its line of code. */
const SHOWN_WITH_SNIPPET = new Set(["match", "import", "risk", "reference", "call"]);
/** Results of these types come in long lists, so their path is printed only when it changes. */
const LISTED = new Set(["import", "reference", "call"]);

type Range = Pick<Citation, "path" | "startLine" | "endLine">;

export function rangeOf({ path, startLine, endLine }: Range): string {
  return `${printablePath(path)}:${startLine}-${endLine}`;
}

function label(text: string, width = MAX_LABEL_CHARS): string {
  return printable(windowOf(text, 0, width));
}

function numbered({ line, endLine, text }: QuotedLine): string {
  return endLine === undefined ? `${line}|${printable(text)}\n` : ` :${line}-${endLine} ${printable(text)}\n`;
}

function cutMark(first: number, last: number): string {
  return `… ${first}-${last}\n`;
}

/** The mark for the end of a result that the budget cut short. It spells out the command that gives the rest. */
function restMark(rest: Range): string {
  return `… read ${rangeOf(rest)}\n`;
}

/** The lines, with a mark for each part of the citation that they leave out. */
export function codeOf(citation: Citation, lines: QuotedLine[]): string[] {
  const { path, startLine, endLine } = citation;
  if (lines.length === 0) return [];
  if (citation.isDigest) {
    const left = citation.lines!.length - lines.length;
    return [...lines.map(numbered), ...left > 0 ? [`… ${left} more\n`] : []];
  }
  const code: string[] = [];
  let next = Math.min(startLine, lines[0]!.line);
  for (const quoted of lines) {
    if (quoted.line > next) code.push(cutMark(next, quoted.line - 1));
    code.push(numbered(quoted));
    next = quoted.line + 1;
  }
  if (next > endLine) return code;
  const isCutShort = lines.length < citation.lines!.length;
  return [...code, isCutShort ? restMark({ path, startLine: next, endLine }) : cutMark(next, endLine)];
}

function snippetOf(citation: Citation, lines: QuotedLine[]): string {
  const isNeeded = lines.length === 0 && (citation.symbol === "" || SHOWN_WITH_SNIPPET.has(citation.type));
  return isNeeded ? printable(citation.snippet) : "";
}

function signalsOf({ signals = {} }: Citation): string {
  return Object.entries(signals).map(([name, value]) => `${name} ${value > 0 ? "+" : ""}${value}`).join(", ");
}

function signatureOf({ signature, symbol }: Citation): string {
  return label(signature || symbol, MAX_SIGNATURE_CHARS);
}

function compactHeader(citation: Citation, lines: QuotedLine[], isSameFile: boolean): string {
  const { depth, type, startLine, endLine } = citation;
  const omitsPath = isSameFile && (depth !== undefined || LISTED.has(type));
  const range = omitsPath ? `${" ".repeat(depth ?? 0)}:${startLine}-${endLine}` : rangeOf(citation);
  if (depth !== undefined) return `${range} ${signatureOf(citation)}`;
  const reason = citation.reason && `(${label(citation.reason)})`;
  return [range, label(citation.symbol), reason, snippetOf(citation, lines)].filter(Boolean).join(" ");
}

export const COMPACT: Layout = {
  result(citation, lines, isSameFile): string {
    const signals = signalsOf(citation);
    const header = compactHeader(citation, lines, isSameFile);
    return `${header}\n${signals && `  why: ${signals}\n`}${codeOf(citation, lines).join("")}`;
  },
  lineBytes: (line) => byteLength(numbered(line)),
  cutBytes: ({ endLine }) => byteLength(cutMark(endLine, endLine)),
  blockBytes: ({ path, startLine, endLine }) => startLine < endLine ? byteLength(`read ${printablePath(path)}:`) : 0,
  note: noteLine,
};

/** A run of backticks longer than any in the text. */
function fenceFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function codeSpan(text: string): string {
  const fence = fenceFor(text, 1);
  return text && (fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`);
}

function prose(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~#!]|:(?=\/\/)/g, "\\$&");
}

const MARKDOWN: Layout = {
  result(citation, lines): string {
    const head = [
      codeSpan(rangeOf(citation)),
      codeSpan(citation.depth === undefined ? label(citation.symbol) : signatureOf(citation)),
      citation.reason && `(${prose(label(citation.reason))})`,
      codeSpan(snippetOf(citation, lines)),
      signalsOf(citation),
    ];
    const code = codeOf(citation, lines).map((line) => `  ${line}`).join("");
    const fence = `  ${fenceFor(code, FENCE_CHARS)}\n`;
    return `- ${head.filter(Boolean).join(" ")}\n${code && fence + code + fence}`;
  },
  // Backticks in a line lengthen both fences.
  lineBytes: (line) => byteLength(`  ${numbered(line)}`) + 2 * (fenceFor(line.text, FENCE_CHARS).length - FENCE_CHARS),
  cutBytes: (citation) => 2 + COMPACT.cutBytes(citation),
  // So do backticks in the path of the last mark.
  blockBytes: (citation) => 16 + COMPACT.blockBytes(citation) + 2 * fenceFor(citation.path, 0).length,
  note: (text) => `\n> Note: ${prose(printable(text))}\n`,
};

export function formatFindings(findings: Findings, format: TextFormat, maxTokens: number): string {
  const { body, notes } = layOut(findings, maxTokens, format === "markdown" ? MARKDOWN : COMPACT);
  return body + notes;
}

/** The results and lines that the compact format would print within this budget, as data. */
export function selectFindings(findings: Findings, maxTokens: number): Shown[] {
  return layOut(findings, maxTokens, COMPACT).shown;
}
