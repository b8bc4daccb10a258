/**
 * A script's path does not tell its language, yet every layer asks for a language by the path alone. So each query
 * enters its files here while it runs, and the table of languages looks up their shebangs.
 */

export interface RunningQuery {
  has(path: string): boolean;
  /** The start of a file, as far as a shebang may reach. */
  headOf(path: string): string;
}

const running: RunningQuery[] = [];

export async function whileRunning<Result>(query: RunningQuery, work: () => Result | Promise<Result>): Promise<Result> {
  running.push(query);
  try {
    return await work();
  } finally {
    running.splice(running.indexOf(query), 1);
  }
}

/** The start of the file at this path. If several work dirs are being asked at once and have one, the latest counts. */
export function headOf(path: string): string {
  return running.findLast((query) => query.has(path))?.headOf(path) ?? "";
}
