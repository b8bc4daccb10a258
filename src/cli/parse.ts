/**
 * Turns a command line into an `Invocation`. It reads the options itself, since loading `parseArgs` takes longer than
 * the daemon takes to answer.
 */
import type { Description } from "../core/operation.ts";
import { assignPositionals, checkArguments, spellingOf } from "../core/parameters.ts";
import { InputError } from "../workspace/errors.ts";
import type { Invocation } from "./command.ts";
import { COMMON_PARAMETERS, DESCRIPTIONS } from "./commands.ts";
import { argumentsOf, type Flag, type Meaning } from "./flags.ts";
import { argumentsOfGrep, GREP_FLAGS, withPlainGrepWords } from "./grep_flags.ts";

type Parsed =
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

/** How a command's flags are read: its own parameters, then the other spellings that it takes. */
function flagsOf(command: Description): (written: string) => Meaning {
  const parameters = [...command.parameters, ...COMMON_PARAMETERS].filter((parameter) => !parameter.positional);
  const others = command.name === "grep" ? GREP_FLAGS : undefined;
  return (written) => {
    const other = others?.get(written);
    if (other) return other;
    const own = parameters.find((each) =>
      written.startsWith("--") ? written === spellingOf(each) : written[1] === each.short
    );
    if (own?.type === "boolean") return { [own.name]: true };
    if (own) return (value) => ({ [own.name]: own.type === "strings" ? [value] : value });
    const nearest = nearestFlag(written, [...parameters.map(spellingOf), ...others?.keys() ?? []]);
    const advice = nearest ? `the nearest is ${nearest}` : `see fastcontext ${command.name} --help`;
    throw new InputError(`unknown option ${written}; ${advice}`);
  };
}

/** The long flag that starts most like this one, if five letters or a whole flag agree. */
function nearestFlag(written: string, known: string[]): string | undefined {
  for (let { length } = written; length > "--a".length; length--) {
    const start = written.slice(0, length);
    const mayBeLonger = length === written.length || length >= "--abcde".length;
    const flag = known.find((each) => each === start) ?? known.find((each) => mayBeLonger && each.startsWith(start));
    if (flag) return flag;
  }
}

/** The word after an option that takes a value is that value, even if it starts with a dash, as in `-e -x`. */
function readOptions(
  words: string[],
  meaningOf: (written: string) => Meaning,
): { flags: Flag[]; positionals: string[] } {
  const unread = words.toReversed();
  const flags: Flag[] = [];
  const positionals: string[] = [];
  const isSwitch = (written: string): boolean => typeof meaningOf(written) !== "function";
  const add = (written: string, attached: string | undefined): void => {
    const meaning = meaningOf(written);
    if (typeof meaning === "string") throw new InputError(`${written} is not supported; ${meaning}`);
    if (typeof meaning !== "function") {
      if (attached !== undefined) throw new InputError(`${written} takes no value`);
      flags.push({ written, sets: meaning });
      return;
    }
    const value = attached ?? unread.pop();
    if (value === undefined) throw new InputError(`${written} needs a value`);
    flags.push({ written, sets: meaning(value) });
  };

  for (let word; (word = unread.pop()) !== undefined;) {
    if (word === "--") return { flags, positionals: positionals.concat(unread.reverse()) };
    if (word === "-" || !word.startsWith("-")) positionals.push(word);
    else if (word.startsWith("--")) {
      const equals = word.indexOf("=");
      if (equals < 0) add(word, undefined);
      else add(word.slice(0, equals), word.slice(equals + 1));
    } else {
      // Short options may be joined, and one that takes a value takes the rest: `-inA3`, `-g=*.py`.
      let at = 1;
      while (at < word.length - 1 && word[at + 1] !== "=" && isSwitch(`-${word[at]}`)) add(`-${word[at++]}`, undefined);
      add(`-${word[at]}`, at === word.length - 1 ? undefined : word.slice(at + 1).replace(/^=/, ""));
    }
  }
  return { flags, positionals };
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
  const isGrep = name === "grep";
  const { flags, positionals } = readOptions(isGrep ? withPlainGrepWords(rest) : rest, flagsOf(command));
  const { help, workDir = [], ...given } = isGrep ? argumentsOfGrep(flags, positionals) : argumentsOf(flags);
  if (help) return { kind: "help", topic: command };
  const workDirs = workDir as string[];
  if (name === "explore" && positionals.length === 2) workDirs.push(positionals.shift()!);
  assignPositionals(command.parameters, positionals, given);
  return { kind: "run", invocation: { command: name, args: checkArguments(command.parameters, given), workDirs } };
}
