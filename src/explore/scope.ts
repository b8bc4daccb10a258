/** Turns the `--path` option and the places that a question names into one test of a path. */
import type { Snapshot } from "../index/snapshot.ts";
import { filesNamed, folderNamed } from "../rank/query/locate.ts";
import { isWithin, nameOf, normalize } from "../workspace/paths.ts";
import { BROWSER_FILE, roleOfPath } from "../workspace/roles.ts";
import type { Scope } from "../workspace/scope.ts";
import type { Area, Place } from "./question/places.ts";

const FRONTEND_FOLDER = /^(?:[^/]+\/)?(?:front-?end|client|web|webapp|web-?ui|ui|www)\//i;
const BACKEND_FOLDER = /^(?:[^/]+\/)?(?:back-?end|server|api)\//i;

/** The folders or files that a path, or the end of one, may mean. */
export function pathsNamed(snapshot: Snapshot, written: string): string[] {
  const folder = folderNamed(snapshot, written);
  if (folder !== undefined) return [folder];
  const files = written.includes(".") || written.includes("/") ? filesNamed(snapshot, written) : [];
  if (files.length > 0) return files;
  const tail = `/${normalize(written.replaceAll("\\", "/"))}`;
  return [...snapshot.folders.keys()].filter((path) => path.endsWith(tail)).sort();
}

/** Files for a browser. If some lie in a folder such as `frontend` or `apps/web`, only those count. */
function frontendTest({ paths }: Snapshot): (path: string) => boolean {
  const hasFolder = paths.some((path) => FRONTEND_FOLDER.test(path) && BROWSER_FILE.test(path));
  return (path) => BROWSER_FILE.test(path) && (hasFolder ? FRONTEND_FOLDER.test(path) : !BACKEND_FOLDER.test(path));
}

function isInArea(snapshot: Snapshot, area: Area, path: string): boolean {
  if (area === "frontend") return snapshot.derived(frontendTest)(path);
  if (area === "backend") return !snapshot.derived(frontendTest)(path) && !/^(?:[^/]+\/)?front-?end\//i.test(path);
  // A test has another role if it lies in a folder such as `external`.
  if (area === "tests") return snapshot.roleOf(path) === "test" || roleOfPath(nameOf(path)) === "test";
  return snapshot.roleOf(path) === area;
}

function withinAny(tops: string[]): (path: string) => boolean {
  return (path) => tops.some((top) => isWithin(path, top));
}

/**
 * A file must lie in one of `paths`, in one of the places written as paths, in one of the areas, and in no place that
 * is excluded. Undefined if nothing limits the answer.
 */
export function scopeOf(snapshot: Snapshot, paths: string[], places: Place[]): Scope | undefined {
  const parts: Scope[] = [];
  const tops = paths.map((path) => snapshot.workspace.locate(path).path);
  if (tops.length > 0 && !tops.includes("")) {
    const isIndexed = (top: string): boolean => snapshot.has(top) || snapshot.hasFolder(top);
    const names = tops.map((top) => isIndexed(top) ? top : `${top} (which is not indexed; grep searches it)`);
    parts.push({ allows: withinAny(tops), description: `in ${names.join(", ")}` });
  }
  const groups = Map.groupBy(places, ({ isExcluded, area }) => isExcluded ? "excluded" : area ? "areas" : "paths");
  for (const [group, members] of groups) {
    const tests = members.map(({ name, area }) =>
      area ? (path: string) => isInArea(snapshot, area, path) : withinAny(pathsNamed(snapshot, name))
    );
    const isExcluded = group === "excluded";
    parts.push({
      allows: (path) => tests.some((test) => test(path)) !== isExcluded,
      description: `${isExcluded ? "outside" : "in"} ${members.map(({ name }) => name).join(", ")}`,
    });
  }
  if (parts.length === 0) return undefined;
  return {
    allows: (path) => parts.every((part) => part.allows(path)),
    description: parts.map(({ description }) => description).join(" and "),
  };
}
