/** The shell command that runs one test from the work dir. */
import type { Snapshot } from "../../index/snapshot.ts";
import { relativeTo } from "../../languages/shared/command.ts";
import { languageOf } from "../../languages/table.ts";
import { type DefinitionSite, ownersOf, scopesOf } from "../../resolve/symbols.ts";
import { shellWord } from "../../workspace/shell_word.ts";

function namesOf({ outline, definition }: DefinitionSite): string[] {
  if (definition.kind !== "test" || definition.parent < 0) return [...ownersOf(definition), definition.name];
  const groups = scopesOf(outline, definition.parent).filter(({ kind }) => kind === "test" || kind === "class");
  return [...groups.reverse(), definition].map(({ name }) => name);
}

/** For a POSIX shell. Without `found` it runs the whole file. Undefined if the language has no usual runner. */
export async function commandFor(
  snapshot: Snapshot,
  path: string,
  found?: DefinitionSite,
): Promise<string | undefined> {
  const runner = await languageOf(path)?.tests?.();
  const command = runner?.testCommand({
    repo: snapshot,
    path,
    package: found?.outline.package,
    definition: found?.definition,
    scopes: found ? [found.definition, ...scopesOf(found.outline, found.definition.parent)].reverse() : [],
    names: found ? namesOf(found) : [],
  });
  if (!command) return undefined;
  const line = command.words.map(shellWord).join(" ");
  return command.folder ? `cd ${shellWord(relativeTo("", command.folder))} && ${line}` : line;
}
