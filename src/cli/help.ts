/** The help texts, made from the descriptions of the commands. */
import type { Description } from "../core/operation.ts";
import { type Parameter, spellingOf, usageWordOf } from "../core/parameters.ts";
import { COMMON_PARAMETERS, DESCRIPTIONS } from "./commands.ts";

const EXIT_STATUS = "Exit status: 0 if something was found, 1 if nothing was, 2 on an error.";

function table(rows: [string, string][]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`);
}

function usageOf({ name, parameters }: Description): string {
  const positionals = parameters.filter((parameter) => parameter.positional).map(usageWordOf);
  return [name, ...name === "explore" ? ["[ROOT]"] : [], ...positionals].join(" ");
}

function rowOf(parameter: Parameter): [string, string] {
  const { name, type, short, positional, placeholder, choices, description } = parameter;
  const text = choices && !positional ? `${description} (${choices.join(", ")})` : description;
  if (positional) return [spellingOf(parameter), text];
  const value = type === "boolean" ? "" : ` ${placeholder ?? (type === "number" ? "N" : name.toUpperCase())}`;
  return [`${short ? `-${short}, ` : ""}${spellingOf(parameter)}${value}`, text];
}

export function helpFor(topic?: Description): string {
  const lines = topic
    ? [
      `fastcontext ${topic.name}: ${topic.summary}`,
      "",
      `Usage: fastcontext ${usageOf(topic)} [options]`,
      "",
      ...table([...topic.parameters, ...COMMON_PARAMETERS].map(rowOf)),
      ...topic.details ? ["", ...topic.details] : [],
    ]
    : [
      "fastcontext: one question in, path:start-end citations out",
      "",
      "Usage: fastcontext COMMAND [arguments] [--work-dir DIR] [--json]",
      "",
      ...table(DESCRIPTIONS.map((description) => [usageOf(description), description.summary])),
      "",
      "fastcontext COMMAND --help shows a command's options, and fastcontext --version the version.",
      "The index is stored under FASTCONTEXT_CACHE_DIR, or else in the user's cache folder.",
    ];
  return `${[...lines, "", EXIT_STATUS].join("\n")}\n`;
}
