/** What the commands of all test runners are made of. */
import type { Command, Test } from "../language.ts";
import { escaped } from "../../workspace/text.ts";
import { parentOf, prefixOf } from "../../workspace/paths.ts";
import { nearestFile } from "./files.ts";

/** A path relative to a folder that holds it, written so that no program takes it for an option. */
export function below(folder: string, path: string): string {
  const relative = path.slice(prefixOf(folder).length);
  return relative.startsWith("-") ? `./${relative}` : relative;
}

/** Runs in the folder of the nearest manifest. */
export function atManifest(
  { repo, path }: Test,
  manifests: string[],
  words: (file: string, manifest: string) => string[],
): Command {
  const manifest = nearestFile(repo, path, ...manifests) ?? "";
  const folder = parentOf(manifest);
  return { folder, words: words(below(folder, path), manifest) };
}

export function option(flag: string, value: string | undefined): string[] {
  return value ? [flag, value] : [];
}

/** For a pattern that a runner expects between slashes. */
export function escapedWithSlashes(name: string): string {
  return escaped(name).replaceAll("/", "\\/");
}
