/** What a git repository says about its files, read from its folder without running git. */
import { host } from "../../host/mod.ts";
import type { Settings } from "../../host/settings.ts";
import { type GitConfig, readGitConfig, withHome } from "./config.ts";
import { type GitIndex, type IndexEntry, parseGitIndex } from "./index_file.ts";
import { absoluteFrom, childOf, parentOf, prefixOf, realPathOf } from "../paths.ts";
import type { IgnoreSources } from "../ignore_sources.ts";

/** The real path of the git folder of the work tree at `top`: its `.git`, or the folder that a `.git` file names. */
function gitDirOf(top: string, sources: IgnoreSources): string | undefined {
  const dotGit = childOf(top, ".git");
  const link = /^gitdir: (.+)/.exec(sources.text(dotGit) ?? "")?.[1];
  return realPathOf(link === undefined ? dotGit : absoluteFrom(top, link.trim()));
}

export class GitRepository {
  /** The absolute path of the top of its work tree. */
  readonly top: string;
  /** Whether `git worktree add` made it. */
  readonly isLinkedWorktree: boolean;
  readonly ignoresCase: boolean;
  /** Whether git composes the accents of the names that it reads from disk (NFC), which it can do only on macOS. */
  readonly precomposes: boolean;
  /** The texts of the ignore files that hold for all of it, the weakest first. */
  readonly excludes: string[];
  readonly #gitDir: string;
  readonly #config: GitConfig;
  readonly #sources: IgnoreSources;
  #tracked?: Set<string>;

  /** The repository whose top is the folder `top`, if there is one. */
  static at(top: string, settings: Settings, sources: IgnoreSources): GitRepository | undefined {
    const gitDir = gitDirOf(top, sources);
    if (gitDir === undefined) return undefined;
    const common = sources.text(`${gitDir}/commondir`)?.trim();
    const commonDir = (common && realPathOf(absoluteFrom(gitDir, common))) || gitDir;
    // A folder that is only named `.git` makes no repository.
    if (!sources.isFolder(`${commonDir}/objects`)) return undefined;
    return new GitRepository(top, gitDir, commonDir, settings, sources);
  }

  private constructor(top: string, gitDir: string, commonDir: string, settings: Settings, sources: IgnoreSources) {
    const files = [...settings.gitConfigs, `${commonDir}/config`, `${gitDir}/config.worktree`];
    const config = readGitConfig(files, { gitDir, settings, sources });
    const named = config.get("core.excludesfile");
    const userIgnore = named === undefined ? settings.defaultGitIgnore : absoluteFrom(top, withHome(named, settings));
    this.top = top;
    this.isLinkedWorktree = commonDir !== gitDir;
    const isOn = (key: string): boolean => /^(?:true|yes|on|1)$/i.test(config.get(key) ?? "");
    this.ignoresCase = isOn("core.ignorecase");
    this.precomposes = host.system === "macos" && isOn("core.precomposeunicode");
    this.excludes = [userIgnore, `${commonDir}/info/exclude`].flatMap((path) => (path && sources.text(path)) || []);
    this.#gitDir = gitDir;
    this.#config = config;
    this.#sources = sources;
  }

  /** Whether git tracks the file at this absolute path, or any file below it. The index is read on first use. */
  tracks(path: string): boolean {
    this.#tracked ??= this.#readTracked();
    return this.#tracked.has(this.#fold(path.slice(prefixOf(this.top).length)));
  }

  #fold(path: string): string {
    const name = this.precomposes ? path.normalize("NFC") : path;
    return this.ignoresCase ? name.toLowerCase() : name;
  }

  /** The entries of git's index, and when it was written. */
  readIndex(): { entries: IndexEntry[]; writtenAt: number } {
    const writtenAt = host.info(`${this.#gitDir}/index`)?.modifiedAt ?? 0;
    const { paths, entryAt, shared } = this.#readIndexFile("index");
    const base = shared && this.#readIndexFile(`sharedindex.${shared.id}`);
    const entries: IndexEntry[] = [];
    let own = 0;
    for (const [i, path] of base?.paths.entries() ?? []) {
      const entry = shared!.isReplaced(i) && own < paths.length ? { ...entryAt(own++), path } : base!.entryAt(i);
      if (!shared!.isDeleted(i)) entries.push(entry);
    }
    while (own < paths.length) entries.push(entryAt(own++));
    return { entries, writtenAt };
  }

  #readIndexFile(name: string): GitIndex {
    const idBytes = this.#config.get("extensions.objectformat") === "sha256" ? 32 : 20;
    return parseGitIndex(this.#sources.bytes(`${this.#gitDir}/${name}`, "tracked") ?? new Uint8Array(), idBytes);
  }

  #readTracked(): Set<string> {
    const { paths, shared } = this.#readIndexFile("index");
    const kept = shared
      ? this.#readIndexFile(`sharedindex.${shared.id}`).paths.filter((_, i) => !shared.isDeleted(i))
      : [];
    const tracked = new Set<string>();
    for (const file of paths.concat(kept)) {
      for (let path = this.#fold(file); path !== "" && !tracked.has(path); path = parentOf(path)) tracked.add(path);
    }
    return tracked;
  }
}
