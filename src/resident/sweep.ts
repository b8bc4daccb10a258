/** Looks at every file of the watched folders, a little at a time, for the changes that raise no event. */
import { host } from "../host/mod.ts";
import type { FileInfo } from "../host/types.ts";
import { childOf } from "../workspace/paths.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** The longest that a query waits for a sweep. */
const SLICE_MS = 1;

export function filesIn(workspace: Workspace, folder: string): string[] {
  try {
    const entries = host.list(workspace.absolute(folder));
    return entries.filter(({ kind }) => kind === "file").map(({ name }) => childOf(folder, name));
  } catch {
    // The folder's parent reports that it has gone.
    return [];
  }
}

/** `pause` is awaited between slices, and tells whether to go on. */
export async function sweep(
  workspace: Workspace,
  folders: Iterable<string>,
  visit: (path: string, info: FileInfo) => void,
  pause: () => Promise<boolean>,
): Promise<void> {
  let sliceStart = performance.now();
  for (const folder of folders) {
    for (const path of filesIn(workspace, folder)) {
      const info = host.info(workspace.absolute(path));
      if (info) visit(path, info);
      if (performance.now() - sliceStart < SLICE_MS) continue;
      if (!await pause()) return;
      sliceStart = performance.now();
    }
  }
}
