/** The one way to find the references of a definition. */
import { rulesOf } from "../../languages/table.ts";
import { locationOf } from "../../workspace/lines.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { ALLOWANCES } from "../budget.ts";
import type { Subject } from "../definitions/subject.ts";
import { codeFiles } from "../files/candidates.ts";
import { occurrences } from "../files/word_search.ts";
import type { Resolver } from "../resolver.ts";
import { type CallReference, type CallSearch, searchCalls } from "./call_search.ts";
import { Confidence } from "./classify.ts";
import { isObject, searchObjects } from "./object_search.ts";
import { occurrenceAt } from "./occurrence.ts";
import type { Reference, RuledOut } from "./reference.ts";
import { filesToRead, searchText, type TextReference } from "./text_search.ts";
import { isUsedInText } from "./unparsed.ts";
import { searchUses } from "./use_search.ts";

/** Every occurrence of the name that was searched is in one of these two lists. */
export interface References<Kind = Reference> {
  /** Those that the language's rules prove, and then those that only have the right name, the likeliest calls first. */
  found: Kind[];
  ruledOut: RuledOut[];
}

interface Extent {
  /** Keeps to the files that pass this test. */
  isWanted?: (path: string) => boolean;
  /** The files to search for the name or an alias of it, in place of all that the index lists. */
  filesFor?: (word: string) => string[];
}

/** Files that are not parsed and have one of these roles can hold code that runs, as a template does. */
const ROLES_THAT_RUN = new Set(["source", "test", "example", "config", "data"]);

/**
 * - `calls` finds only the calls that the parser records.
 * - `uses` adds the other uses in code, in strings and in templates.
 * - `all` adds imports, definitions, overrides and documents, and so accounts for every occurrence.
 * - `text` reads the files without parsing them, and so resolves nothing.
 */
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
  search: "uses" | "all",
  extent?: Extent,
): Promise<References>;
export async function findReferences(
  resolver: Resolver,
  subject: Subject,
  search: "calls" | "uses" | "all" | "text",
  extent: Extent = {},
): Promise<References<Reference | TextReference>> {
  if (search === "text") return findInText(resolver, subject, extent);
  const { snapshot, budget } = resolver;
  const { isWanted = () => true, filesFor } = extent;
  // An unwanted file may export the subject under an alias, so those are searched too if the budget allows it.
  const filesWithCode = (word: string): string[] => {
    const paths = codeFiles(snapshot, word);
    return budget.covers(paths) ? paths : paths.filter(isWanted);
  };
  const objects = search === "calls" ? [] : subject.definitions.filter(isObject);
  const ofObjects = (await searchObjects(resolver, objects))
    .filter(({ kind, path }) => isWanted(path) && (search === "all" || kind !== "definition"));
  // Many attributes share an object's name, but a bare name means the object.
  const isOnlyObjects = objects.length > 0 && subject.definitions.every(({ path }) => rulesOf(path).isMetadata);
  if (isOnlyObjects) return provenFirst(ofObjects, []);
  const calls = await searchCalls(resolver, subject, filesFor ?? filesWithCode);
  let found: Reference[] = [...calls.sites, ...ofObjects];
  let { ruledOut } = calls;
  if (search !== "calls") {
    const files = calls.files.filter(({ path }) => isWanted(path));
    const uses = await searchUses(resolver, calls, files, search === "all");
    const isRead = (path: string) =>
      isWanted(path) && !rulesOf(path).family && (search === "all" || ROLES_THAT_RUN.has(snapshot.roleOf(path)));
    const unparsed = filesFor ? [] : filesToRead(resolver, subject.name, isRead);
    found = found.concat(uses.references, unparsed.flatMap((path) => findInUnparsed(resolver, calls, path)));
    ruledOut = ruledOut.concat(uses.ruledOut);
  }
  return provenFirst(found.filter(({ path }) => isWanted(path)), ruledOut.filter(({ path }) => isWanted(path)));
}

function provenFirst(found: Reference[], ruledOut: RuledOut[]): References {
  return { found: sortedBy(found, ({ proof }) => proof === undefined), ruledOut };
}

function findInUnparsed({ snapshot }: Resolver, { subject }: CallSearch, path: string): Reference[] {
  const { name, definitions } = subject;
  const source = snapshot.source(path);
  const definedAt = new Set(
    definitions.filter((one) => one.path === path).map(({ definition }) => definition.nameLine),
  );
  const mayRun = ROLES_THAT_RUN.has(snapshot.roleOf(path));
  return [...occurrences(source.text, name, rulesOf(path).ignoresCase)].map((offset) => {
    const line = source.lineAt(offset);
    const isLikely = mayRun && isUsedInText(occurrenceAt(source.text, offset, name.length), source.text, definitions);
    const confidence = isLikely ? Confidence.POSSIBLE : Confidence.UNLIKELY;
    return { kind: definedAt.has(line) ? "definition" : "text", path, line, name, confidence };
  });
}

function findInText(
  resolver: Resolver,
  { name, definitions }: Subject,
  { isWanted = () => true, filesFor }: Extent,
): References<TextReference> {
  const paths = filesFor
    ? resolver.budget.take(filesFor(name).filter(isWanted), ALLOWANCES.complete)
    : filesToRead(resolver, name, isWanted);
  const definedAt = new Set(definitions.map(({ path, definition }) => `${path}:${definition.nameLine}`));
  const lines = searchText(resolver.snapshot, name, paths).filter((one) => !definedAt.has(locationOf(one)));
  return {
    found: lines.filter(({ kind }) => kind !== "comment"),
    ruledOut: lines.filter(({ kind }) => kind === "comment").map(({ path, line }) => ({ path, line, why: "comment" })),
  };
}
