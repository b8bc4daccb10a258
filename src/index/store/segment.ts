/**
 * A stored segment: a table of files, their postings and their lexicon, which never change, and a stamp for each file,
 * which does. A file that is edited or deleted is marked `DEAD` here, and its new text goes into a new segment.
 */
import { searchable, type SearchableText } from "../../host/searchable.ts";
import { LruCache } from "../../workspace/lru_cache.ts";
import { UNSETTLED } from "../../workspace/stamp.ts";
import type { BuiltSegment, Subfolder } from "./build_segment.ts";
import { type FileTable, lowerBound, readFileTable } from "./file_table.ts";
import type { IntList } from "../tokens/int_list.ts";
import { blockOf, decodePostings, MAX_BLOCK_BITS, ONE_USE } from "./postings.ts";
import type { Store } from "./store.ts";
import type { Term } from "../tokens/terms.ts";

export const DEAD = -1;
/** Opening a file costs about as much as indexing this many bytes. */
export const FILE_OVERHEAD_BYTES = 2000;
/** A word is looked up in the text, the names and the folders of files, one after the other and in the same block. */
const RECENT_BLOCKS_BYTES = 64 * 2 ** 10;

export interface SegmentHead {
  id: number;
  bits: number;
  /** The generations of the index that wrote the segment and that last wrote its stamps. */
  createdIn: number;
  stampedIn: number;
  subfolder?: Subfolder;
}

export class Segment {
  readonly head: SegmentHead;
  readonly files: FileTable;
  readonly stamps: Float64Array;
  /** Whether `stamps` differ from the stored ones. */
  isDirty = false;
  readonly #store: Store;
  readonly #recentBlocks = new LruCache<number, Uint8Array>(RECENT_BLOCKS_BYTES);
  #lexicon?: SearchableText;
  #unsettled?: number[];

  constructor(store: Store, head: SegmentHead) {
    const stamps = store.need(`segment/${head.id}/stamps`, head.stampedIn);
    this.head = head;
    this.files = readFileTable(store.need(`segment/${head.id}/files`, head.createdIn));
    this.stamps = new Float64Array(stamps.buffer, stamps.byteOffset, stamps.length / 8);
    this.#store = store;
  }

  static write(store: Store, id: number, generation: number, built: BuiltSegment): Segment {
    const { bits, bytes, ends } = built.postings;
    store.put(`segment/${id}/files`, generation, built.files);
    store.put(`segment/${id}/stamps`, generation, new Uint8Array(built.stamps.buffer));
    store.put(`segment/${id}/lexicon`, generation, built.lexicon);
    ends.forEach((end, block) => store.put(blockKey(id, block), generation, bytes.subarray(ends[block - 1], end)));
    return new Segment(store, { id, bits, createdIn: generation, stampedIn: generation, subfolder: built.subfolder });
  }

  /** Reads back the postings and the lexicon that `write` stored. */
  static readWords(store: Store, { id, bits, createdIn }: SegmentHead): Pick<BuiltSegment, "postings" | "lexicon"> {
    const blocks = Array.from({ length: 2 ** bits }, (_, block) => store.need(blockKey(id, block), createdIn));
    let length = 0;
    const ends = Int32Array.from(blocks, (block) => length += block.length);
    const bytes = new Uint8Array(length);
    blocks.forEach((block, i) => bytes.set(block, ends[i]! - block.length));
    return { postings: { bits, bytes, ends }, lexicon: store.need(`segment/${id}/lexicon`, createdIn) };
  }

  /** Every word and piece in the segment, each between two line ends. */
  get lexicon(): SearchableText {
    return this.#lexicon ??= searchable(this.#store.need(`segment/${this.head.id}/lexicon`, this.head.createdIn));
  }

  /** The position of a live file, or -1. */
  find(path: string): number {
    const { paths } = this.files;
    // A build gives each segment a range of paths, so most segments need no search.
    if (path < paths[0]! || path > paths.at(-1)!) return -1;
    const file = lowerBound(paths, path);
    return paths[file] === path && this.stamps[file] !== DEAD ? file : -1;
  }

  setStamp(file: number, stamp: number): void {
    if (this.stamps[file] === stamp) return;
    this.isDirty = true;
    this.#unsettled = undefined;
    this.stamps[file] = stamp;
  }

  /** The files that changed too recently for their stamps to be trusted. */
  get unsettled(): readonly number[] {
    if (this.#unsettled) return this.#unsettled;
    const { stamps } = this;
    const files: number[] = this.#unsettled = [];
    for (let file = stamps.indexOf(UNSETTLED); file >= 0; file = stamps.indexOf(UNSETTLED, file + 1)) files.push(file);
    return files;
  }

  /**
   * Appends the postings of `term` to `found`, including those of dead files. `base` is added to each file's position.
   */
  readPostings(term: Term, base: number, found: IntList): void {
    const { bits, subfolder } = this.head;
    const block = this.#readBlock(blockOf(term, bits));
    if (!subfolder) return decodePostings(block, bits, term, base, found);

    // Keep only the files below the work dir, and take away the uses of the term in the path that led to it.
    const start = found.length;
    decodePostings(block, bits, term, base - subfolder.firstFile, found);
    const excess = ONE_USE * subfolder.folderTerms.filter((other) => other === term).length;
    const entries = found.items.slice(start, found.length);
    found.length = start;
    for (const entry of entries) {
      const file = (entry >> 8) - base;
      if (file >= 0 && file < this.stamps.length && (entry & 255) - excess >= ONE_USE) found.push(entry - excess);
    }
  }

  #readBlock(number: number): Uint8Array {
    let block = this.#recentBlocks.get(number);
    if (!block) {
      block = this.#store.need(blockKey(this.head.id, number), this.head.createdIn);
      this.#recentBlocks.set(number, block, block.length);
    }
    return block;
  }

  saveStamps(generation: number): void {
    const { buffer, byteOffset, byteLength } = this.stamps;
    this.#store.put(`segment/${this.head.id}/stamps`, generation, new Uint8Array(buffer, byteOffset, byteLength));
    this.head.stampedIn = generation;
    this.isDirty = false;
  }

  delete(): void {
    const { id } = this.head;
    this.#store.delete(`segment/${id}/`, `segment/${id}/~`);
    this.#store.delete(blockKey(id, 0), blockKey(id + 1, 0) - 1);
  }
}

function blockKey(id: number, block: number): number {
  return id * 2 ** MAX_BLOCK_BITS + block;
}
