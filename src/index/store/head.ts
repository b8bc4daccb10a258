/**
 * The record `head` names the segments and carries the generation, a random number that each commit replaces. A process
 * whose generation is not the stored one reloads. Every other record is checked against the generation that wrote it,
 * so parts of different commits can never pass for one index.
 */
import { digestOfText } from "../../workspace/digest.ts";
import { INDEX_VERSION } from "../version.ts";
import type { SegmentHead } from "./segment.ts";
import { decodeJson, encodeJson, type Store } from "./store.ts";

export interface Head {
  generation: number;
  nextId: number;
  /** The number of files in all segments, including dead ones. */
  files: number;
  segments: SegmentHead[];
  /** The generation that wrote the record `tree`. */
  treeWritten: number;
}

function versionOf(root: string): number {
  return digestOfText(INDEX_VERSION + root);
}

/** Undefined unless the store holds this release's index of the work dir `root`. */
export function readHead(store: Store, root: string): Head | undefined {
  const bytes = store.get("head", versionOf(root));
  return bytes && decodeJson<Head>(bytes);
}

export function writeHead(store: Store, root: string, head: Head): void {
  store.put("head", versionOf(root), encodeJson(head));
}
