/** Finds the lines that hold a name without parsing, which covers configuration and templates too. */
import type { Snapshot } from "../../index/snapshot.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { ALLOWANCES } from "../budget.ts";
import { roleRank } from "../files/order.ts";
import { around, occurrences } from "../files/word_search.ts";
import type { Resolver } from "../resolver.ts";

/** A line that holds a name. */
export interface TextReference {
  /** What the line looks like. `prose` is a sentence or a message. */
  kind: "code" | "import" | "prose" | "comment";
  path: string;
  line: number;
  /** The text of the line on each side of the first occurrence. */
  before: string;
  after: string;
}

const COMMENT = /^\s*(?:\/\/|\/\*|\* |# |-- |<!--)|\s(?:\/\/|#) |\/\* [^*]*$/;
const IMPORT = /^\s*(?:import|from|use|using|export \{|#include)\s|\brequire\(/;

/** The files of any kind that may hold the name. Source comes first, and in it the files that seem to declare it. */
export function filesToRead(
  { snapshot, budget }: Resolver,
  name: string,
  isWanted: (path: string) => boolean,
): string[] {
  const files = snapshot.mentions(name).filter(({ path }) => isWanted(path));
  const sorted = sortedBy(files, ({ path, looksDeclared }) => [roleRank(snapshot, path), !looksDeclared]);
  return budget.take(pathsOf(sorted), ALLOWANCES.text);
}

/** Every line of these files that holds the name as a whole word. */
export function searchText(snapshot: Snapshot, name: string, paths: string[]): TextReference[] {
  const references: TextReference[] = [];
  for (const path of paths) {
    const source = snapshot.source(path);
    for (const offset of occurrences(source.text, name)) {
      const line = source.lineAt(offset);
      const previous = references.at(-1);
      if (previous?.path === path && previous.line === line) continue;
      const [before, after] = around(source.text, offset, offset + name.length);
      references.push({ kind: kindOfLine(before, after), path, line, before, after });
    }
  }
  return references;
}

function kindOfLine(before: string, after: string): TextReference["kind"] {
  if (COMMENT.test(before)) return "comment";
  if (IMPORT.test(before + after)) return "import";
  return isInProse(before, after) ? "prose" : "code";
}

/** Whether the name is a word of a sentence or a message, and not code or a key. */
function isInProse(before: string, after: string): boolean {
  const isKey = /["'`]$/.test(before) && /^["'`]/.test(after);
  const isInString = ['"', "'"].some((quote) => before.split(quote).length % 2 === 0) && !/[{$]\S*$/.test(before);
  const isSentence = /^\s*[A-Z][a-z]+ [^=(;{]*$/.test(before + after) && !/:$/.test(after);
  return !isKey && (isInString || isSentence);
}
