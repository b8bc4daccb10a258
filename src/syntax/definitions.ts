/** Builds a file's definitions from the matches of its query: names, ranges, nesting and qualified symbols. */

import { byName, type Captured, IGNORE } from "./captures.ts";
import { commentsAbove, type Extent, extentOf, signatureEndOf } from "./extent.ts";
import type { Definition, DefinitionKind } from "./facts.ts";
import type { Match } from "./matcher.ts";
import { oneLine, pathParts, typeName, unquote } from "./names.ts";
import { NONE } from "./tree.ts";

/** A definition and the offsets that it covers. */
export interface Placed {
  definition: Definition;
  start: number;
  end: number;
}

interface Candidate extends Extent {
  kind: DefinitionKind | "scope" | "local";
  nameNode: number;
  body: number;
  /** The match that decides, then those that add details. */
  matches: Match[];
}

/** What encloses the candidate in hand. */
interface Frame {
  start: number;
  end: number;
  index: number;
  symbol: string;
  isLocal: boolean;
  holdsMethods: boolean;
}

/** Owners are left out past this length, so that deep nesting cannot make the facts grow quadratically. */
const LONGEST_SYMBOL = 400;

function definingCapture(match: Match): string | undefined {
  for (const capture of match.pattern.captures) {
    if ((capture === "scope" || capture.startsWith("definition.")) && match.node(capture) !== NONE) return capture;
  }
}

function candidatesOf(captured: Captured): Candidate[] {
  const { tree } = captured;
  const bodyField = tree.grammar.fieldNames.indexOf("body");
  const candidates: Candidate[] = [];
  // One declaration can define thousands of names.
  const bodies = new Map<number, number>();
  for (const [nameNode, group] of Map.groupBy(byName(captured, captured.definitions), ({ node }) => node)) {
    const all = group.map(({ match }) => match);
    const decider = all.find(definingCapture);
    if (!decider) continue;
    const capture = definingCapture(decider)!;
    const node = decider.node(capture);
    const matches = [decider, ...all.filter((match) => match !== decider)];
    if (!bodies.has(node)) bodies.set(node, tree.childInField(node, bodyField));
    const body = firstNode(matches, "body") ?? bodies.get(node)!;
    const kind = capture.replace("definition.", "") as Candidate["kind"];
    candidates.push({ ...extentOf(captured, node, body), kind, nameNode, body, matches });
  }
  for (const match of captured.locals) {
    const first = match.node("local");
    const extent = { first, start: tree.start[first]!, end: tree.end[first]! };
    candidates.push({ ...extent, kind: "local", nameNode: tree.size, body: NONE, matches: [] });
  }
  return candidates.sort((a, b) => a.start - b.start || b.end - a.end || a.nameNode - b.nameNode);
}

function firstNode(matches: Match[], capture: string): number | undefined {
  return matches.find((match) => match.node(capture) !== NONE)?.node(capture);
}

/** A setting counts on the deciding match and on those that only add details. */
function isSet({ matches }: Candidate, setting: string): boolean {
  return matches.some((match, index) => match.has(setting) && (index === 0 || !definingCapture(match)));
}

/** The owners that the source spells out, then the name. */
function partsOf({ tree }: Captured, { kind, matches }: Candidate): string[] {
  const match = matches[0]!;
  const name = match.text(tree, "name");
  const owner = match.text(tree, "owner");
  const own = name === undefined ? pathParts(match.text(tree, "path")!) : [oneLine(unquote(name))];
  if (kind === "scope") return own.map(typeName);
  return owner ? [...pathParts(typeName(owner)), ...own] : own;
}

function addBases({ tree }: Captured, { matches }: Candidate, definition: Definition): void {
  const nodes = matches.flatMap((match) => match.all("base")).sort((a, b) => a - b);
  if (nodes.length === 0) return;
  definition.bases = [...new Set([...definition.bases ?? [], ...nodes.map((node) => typeName(tree.text(node)))])];
}

function describe(captured: Captured, candidate: Candidate, head: Pick<Definition, "name" | "symbol" | "kind">) {
  const { tree } = captured;
  const { nameNode, body, matches } = candidate;
  const startLine = tree.lineAt(candidate.start);
  const isPath = matches[0]!.node("path") === nameNode;
  const nameLine = isPath ? tree.lineBefore(tree.end[nameNode]!) : tree.lineAt(tree.start[nameNode]!);
  const endLine = Math.max(nameLine, tree.lineBefore(candidate.end));
  const isDeclaration = isSet(candidate, "declaration");
  const withoutBody = isDeclaration ? endLine : nameLine;
  const signatureEnd = Math.max(nameLine, body === NONE ? withoutBody : signatureEndOf(captured, body));
  const definition: Definition = { ...head, startLine, endLine, nameLine, signatureEnd, parent: NONE };

  const docNode = firstNode(matches, "doc");
  const doc: Definition["doc"] = docNode === undefined
    ? commentsAbove(captured, candidate.first)
    : [tree.lineAt(tree.start[docNode]!), tree.lineBefore(tree.end[docNode]!)];
  if (doc) definition.doc = doc;
  addBases(captured, candidate, definition);
  if (isDeclaration) definition.declaration = true;
  if (isSet(candidate, "default")) definition.defaultExport = true;
  return definition;
}

/** Also marks each name as ignored, which keeps it from being read as a call. */
export function definitionsOf(captured: Captured, separator: string): Placed[] {
  const placed: Placed[] = [];
  const scopes: [string, Candidate][] = [];
  const frames: Frame[] = [{ start: -1, end: Infinity, index: NONE, symbol: "", isLocal: false, holdsMethods: false }];
  /** By parent: its latest child, if that may take in further equations. */
  const mergeable = new Map<number, number>();

  for (const candidate of candidatesOf(captured)) {
    const { start, end } = candidate;
    const isLocal = candidate.kind === "local";
    while (!encloses(frames.at(-1)!, start, end, isLocal)) frames.pop();
    const outer = frames.at(-1)!;
    if (candidate.kind === "local") {
      frames.push({ ...outer, start: -1, end, isLocal: true, holdsMethods: false });
      continue;
    }
    const parts = partsOf(captured, candidate);
    const name = parts.at(-1);
    const isValue = candidate.kind === "variable" || candidate.kind === "constant";
    if (!name || (isValue && outer.isLocal)) continue;
    const isNested = outer.symbol !== "" && outer.symbol.length < LONGEST_SYMBOL && !isSet(candidate, "global");
    const symbol = (isNested ? outer.symbol + separator : "") + parts.join(separator);
    if (candidate.kind === "scope") {
      scopes.push([symbol, candidate]);
      frames.push({ start, end, index: outer.index, symbol, isLocal: false, holdsMethods: true });
      continue;
    }

    captured.marks[candidate.nameNode]! |= IGNORE;
    const isMethod = candidate.kind === "function" && (outer.holdsMethods || parts.length > 1);
    const kind = isMethod ? "method" : candidate.kind;
    const definition = describe(captured, candidate, { name, symbol, kind });
    definition.parent = outer.index;
    const merges = isSet(candidate, "merge");
    let index = merges ? mergeable.get(outer.index) ?? NONE : NONE;
    if (placed[index]?.definition.symbol === symbol) merge(placed[index]!, definition, end);
    else index = placed.push({ definition, start, end }) - 1;
    mergeable.set(outer.index, merges ? index : NONE);

    const holdsMethods = kind === "class" || kind === "type";
    const holdsLocals = kind === "function" || kind === "method" || kind === "test" || kind === "macro";
    frames.push({ start, end, index, symbol, isLocal: holdsLocals, holdsMethods });
  }

  if (scopes.length > 0) {
    const types = placed.map(({ definition }) => definition).filter(({ kind }) => kind === "class" || kind === "type");
    const bySymbol = new Map(types.map((definition) => [definition.symbol, definition]));
    for (const [symbol, scope] of scopes) if (bySymbol.has(symbol)) addBases(captured, scope, bySymbol.get(symbol)!);
  }
  return placed;
}

/** Two names of one statement, as in `a, b = pair`, have the same range, and neither holds the other. */
function encloses(frame: Frame, start: number, end: number, mayBeEqual: boolean): boolean {
  return end <= frame.end && (mayBeEqual || frame.start !== start || frame.end !== end);
}

function merge(first: Placed, next: Definition, end: number): void {
  first.end = end;
  first.definition.endLine = next.endLine;
  if (!next.declaration) delete first.definition.declaration;
}
