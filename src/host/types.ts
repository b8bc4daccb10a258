/** The runtime calls that differ between Deno and Bun. Paths are absolute and use `/`. Failures throw. */

export type EntryKind = "file" | "folder" | "other";

export interface Entry {
  name: string;
  /** Symlinks, pipes and devices are `other`. */
  kind: EntryKind;
}

export interface FileInfo {
  kind: EntryKind;
  size: number;
  inode: number;
  /** The id of the user who owns it. It is 0 on Windows. */
  owner: number;
  /** Whole milliseconds, so that both runtimes report the same value. */
  modifiedAt: number;
  /**
   * When the content or the metadata last changed. Unlike `modifiedAt`, no program can set it back. It is in
   * milliseconds, but rounded down to a second, which is all that Deno reports.
   */
  changedAt: number;
}

export interface OpenFile {
  /** Fills the start of `buffer` and returns the number of bytes read, which is 0 at the end. */
  read(buffer: Uint8Array): number;
  close(): void;
}

export type Stream = "stdout" | "stderr";

export interface Host {
  readonly runtime: "deno" | "bun";
  readonly system: "linux" | "macos" | "windows" | "other";
  args(): string[];
  cwd(): string;
  env(name: string): string | undefined;
  /** It is 0 on Windows, and undefined if the runtime may not tell. */
  userId(): number | undefined;
  exit(status: number): never;

  /** Describes the entry itself, never a symlink's target. Undefined if it cannot be reached. */
  info(path: string): FileInfo | undefined;
  list(path: string): Entry[];
  realPath(path: string): string;
  readFile(path: string): Uint8Array;
  writeFile(path: string, bytes: Uint8Array): void;
  open(path: string): OpenFile;
  /** Makes the folder and its parents, accessible only to this user. */
  makePrivateFolder(path: string): void;
  /** Takes away the access of other users to a folder. It does nothing on Windows. */
  restrictToOwner(folder: string): void;
  /** Removes a file or a whole folder. Does nothing if the path does not exist. */
  remove(path: string): void;

  stdin(): ReadableStream<Uint8Array>;
  /** Reads from stdin synchronously, and returns how many bytes it got, which is 0 at the end. */
  read(buffer: Uint8Array): number;
  /** Writes synchronously, and returns how many of the bytes were written, which may not be all. */
  write(stream: Stream, bytes: Uint8Array): number;
  isTerminal(stream: Stream): boolean;
}
