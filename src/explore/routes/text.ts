/** Quoted text or a dotted key: every line that holds it, the first few with the code around them. */
import type { Snapshot } from "../../index/snapshot.ts";

import type { Resolver } from "../../resolve/resolver.ts";
import type { CitationDraft } from "../../result/answer.ts";
import { linesAround, locationOf } from "../../workspace/lines.ts";
import { firstOfEach } from "../../workspace/lists.ts";
import type { Scope } from "../../workspace/scope.ts";
import { configLeads } from "../leads/config.ts";
import { textRank } from "../leads/keys.ts";
import { findVerbatim, isDottedKey, type Occurrence } from "../leads/verbatim.ts";
import type { Intent } from "../question/intent.ts";
import { citedCount, citeLines, type Routed, type RouteOptions } from "./route.ts";

const MAX_PRIMARY = 3;
const CONTEXT_LINES = 5;

/** If the text is the whole value of a constant, code uses it by that constant's name. */
function usesOfConstant(snapshot: Snapshot, found: Occurrence[], scope?: Scope): Occurrence[] {
  const names = found.flatMap(({ path, line, text }) => {
    const [, name, value] = /\b([A-Z]\w{5,})(?:: \S+)?\s+= ["'](.+)["'];?$/.exec(snapshot.source(path).line(line)!) ??
      [];
    return value === text ? name! : [];
  });
  return names.flatMap((name) =>
    findVerbatim(snapshot, name, scope).uses.map((use) => ({ ...use, reason: `uses it as ${name}` }))
  );
}

/** `isKey` says that the text is a whole string somewhere, or is given a value. */
export async function text(
  { snapshot }: Resolver,
  { route, subject }: Intent,
  options: RouteOptions,
): Promise<Routed & { isKey: boolean }> {
  const { uses, entries, isComplete } = findVerbatim(snapshot, subject, options.scope);
  const inCode = uses.filter(({ path }) => textRank(snapshot, path) === 0).slice(0, MAX_PRIMARY);
  const asksForValue = route === "setting" || route === "definition";
  // Code may spell a key in another case than its default does.
  const defaults = route === "setting" && isDottedKey(subject)
    ? configLeads(snapshot, subject.split("."), { words: "all" }, options.scope)
    : [];
  entries.unshift(...defaults.map((lead) => ({ ...lead, text: subject, isWhole: true, isComment: false })));
  const leading = asksForValue ? [...entries, ...inCode] : [...inCode, ...entries];
  const all = firstOfEach(
    [...leading, ...uses, ...usesOfConstant(snapshot, inCode, options.scope)],
    locationOf,
  );
  const drafts = all.slice(0, citedCount(options)).map((found, i): CitationDraft => {
    const { path, line, reason } = found;
    const primary = i === 0 || inCode.includes(found);
    const reach = primary && !entries.includes(found) ? CONTEXT_LINES : 0;
    const quote = linesAround(line, reach, { startLine: 1, endLine: snapshot.source(path).lineCount });
    return {
      path,
      startLine: line,
      type: "match",
      reason,
      primary,
      score: primary ? 1 : 0.5,
      quote,
      focus: found.text,
    };
  });
  const notes = isComplete ? [] : ["not every file was read; grep -F finds every line"];
  if (all.length === 0) notes.push(`no line holds ${JSON.stringify(subject)}`);
  const isKey = entries.length > 0 || uses.some(({ isWhole }) => isWhole);
  return { results: await citeLines(snapshot, drafts), total: all.length, notes, isKey };
}
