/** Builds a file's typings from the matches of its query, each with its scope and the definition that it belongs to. */

import type { Captured } from "./captures.ts";
import { ownerTracker, type PlacedDefinition } from "./definitions.ts";
import { EACH, NONE, type Part, type Stretch, type Typing, TYPING_ROLES, UNKNOWN_PART } from "./facts.ts";
import { namesInPattern } from "./patterns.ts";
import type { Capture, Match } from "./query.ts";
import { inOrder } from "./source.ts";

const ROLES = new Set<string>(TYPING_ROLES);

function stretchOf(match: Match, capture: string): Stretch | undefined {
  const spans = match.all(capture);
  return spans.length > 0 ? [spans[0]!.start, spans.at(-1)!.end] : undefined;
}

/** For `for key, value in …`, only the second name holds an element. */
function partsOf(match: Match, parts: Part[] | undefined): Part[] | undefined {
  if (!parts || !match.span("elements") || match.span("type")) return parts;
  if (!match.has("keyed")) return [EACH, ...parts];
  return parts[0] === 1 ? parts.slice(1).toSpliced(0, 0, EACH) : undefined;
}

/** The typings of one match, without their scope and owner. */
function typingsIn(text: string, match: Match, subject: Capture): Typing[] {
  const role = subject.name as Typing["role"];
  const names = role === "result" || role === "signature"
    ? [{ name: "", start: subject.start, parts: [] }]
    : namesInPattern(text, [subject.start, subject.end]);
  return names.map(({ name, start, parts: own }) => {
    const typing: Typing = { name, role, start, scope: [0, text.length], owner: NONE };
    const parts = partsOf(match, own);
    if (!parts) return { ...typing, parts: [UNKNOWN_PART] };
    const type = stretchOf(match, "type");
    const value = stretchOf(match, "value") ?? stretchOf(match, "elements");
    return { ...typing, ...type && { type }, ...value && { value }, ...parts.length > 0 && { parts } };
  });
}

function isTypeAt(placed: PlacedDefinition[], index: number): boolean {
  const kind = placed[index]?.definition.kind;
  return kind === "class" || kind === "type";
}

/** Sets the scope, the owner and the final role. False for the result of a function that is not a definition. */
function place(typing: Typing, blocks: Capture[], owner: number, placed: PlacedDefinition[]): boolean {
  const block = blocks.at(-1);
  const definition = placed[owner]?.definition;
  const fileEnd = typing.scope[1];
  typing.owner = owner;
  if (typing.role === "result") {
    // A function that is itself the returned value does not count.
    const functions = blocks.filter(({ name, start }) =>
      name === "block.function" && start >= (placed[owner]?.start ?? 0) && start !== typing.value?.[0]
    );
    return (definition?.kind === "function" || definition?.kind === "method") && functions.length <= 1;
  }
  if (block) typing.scope = [block.start, block.end];
  if (block?.name === "block.parameters") {
    typing.scope[1] = Math.min(placed[owner]?.end ?? Infinity, blocks.at(-2)?.end ?? Infinity, fileEnd);
  }
  const isOwnDefinition = definition?.name === typing.name.replace(/^\$/, "") && !isTypeAt(placed, owner);
  if (typing.role === "variable" && isOwnDefinition && isTypeAt(placed, definition.parent)) {
    if (definition.kind === "variable" || definition.kind === "constant") typing.role = "field";
  }
  if (typing.role !== "field") return true;
  while (typing.owner !== NONE && !isTypeAt(placed, typing.owner)) {
    typing.owner = placed[typing.owner]!.definition.parent;
  }
  if (block?.name === "block.record") typing.owner = NONE;
  return true;
}

function blocksIn(match: Match): Capture[] {
  const blocks = match.captures.filter(({ name }) => name.startsWith("block"));
  const until = match.span("until");
  return until ? blocks.map((block) => ({ ...block, end: until.start })) : blocks;
}

export function typingsOf(
  { source, typings: matches, blocks: blockMatches }: Captured,
  placed: PlacedDefinition[],
): Typing[] {
  const subjects = matches.flatMap((match) =>
    match.captures.filter(({ name }) => ROLES.has(name)).map((subject) => ({ match, subject }))
  );
  subjects.sort((a, b) =>
    a.subject.start - b.subject.start || a.match.pattern.index - b.match.pattern.index ||
    b.match.captures.length - a.match.captures.length
  );
  const ahead = blockMatches.flatMap(blocksIn).sort(inOrder).reverse();
  const blocks: Capture[] = [];
  const closeBlocksBefore = (offset: number) => {
    while (blocks.length > 0 && blocks.at(-1)!.end <= offset) blocks.pop();
  };
  const typings: Typing[] = [];
  const seen = new Set<string>();
  const ownerAt = ownerTracker(placed);
  for (const { match, subject } of subjects) {
    const at = subject.start;
    if (seen.has(subject.name + at)) continue;
    seen.add(subject.name + at);
    while (ahead.length > 0 && ahead.at(-1)!.start <= at) {
      closeBlocksBefore(ahead.at(-1)!.start);
      blocks.push(ahead.pop()!);
    }
    closeBlocksBefore(at);
    let owner = ownerAt(at);
    // A function that is returned may be a definition itself.
    const isReturned = subject.name === "result" && match.span("value")?.start === at;
    if (isReturned && placed[owner]?.start === at) owner = placed[owner]!.definition.parent;
    for (const typing of typingsIn(source.text, match, subject)) {
      // A declaration in a function's body may look like that of a function.
      const isInBody = typing.role === "result" && typing.type &&
        source.lineAt(at) > (placed[owner]?.definition.signatureEnd ?? 0);
      if (!isInBody && place(typing, blocks, owner, placed)) typings.push(typing);
    }
  }
  return typings;
}

/** Converts every offset of a typing. */
export function moveTyping(typing: Typing, convert: (offset: number) => number): void {
  typing.start = convert(typing.start);
  for (const key of ["scope", "type", "value"] as const) {
    const stretch = typing[key];
    if (stretch) typing[key] = [convert(stretch[0]), convert(stretch[1])];
  }
}
