/** `callees`: the calls that a definition makes, and where each leads. */
import { rulesOf } from "../languages/table.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject } from "../resolve/definitions/subject.ts";
import { callsIn, type CallSite, guessTargets, resolveCall } from "../resolve/references/calls.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { type DefinitionSite, hasBody, outlineNotes } from "../resolve/symbols.ts";
import type { Findings } from "../result/answer.ts";
import type { Note } from "../result/notes.ts";
import { type CallCitation, citeCall, toCite } from "./citations.ts";

interface Described {
  site: CallSite;
  reason: string;
  score: number;
  isResolved: boolean;
  target?: DefinitionSite;
}

const MAX_PRIMARY = 3;
/** If a name has more definitions than this, the calls of the others are not listed. */
const MAX_DEFINITIONS = 20;

function placeText({ path, definition }: DefinitionSite, from: string): string {
  return `${definition.symbol}, ${path === from ? "line " : `${path}:`}${definition.startLine}`;
}

async function describe(resolver: Resolver, site: CallSite): Promise<Described> {
  const { path, call: { name, receiver } } = site;
  const resolution = await resolveCall(resolver, site);
  if (resolution?.kind === "defined") {
    const target = resolution.found.find(hasBody) ?? resolution.found[0]!;
    return { site, reason: `calls ${placeText(target, path)}`, score: 1, isResolved: true, target };
  }
  if (resolution?.kind === "external") {
    return { site, reason: `external ${resolution.name}`, score: 0.6, isResolved: true };
  }
  const [guessed] = await guessTargets(resolver, site);
  if (guessed) return { site, reason: `by name ${placeText(guessed, path)}`, score: 0.5, isResolved: false };
  const written = receiver === "" ? name : `${receiver.replace("?", "…")}.${name}`;
  return { site, reason: `by name ${written}`, score: 0.3, isResolved: false };
}

function noCallNote({ path, outline, definition: { symbol } }: DefinitionSite): Note {
  const isParsed = outline.skipped === undefined && rulesOf(path).family !== "";
  return { kind: isParsed ? "noCallee" : "calleesUnknown", symbol };
}

export async function callees(
  resolver: Resolver,
  written: string,
  limits: ResultLimits = {},
): Promise<Findings<CallCitation>> {
  const { snapshot } = resolver;
  const { definitions: found, notes } = await findSubject(resolver, written);
  if (found.length === 0) {
    return { results: [], notes: resolver.withBudgetNotes([await unknownNameNote(resolver, written)]) };
  }
  const isInBestRole = (one: DefinitionSite) => snapshot.roleOf(one.path) === snapshot.roleOf(found[0]!.path);
  const followed = found.filter(isInBestRole).slice(0, MAX_DEFINITIONS);
  const described: Described[] = [];
  const seen = new Set<string>();
  for (const one of followed) {
    const own: Described[] = [];
    for (const site of await callsIn(snapshot, one)) {
      const key = `${site.path}:${site.call.line} ${site.call.receiver} ${site.call.name}`;
      if (!seen.has(key)) own.push(await describe(resolver, site));
      seen.add(key);
    }
    described.push(...own.sort((a, b) => b.score - a.score));
  }
  const results = toCite(described, limits).map(({ site, ...more }, i) =>
    citeCall(snapshot, site, { ...more, primary: i < MAX_PRIMARY })
  );
  for (const { path, outline, definition } of followed) resolver.budget.markUsed(path, outline, definition.endLine);
  const skipped = followed.filter(({ outline }) => outline.skipped);
  if (described.length === 0) notes.push(noCallNote(found[0]!));
  else notes.push(...skipped.flatMap((one) => outlineNotes(one, true)));
  if (resolver.budget.hasRefusedLookup) notes.push({ kind: "unresolvedCalls", maxResults: resolver.budget.maxResults });
  if (found.length > followed.length) notes.push({ kind: "otherDefinitions", count: found.length - followed.length });
  return { results, total: described.length, notes: resolver.withBudgetNotes(notes) };
}
