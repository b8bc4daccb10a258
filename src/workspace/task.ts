/** What a caller gives to long work: a way to stop it, and a way to hear how far it is. */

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
