/** The text formats of an answer. */
import { type Citation, type Findings, type QuotedLine, windowOf } from "../workspace/answer.ts";
import { type Layout, layOut, type Shown } from "./budget.ts";
import { printable, printablePath } from "../workspace/escape.ts";
import { byteLength } from "./tokens.ts";

export type TextFormat = "compact" | "markdown";

const MAX_LABEL_CHARS = 90;
const FENCE_CHARS = 3;
/** Results of these types are told by their line, since no name describes them. */
const TOLD_BY_LINE = new Set(["match", "import", "risk", "reference"]);

export function rangeOf({ path, startLine, endLine }: Pick<Citation, "path" | "startLine" | "endLine">): string {
  return `${printablePath(path)}:${startLine}-${endLine}`;
}

function label(text: string): string {
  return printable(windowOf(text, 0, MAX_LABEL_CHARS));
}

function numbered({ line, text }: QuotedLine): string {
  return `${line}|${printable(text)}\n`;
}

function snippetOf(citation: Citation, lines: QuotedLine[]): string {
  const isNeeded = lines.length === 0 && (citation.symbol === "" || TOLD_BY_LINE.has(citation.type));
  return isNeeded ? printable(citation.snippet) : "";
}

function signalsOf({ signals = {} }: Citation): string {
  return Object.entries(signals).map(([name, value]) => `${name} ${value > 0 ? "+" : ""}${value}`).join(", ");
}

const COMPACT: Layout = {
  result(citation, lines): string {
    const reason = citation.reason && `(${label(citation.reason)})`;
    const head = [rangeOf(citation), label(citation.symbol), reason, snippetOf(citation, lines)];
    const signals = signalsOf(citation);
    return `${head.filter(Boolean).join(" ")}\n${signals && `  why: ${signals}\n`}${lines.map(numbered).join("")}`;
  },
  lineBytes: (line) => byteLength(numbered(line)),
  blockBytes: 0,
  note: (text) => `note: ${printable(text)}\n`,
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
      codeSpan(label(citation.symbol)),
      citation.reason && `(${prose(label(citation.reason))})`,
      codeSpan(snippetOf(citation, lines)),
      signalsOf(citation),
    ];
    const code = lines.map((line) => `  ${numbered(line)}`).join("");
    const fence = `  ${fenceFor(code, FENCE_CHARS)}\n`;
    return `- ${head.filter(Boolean).join(" ")}\n${code && fence + code + fence}`;
  },
  // Backticks in a line lengthen both fences.
  lineBytes: (line) => byteLength(`  ${numbered(line)}`) + 2 * (fenceFor(line.text, FENCE_CHARS).length - FENCE_CHARS),
  blockBytes: 16,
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
