/** Collects the files that a search skipped, and writes notes about those that could have changed its result. */
import { hidesNothing } from "../../workspace/links.ts";
import { isWithin, nameOf, parentOf } from "../../workspace/paths.ts";
import { type Inquiry, type Skip, skipNotes } from "../../workspace/skips.ts";
import type { Filter } from "./filter.ts";

/** Where a search looks. */
export interface SearchedArea {
  root: string;
  folders: string[];
  globs: string[];
  filter?: Filter;
}

export class Skipped {
  readonly #area: SearchedArea;
  readonly #skips: Skip[];
  /** The globs that add files, as opposed to those that exclude some. */
  readonly #globs: string[];

  /** `listed` is what the listing of the folders left out, before the filter. */
  constructor(area: SearchedArea, listed: Skip[]) {
    this.#area = area;
    this.#globs = area.globs.filter((glob) => !glob.startsWith("!"));
    this.#skips = listed.slice();
  }

  add(skip: Skip): void {
    this.#skips.push(skip);
  }

  notes(inquiry: Inquiry): string[] {
    const { root, folders } = this.#area;
    const ignored = this.#skips.filter(({ reason }) => reason === "ignored");
    const isSearched = (target: string): boolean =>
      folders.some((folder) => isWithin(target, folder)) &&
      !ignored.some(({ path }) => isWithin(target, path.replace(/\/$/, "")));
    return skipNotes(
      this.#skips.filter((skip) => this.#isWanted(skip)),
      { isExhaustive: true, selects: (skip) => this.#selects(skip, inquiry.isEmpty), ...inquiry },
      // A glob that names the link need not match its target.
      (link) => hidesNothing(root, link, (target) => isSearched(target) && this.#reaches(link, target)),
    );
  }

  #passes(path: string): boolean {
    const { folders, filter } = this.#area;
    return !filter || folders.some((folder) => isWithin(path, folder) && filter(path, folder));
  }

  #reaches(link: string, target: string): boolean {
    return this.#passes(target) || !(this.#passes(link) || this.#isInGlob(link));
  }

  /** Whether a glob spells out the folder's name, as `gen/**` does. */
  #isInGlob(folder: string): boolean {
    const name = nameOf(folder.replace(/\/$/, ""));
    return this.#globs.some((glob) => glob.split(/[/{},]/).includes(name));
  }

  /**
   * Whether the search would have covered a skipped path. The filter applies only to files, so it cannot rule out a
   * path that may be a folder.
   */
  #isWanted({ path, reason }: Skip): boolean {
    if (reason === "ignored" && path.endsWith("/")) return this.#isInGlob(path);
    const mayBeFolder = path.endsWith("/") || (reason === "symlink" && !nameOf(path).includes("."));
    return mayBeFolder || reason === "unreadable" || this.#passes(path);
  }

  #selects({ path, reason }: Skip, isEmpty: boolean): boolean {
    if (this.#isInGlob(path)) return true;
    // A wide glob, such as `*.js`, matches much that is rightly ignored or binary.
    if (reason === "ignored") return isEmpty && this.#globs.length > 0;
    if (reason === "binary") return false;
    if (this.#globs.length > 0) return this.#passes(path);
    return parentOf(path) !== "" && this.#area.folders.includes(parentOf(path));
  }
}
