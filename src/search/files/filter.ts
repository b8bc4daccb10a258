/** Which files the options on names, types and depth let through. */
import { newMemory } from "../../workspace/memory.ts";
import { nameOf, parentOf, prefixOf } from "../../workspace/paths.ts";
import type { Located } from "../../workspace/workspace.ts";
import { compileGlob } from "./glob_pattern.ts";
import type { FilterOptions } from "../query.ts";

/** Whether to search a file that was found below `folder`. */
export type Filter = (path: string, folder: string) => boolean;
type PathTest = (path: string) => boolean;

interface Rule {
  excludes: boolean;
  isForFolders: boolean;
  matches: PathTest;
}

function ruleOf(glob: string): Rule {
  const matches = compileGlob(glob.replace(/^!|\/$/g, ""));
  return { excludes: glob.startsWith("!"), isForFolders: glob.endsWith("/"), matches };
}

function caselessRuleOf(glob: string): Rule {
  const rule = ruleOf(glob.toLowerCase());
  return { ...rule, matches: (path) => rule.matches(path.toLowerCase()) };
}

function anyOf(globs: string[] = []): PathTest {
  const tests = globs.map((glob) => compileGlob(glob.replace(/\/$/, "")));
  return (path) => tests.some((test) => test(path));
}

async function anyOfTypes(types: string[] = []): Promise<PathTest> {
  return anyOf(types.length > 0 ? types.flatMap((await import("./file_types.ts")).globsOfType) : []);
}

/** GNU grep's `--include` and `--exclude`, which judge only files. */
function fileTestOf({ include = [], exclude }: FilterOptions): PathTest {
  const [isIncluded, isExcluded] = [anyOf(include), anyOf(exclude)];
  return (path) => (include.length === 0 || isIncluded(path)) && !isExcluded(path);
}

/**
 * Applies GNU grep's options to the paths on the command line too, so that `grep -r --include='*.py' x *` searches only
 * Python.
 */
export function keptPlaces(places: Located[], options: FilterOptions): Located[] {
  const [isWantedFile, isExcludedFolder] = [fileTestOf(options), anyOf(options.excludeDir)];
  return places.filter(({ path, kind }) =>
    kind === "file" ? isWantedFile(path) : path === "" || !isExcludedFolder(nameOf(path))
  );
}

export async function filterOf(options: FilterOptions): Promise<Filter> {
  const { glob = [], iglob = [], type = [], excludeDir = [], maxDepth } = options;
  const rules = [...glob.filter(Boolean).map(ruleOf), ...iglob.filter(Boolean).map(caselessRuleOf)];
  const [hasType, hasUnwantedType] = [await anyOfTypes(type), await anyOfTypes(options.typeNot)];
  const [isWantedFile, isExcludedFolder] = [fileTestOf(options), anyOf(excludeDir)];
  const needsGlob = rules.some((rule) => !rule.excludes);
  const maySkipFolders = rules.some((rule) => rule.excludes) || excludeDir.length > 0;
  const remember = newMemory();
  const isSkipped = (folder: string): boolean =>
    remember(
      folder,
      () => isExcludedFolder(folder) || Boolean(rules.findLast((rule) => rule.matches(folder))?.excludes),
    );

  return (path, top) => {
    if (maxDepth !== undefined && path.slice(prefixOf(top).length).split("/").length > maxDepth) return false;
    // As in ripgrep, a matching glob overrides the file types.
    const rule = rules.findLast((rule) => !rule.isForFolders && rule.matches(path));
    const isRefused = rule ? rule.excludes : needsGlob || (type.length > 0 && !hasType(path)) || hasUnwantedType(path);
    if (isRefused || !isWantedFile(path)) return false;
    for (let folder = parentOf(path); maySkipFolders && folder.length > top.length; folder = parentOf(folder)) {
      if (isSkipped(folder)) return false;
    }
    return true;
  };
}
