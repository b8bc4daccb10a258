/** Applies the options that need more than a file's path, or that change the order of the files. */
import { host } from "../../host/mod.ts";
import { InputError } from "../../workspace/errors.ts";
import type { Located, Workspace } from "../../workspace/workspace.ts";
import type { ScopeOptions } from "../query.ts";

function bytesOf(size: string): number {
  const [, digits, unit] = /^(\d+)([KMG]?)$/i.exec(size) ?? [];
  if (!digits) throw new InputError(`--max-filesize takes a size such as 5000, 200K or 1M, not "${size}"`);
  return Number(digits) * 1024 ** ["", "K", "M", "G"].indexOf(unit!.toUpperCase());
}

export function arranged(workspace: Workspace, paths: string[], places: Located[], options: ScopeOptions): string[] {
  const { maxFilesize, sortr, sort = sortr } = options;
  const infoOf = (path: string) => host.info(workspace.absolute(path));
  if (maxFilesize !== undefined) {
    const maxBytes = bytesOf(maxFilesize);
    const named = new Set(places.map(({ path }) => path));
    paths = paths.filter((path) => named.has(path) || (infoOf(path)?.size ?? 0) <= maxBytes);
  }
  if (sort === undefined || sort === "none") return paths;
  // ripgrep compares paths name by name, which puts `a/b` before `a.txt`.
  const keyOf = (path: string) => sort === "path" ? path.replaceAll("/", "\0") : infoOf(path)?.modifiedAt ?? 0;
  const sorted = paths.map((path) => ({ path, key: keyOf(path) }))
    .sort((a, b) => a.key < b.key ? -1 : a.key > b.key ? 1 : 0).map(({ path }) => path);
  return sort === sortr ? sorted.reverse() : sorted;
}
