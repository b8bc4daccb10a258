/** Lists the files whose paths match a glob. */
import { InputError } from "../workspace/errors.ts";
import { absoluteFrom, destinationOf, isWithin, prefixOf, realPathOf } from "../workspace/paths.ts";
import type { Skip } from "../workspace/skips.ts";
import type { Task } from "../workspace/task.ts";
import { compileGlob } from "./files/glob_pattern.ts";
import { scopeOf, type SearchIndex } from "./files/scope.ts";
import { Skipped } from "./files/skipped.ts";

export interface GlobQuery {
  pattern: string;
  /** The folder in which the pattern holds. The default is the work dir. */
  directory?: string;
  noIgnore?: boolean;
}

export interface GlobResult {
  /** Relative to the work dir, in order. */
  paths: string[];
  notes: string[];
}

/** The folders that a pattern starts with, before any wildcard. They count as a named path. */
const NAMED_START = /^[^*?[{\\]*\//;

export async function globFiles(index: SearchIndex, query: GlobQuery, task: Task = {}): Promise<GlobResult> {
  const { workspace } = index;
  const { directory = "", noIgnore } = query;
  const base = workspace.locate(directory);
  if (base.kind !== "folder") throw new InputError(`"${directory}" is a file, not a folder`);
  const excludes = query.pattern.startsWith("!");
  const pattern = query.pattern.slice(excludes ? 1 : 0).replace(/\/$/, "/**");
  const start = excludes ? "" : NAMED_START.exec(pattern)?.[0] ?? "";
  const matches = compileGlob(start === "" ? pattern : `/${pattern.slice(start.length)}`);

  const named = absoluteFrom(workspace.absolute(base.path), start);
  if (!isWithin(destinationOf(named), workspace.root)) throw new InputError(`"${pattern}" is outside the work dir`);
  const place = realPathOf(named) === undefined ? undefined : workspace.locate(named);
  if (place?.kind !== "folder") return { paths: [], notes: [`there is no folder ${start}`] };

  const { length } = prefixOf(place.path);
  const filter = (path: string): boolean => matches(path.slice(length)) !== excludes;
  const scope = await scopeOf(index, { places: [place], noIgnore, filter }, task);
  const area = { root: workspace.root, folders: [place.path], globs: [query.pattern], filter };
  const skipped = new Skipped(area, scope.skips);
  let hasBinary = false;
  const paths = scope.paths.filter((path) => {
    const kind = scope.kindOf(path) ?? workspace.sniff(path);
    if (kind === "text" || kind === "oversized" || (kind === "binary" && scope.unfiltered.length > 0)) return true;
    skipped.add({ path, reason: kind });
    hasBinary ||= kind === "binary";
    return false;
  });
  const hint = hasBinary ? ["--no-ignore lists binary files too"] : [];
  // Every file that the pattern matches would be part of the answer, unless it is ignored.
  const isEmpty = paths.length === 0;
  const selects = ({ path, reason }: Skip): boolean =>
    reason === "ignored" ? isEmpty || path.endsWith("/") : filter(path);
  return { paths, notes: [...skipped.notes({ text: "", isEmpty, selects }), ...hint] };
}
