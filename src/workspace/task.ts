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
}
