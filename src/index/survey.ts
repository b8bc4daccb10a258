/** Compares the segments with the files on disk. */
import { host } from "../host/mod.ts";
import type { Listings } from "../workspace/folder.ts";
import { prefixOf } from "../workspace/paths.ts";
import { stampOf, UNSETTLED } from "../workspace/stamp.ts";
import type { Suspects } from "../workspace/tree.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { examineFile } from "./examine.ts";
import { KINDS, lowerBound } from "./file_table.ts";
import { DEAD, type Segment } from "./segment.ts";

export interface Changes {
  added: string[];
  edited: string[];
  removed: string[];
}

/** Marks the files that are edited or gone as dead, and renews the stamps of those that were only touched. */
export function survey(workspace: Workspace, segments: Segment[], listings: Listings, suspects: Suspects): Changes {
  const changes: Changes = { added: [], edited: [], removed: [] };
  for (const [folder, paths] of listings) {
    const unseen = new Set(paths);
    for (const segment of segments) {
      for (const file of filesIn(segment, folder)) {
        if (unseen.delete(segment.files.paths[file]!)) continue;
        changes.removed.push(segment.files.paths[file]!);
        segment.setStamp(file, DEAD);
      }
    }
    for (const path of unseen) changes.added.push(path);
  }

  const prefix = prefixOf(workspace.root);
  for (const segment of segments) {
    const { stamps, files: { paths, sizes, kinds, digests } } = segment;
    for (const file of filesToCheck(segment, suspects)) {
      if (stamps[file] === DEAD) continue;
      const path = paths[file]!;
      const info = host.info(prefix + path);
      if (info && stampOf(info) === stamps[file]) continue;
      const now = !info || info.size === sizes[file] ? examineFile(workspace, path) : undefined;
      const isSame = now?.content.kind === KINDS[kinds[file]!] && now?.digest === digests[file];
      segment.setStamp(file, isSame ? now!.stamp : DEAD);
      if (!isSame) changes.edited.push(path);
    }
  }
  return changes;
}

/** The live files directly in `folder`. */
function filesIn({ stamps, files: { paths } }: Segment, folder: string): number[] {
  const prefix = prefixOf(folder);
  const files: number[] = [];
  for (let file = lowerBound(paths, prefix); paths[file]?.startsWith(prefix);) {
    const slash = paths[file]!.indexOf("/", prefix.length);
    // `0` follows `/`, so this skips a whole subfolder.
    if (slash >= 0) file = lowerBound(paths, `${paths[file]!.slice(0, slash)}0`);
    else if (stamps[file++] !== DEAD) files.push(file - 1);
  }
  return files;
}

function filesToCheck(segment: Segment, suspects: Suspects): Iterable<number> {
  const { stamps } = segment;
  if (!suspects) return stamps.keys();
  const files = new Set([...suspects].map((path) => segment.find(path)));
  for (let file = stamps.indexOf(UNSETTLED); file >= 0; file = stamps.indexOf(UNSETTLED, file + 1)) files.add(file);
  files.delete(-1);
  return files;
}
