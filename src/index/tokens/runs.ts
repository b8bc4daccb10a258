/**
 * Cuts UTF-8 into runs of letters, digits, underscores and bytes beyond ASCII, and gives each run a key.
 *
 * Every byte of a repository passes through these loops. They avoid branches that the processor cannot predict, and
 * are kept small and apart, since compiling one large loop takes a runtime longer than a first build should.
 */
import { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { CLASSES, SEPARATOR } from "./characters.ts";
import { blankEncodedData } from "./encoded_data.ts";

/** The text is processed in stretches of this many bytes, so that the working arrays stay in the processor's cache. */
const STRETCH_BYTES = 1 << 13;
/** A stretch has fewer runs and line ends than this. */
export const MAX_RUNS: number = STRETCH_BYTES + 2;
/** Zeros after the text let readers look ahead without checking for its end. */
const PADDING_BYTES = 16;

const NEWLINE = 10;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const IN_RUN = 1;
const ENDS_LINE = 2;
const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => byte > 127 || CLASSES[byte] !== SEPARATOR ? IN_RUN : 0);
KINDS[NEWLINE] = ENDS_LINE;

/**
 * Masks that keep only the last 0 to 8 bytes of a run when they are read as two 32-bit words, indexed by that length.
 */
const FIRST_MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);
const SECOND_MASKS = Int32Array.of(0, 0, 0, 0, 0, 0xff, 0xffff, 0xffffff, -1);

function mix(word: number): number {
  const product = Math.imul(word, 0x9e3779b1 | 0);
  return product ^ (product >>> 15);
}

export class Runs {
  /** The text, with spaces in place of its encoded data, and then zeros. */
  bytes: Uint8Array = new Uint8Array();
  hasEncodedData = false;
  /** The start and the end of each run in the current stretch. */
  readonly edges: Int32Array = new Int32Array(MAX_RUNS + 2);
  /** Two items for each run: its bytes if they are at most eight, else a digest of them. */
  readonly keys: Int32Array = new Int32Array(MAX_RUNS + 2);
  count = 0;
  /** The offset of each `\n` in the stretch, followed by a sentinel that lies past the last run. */
  readonly lineEnds: Int32Array = new Int32Array(MAX_RUNS);
  lineEndCount = 0;
  readonly #buffer = new ReusedBuffer();
  #view: DataView = new DataView(this.bytes.buffer);
  readonly #spelled = new ReusedBuffer();
  #length = 0;
  #offset = 0;

  load(utf8: Uint8Array): void {
    const size = utf8.length + PADDING_BYTES;
    const bytes = this.#buffer.atLeast(size);
    if (bytes !== this.bytes) this.#view = new DataView(bytes.buffer);
    bytes.set(utf8);
    this.bytes = bytes.fill(0, utf8.length, size);
    this.hasEncodedData = blankEncodedData(bytes.subarray(0, utf8.length));
    this.#length = utf8.length;
    this.#offset = 0;
  }

  /** The text of the runs that are new to the vocabulary, one to a line. New runs have consecutive ids from `first`. */
  textOfNew(ids: Int32Array, first: number): string {
    const { bytes, edges, count } = this;
    const target = this.#spelled.atLeast(edges[2 * count - 1]! - edges[0]! + 1);
    let length = 0;
    for (let i = 0, next = first; i < count; i++) {
      if (ids[i] !== next) continue;
      for (let offset = edges[2 * i]!; offset < edges[2 * i + 1]!; offset++) target[length++] = bytes[offset]!;
      target[length++] = NEWLINE;
      next++;
    }
    return decoder.decode(target.subarray(0, length));
  }

  /** Moves to the next stretch. False at the end of the text. */
  advance(): boolean {
    const start = this.#offset;
    if (start >= this.#length) return false;
    let last = Math.min(start + STRETCH_BYTES, this.#length);
    while (KINDS[this.bytes[last]!] === IN_RUN) last++;
    this.#offset = last + 1;
    const counts = cut(this.bytes, start, last + 1, this.edges, this.lineEnds);
    this.count = counts >> 17;
    this.lineEndCount = counts & 0xffff;
    this.lineEnds[this.lineEndCount] = last + 1;
    makeKeys(this.#view, this.edges, this.count, this.keys);
    return true;
  }
}

/**
 * Finds the edges of the runs and the line ends. To avoid branches, every offset is written to both lists, and a list's
 * count grows only if the offset belongs in it. Returns the two counts, packed into 16 bits each.
 */
function cut(bytes: Uint8Array, start: number, end: number, edges: Int32Array, lineEnds: Int32Array): number {
  const kinds = KINDS;
  let edgeCount = 0;
  let lineEndCount = 0;
  let previous = 0;
  for (let i = start; i < end; i++) {
    const kind = kinds[bytes[i]!]!;
    edges[edgeCount] = lineEnds[lineEndCount] = i;
    edgeCount = (edgeCount + ((kind ^ previous) & IN_RUN)) | 0;
    lineEndCount = (lineEndCount + (kind >> 1)) | 0;
    previous = kind;
  }
  return (edgeCount << 16) | lineEndCount;
}

function makeKeys(view: DataView, edges: Int32Array, count: number, keys: Int32Array): void {
  for (let i = 0; i < 2 * count; i += 2) {
    let offset = edges[i]!;
    const end = edges[i + 1]!;
    let first = 0;
    let second = 0;
    for (; end - offset > 8; offset += 8) {
      first = mix(first ^ view.getInt32(offset, true));
      second = mix(((second ^ view.getInt32(offset + 4, true)) + first) | 0);
      first = mix((first + second) | 0);
    }
    keys[i] = first ^ (view.getInt32(offset, true) & FIRST_MASKS[end - offset]!);
    keys[i + 1] = second ^ (view.getInt32(offset + 4, true) & SECOND_MASKS[end - offset]!);
  }
}
