/** Helpers for writing the command of a test runner. */
import type { Command, Test } from "../language.ts";
import { escaped } from "../../workspace/text.ts";
import { parentOf, prefixOf } from "../../workspace/paths.ts";
import { nearestFile } from "./files.ts";

/** A path relative to a folder that holds it, written so that no program takes it for an option. */
export function relativeTo(folder: string, path: string): string {
  const relative = path.slice(prefixOf(folder).length);
  return relative.startsWith("-") ? `./${relative}` : relative;
}

/** A command that runs in the folder of the nearest manifest. `words` gets the test's path from there. */
export function atManifest(
  { repo, path }: Test,
  manifests: string[],
  words: (file: string, manifest: string) => string[],
): Command {
  const manifest = nearestFile(repo, path, ...manifests) ?? "";
  const folder = parentOf(manifest);
  return { folder, words: words(relativeTo(folder, path), manifest) };
}

export function option(flag: string, value: string | undefined): string[] {
  return value ? [flag, value] : [];
}

/** For a pattern that a runner expects between slashes. */
export function escapedWithSlashes(name: string): string {
  return escaped(name).replaceAll("/", "\\/");
}
