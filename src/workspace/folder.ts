/** What is remembered of a folder between walks. */

/** Bits of `Folder.marks`. */
export const Mark = {
  GIT: 1,
  GIT_IGNORE: 2,
  IGNORE: 4,
  ENVIRONMENT: 8,
  /** A rule of git's matched an entry, so the listing depends on what git tracks. */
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

export interface Folder {
  stamp: number;
  marks: number;
}

/** The paths of the files in each folder that was listed. A folder that left the file set has none. */
export type Listings = Map<string, string[]>;
