/** What the commands of all test runners are made of. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Definition } from "../../syntax/facts.ts";
import { parentOf, prefixOf } from "../../workspace/paths.ts";
import { nearestFile } from "../modules/files.ts";
import { type Found, scopesOf } from "../../resolve/symbols.ts";

/** A folder to run in, and the words of a command. The first words may set variables: `GOOS=linux`. */
export type Command = { folder?: string; words: string[] };

export interface Test {
  snapshot: Snapshot;
  path: string;
  /** Missing where the whole file is to run. */
  found?: Found;
  /** The test's name after those of its classes or groups. */
  names: string[];
}

export function below(folder: string, path: string): string {
  const relative = path.slice(prefixOf(folder).length);
  return relative.startsWith("-") ? `./${relative}` : relative;
}

/** Runs in the folder of the nearest manifest. */
export function atManifest(
  { snapshot, path }: Test,
  manifests: string[],
  words: (file: string, manifest: string) => string[],
): Command {
  const manifest = nearestFile(snapshot, path, ...manifests) ?? "";
  const folder = parentOf(manifest);
  return { folder, words: words(below(folder, path), manifest) };
}

export function option(flag: string, value: string | undefined): string[] {
  return value ? [flag, value] : [];
}

/** The test and the definitions around it, from the outside in. Empty for a whole file. */
export function scopesOfTest({ found }: Test): Definition[] {
  return found ? [found.definition, ...scopesOf(found.outline, found.definition.parent)].reverse() : [];
}
