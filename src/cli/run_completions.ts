/** The `completions` command. Its scripts are made from the descriptions of the commands. */
import type { Description } from "../core/operation.ts";
import { type Parameter, spellingOf } from "../core/parameters.ts";
import { toJson } from "../workspace/escape.ts";
import { shellWord } from "../workspace/shell_word.ts";
import type { Invocation } from "./command.ts";
import { writeAll } from "./stdio.ts";

function optionsOf({ parameters }: Description): Parameter[] {
  return parameters.filter(({ positional }) => !positional);
}

function spellingsOf(option: Parameter): string[] {
  return [spellingOf(option), ...option.short ? [`-${option.short}`] : []];
}

/** The values that a command's positional argument accepts. If there are none, the shell offers file names. */
function choicesOf({ parameters }: Description): string {
  return parameters.find(({ positional }) => positional)?.choices?.join(" ") ?? "";
}

function bashCases(command: Description): string[] {
  const { name } = command;
  const options = optionsOf(command);
  const valueCases = options.filter(({ type }) => type !== "boolean").map((option) => {
    const patterns = spellingsOf(option).map((spelling) => `${name}:${spelling}:*`);
    return `${patterns.join("|")}) words='${option.choices?.join(" ") ?? ""}' ;;`;
  });
  return [
    ...valueCases,
    `${name}:*:-) words='${options.flatMap(spellingsOf).join(" ")}' ;;`,
    `${name}:*) words='${choicesOf(command)}' ;;`,
  ];
}

function bash(commands: Description[]): string[] {
  return [
    "_fastcontext() {",
    "  local current=${COMP_WORDS[COMP_CWORD]} words",
    '  case "${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:${current:0:1}" in',
    ...commands.flatMap(bashCases).map((line) => `    ${line}`),
    "  esac",
    `  ((COMP_CWORD == 1)) && words='${commands.map(({ name }) => name).join(" ")} --help --version'`,
    '  COMPREPLY=($(compgen -W "$words" -- "$current"))',
    "}",
    "complete -o default -F _fastcontext fastcontext",
  ];
}

function zshCase(command: Description): string {
  const actionOf = (choices: string | undefined): string => choices ? `(${choices})` : "_files";
  const specs = optionsOf(command).flatMap((option) => {
    const text = option.description.replace(/[\\[\]]/g, "\\$&");
    const value = option.type === "boolean" ? "" : `:value:${actionOf(option.choices?.join(" "))}`;
    return spellingsOf(option).map((spelling) => `${option.type === "strings" ? "*" : ""}${spelling}[${text}]${value}`);
  });
  const words = [...specs, `*:argument:${actionOf(choicesOf(command))}`].map(shellWord);
  return `    ${command.name}) _arguments -s ${words.join(" ")} ;;`;
}

function zsh(commands: Description[]): string[] {
  return [
    "_fastcontext() {",
    `  local -a described=(${commands.map(({ name, summary }) => shellWord(`${name}:${summary}`)).join(" ")})`,
    "  ((CURRENT == 2)) && { _describe command described; return }",
    "  shift words",
    "  ((CURRENT--))",
    "  case $words[1] in",
    ...commands.map(zshCase),
    "  esac",
    "}",
    "compdef _fastcontext fastcontext",
  ];
}

function fishLines(command: Description): string[] {
  const quoted = (text: string): string => `'${text.replace(/[\\']/g, "\\$&")}'`;
  const within = `complete -c fastcontext -n '__fish_seen_subcommand_from ${command.name}'`;
  const options = optionsOf(command).map((option) => {
    const { short, choices, type, description } = option;
    const words = [within, `-l ${spellingOf(option).slice(2)}`];
    if (short) words.push(`-s ${short}`);
    if (choices) words.push(`-x -a '${choices.join(" ")}'`);
    else if (type !== "boolean") words.push("-r");
    return [...words, `-d ${quoted(description)}`].join(" ");
  });
  return [
    `complete -c fastcontext -n __fish_use_subcommand -f -a ${command.name} -d ${quoted(command.summary)}`,
    ...choicesOf(command) ? [`${within} -f -a '${choicesOf(command)}'`] : [],
    ...options,
  ];
}

export type Shell = "bash" | "zsh" | "fish";

const SCRIPTS: Record<Shell, (commands: Description[]) => string[]> = {
  bash,
  zsh,
  fish: (commands) => commands.flatMap(fishLines),
};

export function runCompletions({ args }: Invocation, commands: Description[]): number {
  const script = `${SCRIPTS[args.shell as Shell](commands).join("\n")}\n`;
  writeAll("stdout", args.json ? toJson({ script }) : script);
  return 0;
}
