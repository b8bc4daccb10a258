/** A timer for the start of a command, where the first `setTimeout` would cost Deno 6 ms. */

/** Returns the function that cancels it. It does not keep the program alive. */
export function startTimer(milliseconds: number, ring: () => void): () => void {
  const signal = AbortSignal.timeout(milliseconds);
  const listener = (): void => ring();
  signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}
