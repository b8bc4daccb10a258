/** The lines on which a name stands, found in the text alone, so that they cover configuration and templates too. */
import { roleRank } from "../../resolve/files/order.ts";
import { around, occurrences } from "../../resolve/files/word_search.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { counted, SourceText } from "../../workspace/text.ts";
import { isAt } from "../../rank/query/locate.ts";

export interface Occurrence {
  path: string;
  line: number;
  /** The text of the line on each side of the name. */
  before: string;
  after: string;
}

const READ_BUDGET = 8 * 2 ** 20;
const COMMENT = /^\s*(?:\/\/|\/\*|\* |# |-- |<!--)|\s(?:\/\/|#) |\/\* [^*]*$/;
const IMPORT = /^\s*(?:import|from|use|using|export \{|#include)\s|\brequire\(/;

/**
 * Once for each line, outside comments. Source comes first, and in it the files that seem to declare the name. With
 * `place`, only that file or folder is read.
 */
export function findOccurrences(
  snapshot: Snapshot,
  name: string,
  { withComments = false, place }: { withComments?: boolean; place?: string } = {},
): { found: Occurrence[]; notes: string[] } {
  const files = snapshot.mentions(name).filter(({ path }) => !place || isAt(path, place))
    .map(({ path, looksDeclared }) => ({ path, rank: 2 * roleRank(snapshot, path) - Number(looksDeclared) }))
    .sort((a, b) => a.rank - b.rank);
  const found: Occurrence[] = [];
  let read = 0;
  for (const [i, { path }] of files.entries()) {
    if (read > READ_BUDGET) return { found, notes: [`${counted(files.length - i, "more file")} may hold ${name}`] };
    const source = new SourceText(snapshot.workspace.text(path));
    read += source.text.length;
    let previous = 0;
    for (const offset of occurrences(source.text, name)) {
      const line = source.lineAt(offset);
      if (line === previous) continue;
      const [before, after] = around(source.text, offset, offset + name.length);
      if (withComments || !COMMENT.test(before)) found.push({ path, line, before, after });
      previous = line;
    }
  }
  return { found, notes: [] };
}

export function isImport({ before, after }: Occurrence): boolean {
  return IMPORT.test(before + after);
}

/** Whether the name is a word of a sentence or a message, and not code or a key. */
export function isInProse({ before, after }: Occurrence): boolean {
  const isKey = /["'`]$/.test(before) && /^["'`]/.test(after);
  const isInString = ['"', "'"].some((quote) => before.split(quote).length % 2 === 0) && !/[{$]\S*$/.test(before);
  const isSentence = /^\s*[A-Z][a-z]+ [^=(;{]*$/.test(before + after) && !/:$/.test(after);
  return !isKey && (isInString || isSentence);
}

/** Sorts by `rank`, and within one rank puts each file's first line before any file's second. */
export function spread(found: Occurrence[], rank: (occurrence: Occurrence) => number): Occurrence[] {
  const turns = new Map<string, number>();
  return found.map((occurrence) => {
    const order = rank(occurrence);
    const key = `${order} ${occurrence.path}`;
    const turn = turns.get(key) ?? 0;
    turns.set(key, turn + 1);
    return { occurrence, order, turn };
  }).sort((a, b) => a.order - b.order || a.turn - b.turn).map(({ occurrence }) => occurrence);
}
