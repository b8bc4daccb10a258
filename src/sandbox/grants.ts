/** Turns what a job needs into Deno's permissions. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { planIndexFolders } from "../index/cache/location.ts";
import { relatedIndexesOf } from "../index/cache/related.ts";
import { InputError } from "../workspace/errors.ts";
import { destinationOf, parentOf, withSlashes } from "../workspace/paths.ts";
import type { Service } from "./service.ts";

export interface Needs {
  /** The real paths of the work dirs. */
  roots: string[];
  /** Whether it keeps their indexes in the cache. */
  cache: boolean;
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

export type Grants = Record<"read" | "write" | "net" | "import", string[]>;

/** Deno opens nothing below these for a thread that lacks any permission. */
const SYSTEM_FOLDERS = /^\/(?:dev|proc|sys)(?:\/|$)/;

function hostOf({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
}

/** Deno goes by a path's spelling, so one that leads through a symlink is granted under both of its names. */
function namesOf(path: string): string[] {
  return [path, destinationOf(path)];
}

/** `code` is the folder that the program's modules are loaded from. */
export function grantsFor(needs: Needs, settings: Settings, code: URL): Grants {
  const { roots, socket, listen, server, trajectory } = needs;
  const folders = needs.cache ? roots.map((root) => ({ root, ...planIndexFolders(root, settings) })) : [];
  const indexes = folders.flatMap(({ writable }) => writable ?? []);
  const readOnlyIndexes = folders.flatMap(({ root, writable, readOnly }) => [
    ...readOnly ? [readOnly] : [],
    ...relatedIndexesOf(root, settings, writable).map(({ folder }) => folder),
  ]);
  const cache = [...indexes, ...socket ? namesOf(parentOf(socket)) : []];
  const write = [...cache, ...trajectory ? namesOf(trajectory) : []];
  const closed = [...roots, ...write].find((path) => SYSTEM_FOLDERS.test(path) && path !== "/dev/null");
  if (closed) throw new InputError(`Deno's sandbox cannot open ${closed}; FASTCONTEXT_SANDBOX=off runs without it`);

  // The launcher would answer for these too, but a resident process looks at them in every query.
  const gitFiles = [...settings.gitConfigs, ...settings.defaultGitIgnore ? [settings.defaultGitIgnore] : []]
    .filter((path) => (host.info(path)?.kind ?? "file") === "file");
  const isLocal = code.protocol === "file:";
  const codeFolder = withSlashes(decodeURIComponent(code.pathname)).replace(/^\/(?=[a-z]:)/i, "");
  return {
    read: [...roots, ...cache, ...readOnlyIndexes, ...gitFiles, ...isLocal ? [codeFolder] : []],
    write,
    net: [...socket ? [`unix:${socket}`] : [], ...listen ? [listen] : [], ...server ? [hostOf(server)] : []],
    import: isLocal ? [] : [hostOf(code)],
  };
}
