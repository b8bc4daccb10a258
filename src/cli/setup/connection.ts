/**
 * How a client reaches the server. The configuration is meant to be committed, and then serves other machines and other
 * worktrees. So it holds a path of this machine only if the user wrote one, or the program cannot be found without it.
 */
import { host } from "../../host/mod.ts";
import { programCommand } from "../../host/program.ts";
import { readSettings } from "../../host/settings.ts";
import { cacheFolderOf } from "../../index/cache/location.ts";
import { HTTP_PATH, TOKEN_VARIABLE } from "../../mcp/settings.ts";
import { InputError } from "../../workspace/errors.ts";
import { absoluteFrom, childOf, realPathOf, withSlashes } from "../../workspace/paths.ts";
import { openWorkDirs, splitAlias } from "../work_dir.ts";
import type { Client, Launch, Remote } from "./clients.ts";

export const PROGRAM_NAME = "fastcontext";

/** Whether the program's name is a command here. What `npx` and `npm run` add to `PATH` lasts only for their run. */
export function isOnPath(): boolean {
  const isWindows = host.system === "windows";
  const names = isWindows ? [`${PROGRAM_NAME}.exe`, `${PROGRAM_NAME}.cmd`] : [PROGRAM_NAME];
  return (host.env("PATH") ?? "").split(isWindows ? ";" : ":").map(withSlashes)
    .filter((folder) => isAbsolute(folder) && !folder.includes("/node_modules/.bin"))
    .flatMap((folder) => names.flatMap((name) => realPathOf(childOf(folder, name)) ?? []))
    .some((path) => host.info(path)?.kind === "file");
}

export function programWords(): string[] {
  return isOnPath() ? [PROGRAM_NAME] : programCommand();
}

function isAbsolute(path: string): boolean {
  return absoluteFrom("/elsewhere", path) === withSlashes(path);
}

export function hasAbsoluteWorkDir(workDirs: string[]): boolean {
  return workDirs.some((written) => isAbsolute(splitAlias(written).folder));
}

/** A relative work dir stays relative, to the folder that the client starts in or has open. */
function workDirFor({ folderVariable }: Client, written: string): string {
  const { alias, folder } = splitAlias(written);
  const path = folderVariable && folder === "." ? folderVariable : absoluteFrom(folderVariable ?? "", folder);
  return alias === undefined ? path : `${alias}=${path}`;
}

export function launchOf(client: Client, workDirs: string[]): Launch {
  // A mistyped folder is reported now, and not when the client starts.
  if (workDirs.length > 0) openWorkDirs(workDirs);
  const named = workDirs.length === 0 && client.folderVariable ? ["."] : workDirs;
  const options = named.flatMap((written) => ["--work-dir", workDirFor(client, written)]);
  const [command, ...args] = [...programWords(), "mcp", ...options];
  // A configuration that is tied to this machine anyway may as well keep its cache.
  const isForThisMachine = !isOnPath() || hasAbsoluteWorkDir(workDirs);
  const cache = isForThisMachine && host.env("FASTCONTEXT_CACHE_DIR") && cacheFolderOf(readSettings());
  return { command: command!, args, ...cache && { env: { FASTCONTEXT_CACHE_DIR: cache } } };
}

/** The URL is never quoted in an error, since the trouble may be that it holds a secret. */
export function remoteOf(written: string): Remote {
  const url = URL.parse(written);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InputError(`--url takes an http or https address, such as https://code.example.com${HTTP_PATH}`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new InputError(`--url takes no user, password, query or fragment; the secret belongs in ${TOKEN_VARIABLE}`);
  }
  if (url.pathname === "/") url.pathname = HTTP_PATH;
  return { url: url.href };
}
