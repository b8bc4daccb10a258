/** Which of the files in a folder the options `--glob` and `--type` let through. */
import { InputError } from "../workspace/errors.ts";
import { parentOf } from "../workspace/paths.ts";
import { FILE_TYPES } from "./file_types.ts";
import { compileGlob } from "./glob_pattern.ts";

/** Judges a file that was found below `folder`. */
export type Filter = (path: string, folder: string) => boolean;

function globOfType(type: string): string {
  const names = FILE_TYPES.get(type);
  if (names) return `{${names.replaceAll(" ", ",")}}`;
  throw new InputError(`unknown file type "${type}"; use --glob, or one of ${[...FILE_TYPES.keys()].sort().join(" ")}`);
}

export function filterOf(globs: string[], types: string[]): Filter {
  const rules = globs.filter(Boolean).map((glob) => ({
    excludes: glob.startsWith("!"),
    isForFolders: glob.endsWith("/"),
    matches: compileGlob(glob.replace(/^!|\/$/g, "")),
  }));
  const typeTests = types.map((type) => compileGlob(globOfType(type)));
  const needsGlob = rules.some((rule) => !rule.excludes);
  const mayExclude = rules.some((rule) => rule.excludes);
  const verdicts = new Map<string, boolean>();
  const isExcluded = (folder: string): boolean => {
    let verdict = verdicts.get(folder);
    if (verdict === undefined) {
      verdicts.set(folder, verdict = rules.findLast((rule) => rule.matches(folder))?.excludes ?? false);
    }
    return verdict;
  };

  return (path, top) => {
    const rule = rules.findLast((rule) => !rule.isForFolders && rule.matches(path));
    if (rule ? rule.excludes : needsGlob || (types.length > 0 && !typeTests.some((test) => test(path)))) return false;
    for (let folder = parentOf(path); mayExclude && folder.length > top.length; folder = parentOf(folder)) {
      if (isExcluded(folder)) return false;
    }
    return true;
  };
}
