/**
 * Reads the entries of git's index, versions 2 to 4, as gitformat-index(5) lays it out:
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

const ASSUME_UNCHANGED = 0x8000;
const SKIP_WORKTREE = 0x4000;
/** The top four bits of the mode of a regular file. */
const REGULAR_FILE = 0b1000;

/** What git knew of a file when it was last added. The times are in milliseconds, rounded as those of `FileInfo` are. */
export interface IndexEntry {
  path: string;
  id: string;
  size: number;
  modifiedAt: number;
  changedAt: number;
  /** It is a regular file, and git was not told to overlook it. */
  isCompared: boolean;
}

export interface GitIndex {
  paths: string[];
  /** The entry of the path at this position. It is read on demand, since the file set needs only the paths. */
  entryAt(position: number): IndexEntry;
  /**
   * A split index keeps most entries in `sharedindex.ID`, and says which of those are gone. Its own first entries have
   * no names, and stand in order for those that are replaced.
   */
  shared?: { id: string; isDeleted(position: number): boolean; isReplaced(position: number): boolean };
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

/** The stat data is ten u32s: ctime and mtime in seconds and nanoseconds, device, inode, mode, user, group and size. */
function readEntry(view: DataView, offset: number, idBytes: number, path: string): IndexEntry {
  const field = (position: number) => view.getUint32(offset + 4 * position);
  const flags = view.getUint16(offset + STAT_BYTES + idBytes);
  const moreFlags = flags & HAS_MORE_FLAGS ? view.getUint16(offset + STAT_BYTES + idBytes + 2) : 0;
  return {
    path,
    id: new Uint8Array(view.buffer, view.byteOffset + offset + STAT_BYTES, idBytes).toHex(),
    size: field(9),
    modifiedAt: 1000 * field(2) + Math.floor(field(3) / 1e6),
    changedAt: 1000 * field(0),
    isCompared: field(6) >>> 12 === REGULAR_FILE && !(flags & ASSUME_UNCHANGED) && !(moreFlags & SKIP_WORKTREE),
  };
}

/** A file that is cut short or is no index gives the paths up to that point. */
export function parseGitIndex(bytes: Uint8Array, idBytes: number): GitIndex {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const tagAt = (offset: number): string => decoder.decode(bytes.subarray(offset, offset + 4));
  const paths: string[] = [];
  const offsets: number[] = [];
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const index = {
    paths,
    entryAt: (position: number) => readEntry(view, offsets[position]!, idBytes, paths[position]!),
  };
  if (bytes.length < HEADER_BYTES || tagAt(0) !== "DIRC") return index;

  const version = view.getUint32(4);
  const name = new Uint8Array(MAX_NAME_BYTES);
  let nameLength = 0;
  let offset = HEADER_BYTES;
  for (let left = view.getUint32(8); left > 0; left--) {
    let start = offset + STAT_BYTES + idBytes + 2;
    if (start > bytes.length) return index;
    if (view.getUint16(start - 2) & HAS_MORE_FLAGS) start += 2;
    let kept = 0;
    if (version >= 4) {
      let dropped = bytes[start]! & 0x7f;
      while (bytes[start++]! & 0x80) dropped = (dropped + 1) * 128 + (bytes[start]! & 0x7f);
      kept = nameLength - dropped;
    }
    const end = bytes.indexOf(0, start);
    nameLength = kept + end - start;
    if (end < 0 || kept < 0 || nameLength > MAX_NAME_BYTES) return index;
    name.set(bytes.subarray(start, end), kept);
    paths.push(decoder.decode(name.subarray(0, nameLength)));
    offsets.push(offset);
    offset = version >= 4 ? end + 1 : offset + ((end - offset + 8) & ~7);
  }
  for (; offset + 8 + idBytes <= bytes.length; offset += 8 + view.getUint32(offset + 4)) {
    if (tagAt(offset) === "link") {
      const id = new Uint8Array(bytes.subarray(offset + 8, offset + 8 + idBytes)).toHex();
      const deleted = offset + 8 + idBytes;
      const replaced = deleted + 8 > bytes.length ? deleted : deleted + 12 + 8 * view.getUint32(deleted + 4);
      return { ...index, shared: { id, isDeleted: bitmapAt(view, deleted), isReplaced: bitmapAt(view, replaced) } };
    }
  }
  return index;
}
