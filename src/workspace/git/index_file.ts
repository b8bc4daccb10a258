/**
 * Reads the paths in git's index, versions 2 to 4, as gitformat-index(5) lays it out:
 *
 *     "DIRC" version:u32 count:u32, then for each entry
 *     stat data (40 bytes), object id, flags:u16, [more flags:u16], name, then extensions.
 *
 * Up to version 3 a name ends with one to eight NULs that align the entry to 8 bytes. In version 4 it is a count of
 * bytes to drop from the previous name, the bytes to add, and one NUL.
 */

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_MORE_FLAGS = 0x4000;
const MAX_NAME_BYTES = 65536;

export interface GitIndex {
  paths: string[];
  /** A split index keeps most entries in `sharedindex.ID`, and says which of those are gone. */
  shared?: { id: string; isDeleted(position: number): boolean };
}

/**
 * Reads an EWAH bitmap: bit count:u32, word count:u32, words:u64[]. A marker word holds a bit, then in 32 bits how many
 * words are filled with that bit, then in 31 bits how many plain words follow it. The test takes ascending positions.
 */
function bitmapAt(view: DataView, start: number): (position: number) => boolean {
  const end = start + 8 > view.byteLength ? 0 : Math.min(view.byteLength, start + 8 + 8 * view.getUint32(start + 4));
  let marker = start + 8;
  let firstWord = 0;
  return (position) => {
    const word = position >> 6;
    while (marker + 8 <= end) {
      const bits = view.getBigUint64(marker);
      const firstPlain = firstWord + Number((bits >> 1n) & 0xffffffffn);
      const plainCount = Number(bits >> 33n);
      if (word < firstPlain) return (bits & 1n) === 1n;
      if (word < firstPlain + plainCount) {
        const offset = marker + 8 * (word - firstPlain + 1);
        return offset + 8 <= end && ((view.getBigUint64(offset) >> BigInt(position & 63)) & 1n) === 1n;
      }
      firstWord = firstPlain + plainCount;
      marker += 8 * (plainCount + 1);
    }
    return false;
  };
}

/** A file that is cut short or is no index gives the paths up to that point. */
export function parseGitIndex(bytes: Uint8Array, idBytes: number): GitIndex {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const tagAt = (offset: number): string => decoder.decode(bytes.subarray(offset, offset + 4));
  const paths: string[] = [];
  if (bytes.length < HEADER_BYTES || tagAt(0) !== "DIRC") return { paths };

  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4);
  const name = new Uint8Array(MAX_NAME_BYTES);
  let nameLength = 0;
  let offset = HEADER_BYTES;
  for (let left = view.getUint32(8); left > 0; left--) {
    let start = offset + STAT_BYTES + idBytes + 2;
    if (start > bytes.length) return { paths };
    if (view.getUint16(start - 2) & HAS_MORE_FLAGS) start += 2;
    let kept = 0;
    if (version >= 4) {
      let dropped = bytes[start]! & 0x7f;
      while (bytes[start++]! & 0x80) dropped = (dropped + 1) * 128 + (bytes[start]! & 0x7f);
      kept = nameLength - dropped;
    }
    const end = bytes.indexOf(0, start);
    nameLength = kept + end - start;
    if (end < 0 || kept < 0 || nameLength > MAX_NAME_BYTES) return { paths };
    name.set(bytes.subarray(start, end), kept);
    paths.push(decoder.decode(name.subarray(0, nameLength)));
    offset = version >= 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  for (; offset + 8 + idBytes <= bytes.length; offset += 8 + view.getUint32(offset + 4)) {
    if (tagAt(offset) === "link") {
      const id = new Uint8Array(bytes.subarray(offset + 8, offset + 8 + idBytes)).toHex();
      return { paths, shared: { id, isDeleted: bitmapAt(view, offset + 8 + idBytes) } };
    }
  }
  return { paths };
}
