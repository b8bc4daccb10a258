/** `callees`: the calls that a definition makes, and where each leads. */
import { rulesOf } from "../languages/table.ts";
import type { GraphLimits } from "../resolve/budget.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject } from "../resolve/definitions/targets.ts";
import { callsIn, resolveCall, seemingTargets, type Site } from "../resolve/references/calls.ts";
import type { Linker } from "../resolve/resolver.ts";
import { type Found, outlineNotes } from "../resolve/symbols.ts";
import type { Findings } from "../result/answer.ts";
import type { Note } from "../result/notes.ts";
import { type CallCitation, citeCall, toCite } from "./citations.ts";

interface Described {
  site: Site;
  reason: string;
  score: number;
  isResolved: boolean;
  target?: Found;
}

const MAX_PRIMARY = 3;
/** Of a name's many definitions, the calls of this many are followed. */
const MAX_DEFINITIONS = 20;

function placeText({ path, definition }: Found, from: string): string {
  return `${definition.symbol}, ${path === from ? "line " : `${path}:`}${definition.startLine}`;
}

async function describe(linker: Linker, site: Site): Promise<Described> {
  const { path, call: { name, receiver } } = site;
  const meaning = await resolveCall(linker, site);
  if (meaning?.kind === "defined") {
    const target = meaning.found.find(({ definition }) => !definition.declaration) ?? meaning.found[0]!;
    return { site, reason: `calls ${placeText(target, path)}`, score: 1, isResolved: true, target };
  }
  if (meaning?.kind === "external") return { site, reason: `external ${meaning.name}`, score: 0.6, isResolved: true };
  const [seeming] = await seemingTargets(linker, site);
  if (seeming) return { site, reason: `by name ${placeText(seeming, path)}`, score: 0.5, isResolved: false };
  const written = receiver === "" ? name : `${receiver.replace("?", "…")}.${name}`;
  return { site, reason: `by name ${written}`, score: 0.3, isResolved: false };
}

function noCallNote({ path, outline, definition: { symbol } }: Found): Note {
  const isParsed = outline.skipped === undefined && rulesOf(path).family !== "";
  return { kind: isParsed ? "noCallee" : "calleesUnknown", symbol };
}

export async function callees(
  linker: Linker,
  written: string,
  limits: GraphLimits = {},
): Promise<Findings<CallCitation>> {
  const { snapshot } = linker;
  const { definitions: found, notes } = await findSubject(linker, written);
  if (found.length === 0) {
    return { results: [], notes: [await unknownNameNote(linker, written), ...linker.budget.takeNotes()] };
  }
  const isInBestRole = (one: Found) => snapshot.roleOf(one.path) === snapshot.roleOf(found[0]!.path);
  const followed = found.filter(isInBestRole).slice(0, MAX_DEFINITIONS);
  const described: Described[] = [];
  const seen = new Set<string>();
  for (const one of followed) {
    const own: Described[] = [];
    for (const site of await callsIn(snapshot, one)) {
      const key = `${site.path}:${site.call.line} ${site.call.receiver} ${site.call.name}`;
      if (!seen.has(key)) own.push(await describe(linker, site));
      seen.add(key);
    }
    described.push(...own.sort((a, b) => b.score - a.score));
  }
  const results = toCite(described, limits).map(({ site, ...more }, i) =>
    citeCall(snapshot, site, { ...more, primary: i < MAX_PRIMARY })
  );
  for (const { path, outline, definition } of followed) linker.budget.markUsed(path, outline, definition.endLine);
  const skipped = followed.filter(({ outline }) => outline.skipped);
  if (described.length === 0) notes.push(noCallNote(found[0]!));
  else notes.push(...skipped.flatMap((one) => outlineNotes(one, true)));
  if (linker.budget.hasRefusedLookup) notes.push({ kind: "unresolvedCalls", maxResults: linker.budget.maxResults });
  if (found.length > followed.length) notes.push({ kind: "otherDefinitions", count: found.length - followed.length });
  return { results, total: described.length, notes: [...notes, ...linker.budget.takeNotes()] };
}
