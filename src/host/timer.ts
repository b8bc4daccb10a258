/** A timer that is cheap at start-up. On Deno, the first call of `setTimeout` takes 6 ms. */

/** Returns a function that cancels the timer. The timer does not keep the program alive. */
export function startTimer(milliseconds: number, callback: () => void): () => void {
  const signal = AbortSignal.timeout(milliseconds);
  const listener = (): void => callback();
  signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}
