/**
 * The folders of the file set, kept current without walking them again. A folder's stamp changes when an entry is
 * added, removed or renamed, so one whose stamp and whose ignore sources are as before still holds the same files.
 */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import { type Folder, type Listings, Mark } from "./folder.ts";
import type { GitRepository } from "./git/repository.ts";
import { secretTargetsOf } from "./links.ts";
import { nameOf, parentOf, prefixOf } from "./paths.ts";
import type { Skip } from "./skips.ts";
import { stampOf, UNSETTLED } from "./stamp.ts";
import type { Walk } from "./walk.ts";
import { type IgnoreSource, IgnoreSources } from "./ignore_sources.ts";
import type { Workspace } from "./workspace.ts";

export interface SavedTree {
  /** The settings that the walk was made with. */
  settingsKey: string;
  sources: IgnoreSource[];
  paths: string[];
  stamps: number[];
  marks: number[];
  /** By the path of their folder. */
  skips: [string, Skip[]][];
  secretTargets: string[];
}

/** The paths in the work dir that may have changed. Undefined means that any may have. */
export type Suspects = ReadonlySet<string> | undefined;

export class FileTree {
  /** Increases whenever a folder may have been added or removed, or its marks may have changed. */
  revision = 0;
  readonly #workspace: Workspace;
  readonly #settings: Settings;
  readonly #folders = new Map<string, Folder>();
  readonly #unsettled = new Set<string>();
  readonly #skips: Map<string, Skip[]>;
  /** The files that are withheld because of the name of a link to them. They are in no listing. */
  #secretTargets: Set<string>;
  #settingsKey: string | undefined;
  #sources: IgnoreSources;
  #walk?: Walk;
  #isDirty = false;

  constructor(workspace: Workspace, settings: Settings, saved?: SavedTree) {
    this.#workspace = workspace;
    this.#settings = settings;
    this.#settingsKey = saved?.settingsKey;
    this.#sources = new IgnoreSources(saved?.sources);
    this.#skips = new Map(saved?.skips);
    this.#secretTargets = new Set(saved?.secretTargets);
    saved?.paths.forEach((path, i) => {
      this.#folders.set(path, { stamp: saved.stamps[i]!, marks: saved.marks[i]! });
      if (saved.stamps[i] === UNSETTLED) this.#unsettled.add(path);
    });
  }

  /** The folders by path. The work dir itself is the empty path. */
  get folders(): ReadonlyMap<string, Folder> {
    return this.#folders;
  }

  /** The folders that could not be listed. Their stamps are always `UNSETTLED`. */
  get unreadableFolders(): string[] {
    return [...this.#unsettled].filter((path) => this.#folders.get(path)!.marks & Mark.UNREADABLE);
  }

  /** What the listings leave out: symlinks, ignored entries and unreadable folders. */
  get skips(): Skip[] {
    return [...this.#skips.values()].flat();
  }

  /** The git repository that the work dir is in. It is read afresh, and adds nothing to what `save` gives. */
  async openGitRepository(): Promise<GitRepository | undefined> {
    const { RuleReader } = await import("./ignore_rules.ts");
    return new RuleReader(this.#workspace.root, this.#settings, new IgnoreSources()).atRoot().repository;
  }

  /** Whether `save` would give something new. */
  get isDirty(): boolean {
    return this.#isDirty || this.#sources.isDirty;
  }

  /** Lists the folders whose files may differ from the last call's; on the first call, all of them. */
  async update(suspects?: Suspects): Promise<Listings> {
    const { home, gitConfigs, defaultGitIgnore } = this.#settings;
    const settingsKey = JSON.stringify([home, gitConfigs, defaultGitIgnore]);
    const changed = this.#sources.changes((path) => this.#isSuspectSource(path, suspects));
    const isDeep = settingsKey !== this.#settingsKey || changed.has("rules") || changed.has("link");
    const stale = isDeep ? [""] : this.#staleFolders(suspects, changed.has("tracked"));
    if (isDeep || changed.size > 0) this.#walk = undefined;
    if (isDeep) this.#sources = new IgnoreSources();
    const listings: Listings = stale.length > 0 ? await this.#list(stale, isDeep, suspects) : new Map();
    this.#isDirty ||= settingsKey !== this.#settingsKey;
    this.#settingsKey = settingsKey;
    await this.#withholdSecretTargets(listings);
    return listings;
  }

  /**
   * Removes the targets of links named like credential files from the listings. Such a link can be added, removed or
   * redirected without any change to its target's folder, so that folder is then listed again.
   */
  async #withholdSecretTargets(listings: Listings): Promise<void> {
    const targets = secretTargetsOf(this.#workspace.root, this.skips);
    const changed = [...targets.symmetricDifference(this.#secretTargets)];
    if (changed.length > 0) {
      const stale = changed.map(parentOf).filter((path) => this.#folders.has(path) && !listings.has(path));
      for (const [path, files] of await this.#list(stale, false, undefined)) listings.set(path, files);
      this.#secretTargets = targets;
      this.#isDirty = true;
    }
    for (const folder of new Set([...targets].map(parentOf))) {
      const files = listings.get(folder);
      if (files) listings.set(folder, files.filter((path) => !targets.has(path)));
    }
  }

  async #list(stale: string[], isDeep: boolean, suspects: Suspects): Promise<Listings> {
    const { Walk } = await import("./walk.ts");
    this.#walk ??= new Walk(this.#workspace, this.#settings, this.#sources, this.#folders);
    const before = new Map(stale.map((path) => [path, this.#folders.get(path)]));
    const listings = this.#walk.list(stale, isDeep);
    for (const path of listings.keys()) {
      const [was, is] = [before.get(path), this.#folders.get(path)];
      if (is?.stamp === UNSETTLED) this.#unsettled.add(path);
      else this.#unsettled.delete(path);
      this.#isDirty ||= JSON.stringify(is?.skips) !== JSON.stringify(this.#skips.get(path));
      if (is?.skips) this.#skips.set(path, is.skips);
      else this.#skips.delete(path);
      const hasChanged = !was || was.marks !== is?.marks;
      if (hasChanged) this.revision++;
      this.#isDirty ||= hasChanged;
      // An outdated stamp in the store does no harm: another process just lists that folder again. Storing the tree
      // costs as much as checking all of it, so a new stamp alone is stored only after a full check.
      this.#isDirty ||= !suspects && is?.stamp !== UNSETTLED && is?.stamp !== was?.stamp;
    }
    return listings;
  }

  save(): SavedTree {
    this.#isDirty = this.#sources.isDirty = false;
    const folders = [...this.#folders.values()];
    return {
      settingsKey: this.#settingsKey!,
      sources: this.#sources.toJSON(),
      paths: [...this.#folders.keys()],
      stamps: folders.map((folder) => folder.stamp),
      marks: folders.map((folder) => folder.marks),
      skips: [...this.#skips],
      secretTargets: [...this.#secretTargets],
    };
  }

  /**
   * Whether an ignore source must be checked. The watcher reports changes to ignore files inside the tree, but not to
   * git's own files.
   */
  #isSuspectSource(absolute: string, suspects: Suspects): boolean {
    const prefix = prefixOf(this.#workspace.root);
    if (!suspects || !absolute.startsWith(prefix) || !nameOf(absolute).endsWith("ignore")) return true;
    const path = absolute.slice(prefix.length);
    return suspects.has(path) || suspects.has(parentOf(path)) || !this.#folders.has(parentOf(path));
  }

  #staleFolders(suspects: Suspects, hasNewTracked: boolean): string[] {
    const stale = new Set(this.#unsettled);
    const prefix = prefixOf(this.#workspace.root);
    const check = (folder: Folder | undefined, path: string): void => {
      const info = folder && host.info(prefix + path);
      if (folder && (!info || stampOf(info) !== folder.stamp)) stale.add(path);
    };
    if (!suspects) this.#folders.forEach(check);
    for (const path of new Set([...suspects ?? []].flatMap((path) => [path, parentOf(path)]))) {
      check(this.#folders.get(path), path);
    }
    if (hasNewTracked) {
      for (const [path, { marks }] of this.#folders) if (marks & Mark.HAS_IGNORED) stale.add(path);
    }
    return [...stale];
  }
}
