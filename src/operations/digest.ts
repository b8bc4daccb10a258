/** Metadata is too wordy to quote, so a citation of it shows one line for each thing that the cited lines declare. */
import type { Snapshot } from "../index/snapshot.ts";
import { rulesOf } from "../languages/table.ts";
import { definitionAt, outlinesByPath, scopesOf } from "../resolve/symbols.ts";
import { type Citation, type QuotedLine, windowOf } from "../result/answer.ts";
import type { Outline } from "../syntax/facts.ts";

/** The digest of some lines, in file order. If they declare nothing, it describes what they are part of. */
function digestOf(outline: Outline, { startLine: first, endLine: last }: Citation): QuotedLine[] {
  const inside = outline.definitions.filter(({ startLine, endLine }) => first <= startLine && endLine <= last);
  const depthOf = (parent: number) => scopesOf(outline, parent).filter(({ startLine }) => startLine >= first).length;
  const links = (outline.links ?? []).filter(({ line, summary }) => summary && first <= line && line <= last);
  const linkIndent = inside[0]?.parent === -1 ? " " : "";
  const lines = [
    ...inside.map(({ startLine, endLine, summary = "", parent }) => (
      { line: startLine, endLine, text: " ".repeat(depthOf(parent)) + summary }
    )),
    ...links.map(({ line, summary }) => ({ line, endLine: line, text: linkIndent + summary })),
  ];
  const holder = lines.length === 0 ? definitionAt(outline, first) : undefined;
  if (holder?.summary) lines.push({ line: first, endLine: last, text: holder.summary });
  return lines.sort((a, b) => a.line - b.line).map((line) => ({ ...line, text: windowOf(line.text) }));
}

function digested(outline: Outline, citation: Citation): Citation {
  const lines = digestOf(outline, citation);
  if (lines.length === 0) return citation;
  const snippet = lines[0]!.text.trim();
  const result: Citation = { ...citation, snippet, isDigest: true };
  if (citation.signature !== undefined) result.signature = snippet;
  if (citation.lines) result.lines = lines.slice(0, Math.max(1, citation.lines.length));
  return result;
}

/** The results, with digests in place of the text of metadata. */
export async function withDigests(snapshot: Snapshot, results: Citation[]): Promise<Citation[]> {
  const outlines = await outlinesByPath(snapshot, results.filter(({ path }) => rulesOf(path).isMetadata));
  return results.map((result) => outlines.has(result.path) ? digested(outlines.get(result.path)!, result) : result);
}
