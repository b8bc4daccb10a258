/**
 * The decoded text of the files that a resident process is most likely to search or cite. Opening a file costs several times as
 * much as searching it, and also fires the file's watch, which then has to be renewed.
 *
 * The files are chosen once. A cache that kept the last used ones would be emptied by each search of a large tree.
 */
import { digestOf } from "../workspace/digest.ts";
import { priorityOf } from "../workspace/roles.ts";
import { decode, isValidText } from "../workspace/text.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Catalog } from "./catalog.ts";

/** The limit for all work dirs of a process together. */
const MAX_BYTES = 16 * 2 ** 20;
/** A larger file is seldom source, and opening it is a small part of searching it. */
const MAX_FILE_BYTES = 2 ** 20;
const ENTRY_BYTES = 200;
const FILES_PER_STEP = 100;
/** A string takes two bytes for each character if it has any of these, and otherwise one. */
const WIDE_CHARACTER = /[^\0-\xff]/;

interface Entry {
  digest: number;
  text: string;
  bytes: number;
}

let freeBytes = MAX_BYTES;

export class KeptTexts {
  readonly #workspace: Workspace;
  readonly #entries = new Map<string, Entry>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  /** Reads files until the limit is reached, source first. It awaits `pause` now and then, and stops if that is false. */
  async fill(catalog: Catalog, pause: () => Promise<boolean>): Promise<void> {
    const files = catalog.filesOfKind("text").filter((file) => catalog.sizes[file]! <= MAX_FILE_BYTES)
      .sort((a, b) => priorityOf(catalog.roleOf(a)) - priorityOf(catalog.roleOf(b)));
    for (const [i, file] of files.entries()) {
      if (i % FILES_PER_STEP === 0 && !await pause()) return;
      if (freeBytes < MAX_FILE_BYTES) return;
      this.#keep(catalog.paths[file]!);
    }
  }

  /** A kept file as the catalog knows it. One that was edited is read again, and stays kept. */
  get(catalog: Catalog, path: string): { text: string; digest: number } | undefined {
    const entry = this.#entries.get(path);
    const file = entry ? catalog.find(path) : -1;
    if (catalog.kindOf(file) !== "text") return undefined;
    return entry!.digest === catalog.digests[file] ? entry : this.#keep(path);
  }

  clear(): void {
    for (const path of this.#entries.keys()) this.#forget(path);
  }

  #keep(path: string): Entry | undefined {
    this.#forget(path);
    const content = this.#workspace.bytes(path);
    if (!content || content.length > MAX_FILE_BYTES) return undefined;
    const text = decode(content);
    const bytes = ENTRY_BYTES + text.length * (WIDE_CHARACTER.test(text) ? 2 : 1);
    // A search reads a file of invalid bytes itself, since it may have to report that.
    if (bytes > freeBytes || (text.includes("\ufffd") && !isValidText(content))) return undefined;
    const entry = { digest: digestOf(content), text, bytes };
    this.#entries.set(path, entry);
    freeBytes -= bytes;
    return entry;
  }

  #forget(path: string): void {
    freeBytes += this.#entries.get(path)?.bytes ?? 0;
    this.#entries.delete(path);
  }
}
