/** Describes the folders of a repository in a few lines, opening first those that hold the most source. */
import type { Snapshot } from "../../index/snapshot.ts";
import { countEach, sortedBy } from "../../workspace/lists.ts";
import { extensionOf, nameOf, prefixOf } from "../../workspace/paths.ts";
import { counted } from "../../workspace/text.ts";

interface Folder {
  path: string;
  /** The numbers of all files below it. */
  files: number[];
  sourceCount: number;
}

interface Fork extends Folder {
  children: Folder[];
}

const MAX_LINE_CHARS = 260;
/** A folder is opened only if more than one in this many of its files is source. */
const MIN_SHARE = 8;

function childrenOf({ catalog }: Snapshot, { path, files }: Folder): Folder[] {
  const start = prefixOf(path).length;
  const children = new Map<string, Folder>();
  for (const file of files) {
    const end = catalog.paths[file]!.indexOf("/", start);
    if (end < 0) continue;
    const childPath = catalog.paths[file]!.slice(0, end);
    let child = children.get(childPath);
    if (!child) children.set(childPath, child = { path: childPath, files: [], sourceCount: 0 });
    child.files.push(file);
    if (catalog.roleOf(file) === "source") child.sourceCount++;
  }
  return sortedBy(children.values(), importanceOf);
}

function importanceOf({ sourceCount, files, path }: Folder): (number | string)[] {
  return [-sourceCount, -files.length, path];
}

function mainEndings({ catalog }: Snapshot, files: number[]): string {
  const endings = files.map((file) => extensionOf(catalog.paths[file]!)).filter(Boolean);
  return countEach(endings).slice(0, 3)
    .map(([ending, count]) => `, ${count} .${ending}`).join("");
}

function isWorthOpening({ sourceCount, files }: Folder): boolean {
  return sourceCount * MIN_SHARE > files.length;
}

/**
 * The first folder at or below this one that has several subfolders. Chains such as `src/main/java/org` get no line of
 * their own.
 */
function forkBelow(snapshot: Snapshot, folder: Folder): Fork[] {
  if (!isWorthOpening(folder)) return [];
  const children = childrenOf(snapshot, folder);
  return children.length > 1 ? [{ ...folder, children }] : children.flatMap((only) => forkBelow(snapshot, only));
}

/** One line for each opened folder, of `maxChars` in all. The first, for `top`, is always there. */
export function describeLayout(snapshot: Snapshot, top: string, files: number[], maxChars: number): string[] {
  const lines: string[] = [];
  const root = { path: top, files, sourceCount: 0 };
  let closed: Fork[] = [{ ...root, children: childrenOf(snapshot, root) }];
  for (let room = maxChars; closed.length > 0;) {
    const folder = closed.shift()!;
    const isTop = lines.length === 0;
    const endings = isTop ? mainEndings(snapshot, folder.files) : "";
    const head = `${folder.path || "."}/ (${counted(folder.files.length, "file")}${endings})`;
    const items = folder.children.map(({ path, files }) => `${nameOf(path)}/ ${files.length}`);
    let length = head.length;
    const shown = items.filter((item) => (length += item.length + 2) <= Math.min(room, MAX_LINE_CHARS));
    if (!isTop && shown.length < Math.min(3, items.length)) break;
    const rest = shown.length < items.length ? [`${items.length - shown.length} more`] : [];
    lines.push(items.length > 0 ? `${head}: ${[...shown, ...rest].join(", ")}` : head);
    room -= lines.at(-1)!.length + "note: \n".length;
    closed = sortedBy(closed.concat(folder.children.flatMap((child) => forkBelow(snapshot, child))), importanceOf);
  }
  return lines;
}
