/** Ways to wait that cost little. */
import { host } from "./mod.ts";

declare function setImmediate(callback: () => void): void;

/**
 * Lets the event loop deliver the messages that are waiting. A timer takes a millisecond or two, but on Deno nothing
 * quicker waits for the messages of workers.
 */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => host.runtime === "bun" ? setImmediate(resolve) : setTimeout(resolve));
}

/**
 * Returns a function that cancels the timer. The timer does not keep the program alive. It is cheap at start-up, where
 * Deno's first call of `setTimeout` takes 6 ms.
 */
export function startTimer(milliseconds: number, callback: () => void): () => void {
  const signal = AbortSignal.timeout(milliseconds);
  const listener = (): void => callback();
  signal.addEventListener("abort", listener);
  return () => signal.removeEventListener("abort", listener);
}
