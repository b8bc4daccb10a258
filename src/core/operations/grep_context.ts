/** `grep -W`: each match inside its function, as an answer that is already cut to its budget. */
import { COMPACT } from "../../result/formats.ts";
import { byteLength, BYTES_PER_TOKEN } from "../../result/budget.ts";
import { noteLine } from "../../result/notes.ts";
import { answerOf } from "../../search/output/answers.ts";
import { bareCitationOf, type Excerpt, type MatchedFile } from "../../search/context/excerpts.ts";
import { excerptsOfFiles, gatherMatches } from "../../search/context/in_context.ts";
import type { GrepQuery } from "../../search/query.ts";
import type { SearchIndex } from "../../search/files/scope.ts";
import type { Answer, Citation } from "../../result/answer.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { roleOfPath } from "../../workspace/roles.ts";
import type { Task } from "../../workspace/task.ts";
import { counted } from "../../workspace/text.ts";
import type { Output } from "../operation.ts";
import type { Limits } from "../parameters.ts";

const DEFAULT_TOKENS = 2000;
/** Context that nobody asked for is given only to this many matches, and with a smaller budget. */
const FEW_MATCHES = 10;
const UNASKED_TOKENS = 1500;
/** Room that is kept for the note on what was cut. */
const CUT_NOTE_BYTES = 100;

function textOf(results: Citation[]): string {
  return results.map((citation) =>
    COMPACT.result(citation, citation.lines?.toSorted((a, b) => a.line - b.line) ?? [], false)
  ).join("");
}

function bytesOf(...results: Citation[]): number {
  return byteLength(textOf(results));
}

/** The files' matching lines without context, as many as fit. The first is given in any case. */
function listWithin(files: MatchedFile[], room: number): Citation[] {
  const listed: Citation[] = [];
  for (const { path, lines } of files) {
    const withFirst = (count: number): Citation => bareCitationOf({ path, lines: lines.slice(0, count) });
    let fitting = listed.length === 0 ? 1 : 0;
    for (let step = 2 ** Math.floor(Math.log2(lines.length)); step >= 1; step /= 2) {
      if (fitting + step <= lines.length && bytesOf(withFirst(fitting + step)) <= room) fitting += step;
    }
    if (fitting > 0) listed.push(withFirst(fitting));
    if (fitting < lines.length) break;
    room -= bytesOf(listed.at(-1)!);
  }
  return listed;
}

/**
 * Chooses a length for each excerpt, or none if even the shortest do not fit. Source files share the room that is left
 * equally, and pass on what they do not need: first to each other, then to the other files.
 */
function shareOut(excerpts: Excerpt[], room: number): Citation[] | undefined {
  const entries = excerpts.map((versions) => ({ versions, sizes: versions.map((each) => bytesOf(each)), chosen: 0 }));
  for (const { sizes } of entries) room -= sizes[0]!;
  if (room < 0) return undefined;
  const grow = (entry: typeof entries[number], share: number): void => {
    const before = entry.sizes[entry.chosen]!;
    entry.chosen = entry.sizes.findLastIndex((size) => size - before <= share);
    room -= entry.sizes[entry.chosen]! - before;
  };
  for (const peers of Map.groupBy(entries, ({ versions }) => roleOfPath(versions[0]!.path) === "source").values()) {
    const shortestFirst = sortedBy(peers, ({ sizes }) => sizes.at(-1)!);
    shortestFirst.forEach((entry, i) => grow(entry, room / (peers.length - i)));
    for (const entry of peers) grow(entry, room);
  }
  return entries.map(({ versions, chosen }) => versions[chosen]!);
}

function countLines(results: Pick<Citation, "lines">[]): number {
  return results.reduce((sum, { lines }) => sum + (lines?.length ?? 1), 0);
}

/** If `isOptional`, it resolves to undefined where there are many matches, or no context to add. */
export async function answerInContext(
  index: SearchIndex,
  query: GrepQuery,
  { maxResults = Infinity, maxTokens = DEFAULT_TOKENS, isOptional }: Limits & { isOptional: boolean },
  task: Task,
): Promise<Answer | undefined> {
  const tokens = isOptional ? Math.min(maxTokens, UNASKED_TOKENS) : maxTokens;
  // No line takes less than a token.
  const limits = { maxKept: Math.min(maxResults, tokens), maxTotal: isOptional ? FEW_MATCHES : Infinity };
  const gathered = await gatherMatches(index, query, { ...task, ...limits });
  if (!gathered) return undefined;
  const { files, total, notes } = gathered;
  const room = tokens * BYTES_PER_TOKEN - CUT_NOTE_BYTES - byteLength(notes.join("note: \n"));

  const listed = listWithin(files, room);
  const binaryFiles = gathered.binaryFiles.slice(0, maxResults - countLines(listed));
  const spare = room - bytesOf(...listed);
  while (binaryFiles.length > (listed.length > 0 ? 0 : 1) && bytesOf(...binaryFiles) > spare) binaryFiles.length >>= 1;
  const shown = countLines(listed) + binaryFiles.length;
  const isAllListed = countLines(listed) === countLines(files);
  const excerpts = isAllListed && files.length > 0
    ? await excerptsOfFiles(index, files, { ...task, input: query.input })
    : [];
  const inContext = isAllListed ? shareOut(excerpts, room - bytesOf(...binaryFiles)) : undefined;
  if (isOptional && total > 0 && (!inContext || countLines(inContext) === countLines(listed))) return undefined;

  const shortened = inContext?.filter((citation, i) => citation !== excerpts[i]!.at(-1)).length ?? 0;
  const cuts = [
    shown < total && `${shown} of ${total} matches shown`,
    !inContext && listed.length > 0 && "no room for context",
    shortened > 0 && `${counted(shortened, "excerpt")} shortened`,
  ].filter(Boolean);
  const limit = shown < total && shown === maxResults ? "--max-results" : "--max-tokens";
  const cutNotes = cuts.length > 0 ? [`${cuts.join(", ")}; narrow the search or raise ${limit}`] : [];
  return answerOf(query.patterns.join("|"), [...inContext ?? listed, ...binaryFiles], [...cutNotes, ...notes]);
}

/** The notes go apart from the results, as all of grep's do. Tells whether there was a result. */
export async function printInContext({ results, notes }: Answer, output: Output): Promise<boolean> {
  if (results.length > 0) await output.write(textOf(results));
  for (const note of notes) output.note(noteLine(note));
  return results.length > 0;
}
