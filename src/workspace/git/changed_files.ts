/** The files of a work dir that differ from git's index, found without running git. */
import { host } from "../../host/mod.ts";
import { isWithin, parentOf, prefixOf } from "../paths.ts";
import type { Workspace } from "../workspace.ts";
import type { IndexEntry } from "./index_file.ts";
import type { GitRepository } from "./repository.ts";

const CR = 0x0d;
const LF = 0x0a;

/** The id that git gives to a file with this content. */
async function blobIdOf(bytes: Uint8Array, algorithm: string): Promise<string> {
  const blob = await new Blob([`blob ${bytes.length}\0`, bytes as BlobPart]).arrayBuffer();
  return new Uint8Array(await crypto.subtle.digest(algorithm, blob)).toHex();
}

/** Git may store with `\n` what it checks out with `\r\n`, so a file is also the same if only that differs. */
async function hasSameContent(bytes: Uint8Array, { id }: IndexEntry): Promise<boolean> {
  const algorithm = id.length === 64 ? "SHA-256" : "SHA-1";
  if (await blobIdOf(bytes, algorithm) === id) return true;
  return bytes.includes(CR) &&
    await blobIdOf(bytes.filter((byte, i) => byte !== CR || bytes[i + 1] !== LF), algorithm) === id;
}

/**
 * As in git, a file is read only if its size or times differ from those in the index, or if it was written so shortly
 * before the index that a second write could have left them alone.
 */
function looksUntouched(path: string, entry: IndexEntry, indexedAt: number): boolean {
  const info = host.info(path);
  if (!info || info.size !== entry.size || info.modifiedAt !== entry.modifiedAt) return false;
  return info.changedAt === entry.changedAt && info.changedAt + 1000 < indexedAt;
}

/** `paths` are the text files of the work dir. Those that git does not track count as changed, since they are new. */
export async function filesChanged(
  workspace: Workspace,
  repository: GitRepository,
  paths: readonly string[],
): Promise<{ changed: string[]; deleted: string[] }> {
  const { entries, writtenAt } = repository.readIndex();
  const folder = workspace.root.slice(prefixOf(repository.top).length);
  const tracked = new Map(
    entries.filter(({ path }) => isWithin(path, folder)).map((
      entry,
    ) => [entry.path.slice(prefixOf(folder).length), entry]),
  );
  const isInSubmodule = (path: string): boolean => path !== "" && (tracked.has(path) || isInSubmodule(parentOf(path)));
  const changed: string[] = [];
  for (const path of paths) {
    const entry = tracked.get(path);
    if (!entry) {
      if (!isInSubmodule(path)) changed.push(path);
    } else if (entry.isCompared && !looksUntouched(workspace.absolute(path), entry, writtenAt)) {
      const bytes = workspace.bytes(path);
      if (bytes && !await hasSameContent(bytes, entry)) changed.push(path);
    }
  }
  const present = new Set(paths);
  const isGone = (path: string) => !present.has(path) && host.info(workspace.absolute(path)) === undefined;
  return {
    changed,
    deleted: [...tracked].filter(([path, entry]) => entry.isCompared && isGone(path)).map(([path]) => path),
  };
}
