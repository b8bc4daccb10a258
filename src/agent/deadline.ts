/** A time limit, for a whole run and for one call. */
import { InputError } from "../workspace/errors.ts";

/** Runs `work`, and gives up on it when its time is over or `outer` aborts, whether or not it heeds its signal. */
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
