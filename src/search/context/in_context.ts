/** Gathers what `grep -W` shows: the matching lines, source first, and the code around them. */
import type { Outline } from "../../syntax/facts.ts";
import { type Citation, windowOf } from "../../result/answer.ts";
import { priorityOf, roleOfPath, ROLES } from "../../workspace/roles.ts";
import type { Task } from "../../workspace/task.ts";
import { SourceText, withPlainLineEnds } from "../../workspace/text.ts";
import { citationOf } from "../output/answers.ts";
import { type Excerpt, excerptsOf, type MatchedFile } from "./excerpts.ts";
import { Grep } from "../grep.ts";
import { INPUT_NAME } from "../files/places.ts";
import type { GrepQuery } from "../query.ts";
import type { SearchIndex } from "../files/scope.ts";

export interface GatheredMatches {
  /** By the role of the file, source first, and then by path. */
  files: MatchedFile[];
  binaryFiles: Citation[];
  /** How many lines match, of which `files` may hold only the first. */
  total: number;
  notes: string[];
}

const WITHOUT_CONTEXT = { onlyMatching: false, replace: undefined, context: 0, beforeContext: 0, afterContext: 0 };

/** Keeps the first `maxKept` matching lines. Undefined, as soon as that is known, if more than `maxTotal` match. */
export async function gatherMatches(
  index: SearchIndex,
  query: GrepQuery,
  { maxKept, maxTotal, ...task }: Task & { maxKept: number; maxTotal: number },
): Promise<GatheredMatches | undefined> {
  const grep = new Grep(index, { ...query, ...WITHOUT_CONTEXT }, task);
  const byRole = ROLES.map((): (MatchedFile["lines"][number] & { path: string })[] => []);
  const binaryFiles: Citation[] = [];
  let total = 0;
  for await (const { path, lines, isBinary } of grep) {
    if (isBinary) binaryFiles.push(citationOf(path, "file", "binary file matches"));
    total += isBinary ? 1 : lines.length;
    if (total > maxTotal) return undefined;
    const kept = byRole[priorityOf(roleOfPath(path))]!;
    for (const { line, text, focus } of lines.slice(0, maxKept - kept.length)) {
      kept.push({ path, line, text: windowOf(text, focus) });
    }
  }
  const files = Array.from(
    Map.groupBy(byRole.flat().slice(0, maxKept), ({ path }) => path),
    ([path, lines]) => ({ path, lines: lines.map(({ line, text }) => ({ line, text })) }),
  );
  return { files, binaryFiles, total, notes: grep.notes };
}

/** An index that the search has loaded may have the outlines already. Without one the files are parsed here. */
async function outlinesOf(index: SearchIndex, sources: Map<string, SourceText>, task: Task): Promise<Outline[]> {
  if (index.isLoaded && !sources.has(INPUT_NAME)) {
    const focus = (path: string): boolean => sources.has(path);
    return index.use((snapshot) => snapshot.outlines([...sources.keys()]), { ...task, focus });
  }
  const { extractFacts } = await import("../../languages/extract.ts");
  const outlines: Outline[] = [];
  for (const [path, { text }] of sources) outlines.push(await extractFacts(path, text));
  return outlines;
}

export async function excerptsOfFiles(
  index: SearchIndex,
  files: MatchedFile[],
  { input, ...task }: Task & Pick<GrepQuery, "input">,
): Promise<Excerpt[]> {
  const textOf = (path: string): string =>
    path === INPUT_NAME && input !== undefined ? withPlainLineEnds(input) : index.workspace.text(path);
  const sources = new Map(files.map(({ path }) => [path, new SourceText(textOf(path))]));
  const outlines = await outlinesOf(index, sources, task);
  return files.flatMap((file, i) => excerptsOf(file, sources.get(file.path)!, outlines[i]!));
}
