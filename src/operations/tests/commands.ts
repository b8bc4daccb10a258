/** The shell command that runs a test, or several files of them, from the work dir. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Command } from "../../languages/language.ts";
import { relativeTo } from "../../languages/shared/command.ts";
import { languageOf } from "../../languages/table.ts";
import { type DefinitionSite, ownersOf, packageOf, scopesOf } from "../../resolve/symbols.ts";
import { shellWord } from "../../workspace/shell_word.ts";

function namesOf({ outline, definition }: DefinitionSite): string[] {
  if (definition.kind !== "test" || definition.parent < 0) return [...ownersOf(definition), definition.name];
  const groups = scopesOf(outline, definition.parent).filter(({ kind }) => kind === "test" || kind === "class");
  return [...groups.reverse(), definition].map(({ name }) => name);
}

async function commandOf(snapshot: Snapshot, path: string, found?: DefinitionSite): Promise<Command | undefined> {
  const runner = await languageOf(path)?.tests?.();
  return runner?.testCommand({
    repo: snapshot,
    path,
    package: found && packageOf(found),
    definition: found?.definition,
    scopes: found ? [found.definition, ...scopesOf(found.outline, found.definition.parent)].reverse() : [],
    names: found ? namesOf(found) : [],
  });
}

function lineOf({ folder, words }: Command): string {
  const line = words.map(shellWord).join(" ");
  return folder ? `cd ${shellWord(relativeTo("", folder))} && ${line}` : line;
}

/** For a POSIX shell. Without `found` it runs the whole file. Undefined if the language has no usual runner. */
export async function commandFor(
  snapshot: Snapshot,
  path: string,
  found?: DefinitionSite,
): Promise<string | undefined> {
  const command = await commandOf(snapshot, path, found);
  return command && lineOf(command);
}

/** One line that runs all of these files, with as few runs of a runner as it allows. It stops at the first that fails. */
export async function commandForAll(snapshot: Snapshot, paths: string[]): Promise<string | undefined> {
  const runs = new Map<string, Command>();
  for (const path of paths) {
    const command = await commandOf(snapshot, path);
    if (!command) continue;
    const { folder = "", words } = command;
    const isJoinable = (await languageOf(path)!.tests!()).takesSeveral?.(words) ?? false;
    const key = JSON.stringify([folder, isJoinable ? words.slice(0, -1) : words]);
    const run = runs.get(key);
    if (!run) runs.set(key, { folder, words: [...words] });
    else if (!run.words.includes(words.at(-1)!)) run.words.push(words.at(-1)!);
  }
  const lines = [...runs.values()].map((run) => run.folder && runs.size > 1 ? `(${lineOf(run)})` : lineOf(run));
  return lines.join(" && ") || undefined;
}
