/** Reads real questions from case files, and real ripgrep calls from the logs of agents. No logged command is run. */
import { existsSync, globSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse, type ParseEntry } from "shell-quote";
import { splitLines } from "../../src/workspace/text.ts";

/** What the value of a shell variable is taken to be, so that a call which depends on one can be left out. */
const UNKNOWN = "\0";
const SEPARATORS = new Set([";", "&&", "||"]);

function readJsonLines<Row>(file: string): Row[] {
  return splitLines(Deno.readTextFileSync(file)).map((line) => JSON.parse(line));
}

/** A folder stands for a repository if it has the name of the repository or of its owner. */
function isAbout(folderName: string, ownerAndName: string[]): boolean {
  return ownerAndName.includes(folderName);
}

/** Each line of a case file has `repo`, as `owner/name`, and `query`. */
export function readQuestions(file: string, folderName: string): string[] {
  const cases = readJsonLines<{ repo: string; query: string }>(file);
  return cases.filter(({ repo }) => isAbout(folderName, repo.split("/"))).map(({ query }) => query);
}

/** The words of the first command of each pipeline. Later commands read a pipe, and not the tree. */
function commandsIn(script: string): string[][] {
  const commands: ParseEntry[][] = [[]];
  for (const entry of parse(script, () => UNKNOWN)) {
    if (typeof entry === "object" && "op" in entry && SEPARATORS.has(entry.op)) commands.push([]);
    else commands.at(-1)!.push(entry);
  }
  const wordOf = (entry: ParseEntry) =>
    typeof entry === "string" ? entry : "pattern" in entry ? entry.pattern : undefined;
  return commands.map((entries) => {
    const words = entries.map(wordOf);
    return words.slice(0, words.includes(undefined) ? words.indexOf(undefined) : undefined) as string[];
  });
}

/** The ripgrep calls of a script, with their paths expanded and relative to `root`. */
function ripgrepCallsIn(script: string, root: string): string[][] {
  const calls: string[][] = [];
  let folder = "";
  for (const [command, ...words] of commandsIn(script)) {
    if (command === "cd") folder = join(folder, words[0]!);
    if (command !== "rg" || words.some((word) => word === "-h" || word.includes(UNKNOWN))) continue;
    // Agents quote their patterns and globs, so a bare word is a path if it has a slash or names something.
    const isPath = (word: string): boolean =>
      script.includes(` ${word}`) && word !== "" && (word.includes("/") || existsSync(join(root, folder, word)));
    const expand = (path: string): string[] => existsSync(join(root, path)) ? [path] : globSync(path, { cwd: root });
    const expanded = words.map((word) => isPath(word) ? expand(join(folder, word)) : [word]);
    // The tree may be of another commit than the log, and lack a path.
    if (expanded.every((each) => each.length > 0)) calls.push(expanded.flat());
  }
  return calls;
}

/**
 * Each line of a log has `task` and `command`, a shell script. The file `tasks.json` beside it maps each task to the id
 * of its case, which is `owner__name-commit`.
 */
export function readGreps(log: string, folderName: string, root: string): string[][] {
  const cases: Record<string, string> = JSON.parse(Deno.readTextFileSync(join(dirname(log), "tasks.json")));
  return readJsonLines<{ task: string; command: string }>(log)
    .filter(({ task }) => isAbout(folderName, cases[task]!.replace(/-\w+$/, "").split("__")))
    .flatMap(({ command }) => ripgrepCallsIn(command, root));
}
