/**
 * Turns a command line into an `Invocation`. It reads the options itself, since loading `parseArgs` takes longer than
 * the daemon takes to answer.
 */
import type { Description } from "../core/operation.ts";
import { type Arguments, assignPositionals, checkArguments, type Parameter, spellingOf } from "../core/parameters.ts";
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

/** The word after an option that takes a value is that value, even if it starts with a dash, as in `-e -x`. */
function readOptions(command: Description, words: string[]): { given: Arguments; positionals: string[] } {
  const flags = [...command.parameters, ...COMMON_PARAMETERS].filter((parameter) => !parameter.positional);
  const unread = words.toReversed();
  const given: Arguments = {};
  const positionals: string[] = [];
  const find = (written: string): Parameter => {
    const flag = flags.find((each) =>
      written.startsWith("--") ? written === spellingOf(each) : written[1] === each.short
    );
    if (!flag) throw new InputError(`unknown option ${written}; see fastcontext ${command.name} --help`);
    return flag;
  };
  const set = (written: string, attached: string | undefined): void => {
    const { name, type } = find(written);
    if (type === "boolean") {
      if (attached !== undefined) throw new InputError(`${written} takes no value`);
      given[name] = true;
      return;
    }
    const value = attached ?? unread.pop();
    if (value === undefined) throw new InputError(`${written} needs a value`);
    given[name] = type === "strings" ? [...given[name] as string[] ?? [], value] : value;
  };

  for (let word; (word = unread.pop()) !== undefined;) {
    if (word === "--") return { given, positionals: positionals.concat(unread.reverse()) };
    if (word === "-" || !word.startsWith("-")) positionals.push(word);
    else if (word.startsWith("--")) {
      const equals = word.indexOf("=");
      if (equals < 0) set(word, undefined);
      else set(word.slice(0, equals), word.slice(equals + 1));
    } else {
      // Short options may be joined, and one that takes a value takes the rest: `-inA3`.
      let at = 1;
      while (at < word.length - 1 && find(`-${word[at]}`).type === "boolean") set(`-${word[at++]}`, undefined);
      set(`-${word[at]}`, word.slice(at + 1) || undefined);
    }
  }
  return { given, positionals };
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
