/**
 * The file tables of all segments, joined end to end. Rows are only ever appended, so the catalogs from before and
 * after an edit can share them, and an edit copies only the small table of its new segment.
 */
import type { FileTable } from "./store/file_table.ts";

/** Spare rows for the segments that edits add. When they run out, the columns are rebuilt without deleted segments. */
const SPARE_ROWS = 4096;

export class Columns {
  readonly paths: string[];
  readonly sizes: Float64Array;
  readonly digests: Float64Array;
  readonly wordCounts: Uint32Array;
  readonly roles: Uint8Array;
  readonly #bases = new WeakMap<FileTable, number>();
  #length = 0;

  constructor(tables: FileTable[]) {
    this.paths = ([] as string[]).concat(...tables.map((table) => table.paths));
    const room = this.paths.length + SPARE_ROWS;
    this.sizes = new Float64Array(room);
    this.digests = new Float64Array(room);
    this.wordCounts = new Uint32Array(room);
    this.roles = new Uint8Array(room);
    for (const table of tables) this.#append(table);
  }

  /**
   * Columns that include all the tables: this object if the new tables fit, otherwise a new one. New tables must come
   * last.
   */
  with(tables: FileTable[]): Columns {
    const added = tables.filter((table) => !this.#bases.has(table));
    if (added.reduce((rows, { paths }) => rows + paths.length, this.#length) > this.sizes.length) {
      return new Columns(tables);
    }
    for (const table of added) {
      this.paths.push(...table.paths);
      this.#append(table);
    }
    return this;
  }

  /** The number of the table's first file. */
  baseOf(table: FileTable): number {
    return this.#bases.get(table)!;
  }

  #append(table: FileTable): void {
    for (const column of ["sizes", "digests", "wordCounts", "roles"] as const) {
      this[column].set(table[column], this.#length);
    }
    this.#bases.set(table, this.#length);
    this.#length += table.paths.length;
  }
}
