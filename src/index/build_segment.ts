/** Reads a batch of files and makes their segment. It touches no database, so it can run on any thread. */
import type { Job } from "../host/pool.ts";
import { parentOf, stemOf } from "../workspace/paths.ts";
import { roleOf, ROLES } from "../workspace/roles.ts";
import { decode } from "../workspace/text.ts";
import { Workspace } from "../workspace/workspace.ts";
import { examineFile } from "./examine.ts";
import { createFileTable, KINDS } from "./file_table.ts";
import { IntList } from "./int_list.ts";
import { type EncodedPostings, encodePostings, weightOf } from "./postings.ts";
import { inFileName, inFolder, type Term } from "./terms.ts";
import { LINE_END, Token, Vocabulary } from "./vocabulary.ts";

export interface BuiltSegment {
  files: Uint8Array;
  stamps: Float64Array;
  postings: EncodedPostings;
  lexicon: Uint8Array;
}

/** Counts of ids, each `count * 2 + looks declared`, that can be cleared in the time it takes to list them. */
class Tally {
  readonly counts = new IntList();
  readonly touched = new IntList();

  add(id: number, tally: number): void {
    const counts = this.counts.items;
    if (counts[id] === 0) this.touched.push(id);
    counts[id] = (counts[id]! + (tally & ~1)) | (tally & 1);
  }
}

class PostingsBuilder {
  readonly vocabulary = new Vocabulary();
  readonly #tokens = new Tally();
  readonly #terms = new Tally();
  /** One item each for a posting, in file order. */
  readonly #termIds = new IntList();
  readonly #entries = new IntList();

  /** Counts the terms of a file's text, and returns its size. */
  addText(text: string): { words: number; lines: number } {
    const { vocabulary } = this;
    let lines = 1;
    vocabulary.scan(text, (occurrences, count) => {
      this.#tokens.counts.reserve(vocabulary.tokenCount);
      for (let i = 0; i < count; i++) {
        const occurrence = occurrences[i]!;
        if (occurrence === LINE_END) lines++;
        else this.#tokens.add(occurrence >> 1, 2 + (occurrence & 1));
      }
    });
    return { words: this.#spreadTokens(), lines };
  }

  addPath(text: string, space: (term: Term) => Term): void {
    const { vocabulary } = this;
    vocabulary.scan(text, (occurrences, count) => {
      for (const occurrence of occurrences.subarray(0, count)) {
        if (occurrence === LINE_END) continue;
        const token = (occurrence >> 1) * Token.SIZE;
        const { items } = vocabulary.tokens;
        for (let i = items[token + Token.START]!; i < items[token + Token.JOINTS]!; i++) {
          const id = vocabulary.idOfTerm(space(vocabulary.termAt(vocabulary.termIds.items[i]!)));
          this.#terms.counts.reserve(id + 1);
          this.#terms.add(id, 2);
        }
      }
    });
  }

  /** Files all that was added since the last call under `file`. */
  endFile(file: number): void {
    const { counts: { items: counts }, touched } = this.#terms;
    for (let i = 0; i < touched.length; i++) {
      const id = touched.items[i]!;
      this.#termIds.push(id);
      this.#entries.push(file * 256 + weightOf(counts[id]! >>> 1, (counts[id]! & 1) === 1));
      counts[id] = 0;
    }
    touched.length = 0;
  }

  /** Sorts the postings by term, by counting, and encodes them. */
  encode(): EncodedPostings {
    const { vocabulary } = this;
    const { items: termIds, length } = this.#termIds;
    const cursors = new Int32Array(vocabulary.termCount);
    for (let i = 0; i < length; i++) cursors[termIds[i]!]!++;
    const terms = new Uint32Array(vocabulary.termCount);
    for (let id = 0; id < terms.length; id++) terms[id] = vocabulary.termAt(id);
    terms.sort();
    const starts = new Int32Array(terms.length + 1);
    for (let i = 0; i < terms.length; i++) {
      const id = vocabulary.idOfTerm(terms[i]!);
      starts[i + 1] = starts[i]! + cursors[id]!;
      cursors[id] = starts[i]!;
    }
    const sorted = new Int32Array(length);
    const entries = this.#entries.items;
    for (let i = 0; i < length; i++) sorted[cursors[termIds[i]!]!++] = entries[i]!;
    return encodePostings(terms, starts, sorted);
  }

  /** Turns the counts of identifiers into counts of their terms, and returns the number of words. */
  #spreadTokens(): number {
    const tokens = this.vocabulary.tokens.items;
    const termIds = this.vocabulary.termIds.items;
    const { counts: { items: counts }, touched } = this.#tokens;
    this.#terms.counts.reserve(this.vocabulary.termCount);
    let words = 0;
    for (let i = 0; i < touched.length; i++) {
      const id = touched.items[i]!;
      const tally = counts[id]!;
      const token = id * Token.SIZE;
      const joints = tokens[token + Token.JOINTS]!;
      for (let k = tokens[token + Token.START]!; k < joints; k++) this.#terms.add(termIds[k]!, tally);
      // Nothing ranks by joints, and a posting of one use is the shortest.
      for (let k = joints; k < tokens[token + Token.END]!; k++) {
        if (this.#terms.counts.items[termIds[k]!] === 0) this.#terms.add(termIds[k]!, 2);
      }
      words += (tally >>> 1) * tokens[token + Token.WORDS]!;
      counts[id] = 0;
    }
    touched.length = 0;
    return words;
  }
}

/** `paths` are in order. */
function buildSegment({ root, paths }: { root: string; paths: string[] }): BuiltSegment {
  const workspace = new Workspace(root);
  const builder = new PostingsBuilder();
  const { table, bytes } = createFileTable(paths);
  const stamps = new Float64Array(paths.length);
  paths.forEach((path, file) => {
    const { content, size, stamp, digest } = examineFile(workspace, path);
    stamps[file] = stamp;
    table.sizes[file] = size;
    table.digests[file] = digest;
    table.kinds[file] = KINDS.indexOf(content.kind);
    if (content.kind !== "text") {
      table.roles[file] = ROLES.indexOf(content.kind === "oversized" ? "generated" : "data");
      return;
    }
    const text = decode(content.bytes);
    const { words, lines } = builder.addText(text);
    builder.addPath(parentOf(path), inFolder);
    builder.addPath(stemOf(path), inFileName);
    builder.endFile(file);
    table.wordCounts[file] = words;
    table.roles[file] = ROLES.indexOf(roleOf(path, text, lines));
  });
  const lexicon = new TextEncoder().encode(builder.vocabulary.lexicon());
  return { files: bytes, stamps, postings: builder.encode(), lexicon };
}

export const segmentJob: Job<{ root: string; paths: string[] }, BuiltSegment> = { name: "segment", run: buildSegment };
