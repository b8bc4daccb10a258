/** Lets the caller of a long operation cancel it and follow its progress. */

export interface Progress {
  /** `indexing` or `parsing`. */
  activity: string;
  /** Counted in files. */
  done: number;
  total: number;
}

export interface Task {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Uses of an index that name the same symbol are parts of one query. A watched index checks its files only for the first. */
  query?: symbol;
}
