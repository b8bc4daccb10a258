/**
 * A script's path does not tell its language, yet every layer asks for a language by the path alone. So a query's files
 * travel with its asynchronous calls, and the table of languages reads a shebang from the query that is asking.
 */
import type { AsyncLocalStorage } from "node:async_hooks";

interface RunningQuery {
  has(path: string): boolean;
  /** The start of a file, as far as a shebang may reach. */
  headOf(path: string): string;
}

/** It takes a few milliseconds to load, so it is made only when two queries first overlap, and used from then on. */
let context: AsyncLocalStorage<RunningQuery> | undefined;
/** The one running query that began before there was a context. */
let withoutContext: RunningQuery | undefined;

export async function whileRunning<Result>(query: RunningQuery, work: () => Result | Promise<Result>): Promise<Result> {
  if (withoutContext) context ??= new (globalThis.process.getBuiltinModule("node:async_hooks").AsyncLocalStorage)();
  if (context) return context.run(query, work);
  withoutContext = query;
  try {
    return await work();
  } finally {
    withoutContext = undefined;
  }
}

/** The start of the file at this path, in the work dir of the query that is asking. */
export function headOf(path: string): string {
  const query = context?.getStore() ?? withoutContext;
  return query?.has(path) ? query.headOf(path) : "";
}
