/** What all routes share: their signature, and small steps for putting an answer together. */
import { roleRank } from "../../graph/candidates.ts";
import { definitionAt } from "../../graph/symbols.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Outline } from "../../syntax/facts.ts";
import { type Citation, type CitationDraft, cite, type Findings } from "../../workspace/answer.ts";
import { comparePaths, isWithin, nameOf, normalize } from "../../workspace/paths.ts";
import type { Form } from "../forms.ts";
import { commonSuffix, filesWithStem, locatePath } from "../traceback.ts";

export interface RouteOptions {
  maxResults: number;
  maxTokens: number;
}

export interface Routed extends Findings {
  /** Having no result is the answer. Otherwise the question then goes to the ranked search. */
  isFinal?: boolean;
}

export type Route = (snapshot: Snapshot, form: Form, options: RouteOptions) => Promise<Routed | undefined>;

export async function outlinesByPath(snapshot: Snapshot, places: { path: string }[]): Promise<Map<string, Outline>> {
  const paths = [...new Set(places.map(({ path }) => path))];
  return new Map((await snapshot.outlines(paths)).map((outline, i) => [paths[i]!, outline]));
}

/** Cites lines under the name of the definition that holds them. */
export async function citeLines(snapshot: Snapshot, drafts: CitationDraft[]): Promise<Citation[]> {
  const outlines = await outlinesByPath(snapshot, drafts);
  return drafts.map((draft) => {
    const outline = outlines.get(draft.path)!;
    const symbol = outline.definitions[definitionAt(outline, draft.startLine)]?.symbol;
    return cite(snapshot.source(draft.path), { symbol, ...draft });
  });
}

/** The result as a single line of the answer. */
export function secondary({ lines: _, ...citation }: Citation, reason = citation.reason): Citation {
  return { ...citation, primary: false, reason };
}

/** Joins lists, each place once, with scores that never rise. */
export function joined(...lists: Citation[][]): Citation[] {
  const results = new Map<string, Citation>();
  let score = 1;
  for (const result of lists.flat()) {
    score = Math.min(score, result.score);
    if (!results.has(result.file)) results.set(result.file, { ...result, score });
  }
  return [...results.values()];
}

/** The files that a question means by a path or the end of one, the likeliest first. */
export function filesNamed(snapshot: Snapshot, written: string): string[] {
  const path = normalize(written.replaceAll("\\", "/"));
  if (snapshot.has(path)) return [path];
  const parts = path.split("/").length;
  return locatePath(snapshot, path)
    .filter((found) => commonSuffix(path, found) >= Math.min(parts, found.split("/").length))
    .sort((a, b) => roleRank(snapshot, a) - roleRank(snapshot, b));
}

/** The code files that a module's name, such as `shop.tax` or `shop/tax`, may mean. */
export function filesOfModule(snapshot: Snapshot, written: string): string[] {
  const tail = written.replace(/::|[.\\]/g, "/").replace(/^\/+/, "");
  return [tail, `${tail}/__init__`, `${tail}/index`, `${tail}/mod`]
    .flatMap((stem) => filesWithStem(snapshot, nameOf(stem)).filter((path) => `/${path}`.includes(`/${stem}.`)))
    .filter((path) => snapshot.roleOf(path) !== "docs")
    .sort((a, b) => roleRank(snapshot, a) - roleRank(snapshot, b) || a.length - b.length || comparePaths(a, b));
}

/** Whether a path lies in the file or folder that a question names. */
export function isAt(path: string, place: string): boolean {
  const tail = normalize(place);
  return isWithin(path, tail) || `/${path}/`.includes(`/${tail}/`);
}

export function otherFilesNote(written: string, paths: string[]): string[] {
  const others = paths.slice(1, 4).join(", ") + (paths.length > 4 ? ` and ${paths.length - 4} more` : "");
  return paths.length > 1 ? [`${written} is taken as ${paths[0]}; it may also be ${others}`] : [];
}

/** A result takes at least this many tokens to print. */
const TOKENS_PER_RESULT = 10;

/** How many results of a list that has no natural end are worth citing. */
export function citedCount({ maxResults, maxTokens }: RouteOptions): number {
  return Number.isFinite(maxResults) ? maxResults : Math.ceil(maxTokens / TOKENS_PER_RESULT);
}

/** The first item with each key. */
export function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first!);
}
