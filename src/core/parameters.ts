/** How an operation describes what it takes, and the one check that every front end's arguments go through. */
import { InputError } from "../workspace/errors.ts";

export interface Parameter {
  /** In camel case. The command line spells it `--kebab-case`, or in capitals if it is positional. */
  name: string;
  /** A `number` is a whole one, of at least `min`. */
  type: "string" | "strings" | "number" | "boolean";
  description: string;
  positional?: true;
  required?: true;
  short?: string;
  /** What help shows for the value: `N`, `DIR`. */
  placeholder?: string;
  choices?: readonly string[];
  /** The default is 0. */
  min?: number;
}

/** `spelling` is the name, after the short letter if there is one: `i ignoreCase`. */
export function option(
  spelling: string,
  type: Parameter["type"],
  description: string,
  more?: Partial<Parameter>,
): Parameter {
  const [name, short] = spelling.split(" ").reverse();
  return { name: name!, short, type, description, ...more };
}

export function flag(spelling: string, description: string): Parameter {
  return option(spelling, "boolean", description);
}

export function positional(
  name: string,
  type: Parameter["type"],
  description: string,
  more?: Partial<Parameter>,
): Parameter {
  return { name, type, description, positional: true, ...more };
}

export const REQUIRED = { required: true } as const;

export type Arguments = Record<string, string | string[] | number | boolean | undefined>;

/** How messages and help name a parameter. */
export function spellingOf({ name, positional, placeholder }: Parameter): string {
  return positional ? placeholder ?? name.toUpperCase() : `--${name.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;
}

/** How a line of usage shows a positional parameter: `NAME`, `[PATH…]`. */
export function usageWordOf(parameter: Parameter): string {
  const word = (parameter.choices?.join("|") ?? spellingOf(parameter)) + (parameter.type === "strings" ? "…" : "");
  return parameter.required ? word : `[${word}]`;
}

function checkValue(parameter: Parameter, value: unknown): Arguments[string] {
  const { type, choices, min = 0 } = parameter;
  const refuse = (wanted: string): never => {
    throw new InputError(`${spellingOf(parameter)} takes ${wanted}, not ${JSON.stringify(value)?.slice(0, 80)}`);
  };
  if (type === "boolean") return typeof value === "boolean" ? value : refuse("true or false");
  if (type === "number") {
    const number = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
    const isValid = typeof number === "number" && Number.isInteger(number) && number >= min;
    return isValid ? number : refuse(`a whole number from ${min}`);
  }
  if (type === "strings") {
    const list: unknown[] = Array.isArray(value) ? value : [value];
    if (!list.every((item) => typeof item === "string")) return refuse("text");
    if (parameter.required && (list.length === 0 || list.some((item) => item.trim() === ""))) {
      throw new InputError(`${spellingOf(parameter)} is empty`);
    }
    return list;
  }
  if (typeof value !== "string") return refuse("text");
  if (parameter.required && value.trim() === "") throw new InputError(`${spellingOf(parameter)} is empty`);
  if (!choices) return value;
  return choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ?? refuse(choices.join(", "));
}

export function checkArguments(parameters: readonly Parameter[], given: object): Arguments {
  const checked: Arguments = {};
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || value === null) continue;
    const parameter = parameters.find((candidate) => candidate.name === name);
    if (!parameter) throw new InputError(`unknown option "${name}"`);
    checked[name] = checkValue(parameter, value);
  }
  const missing = parameters.find(({ name, required }) => required && checked[name] === undefined);
  if (missing) throw new InputError(`${spellingOf(missing)} is missing`);
  return checked;
}

/** Moves the words of `positionals` into `given`, under the names of their parameters. */
export function assignPositionals(parameters: readonly Parameter[], positionals: string[], given: Arguments): void {
  for (const { name, type, positional } of parameters) {
    if (positional && positionals.length > 0) {
      given[name] = type === "strings" ? positionals.splice(0) : positionals.shift();
    }
  }
  if (positionals.length > 0) {
    throw new InputError(`unexpected argument "${positionals[0]}"; put an argument of several words in quotes`);
  }
}

export const JSON_OUTPUT: Parameter = flag("json", "print the result as JSON");

/** What every query takes. */
export interface Limits {
  /** The most results, in every format. */
  maxResults?: number;
  /** The most tokens of text output. */
  maxTokens?: number;
}

export const LIMITS: readonly Parameter[] = [
  option("maxResults", "number", "the most results to give", { min: 1 }),
  option("maxTokens", "number", "the most tokens of text to print, at 4 bytes each", { min: 1 }),
];

export const NO_CACHE: Parameter = flag("noCache", "neither read nor write the stored index");
