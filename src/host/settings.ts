/** Settings that come from the environment: where indexes are stored, and where git's user-wide configuration is. */
import { host } from "./mod.ts";

export interface Settings {
  /** The folder that holds every index. Undefined if the user has none. */
  cacheDir?: string;
  /** The size in MiB past which the least recently used indexes are removed. The default is 2,048. */
  cacheLimitMiB?: number;
  /** Where a private cache folder is made if `cacheDir` cannot be written. Without it, such an index is kept in memory. */
  tempDir?: string;
  home?: string;
  /** Git's configuration files outside any repository. Later ones override earlier ones. */
  gitConfigs: string[];
  /** The ignore file that git uses when no configuration names one. */
  defaultGitIgnore?: string;
}

/** An environment variable that holds a path. An empty one counts as unset. */
function pathIn(name: string): string | undefined {
  const value = host.env(name) || undefined;
  return host.system === "windows" ? value?.replaceAll("\\", "/") : value;
}

function below(folder: string | undefined, path: string): string | undefined {
  return folder && `${folder}/${path}`;
}

function userCacheDir(home: string | undefined): string | undefined {
  if (host.system === "windows") return pathIn("LOCALAPPDATA");
  return pathIn("XDG_CACHE_HOME") ?? below(home, host.system === "macos" ? "Library/Caches" : ".cache");
}

export function readSettings(): Settings {
  const home = pathIn("HOME") ?? pathIn("USERPROFILE");
  const configHome = pathIn("XDG_CONFIG_HOME") ?? below(home, ".config");
  const system = host.env("GIT_CONFIG_NOSYSTEM") ? undefined : pathIn("GIT_CONFIG_SYSTEM") ?? "/etc/gitconfig";
  const named = pathIn("GIT_CONFIG_GLOBAL");
  const user = named ? [named] : [below(configHome, "git/config"), below(home, ".gitconfig")];
  const cacheLimit = host.env("FASTCONTEXT_CACHE_MAX_MB");
  return {
    cacheDir: pathIn("FASTCONTEXT_CACHE_DIR") ?? below(userCacheDir(home), "fastcontext"),
    cacheLimitMiB: cacheLimit ? Number(cacheLimit) : undefined,
    tempDir: host.system === "windows" ? pathIn("TEMP") : pathIn("TMPDIR") ?? "/tmp",
    home,
    gitConfigs: [system, ...user].filter((path) => path !== undefined),
    defaultGitIgnore: below(configHome, "git/ignore"),
  };
}
