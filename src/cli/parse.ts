/** Turns a command line into an `Invocation`. */
// @ts-types="./parse_args.d.ts"
import { parseArgs } from "@pkgjs/parseargs";
import type { Description } from "../core/operation.ts";
import { type Arguments, checkArguments, type Parameter, spellingOf } from "../core/parameters.ts";
import { InputError } from "../workspace/errors.ts";
import type { Invocation } from "./command.ts";
import { COMMON_PARAMETERS, DESCRIPTIONS } from "./commands.ts";

export type Parsed =
  | { kind: "version" }
  | { kind: "help"; topic?: Description }
  | { kind: "run"; invocation: Invocation };

function describe(name: string): Description {
  const description = DESCRIPTIONS.find((candidate) => candidate.name === name);
  if (!description) throw new InputError(`unknown command "${name}"; see fastcontext --help`);
  return description;
}

/** The command is the first word, after any options that all commands share. `--query` with none means the agent. */
function splitCommand(words: string[]): { name?: string; rest: string[] } {
  let at = 0;
  while (/^--(?:work-dir(?:=|$)|json$)/.test(words[at] ?? "")) at += words[at] === "--work-dir" ? 2 : 1;
  if (words[at] !== undefined && !words[at]!.startsWith("-")) return { name: words[at], rest: words.toSpliced(at, 1) };
  return { name: words.some((word) => /^(?:--query(?:=|$)|-q)/.test(word)) ? "agent" : undefined, rest: words };
}

function readOptions(command: Description, words: string[]): { given: Arguments; positionals: string[] } {
  const flags = [...command.parameters, ...COMMON_PARAMETERS].filter((parameter) => !parameter.positional);
  const byName = new Map(flags.map((flag) => [spellingOf(flag).slice(2), flag]));
  const options = Object.fromEntries([...byName].map(([name, { type, short }]) => {
    return [name, { type: type === "boolean" ? "boolean" as const : "string" as const, ...short && { short } }];
  }));
  // Strict parsing refuses a value that starts with a dash, such as the pattern in `-e -x`.
  const { tokens, positionals } = parseArgs({ args: words, options, strict: false, tokens: true });
  const given: Arguments = {};
  for (const { kind, name, rawName, value } of tokens) {
    if (kind !== "option") continue;
    const flag = byName.get(name);
    if (!flag) throw new InputError(`unknown option ${rawName}; see fastcontext ${command.name} --help`);
    if ((flag.type === "boolean") !== (value === undefined)) {
      throw new InputError(`${rawName} ${value === undefined ? "needs a" : "takes no"} value`);
    }
    given[flag.name] = flag.type === "strings" ? [...given[flag.name] as string[] ?? [], value!] : value ?? true;
  }
  return { given, positionals };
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

export function parseCommandLine(words: string[]): Parsed {
  const { name, rest } = splitCommand(words);
  if (name === "help") return { kind: "help", topic: rest[0] === undefined ? undefined : describe(rest[0]) };
  if (name === undefined) {
    if (rest.includes("--version") || rest.includes("-V")) return { kind: "version" };
    if (rest.includes("--help") || rest.includes("-h")) return { kind: "help" };
    const problem = rest.length === 0 ? "no command was given" : `no command comes before "${rest.join(" ")}"`;
    throw new InputError(`${problem}; see fastcontext --help`);
  }

  const command = describe(name);
  const { given: { help, workDir = [], ...given }, positionals } = readOptions(command, rest);
  if (help) return { kind: "help", topic: command };
  const workDirs = workDir as string[];
  if (name === "explore" && positionals.length === 2) workDirs.push(positionals.shift()!);
  assignPositionals(command.parameters, positionals, given);
  return { kind: "run", invocation: { command: name, args: checkArguments(command.parameters, given), workDirs } };
}
