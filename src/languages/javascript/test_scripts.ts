/** Reads from the scripts of a `package.json` the settings without which a runner does not find or load a test. */
import { parse } from "jsonc-parser";
import type { Repository } from "../language.ts";
import { manifestReader, tableOf } from "../shared/files.ts";

export interface RunnerSettings {
  /** Words such as `NODE_ENV=test`. */
  variables: string[];
  options: string[];
}

/** One command of a script. */
interface ScriptCommand {
  script: string;
  text: string;
}

const VARIABLE = /(?<=^|\s)[A-Z_]+=[\w./:=-]+(?=\s)/g;
const OPTION =
  /(?<=\s)(?:--(?:config|require|ui|import|loader|file|env|rootDir)[ =][\w@./][\w@./:-]*|-[cr] [\w@.][\w@./:-]*|-u (?:tdd|qunit|exports)|--experimental-(?!test-coverage)[\w-]+)(?=\s|$)/g;
/** The kinds of test that often have a script and a configuration of their own. */
const KIND = /e2e|integration|unit|functional|smoke|browser/;

const readCommands = manifestReader((text): ScriptCommand[] =>
  Object.entries(tableOf(tableOf(parse(text)).scripts)).flatMap(([script, line]) =>
    typeof line === "string" ? line.split(/&&|;|\|/).map((text) => ({ script, text })) : []
  )
);

/** The settings of the script that runs `program` on tests of the kind of `file`, or else of the usual script. */
export function settingsFor(
  repo: Repository,
  manifest: string | undefined,
  program: string,
  file: string,
): RunnerSettings {
  const start = new RegExp(
    program === "node" ? "\\bnode(?= .*--test\\b)" : `(?<![\\w.-])${program}(?:\\.js)?(?=\\s|$)`,
  );
  const commands = (readCommands(repo, manifest) ?? []).filter(({ text }) => start.test(text));
  const kind = KIND.exec(file)?.[0];
  const command = commands.find(({ script }) => kind && script.includes(kind)) ??
    commands.find(({ script }) => script === "test") ?? commands.find(({ script }) => script === "test:unit");
  if (!command) return { variables: [], options: [] };
  const at = command.text.search(start);
  return {
    variables: command.text.slice(0, at).match(VARIABLE) ?? [],
    options: (command.text.slice(at).match(OPTION) ?? []).flatMap((option) => option.split(" ")),
  };
}
