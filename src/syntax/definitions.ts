/** Builds a file's definitions from the matches of its query: names, ranges, nesting and qualified symbols. */

import type { Node } from "web-tree-sitter";
import { byName, type Captured } from "./captures.ts";
import { commentsAbove, endOfCode, type Extent, extentOf, signatureEndOf } from "./extent.ts";
import { type Definition, type DefinitionKind, NONE } from "./facts.ts";
import { oneLine, pathParts, typeName, unquote } from "./names.ts";
import type { Capture, Match } from "./query.ts";
import { inOrder, type Span, spanOf } from "./source.ts";

/** A definition and the offsets that it covers. */
export interface PlacedDefinition {
  definition: Definition;
  start: number;
  end: number;
}

interface Candidate extends Extent {
  kind: DefinitionKind | "scope" | "local";
  name: Span;
  body?: Span;
  /** The match that gives its kind and range, followed by the matches that add details. */
  matches: Match[];
}

/** A definition or block that encloses the current candidate. */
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

function definingCapture(match: Match): Capture | undefined {
  return match.captures.find(({ name }) => name === "scope" || name.startsWith("definition."));
}

function candidatesOf(captured: Captured): Candidate[] {
  const candidates: Candidate[] = [];
  // One declaration can define thousands of names, so its body is looked up only once.
  const bodies = new Map<number, Node | null>();
  for (const group of Map.groupBy(byName(captured, captured.definitions), ({ name }) => name.node.id).values()) {
    const all = group.map(({ match }) => match);
    const decider = all.find(definingCapture);
    if (!decider) continue;
    const whole = definingCapture(decider)!;
    const matches = [decider, ...all.filter((match) => match !== decider)];
    if (!bodies.has(whole.node.id)) bodies.set(whole.node.id, whole.node.childForFieldName("body"));
    const field = bodies.get(whole.node.id);
    // A definition on a faulty line is cut off, perhaps before what tree-sitter took for its body.
    const body = firstSpan(matches, "body") ?? (field && field.startIndex <= whole.end ? spanOf(field) : undefined);
    const kind = whole.name.replace("definition.", "") as Candidate["kind"];
    const { start, end } = extentOf(captured, whole, body);
    candidates.push({ start, end, kind, name: group[0]!.name, body, matches });
  }
  for (const match of captured.locals) {
    const name = match.span("local")!;
    const end = endOfCode(captured, name.end);
    candidates.push({ start: name.start, end, kind: "local", name, body: undefined, matches: [] });
  }
  // The sort is stable: among equal ranges, names keep their order and come before blocks.
  return candidates.sort(inOrder);
}

function firstSpan(matches: Match[], capture: string): Span | undefined {
  return matches.find((match) => match.span(capture))?.span(capture);
}

/** A setting counts on the deciding match and on those that only add details. */
function isSet({ matches }: Candidate, setting: string): boolean {
  return matches.some((match, index) => match.has(setting) && (index === 0 || !definingCapture(match)));
}

/** The owners that the source spells out, then the name. */
function partsOf({ source }: Captured, { kind, matches }: Candidate): string[] {
  const match = matches[0]!;
  const name = match.text(source, "name");
  const owner = match.text(source, "owner");
  const own = name === undefined ? pathParts(match.text(source, "path")!) : [oneLine(unquote(name))];
  if (kind === "scope") return own.map(typeName);
  return owner ? [...pathParts(typeName(owner)), ...own] : own;
}

function addBases({ source }: Captured, { matches }: Candidate, definition: Definition): void {
  const bases = matches.flatMap((match) => match.all("base")).sort(inOrder);
  if (bases.length === 0) return;
  definition.bases = [...new Set([...definition.bases ?? [], ...bases.map((base) => typeName(source.textOf(base)))])];
}

function describe(
  captured: Captured,
  candidate: Candidate,
  head: Pick<Definition, "name" | "symbol" | "kind">,
): Definition {
  const { source } = captured;
  const { name, body, matches } = candidate;
  const startLine = source.lineAt(candidate.start);
  const isPath = matches[0]!.span("path")?.node.id === name.node.id;
  const nameLine = isPath ? source.lineBefore(name.end) : source.lineAt(name.start);
  const endLine = Math.max(nameLine, source.lineBefore(candidate.end));
  const isDeclaration = isSet(candidate, "declaration");
  const withoutBody = isDeclaration ? endLine : nameLine;
  const signatureEnd = Math.max(nameLine, body ? signatureEndOf(captured, body) : withoutBody);
  const definition: Definition = { ...head, startLine, endLine, nameLine, signatureEnd, parent: NONE };

  const docstring = firstSpan(matches, "doc");
  const doc: Definition["doc"] = docstring === undefined
    ? commentsAbove(captured, candidate.start)
    : [source.lineAt(docstring.start), source.lineBefore(docstring.end)];
  if (doc) definition.doc = doc;
  addBases(captured, candidate, definition);
  if (isDeclaration) definition.declaration = true;
  if (isSet(candidate, "default")) definition.defaultExport = true;
  return definition;
}

/** Also adds each name to `captured.defined`, so that it is not read as a call. */
export function definitionsOf(captured: Captured, separator: string): PlacedDefinition[] {
  const placed: PlacedDefinition[] = [];
  const scopes: [string, Candidate][] = [];
  const frames: Frame[] = [{ start: -1, end: Infinity, index: NONE, symbol: "", isLocal: false, holdsMethods: false }];
  /** For each parent, its latest child if further equations of that function may be merged into it. */
  const mergeable = new Map<number, number>();

  for (const candidate of candidatesOf(captured)) {
    const { start, end } = candidate;
    while (!encloses(frames.at(-1)!, candidate)) frames.pop();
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

    captured.defined.add(candidate.name.node.id);
    const isMethod = candidate.kind === "function" && (outer.holdsMethods || parts.length > 1);
    const kind = isMethod ? "method" : candidate.kind;
    const definition = describe(captured, candidate, { name, symbol, kind });
    definition.parent = outer.index;
    const merges = isSet(candidate, "merge");
    let index = merges ? mergeable.get(outer.index) ?? NONE : NONE;
    if (placed[index]?.definition.symbol === symbol) merge(placed[index]!, definition, end);
    else index = placed.push({ definition, start, end }) - 1;
    mergeable.set(outer.index, merges ? index : NONE);

    if (kind === "handler") {
      // Its name is no identifier, so it does not qualify the definitions in it.
      frames.push({ ...outer, start, end, index });
      continue;
    }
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

/** Makes a function that gives the index of the innermost definition at an offset. The offsets must not decrease. */
export function ownerTracker(placed: PlacedDefinition[]): (offset: number) => number {
  let opened = 0;
  let owner = NONE;
  return (offset) => {
    while (opened < placed.length && placed[opened]!.start <= offset) owner = opened++;
    while (owner !== NONE && placed[owner]!.end <= offset) owner = placed[owner]!.definition.parent;
    return owner;
  };
}

/** Two names of one statement, as in `a, b = pair`, have the same range, and neither holds the other. */
function encloses(frame: Frame, { start, end, kind }: Candidate): boolean {
  return end <= frame.end && (kind === "local" || frame.start !== start || frame.end !== end);
}

function merge(first: PlacedDefinition, next: Definition, end: number): void {
  first.end = end;
  first.definition.endLine = next.endLine;
  if (!next.declaration) delete first.definition.declaration;
}
