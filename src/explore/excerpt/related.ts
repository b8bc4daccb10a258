/** What an agent would ask for next: the best function's call sites, what it wraps, and the uses of rare identifiers. */
import { findCallSites } from "../../resolve/references/find.ts";
import { callsIn } from "../../operations/callees.ts";
import { resolveCall } from "../../resolve/references/calls.ts";
import { codeMentions } from "../../resolve/files/candidates.ts";
import { citeCall, citeDefinition } from "../../operations/citations.ts";
import { rankAround } from "../../resolve/files/order.ts";
import { Linker } from "../../resolve/resolver.ts";
import type { Found } from "../../resolve/symbols.ts";
import { parseName } from "../../resolve/definitions/written_name.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { type Citation, type Findings, quotedLines } from "../../result/answer.ts";
import type { Clues } from "../../rank/query/clues.ts";
import type { RankedPlace } from "../../rank/candidates/places.ts";
import { isFunction } from "../../rank/candidates/units.ts";
import { findOccurrences, isImport, spread } from "../routes/occurrences.ts";
import { citeLines } from "../routes/route.ts";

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

async function callSitesOf(linker: Linker, target: Found): Promise<Findings> {
  const { snapshot } = linker;
  const { name, symbol } = target.definition;
  const rank = rankAround(snapshot, target.path);
  const holders = codeMentions(snapshot, name).filter(({ path }) => snapshot.roleOf(path) === "source");
  const nearest = holders.map(({ path }) => path).sort((a, b) => rank(a) - rank(b)).slice(0, MAX_CALLING_FILES);
  const { sites } = await findCallSites(linker, parseName(symbol), [target], () => nearest);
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

async function wrappedBy(linker: Linker, wrapper: Found): Promise<Citation[]> {
  const { name, signatureEnd, endLine, doc } = wrapper.definition;
  if (endLine - Math.max(signatureEnd, doc?.[1] ?? 0) > WRAPPER_BODY_LINES) return [];
  for (const site of await callsIn(linker.snapshot, wrapper)) {
    const meaning = await resolveCall(linker, site);
    const callee = meaning?.kind === "defined" && meaning.found.find(({ definition }) => isFunction(definition));
    if (!callee || callee.definition === wrapper.definition) continue;
    const citation = citeDefinition(linker.snapshot, callee, { reason: `called by ${name}`, score: 0 });
    const { startLine: first, endLine: last } = citation;
    if (last - first >= MAX_WRAPPED_LINES) return [citation];
    const numbers = Array.from({ length: last - first + 1 }, (_, i) => first + i);
    return [{ ...citation, lines: quotedLines(linker.snapshot.source(callee.path), numbers) }];
  }
  return [];
}

/** The lines of source that hold the rare identifiers of the title, a few for each. */
function usesOfRareNames(snapshot: Snapshot, { query, of }: Clues): Promise<Citation[]> {
  const names = [...query.names].filter(([, { concept, weights }]) => {
    const clue = concept && of.get(concept);
    return weights.title > 0 && clue?.kind === "identifier" && clue.usage.files > 0 && clue.usage.files <= RARE_FILES;
  }).slice(0, MAX_RARE_NAMES).map(([name]) => name);
  const drafts = names.flatMap((name) => {
    const uses = findOccurrences(snapshot, name).found
      .filter((use) => snapshot.roleOf(use.path) === "source" && !isImport(use));
    return spread(uses, () => 0).slice(0, Math.ceil(MAX_USES / names.length)).map(({ path, line }) => ({
      path,
      startLine: line,
      type: "reference",
      reason: "",
      score: 0,
      focus: (text: string) => text.indexOf(name),
    }));
  });
  return citeLines(snapshot, drafts);
}

/** `best` is the place to follow, if one is likely enough. */
export async function relatedTo(snapshot: Snapshot, clues: Clues, best: RankedPlace | undefined): Promise<Findings> {
  const uses = await usesOfRareNames(snapshot, clues);
  const definition = best?.hit.unit.definition;
  if (!definition || !isFunction(definition)) return { results: uses, notes: [] };
  const linker = new Linker(snapshot);
  const found = { path: best.candidate.path, outline: best.candidate.outline, definition };
  const calls = await callSitesOf(linker, found);
  const related = [...await wrappedBy(linker, found), ...calls.results, ...uses];
  const results = [...Map.groupBy(related, ({ file }) => file).values()].map(([first]) => first!);
  return { results, notes: calls.notes };
}
