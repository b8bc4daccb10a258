/** The one way to find the references of a definition. */
import { ALLOWANCES } from "../budget.ts";
import type { Subject } from "../definitions/subject.ts";
import { codeFiles } from "../files/candidates.ts";
import type { Resolver } from "../resolver.ts";
import { type CallReference, searchCalls } from "./call_search.ts";
import { filesToRead, searchText, type TextReference } from "./text_search.ts";

export type Reference = CallReference | TextReference;

/** Every occurrence of the name that was searched, other than its definitions, is in one of these groups. */
export interface References<Kind extends Reference = Reference> {
  /** The rules of the language prove that these refer to the subject. */
  resolved: Kind[];
  /** These have the right name and may refer to it. Calls come first, the likeliest leading. */
  byName: Kind[];
  /** How many resolve to something else, or stand in a comment. */
  ruledOut: number;
}

interface Extent {
  /** Keeps to the files that pass this test. */
  isWanted?: (path: string) => boolean;
  /** The files to search for the name or an alias of it, in place of all that the index lists. */
  filesFor?: (word: string) => string[];
}

/** `calls` parses the files that hold the name. `text` only reads them, and so resolves nothing. `all` does both. */
export function findReferences(
  resolver: Resolver,
  subject: Subject,
  search: "calls",
  extent?: Extent,
): Promise<References<CallReference>>;
export function findReferences(
  resolver: Resolver,
  subject: Subject,
  search: "text",
  extent?: Extent,
): Promise<References<TextReference>>;
export function findReferences(
  resolver: Resolver,
  subject: Subject,
  search: "text" | "all",
  extent?: Extent,
): Promise<References>;
export async function findReferences(
  resolver: Resolver,
  subject: Subject,
  search: "calls" | "text" | "all",
  { isWanted = () => true, filesFor }: Extent = {},
): Promise<References> {
  const { snapshot, budget } = resolver;
  // An unwanted file may export the subject under an alias, so those are searched too if the budget allows it.
  const filesWithCalls = (word: string): string[] => {
    const paths = codeFiles(snapshot, word);
    return budget.covers(paths) ? paths : paths.filter(isWanted);
  };
  const { sites, elsewhere } = search === "text"
    ? { sites: [], elsewhere: [] }
    : await searchCalls(resolver, subject, filesFor ?? filesWithCalls);
  const calls = sites.filter(({ path }) => isWanted(path));
  const references: References = {
    resolved: calls.filter(({ proof }) => proof !== undefined),
    byName: calls.filter(({ proof }) => proof === undefined),
    ruledOut: elsewhere.length,
  };
  if (search === "calls") return references;

  const listed = new Set([
    ...calls.map(({ path, line }) => `${path}:${line}`),
    ...subject.definitions.map(({ path, definition }) => `${path}:${definition.nameLine}`),
  ]);
  const ruledOutCalls = Map.groupBy(elsewhere, ({ path, call }) => `${path}:${call.line}`);
  const paths = filesFor
    ? budget.take(filesFor(subject.name).filter(isWanted), ALLOWANCES.complete)
    : filesToRead(resolver, subject.name, isWanted);
  for (const reference of searchText(snapshot, subject.name, paths)) {
    const key = `${reference.path}:${reference.line}`;
    // In `other.save(save)` the call is ruled out, but the argument is not.
    if (listed.has(key) || reference.count <= (ruledOutCalls.get(key)?.length ?? 0)) continue;
    if (reference.kind === "comment") references.ruledOut++;
    else references.byName.push(reference);
  }
  return references;
}

/** The references that were not ruled out, the resolved ones first. */
export function listOf<Kind extends Reference>({ resolved, byName }: References<Kind>): Kind[] {
  return [...resolved, ...byName];
}
