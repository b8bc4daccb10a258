/** Quoted text or a dotted key: every line that holds it, the first few with the code around them. */
import { lineNumbers } from "../../operations/citations.ts";
import { roleRank } from "../../resolve/files/order.ts";
import type { CitationDraft } from "../../result/answer.ts";
import { findVerbatim } from "../leads/verbatim.ts";
import { citedCount, citeLines, type Route } from "./route.ts";

const MAX_PRIMARY = 3;
const CONTEXT_LINES = 5;

export const text: Route = async ({ snapshot }, { route, subject }, options) => {
  const { uses, entries, isComplete } = findVerbatim(snapshot, subject, options.scope);
  const inCode = uses.filter(({ path }) => roleRank(snapshot, path) === 0).slice(0, MAX_PRIMARY);
  const asksForValue = route === "setting" || route === "definition";
  const leading = asksForValue ? [...entries, ...inCode] : [...inCode, ...entries];
  const all = [...new Set([...leading, ...uses])];
  const drafts = all.slice(0, citedCount(options)).map((found, i): CitationDraft => {
    const { path, line, reason } = found;
    const primary = i === 0 || inCode.includes(found);
    const reach = primary && !entries.includes(found) ? CONTEXT_LINES : 0;
    const context = lineNumbers(Math.max(1, line - reach), Math.min(snapshot.source(path).lineCount, line + reach));
    const quote = context.sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
    const focus = (text: string): number => text.indexOf(found.text);
    return { path, startLine: line, type: "match", reason, primary, score: primary ? 1 : 0.5, quote, focus };
  });
  const notes = isComplete ? [] : ["not every file was read; grep -F finds every line"];
  if (all.length === 0) notes.push(`no line holds ${JSON.stringify(subject)}`);
  return { results: await citeLines(snapshot, drafts), total: all.length, notes };
};
