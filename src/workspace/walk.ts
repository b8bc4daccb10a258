/** Lists folders by the rules of the file set. Symlinks are never followed, so a walk ends and stays inside. */
import { host } from "../host/mod.ts";
import type { Settings } from "../host/settings.ts";
import type { Entry } from "../host/types.ts";
import { type Folder, type Listings, Mark, MARKERS, RULE_MARKS } from "./folder.ts";
import { judge, RuleReader, type Rules } from "./ignore_rules.ts";
import { childOf, isWithin, parentOf } from "./paths.ts";
import { settledStampOf, UNSETTLED } from "./stamp.ts";
import { Witnesses } from "./witnesses.ts";
import type { Workspace } from "./workspace.ts";

const LEFT_OUT_FOLDERS = new Set([".hg", ".svn", ".bzr", ".jj", "_darcs", "node_modules", "__pycache__", ".venv"]);

function entriesOf(folder: string): Entry[] | undefined {
  try {
    return host.list(folder);
  } catch {
    return undefined;
  }
}

/** Paths in no order, and the folders whose files are missing from them. */
export interface FileList {
  files: string[];
  unreadableFolders: string[];
}

/** Every regular file below `folder`, whatever the rules say. */
export function listEverything(workspace: Workspace, folder: string): FileList {
  const files: string[] = [];
  const unreadableFolders: string[] = [];
  const pending = [folder];
  for (const parent of pending) {
    const entries = entriesOf(workspace.absolute(parent));
    if (!entries) unreadableFolders.push(parent);
    for (const { name, kind } of entries ?? []) {
      if (kind !== "other") (kind === "file" ? files : pending).push(childOf(parent, name));
    }
  }
  return { files, unreadableFolders };
}

/** Whether the folders hold, at any depth, no more than `limit` entries. It reads no further than that. */
export function holdFew(workspace: Workspace, folders: string[], limit: number): boolean {
  const pending = [...folders];
  let count = 0;
  for (const parent of pending) {
    const entries = entriesOf(workspace.absolute(parent)) ?? [];
    if ((count += entries.length) > limit) return false;
    for (const { name, kind } of entries) if (kind === "folder") pending.push(childOf(parent, name));
  }
  return true;
}

/** Walks the parts of the file set below `scopes`, and lists each on demand. Of the rest only the ancestors are read. */
export function listFileSet(workspace: Workspace, settings: Settings, scopes: string[]): (scope: string) => FileList {
  const all = new Map<string, Folder>();
  const listings = new Walk(workspace, settings, new Witnesses(), all, scopes).list([""], true);
  return (scope) => {
    const folders = [...all.keys()].filter((path) => isWithin(path, scope));
    return {
      files: folders.flatMap((path) => listings.get(path)!),
      unreadableFolders: folders.filter((path) => all.get(path)!.marks & Mark.UNREADABLE),
    };
  };
}

/** Lists the folders that changed, and brings `folders` up to date. It serves until a witness changes. */
export class Walk {
  #listings: Listings = new Map();
  readonly #workspace: Workspace;
  readonly #folders: Map<string, Folder>;
  /** The only folders that a walk which is made once must list. */
  readonly #scopes?: string[];
  readonly #reader: RuleReader;
  readonly #rules = new Map<string, Rules>();
  readonly #children: Map<string, string[]>;

  constructor(
    workspace: Workspace,
    settings: Settings,
    witnesses: Witnesses,
    folders: Map<string, Folder>,
    scopes?: string[],
  ) {
    this.#scopes = scopes;
    this.#workspace = workspace;
    this.#folders = folders;
    this.#reader = new RuleReader(settings, witnesses);
    this.#children = Map.groupBy(folders.keys().filter((folder) => folder !== ""), parentOf);
  }

  /** Lists the folders and their new subfolders, or all below one if `isDeep` or its rules changed. */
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
    // A walk that is made once needs no stamps, and has just seen the folder in its parent's listing.
    const isOnce = this.#scopes !== undefined;
    const info = isOnce ? undefined : host.info(absolute);
    const entries = isOnce || info?.kind === "folder" ? entriesOf(absolute) : undefined;
    const folder = { stamp: entries ? settledStampOf(info, now) : UNSETTLED, marks: entries ? 0 : Mark.UNREADABLE };
    for (const { name, kind } of entries ?? []) {
      if (kind !== "other" || name !== ".gitignore") folder.marks |= MARKERS.get(name) ?? 0;
    }
    const hasNewRules = ((this.#folders.get(path)?.marks ?? 0) & RULE_MARKS) !== (folder.marks & RULE_MARKS);
    this.#folders.set(path, folder);
    if (isDeep || hasNewRules) this.#rules.delete(path);

    const { files, subfolders } = this.#select(path, folder, entries ?? []);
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
    if (path !== "" && (isWorktree || folder.marks & Mark.ENVIRONMENT)) return { files, subfolders };

    for (const { name, kind } of entries) {
      if (kind === "other" || name === ".git" || (kind === "folder" && LEFT_OUT_FOLDERS.has(name))) continue;
      const child = childOf(path, name);
      const verdict = judge(rules, this.#workspace.absolute(child), kind === "folder");
      if (verdict === "tracked" || verdict === "ignored") folder.marks |= Mark.HAS_IGNORED;
      if (verdict === "excluded" || verdict === "ignored") continue;
      if (kind === "file") files.push(child);
      else if (this.#scopes?.some((scope) => isWithin(child, scope) || isWithin(scope, child)) ?? true) {
        subfolders.add(child);
      }
    }
    return { files, subfolders };
  }

  #rulesIn(path: string): Rules {
    let rules = this.#rules.get(path);
    if (!rules) {
      const absolute = this.#workspace.absolute(path);
      const holds = (name: string): boolean => (this.#folders.get(path)!.marks & MARKERS.get(name)!) !== 0;
      rules = path === ""
        ? this.#reader.atRoot(absolute)
        : this.#reader.within(this.#rulesIn(parentOf(path)), absolute, holds);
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
