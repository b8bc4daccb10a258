/**
 * Copies a parsed tree out of WASM memory in one pass. The offsets follow `Subtree` in tree-sitter's `subtree.h` for
 * the pinned runtime; the tests compare the result with web-tree-sitter's own cursor.
 *
 * A subtree is an 8-byte slot. If its lowest bit is set, it is a small leaf: flags, symbol, parse state (2 bytes),
 * padding columns, padding rows, padding bytes, size in bytes. Otherwise it points to a struct that its children's
 * slots directly precede. Hidden subtrees are no nodes, but pass their field on to their children.
 */

import type { Grammar } from "./grammar.ts";
import { NONE, Tree } from "./tree.ts";

const SLOT_BYTES = 8;
const VISIBLE = 1;
const EXTRA = 4;

/** The struct's members, in 32-bit words. */
const PADDING = 1;
const SIZE = 4;
const CHILD_COUNT = 9;
const SYMBOL = 10;
const FLAGS = 11;
const VISIBLE_DESCENDANTS = 14;
const PRODUCTION = 16;

/** What is saved for each open subtree. Source can nest deeper than the call stack allows. */
const FRAME = 7;

function fieldOf(halves: Uint16Array, grammar: Grammar, production: number, position: number): number {
  const slice = (grammar.fieldSlices >> 1) + 2 * production;
  let entry = (grammar.fieldEntries >> 1) + 2 * halves[slice]!;
  for (let left = halves[slice + 1]!; left > 0; left--, entry += 2) {
    // The high byte is set for a field that is only inherited from a hidden child, so those never compare equal.
    if (halves[entry + 1] === position && position < 256) return halves[entry]!;
  }
  return 0;
}

export function flatten(memory: ArrayBufferLike, rootSlot: number, grammar: Grammar, source: string): Tree {
  const words = new Int32Array(memory);
  const halves = new Uint16Array(memory);
  const root = words[rootSlot >> 2]!;
  const hasChildren = (root & 1) === 0 && words[(root >> 2) + CHILD_COUNT]! > 0;
  const tree = new Tree(grammar, source, 1 + (hasChildren ? words[(root >> 2) + VISIBLE_DESCENDANTS]! : 0));
  const { typeOfSymbol, aliasSequenceLength } = grammar;
  const aliases = grammar.aliasSequences >> 1;
  const hasFields = grammar.fieldNames.length > 1;

  const stack: number[] = [];
  let depth = 0;
  let size = 0;
  let offset = 0;
  let slot = rootSlot;
  let slotsEnd = rootSlot + SLOT_BYTES;
  let production = 0;
  let position = 0;
  let inheritedField = 0;
  let parent = NONE;

  while (true) {
    if (slot === slotsEnd) {
      if (depth === 0) break;
      depth -= FRAME;
      if (parent !== stack[depth + 5]) tree.after[parent] = size;
      slot = stack[depth]!;
      slotsEnd = stack[depth + 1]!;
      production = stack[depth + 2]!;
      position = stack[depth + 3]!;
      inheritedField = stack[depth + 4]!;
      parent = stack[depth + 5]!;
      offset = stack[depth + 6]!;
      continue;
    }

    const head = words[slot >> 2]!;
    const struct = head >> 2;
    const isInline = (head & 1) === 1;
    const tail = words[(slot >> 2) + 1]!;
    const flags = isInline ? head >> 1 : words[struct + FLAGS]!;
    const start = offset + (isInline ? (tail >> 16) & 0xff : words[struct + PADDING]!);
    const end = start + (isInline ? tail >>> 24 : words[struct + SIZE]!);
    const childCount = isInline ? 0 : words[struct + CHILD_COUNT]!;
    slot += SLOT_BYTES;

    let alias = 0;
    let field = 0;
    if ((flags & EXTRA) === 0) {
      if (production !== 0) {
        alias = halves[aliases + production * aliasSequenceLength + position]!;
        if (hasFields) field = fieldOf(halves, grammar, production, position);
      }
      field ||= inheritedField;
      position++;
    }

    const isNode = alias !== 0 || (flags & VISIBLE) !== 0 || size === 0;
    if (isNode) {
      tree.type[size] = typeOfSymbol[alias || (isInline ? (head >> 8) & 0xff : words[struct + SYMBOL]! & 0xffff)]!;
      tree.field[size] = field;
      tree.extra[size] = flags & EXTRA ? 1 : 0;
      tree.start[size] = start >> 1;
      tree.end[size] = end >> 1;
      tree.parent[size] = parent;
      tree.after[size] = size + 1;
      size++;
    }
    if (childCount === 0) {
      offset = end;
      continue;
    }

    stack[depth] = slot;
    stack[depth + 1] = slotsEnd;
    stack[depth + 2] = production;
    stack[depth + 3] = position;
    stack[depth + 4] = inheritedField;
    stack[depth + 5] = parent;
    stack[depth + 6] = end;
    depth += FRAME;
    slot = head - SLOT_BYTES * childCount;
    slotsEnd = head;
    production = words[struct + PRODUCTION]! >>> 16;
    position = 0;
    inheritedField = isNode ? 0 : field;
    if (isNode) parent = size - 1;
  }
  tree.size = size;
  return tree;
}
