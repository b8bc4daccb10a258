/** What a scorer is fitted to: the rivals for one place, of which the first is right. */

export interface Example {
  rows: number[][];
  weight: number;
}

/** One example for each right rival, against all the wrong ones, so that right ones never compete. */
export function examplesOf(right: number[][], wrong: number[][], weight: number): Example[] {
  return right.map((row) => ({ rows: [row, ...wrong], weight: weight / right.length }));
}
