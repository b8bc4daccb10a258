/** What is remembered of a folder between walks. */
import type { Skip } from "./skips.ts";

/** Bits of `Folder.marks`. */
export const Mark = {
  GIT: 1,
  GIT_IGNORE: 2,
  IGNORE: 4,
  ENVIRONMENT: 8,
  /**
   * An ignore rule matched an entry, which is then in the file set only if git tracks it. So the listing depends on
   * git's index.
   */
  HAS_IGNORED: 16,
  UNREADABLE: 32,
} as const;

/** The entries whose presence changes the rules for all that lies below. */
export const MARKERS: ReadonlyMap<string, number> = new Map([
  [".git", Mark.GIT],
  [".gitignore", Mark.GIT_IGNORE],
  [".ignore", Mark.IGNORE],
  ["pyvenv.cfg", Mark.ENVIRONMENT],
  ["conda-meta", Mark.ENVIRONMENT],
]);

export const RULE_MARKS: number = Mark.GIT | Mark.GIT_IGNORE | Mark.IGNORE | Mark.ENVIRONMENT;

/** Folders that tools create and manage. Only the files that git tracks in them are in the file set. */
export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set(
  [".hg", ".svn", ".bzr", ".jj", "_darcs", "node_modules", "__pycache__", ".venv"],
);

export interface Folder {
  stamp: number;
  marks: number;
  /** The entries that were left out and that a note may have to name. Most folders have none. */
  skips?: Skip[];
}

/** The paths of the files in each folder that was listed. A folder that left the file set has none. */
export type Listings = Map<string, string[]>;
