/** What an agent would ask for next: the best function's call sites, what it wraps, and the uses of rare identifiers. */
import type { Snapshot } from "../../index/snapshot.ts";
import { citeCall, citeDefinition, lineNumbers } from "../../operations/citations.ts";
import type { RankedPlace } from "../../rank/candidates/places.ts";
import { isFunction } from "../../rank/candidates/units.ts";
import type { Clues } from "../../rank/query/clues.ts";
import { subjectOf } from "../../resolve/definitions/subject.ts";
import { codeMentions } from "../../resolve/files/candidates.ts";
import { rankAround } from "../../resolve/files/order.ts";
import { callsIn, resolveCall } from "../../resolve/references/calls.ts";
import { findReferences, listOf } from "../../resolve/references/find.ts";
import { Resolver } from "../../resolve/resolver.ts";
import type { DefinitionSite } from "../../resolve/symbols.ts";
import { type Citation, type CitationDraft, type Findings, quotedLines } from "../../result/answer.ts";
import { citeLines, firstOfEach, spread } from "../routes/route.ts";

const MAX_CALL_SITES = 3;
/** Call sites are looked for in this many files, the nearest first, which bounds the parsing. */
const MAX_CALLING_FILES = 4;
/** A function with a body of at most this many lines only hands on. What it calls is shown if that is short too. */
const WRAPPER_BODY_LINES = 3;
const MAX_WRAPPED_LINES = 25;
/** An identifier is rare if at most this many source files hold it. */
const RARE_FILES = 10;
const MAX_RARE_NAMES = 3;
const MAX_USES = 6;

async function callSitesOf(resolver: Resolver, target: DefinitionSite): Promise<Findings> {
  const { snapshot } = resolver;
  const { name, symbol } = target.definition;
  const rank = rankAround(snapshot, target.path);
  const holders = codeMentions(snapshot, name).filter(({ path }) => snapshot.roleOf(path) === "source");
  const nearest = holders.map(({ path }) => path).sort((a, b) => rank(a) - rank(b)).slice(0, MAX_CALLING_FILES);
  const sites = listOf(await findReferences(resolver, subjectOf(target), "calls", { filesFor: () => nearest }));
  // Where other files seem to define the name too, a call that only matches by name is as likely one of theirs.
  const isOwnName = holders.length <= RARE_FILES &&
    holders.every(({ path, looksDeclared }) => path === target.path || !looksDeclared);
  const calls = sites.filter(({ proof }) => proof !== undefined || isOwnName);
  const results = calls.slice(0, MAX_CALL_SITES).map((site) => {
    const isResolved = site.proof !== undefined;
    const reason = `calls ${name}${isResolved ? "" : ", by name"}`;
    return citeCall(snapshot, site, { reason, primary: false, score: 0, isResolved, target: site.target });
  });
  const isPartial = results.length > 0 && (calls.length > results.length || holders.length > nearest.length);
  return { results, notes: isPartial ? [`callers ${symbol} lists all its calls`] : [] };
}

async function wrappedBy(resolver: Resolver, wrapper: DefinitionSite): Promise<Citation[]> {
  const { name, signatureEnd, endLine, doc } = wrapper.definition;
  if (endLine - Math.max(signatureEnd, doc?.[1] ?? 0) > WRAPPER_BODY_LINES) return [];
  for (const site of await callsIn(resolver.snapshot, wrapper)) {
    const resolution = await resolveCall(resolver, site);
    const callee = resolution?.kind === "defined" && resolution.found.find(({ definition }) => isFunction(definition));
    if (!callee || callee.definition === wrapper.definition) continue;
    const citation = citeDefinition(resolver.snapshot, callee, { reason: `called by ${name}`, score: 0 });
    const { startLine: first, endLine: last } = citation;
    if (last - first >= MAX_WRAPPED_LINES) return [citation];
    const numbers = lineNumbers(first, last);
    return [{ ...citation, lines: quotedLines(resolver.snapshot.source(callee.path), numbers) }];
  }
  return [];
}

/** The lines of source that hold the rare identifiers of the title, a few for each. */
async function usesOfRareNames(resolver: Resolver, { query, of }: Clues): Promise<Citation[]> {
  const { snapshot } = resolver;
  const names = [...query.names].filter(([, { concept, weights }]) => {
    const clue = concept && of.get(concept);
    return weights.title > 0 && clue?.kind === "identifier" && clue.usage.files > 0 && clue.usage.files <= RARE_FILES;
  }).slice(0, MAX_RARE_NAMES).map(([name]) => name);
  const isWanted = (path: string): boolean => snapshot.roleOf(path) === "source";
  const drafts: CitationDraft[] = [];
  for (const name of names) {
    const { byName } = await findReferences(resolver, { name, owners: [], definitions: [] }, "text", { isWanted });
    const uses = spread(byName.filter(({ kind }) => kind !== "import"), () => 0);
    const focus = (text: string): number => text.indexOf(name);
    for (const { path, line } of uses.slice(0, Math.ceil(MAX_USES / names.length))) {
      drafts.push({ path, startLine: line, type: "reference", reason: "", score: 0, focus });
    }
  }
  return citeLines(snapshot, drafts);
}

/** `best` is the place to follow, if one is likely enough. */
export async function relatedTo(snapshot: Snapshot, clues: Clues, best: RankedPlace | undefined): Promise<Findings> {
  const resolver = new Resolver(snapshot);
  const uses = await usesOfRareNames(resolver, clues);
  const definition = best?.hit.unit.definition;
  if (!definition || !isFunction(definition)) return { results: uses, notes: [] };
  const found = { path: best.candidate.path, outline: best.candidate.outline, definition };
  const calls = await callSitesOf(resolver, found);
  const related = [...await wrappedBy(resolver, found), ...calls.results, ...uses];
  const results = firstOfEach(related, ({ file }) => file);
  return { results, notes: calls.notes };
}
