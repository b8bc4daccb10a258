/** Turns what a job needs into grants, from which both Deno's permissions and Landlock's rules are made. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { planIndexFolders } from "../index/cache/location.ts";
import { relatedIndexesOf } from "../index/cache/related.ts";
import { destinationOf, parentOf } from "../workspace/paths.ts";
import type { Service } from "./service.ts";

export interface Needs {
  /** The real paths of the work dirs. */
  roots: string[];
  /** Whether it keeps their indexes in the cache. */
  cache: boolean;
  /** It uses an index that is there, but builds none and parses nothing, so it has no use for related indexes. */
  buildsNoIndex?: boolean;
  /** The socket that it listens on. */
  socket?: string;
  /** The `HOST:PORT` on which it listens for HTTP. */
  listen?: string;
  /** The code outside the sandbox that it may send messages to. */
  service?: Service;
  /** The agent's server. */
  server?: URL;
  /** The absolute path of the agent's trajectory file. */
  trajectory?: string;
}

export type Grants = Record<"read" | "write" | "net", string[]>;

export function hostOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

/** Deno goes by a path's spelling, so one that leads through a symlink is granted under both of its names. */
function namesOf(path: string): string[] {
  return [path, destinationOf(path)];
}

export function grantsFor(needs: Needs, settings: Settings): Grants {
  const { roots, socket, listen, server, trajectory } = needs;
  const folders = needs.cache ? roots.map((root) => ({ root, ...planIndexFolders(root, settings) })) : [];
  const indexes = folders.flatMap(({ writable }) => writable ?? []);
  const readOnlyIndexes = folders.flatMap(({ root, writable, readOnly }) => [
    ...readOnly ? [readOnly] : [],
    ...needs.buildsNoIndex ? [] : relatedIndexesOf(root, settings, writable).map(({ folder }) => folder),
  ]);
  const cache = [...indexes, ...socket ? namesOf(parentOf(socket)) : []];
  const write = [...cache, ...trajectory ? namesOf(trajectory) : []];

  // The broker would answer for these too, but a resident process looks at them in every query.
  const gitFiles = [...settings.gitConfigs, ...settings.defaultGitIgnore ? [settings.defaultGitIgnore] : []]
    .filter((path) => (host.info(path)?.kind ?? "file") === "file");
  return {
    read: [...roots, ...cache, ...readOnlyIndexes, ...gitFiles],
    write,
    net: [...socket ? [`unix:${socket}`] : [], ...listen ? [listen] : [], ...server ? [hostOf(server)] : []],
  };
}
