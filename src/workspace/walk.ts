/** Lists folders by the rules of the file set. Symlinks are never followed, so a walk ends and stays inside. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import type { Entry } from "../host/types.ts";
import { type Folder, type Listings, Mark, MARKERS, RULE_MARKS } from "./folder.ts";
import { ENVIRONMENT_ENTRY, judge, RuleReader, type Rules } from "./ignore_rules.ts";
import { entriesOf, secretTargetsOf } from "./links.ts";
import { sortedBy } from "./lists.ts";
import { childOf, isWithin, parentOf } from "./paths.ts";
import { isSecretPath } from "./secrets.ts";
import type { Skip } from "./skips.ts";
import { isSourcePath } from "./source_names.ts";
import { settledStampOf, UNSETTLED } from "./stamp.ts";
import { IgnoreSources } from "./ignore_sources.ts";
import type { Workspace } from "./workspace.ts";

/** A build can leave thousands of ignored files in a folder. A note names only a few. */
const MAX_IGNORED_FILES_KEPT = 16;

/** The paths of the listed files, in no order, and the entries that were left out. */
export interface FileList {
  files: string[];
  skips: Skip[];
}

function skipOfLink(workspace: Workspace, path: string): Skip {
  return { path, reason: isSecretPath(workspace.absolute(path)) ? "secret" : "symlink" };
}

/** Every regular file below `folder`, whatever the rules say. */
export function listEverything(workspace: Workspace, folder: string): FileList {
  const files: string[] = [];
  const skips: Skip[] = [];
  const pending = [folder];
  for (const parent of pending) {
    const entries = entriesOf(workspace.absolute(parent));
    if (!entries) skips.push({ path: parent, reason: "unreadable" });
    for (const { name, kind } of entries ?? []) {
      if (kind === "other") skips.push(skipOfLink(workspace, childOf(parent, name)));
      else (kind === "file" ? files : pending).push(childOf(parent, name));
    }
  }
  return { files, skips };
}

/** Whether the folders hold, at any depth, no more than `limit` entries. It reads no further than that. */
export function hasAtMostEntries(workspace: Workspace, folders: string[], limit: number): boolean {
  const pending = [...folders];
  let count = 0;
  for (const parent of pending) {
    const entries = entriesOf(workspace.absolute(parent)) ?? [];
    if ((count += entries.length) > limit) return false;
    for (const { name, kind } of entries) if (kind === "folder") pending.push(childOf(parent, name));
  }
  return true;
}

/**
 * Walks the folders `scopes` and their ancestors, and returns a function that gives the file set below one of those
 * folders.
 */
export function listFileSet(workspace: Workspace, settings: Settings, scopes: string[]): (scope: string) => FileList {
  const all = new Map<string, Folder>();
  const listings = new Walk(workspace, settings, new IgnoreSources(), all, scopes).list([""], true);
  const skips = [...all.values()].flatMap((folder) => folder.skips ?? []);
  const withheld = secretTargetsOf(workspace.root, skips);
  return (scope) => {
    const files = [...all.keys()].filter((path) => isWithin(path, scope)).flatMap((path) => listings.get(path)!);
    return {
      files: withheld.size > 0 ? files.filter((path) => !withheld.has(path)) : files,
      skips: skips.filter(({ path }) => isWithin(path, scope)),
    };
  };
}

/**
 * Lists the folders that changed, and brings `folders` up to date. It caches ignore rules, so it must be replaced when
 * one of their sources changes.
 */
export class Walk {
  #listings: Listings = new Map();
  readonly #workspace: Workspace;
  readonly #folders: Map<string, Folder>;
  /** Set for a one-off walk, which lists only these folders and their ancestors. */
  readonly #scopes?: string[];
  readonly #reader: RuleReader;
  readonly #rules = new Map<string, Rules>();
  readonly #children: Map<string, string[]>;

  constructor(
    workspace: Workspace,
    settings: Settings,
    sources: IgnoreSources,
    folders: Map<string, Folder>,
    scopes?: string[],
  ) {
    this.#scopes = scopes;
    this.#workspace = workspace;
    this.#folders = folders;
    this.#reader = new RuleReader(workspace.root, settings, sources);
    this.#children = Map.groupBy(folders.keys().filter((folder) => folder !== ""), parentOf);
  }

  /**
   * Lists the folders and their new subfolders. If `isDeep` is true or a folder's rules have changed, it lists
   * everything below that folder.
   */
  list(paths: string[], isDeep: boolean): Listings {
    const listings = this.#listings;
    // Parents come first, since they decide whether a child is still in the file set.
    for (const path of paths.toSorted()) if (!listings.has(path)) this.#visit(path, isDeep);
    this.#listings = new Map();
    return listings;
  }

  #visit(path: string, isDeep: boolean): void {
    const now = Date.now();
    const absolute = this.#workspace.absolute(path);
    // A one-off walk needs no stamps, and knows from the parent's listing that this is a folder.
    const isOnce = this.#scopes !== undefined;
    const info = isOnce ? undefined : host.info(absolute);
    const entries = isOnce || info?.kind === "folder" ? entriesOf(absolute) : undefined;
    const folder: Folder = {
      stamp: entries ? settledStampOf(info, now) : UNSETTLED,
      marks: entries ? 0 : Mark.UNREADABLE,
    };
    for (const { name, kind } of entries ?? []) {
      if (kind !== "other" || name !== ".gitignore") folder.marks |= MARKERS.get(name) ?? 0;
    }
    const hasNewRules = ((this.#folders.get(path)?.marks ?? 0) & RULE_MARKS) !== (folder.marks & RULE_MARKS);
    this.#folders.set(path, folder);
    if (isDeep || hasNewRules) this.#rules.delete(path);

    const { files, subfolders } = this.#select(path, folder, entries ?? []);
    if (!entries) folder.skips = [{ path, reason: "unreadable" }];
    this.#listings.set(path, files);
    for (const former of this.#children.get(path) ?? []) {
      if (!subfolders.has(former)) this.#drop(former);
    }
    this.#children.set(path, [...subfolders]);
    for (const subfolder of subfolders) {
      if (isDeep || hasNewRules || !this.#folders.has(subfolder)) this.#visit(subfolder, true);
    }
  }

  #select(path: string, folder: Folder, entries: Entry[]): { files: string[]; subfolders: Set<string> } {
    const files: string[] = [];
    const subfolders = new Set<string>();
    const rules = this.#rulesIn(path);
    const isWorktree = folder.marks & Mark.GIT && rules.repository?.isLinkedWorktree &&
      rules.repository.top === this.#workspace.absolute(path);
    if (path !== "" && isWorktree) {
      folder.skips = [{ path: `${path}/`, reason: "ignored" }];
      return { files, subfolders };
    }

    const skips: Skip[] = [];
    const ignoredFiles: string[] = [];
    for (const { name, kind } of entries) {
      if (name === ".git") continue;
      const child = childOf(path, name);
      const verdict = judge(rules, this.#workspace.absolute(child), kind === "folder");
      if (verdict === "tracked" || verdict === "ignored") folder.marks |= Mark.HAS_IGNORED;
      const isIgnored = verdict === "excluded" || verdict === "ignored";
      if (kind === "other") {
        // A link named `.env` is usually ignored, and makes its target a credential file all the same.
        const skip = skipOfLink(this.#workspace, child);
        if (!isIgnored || skip.reason === "secret") skips.push(skip);
        continue;
      }
      if (isIgnored) {
        const isStray = verdict === "ignored" && rules.environment === "alone" && !ENVIRONMENT_ENTRY.test(name);
        const reason = isStray ? "inEnvironment" : "ignored";
        if (kind === "folder" && name !== "__pycache__") skips.push({ path: `${child}/`, reason });
        else if (kind === "file" && isSourcePath(name)) {
          if (isStray) skips.push({ path: child, reason });
          else ignoredFiles.push(child);
        }
        continue;
      }
      if (kind === "file") files.push(child);
      else if (this.#scopes?.some((scope) => isWithin(child, scope) || isWithin(scope, child)) ?? true) {
        subfolders.add(child);
      }
    }
    for (const path of ignoredFiles.sort().slice(0, MAX_IGNORED_FILES_KEPT)) skips.push({ path, reason: "ignored" });
    if (skips.length > 0) folder.skips = sortedBy(skips, ({ path }) => path);
    return { files, subfolders };
  }

  #rulesIn(path: string): Rules {
    let rules = this.#rules.get(path);
    if (!rules) {
      const absolute = this.#workspace.absolute(path);
      const holds = (name: string): boolean => (this.#folders.get(path)!.marks & MARKERS.get(name)!) !== 0;
      rules = path === "" ? this.#reader.atRoot() : this.#reader.within(this.#rulesIn(parentOf(path)), absolute, holds);
      if (path !== "" && this.#folders.get(path)!.marks & Mark.ENVIRONMENT) {
        rules = { ...rules, environment: rules.repository?.tracks(absolute) ? "shared" : "alone" };
      }
      this.#rules.set(path, rules);
    }
    return rules;
  }

  #drop(path: string): void {
    this.#folders.delete(path);
    this.#listings.set(path, []);
    for (const child of this.#children.get(path) ?? []) this.#drop(child);
    this.#children.delete(path);
    this.#rules.delete(path);
  }
}
