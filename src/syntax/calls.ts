/** Builds a file's calls from the matches of its query, each with the innermost definition around it. */

import { byName, type Captured } from "./captures.ts";
import { ownerTracker, type PlacedDefinition } from "./definitions.ts";
import { type Call, NONE } from "./facts.ts";
import { pathParts, receiverOf, unquote } from "./names.ts";

/** Variables are looked for in this many enclosing definitions, which limits the time spent on each call. */
const DEEPEST_BINDING = 8;

function isBound(bound: Set<string>, name: string, caller: number, placed: PlacedDefinition[]): boolean {
  for (let depth = 0; caller !== NONE && depth < DEEPEST_BINDING; depth++) {
    if (bound.has(`${caller} ${name}`)) return true;
    caller = placed[caller]!.definition.parent;
  }
  return bound.has(`${NONE} ${name}`);
}

export function callsOf(captured: Captured, placed: PlacedDefinition[]): Call[] {
  const { source } = captured;
  const calls: Call[] = [];
  const bound = new Set<string>();
  let previous = NONE;
  const ownerAt = ownerTracker(placed);
  for (const { name: span, match } of byName(captured, captured.calls)) {
    if (span.node.id === previous) continue;
    previous = span.node.id;

    const caller = ownerAt(span.start);

    let name = match.text(source, "name");
    let receiver = match.text(source, "receiver");
    if (name === undefined) {
      const parts = pathParts(source.textOf(span));
      name = parts.pop();
      if (parts.length > 0) receiver = (receiver ? [receiver, ...parts] : parts).join(".");
    }
    if (!name) continue;
    if (match.has("binds")) bound.add(`${caller} ${name}`);
    if (match.has("binds") || (match.has("unbound") && isBound(bound, name, caller, placed))) continue;
    const argumentsStart = span.end;
    calls.push({
      name: unquote(name),
      receiver: receiver ? receiverOf(receiver) : "",
      line: source.lineAt(argumentsStart - 1),
      caller,
      argumentsStart,
      argumentsEnd: Math.max(argumentsStart, match.span("call")!.end),
    });
  }
  return calls;
}
