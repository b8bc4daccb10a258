/** Answers several names or paths in one call. */
import { type Citation, type Findings, uncitedIn } from "../result/answer.ts";
import { InputError } from "../workspace/errors.ts";
import { lastOfEach, sortedBy } from "../workspace/lists.ts";

/** No budget has room for more answers than this. */
const MAX_SUBJECTS = 50;

/** The subjects, each once. Refuses too many. */
export function distinctSubjects(subjects: readonly string[]): string[] {
  const distinct = [...new Set(subjects)];
  if (distinct.length > MAX_SUBJECTS) {
    throw new InputError(`one call takes at most ${MAX_SUBJECTS} names, paths or questions, not ${distinct.length}`);
  }
  return distinct;
}

/** The primary results of every list, and then the others, so that no subject's long tail crowds out the next. */
function primariesFirst(lists: Citation[][]): Citation[] {
  const results = lastOfEach(lists.flat(), ({ file, endLine, symbol }) => `${file}-${endLine} ${symbol}`);
  return sortedBy(results, ({ primary }) => !primary);
}

/** Joins the findings for each subject. A subject with an input error becomes a note, unless all of them have one. */
export async function findEach(
  subjects: string[],
  find: (subject: string) => Findings | Promise<Findings>,
): Promise<Findings> {
  if (subjects.length === 1) return find(subjects[0]!);
  const parts: Findings[] = [];
  const refusals: InputError[] = [];
  for (const subject of distinctSubjects(subjects)) {
    try {
      parts.push(await find(subject));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  if (parts.length === 0) throw refusals[0];
  const results = primariesFirst(parts.map((part) => part.results));
  const notes = [...refusals.map(({ message }) => message), ...parts.flatMap((part) => part.notes)];
  return { results, total: results.length + uncitedIn(parts), notes };
}
