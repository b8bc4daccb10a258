/** What the flags of a command line mean, and how they add up to arguments. */
import type { Arguments } from "../core/parameters.ts";

/** The arguments that a flag sets; a function, if the flag takes a value; or, if it is refused, what to use instead. */
export type Meaning = Arguments | ((value: string) => Arguments) | string;

export interface Flag {
  /** Without its value: `-A`, `--glob`. */
  written: string;
  sets: Arguments;
}

/** A later flag replaces or unsets what an earlier one set, but adds to a list. */
export function argumentsOf(flags: Pick<Flag, "sets">[]): Arguments {
  const given: Arguments = {};
  for (const [name, value] of flags.flatMap(({ sets }) => Object.entries(sets))) {
    given[name] = Array.isArray(value) ? [...given[name] as string[] ?? [], ...value] : value;
  }
  return given;
}
