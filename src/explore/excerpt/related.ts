/**
 * What an agent would ask for next: the best function's call sites, what it wraps, and the uses of rare identifiers.
 * They are found by name in the text, since loading a grammar would take longer than all the rest of the answer.
 */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Candidate } from "../../rank/candidates/candidate.ts";
import { definitionsOf, shapeOf } from "../../rank/candidates/file_shape.ts";
import type { Clues } from "../../rank/query/clues.ts";
import type { Ranking } from "../../rank/rank.ts";
import { isFunction } from "../../rank/regions/regions.ts";
import { rankAround } from "../../resolve/files/order.ts";
import { holdsWord } from "../../resolve/files/word_search.ts";
import { searchText, type TextReference } from "../../resolve/references/text_search.ts";
import { type Citation, cite, type Findings, quotedLines } from "../../result/answer.ts";
import type { Definition } from "../../syntax/facts.ts";
import { holdsLine, lineNumbers } from "../../workspace/lines.ts";
import { firstOfEach, sortedBy } from "../../workspace/lists.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { textRank } from "../leads/keys.ts";
import { filesWithText } from "../leads/verbatim.ts";

/** The best function is followed if its file is at least this likely. */
const FOLLOWED_ODDS = 0.25;
const MAX_CALL_SITES = 3;
/** A function with a body of at most this many lines only hands on. What it calls is shown if that is short too. */
const WRAPPER_BODY_LINES = 3;
const MAX_WRAPPED_LINES = 25;
/** A name is rare if at most this many source files hold it. */
const RARE_FILES = 10;
const MAX_RARE_NAMES = 3;
const MAX_USES = 6;
const COMPOUND_NAME = /^-*\w+(?:[.:/-]+\w+)+$/;
/** A compound name whose parts are together in more source files than this is not looked for. */
const MAX_READ_FILES = 20;

/** The source files that may hold a name, and those of them that seem to declare it. */
function holdersOf(snapshot: Snapshot, name: string): { all: string[]; declarers: string[] } {
  const mentions = snapshot.mentions(name).filter(({ path }) => snapshot.roleOf(path) === "source");
  return {
    all: pathsOf(mentions),
    declarers: mentions.filter(({ looksDeclared }) => looksDeclared).map(({ path }) => path),
  };
}

async function citeUse(
  snapshot: Snapshot,
  { path, line }: TextReference,
  name: string,
  reason: string,
): Promise<Citation> {
  const around = (await definitionsOf(snapshot, path)).findLast((one) => holdsLine(one, line));
  const draft = { path, startLine: line, symbol: around?.symbol, type: "reference", reason, score: 0, focus: name };
  return cite(snapshot.source(path), draft);
}

/** The lines of these files that hold a name, outside comments and imports, and whether each defines it. */
async function usesOf(
  snapshot: Snapshot,
  name: string,
  paths: string[],
): Promise<(TextReference & { defines: boolean })[]> {
  const uses = [];
  for (const use of searchText(snapshot, name, paths)) {
    if (use.kind === "comment" || use.kind === "import") continue;
    const { units, definitions } = await shapeOf(snapshot, use.path);
    // The names inside an import's brackets lie in no unit.
    if (units.ownerOf[use.line]! < 0) continue;
    uses.push({ ...use, defines: definitions.some((one) => one.name === name && one.nameLine === use.line) });
  }
  return uses;
}

async function callSitesOf(snapshot: Snapshot, home: Candidate, definition: Definition): Promise<Findings> {
  const { name, symbol } = definition;
  const holders = holdersOf(snapshot, name);
  const isRare = holders.all.length <= RARE_FILES;
  const rank = rankAround(snapshot, home.path);
  const uses = await usesOf(snapshot, name, isRare ? holders.all.sort((a, b) => rank(a) - rank(b)) : [home.path]);
  const rivals = uses.filter(({ defines, path, line }) =>
    defines && (path !== home.path || line !== definition.nameLine)
  );
  if (rivals.some(({ path }) => path === home.path)) return { results: [], notes: [] };
  // Where other files may define the name too, only the plain calls in its own file are likely to be calls of this one.
  const isOwnName = isRare && rivals.length === 0 && holders.declarers.every((path) => path === home.path);
  const calls = uses.filter(({ kind, path, line, before, after }) =>
    kind === "code" && (after.startsWith("(") || before.endsWith("<")) &&
    (path !== home.path || !holdsLine(definition, line)) &&
    (isOwnName || path === home.path && /(?:^|[^.>:]|\b(?:this|self)(?:\.|->|::))$/.test(before))
  );
  const cited = calls.slice(0, MAX_CALL_SITES).map((call) => citeUse(snapshot, call, name, `calls ${name}, by name`));
  const isPartial = calls.length > MAX_CALL_SITES;
  return { results: await Promise.all(cited), notes: isPartial ? [`callers ${symbol} lists its other calls`] : [] };
}

/** The one function that a thin wrapper's body calls, if a single file defines a function of that name. */
async function wrappedBy(snapshot: Snapshot, home: Candidate, wrapper: Definition): Promise<Citation[]> {
  const bodyStart = Math.max(wrapper.signatureEnd, wrapper.doc?.[1] ?? 0) + 1;
  if (wrapper.endLine - bodyStart >= WRAPPER_BODY_LINES) return [];
  const body = home.shape.source.lines(bodyStart, wrapper.endLine).map((text) => text.slice(0, 300)).join("\n");
  for (const name of body.match(/\b[A-Za-z_]\w{3,}(?=\()/g)?.slice(0, MAX_RARE_NAMES) ?? []) {
    const { declarers } = holdersOf(snapshot, name);
    const path = declarers.length === 1 ? declarers[0]! : home.path;
    const [callee, rival] = (await definitionsOf(snapshot, path)).filter((one) => one.name === name && isFunction(one));
    if (!callee || rival || name === wrapper.name) continue;
    const { startLine, endLine, symbol, kind: type, nameLine } = callee;
    const source = snapshot.source(path);
    const reason = `called by ${wrapper.name}, by name`;
    const citation = cite(source, { path, startLine, endLine, symbol, type, reason, score: 0, quote: [nameLine] });
    const numbers = lineNumbers(startLine, endLine);
    return [numbers.length > MAX_WRAPPED_LINES ? citation : { ...citation, lines: quotedLines(source, numbers) }];
  }
  return [];
}

/** The code and markup that hold a name such as `cache.clear` or `max-age`, which the index knows only by its parts. */
function holdersOfCompound(snapshot: Snapshot, name: string): string[] {
  const paths = filesWithText(snapshot, name, (path) => textRank(snapshot, path) === 0);
  return paths.length > MAX_READ_FILES ? [] : paths.filter((path) => holdsWord(snapshot.source(path).text, name));
}

/** The names of the title that few source files hold, the rarest first, each with those files. */
function rareNamesOf(snapshot: Snapshot, { query, of }: Clues): { name: string; paths: string[] }[] {
  const identifiers = [...query.names].filter(([, { concept, weights }]) => {
    const clue = concept && of.get(concept);
    return weights.title > 0 && clue?.kind === "identifier" && clue.usage.files <= MAX_USES;
  }).map(([name]) => ({ name, paths: holdersOf(snapshot, name).all }));
  const compounds = query.literals.filter((text) => COMPOUND_NAME.test(text))
    .map((name) => ({ name, paths: holdersOfCompound(snapshot, name) }));
  const rare = [...identifiers, ...compounds].filter(({ paths }) => paths.length > 0 && paths.length <= MAX_USES);
  return sortedBy(rare, ({ paths }) => paths.length).slice(0, MAX_RARE_NAMES);
}

/** The lines of source that hold the rare names of the title, nearest to `home` first, one from each file first. */
async function usesOfRareNames(snapshot: Snapshot, clues: Clues, home: string): Promise<Citation[]> {
  const names = rareNamesOf(snapshot, clues);
  const rank = rankAround(snapshot, home);
  const cited: Citation[] = [];
  for (const { name, paths } of names) {
    const uses = await usesOf(snapshot, name, sortedBy(paths, rank));
    const firsts = firstOfEach(uses, ({ path }) => path);
    for (const use of [...new Set([...firsts, ...uses])].slice(0, Math.ceil(MAX_USES / names.length))) {
      cited.push(await citeUse(snapshot, use, name, ""));
    }
  }
  return cited;
}

export async function relatedTo(
  snapshot: Snapshot,
  { places: [best], evidence: { clues } }: Ranking,
): Promise<Findings> {
  const definition = best?.hit.unit.definition;
  const isFollowed = definition && isFunction(definition) && best.fileOdds >= FOLLOWED_ODDS;
  const calls = isFollowed ? await callSitesOf(snapshot, best.candidate, definition) : { results: [], notes: [] };
  const wrapped = isFollowed ? await wrappedBy(snapshot, best.candidate, definition) : [];
  const related = [...wrapped, ...calls.results, ...await usesOfRareNames(snapshot, clues, best?.candidate.path ?? "")]
    .filter(({ path }) => clues.allows?.(path) ?? true);
  return { results: firstOfEach(related, ({ file }) => file), notes: calls.notes };
}
