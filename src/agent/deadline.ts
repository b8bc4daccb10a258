/** The time limits of a whole run and of one tool call. */
import { InputError } from "../workspace/errors.ts";

/**
 * Runs `work`, and rejects when the time is up or `outer` aborts. It rejects at once even if `work` ignores the signal
 * that it is given.
 */
export async function withDeadline<Result>(
  work: (signal: AbortSignal) => Promise<Result> | Result,
  { seconds, problem, outer }: { seconds: number; problem: string; outer?: AbortSignal },
): Promise<Result> {
  outer?.throwIfAborted();
  const controller = new AbortController();
  const signal = outer ? AbortSignal.any([outer, controller.signal]) : controller.signal;
  const timer = setTimeout(() => controller.abort(new InputError(problem)), seconds * 1000);
  const { promise: ended, reject } = Promise.withResolvers<never>();
  const onAbort = (): void => reject(signal.reason);
  signal.addEventListener("abort", onAbort);
  try {
    return await Promise.race([ended, (async () => await work(signal))()]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", onAbort);
  }
}
