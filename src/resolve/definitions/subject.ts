/** Finds what a user's name stands for: its definitions or, if it has none, an inherited member or a renamed export. */
import { languageOf } from "../../languages/table.ts";
import type { Note } from "../../result/notes.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { codeFiles } from "../files/candidates.ts";
import { mentionFilter } from "../files/text_filters.ts";
import { holdsWord } from "../files/word_search.ts";
import { isReexported, resolveImported } from "../imports/exports.ts";
import { inheritedMembers } from "../names/scope.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import { definesType, type DefinitionSite, definitionsOfFile, distinct, NO_PARSER, parseFiles } from "../symbols.ts";
import { definitionsByText } from "./by_text.ts";
import { findDefinitions } from "./find.ts";
import { handlersNamed, looksRegistered } from "./handlers.ts";
import { parseName, type WrittenName } from "./written_name.ts";

/** What a query is about: a name, and the definitions that it stands for. */
export interface Subject extends WrittenName {
  /** The best first. Empty for a name that is defined outside the repository, or nowhere. */
  definitions: DefinitionSite[];
}

export function subjectOf(site: DefinitionSite): Subject {
  return { name: site.definition.name, owners: [], definitions: [site] };
}

async function inherited(resolver: Resolver, owners: string[], name: string): Promise<DefinitionSite[]> {
  const named = await findDefinitions(resolver.snapshot, owners.join("."), resolver.budget);
  return flatMapInTurn(
    named.filter(definesType),
    (type) => inheritedMembers(resolver, type, name),
  );
}

async function renamed(resolver: Resolver, name: string): Promise<DefinitionSite[]> {
  const { snapshot, budget } = resolver;

  const candidates = codeFiles(snapshot, name);
  const paths = budget.select(candidates, { key: `alias ${name}`, test: (text) => holdsWord(text, `as ${name}`) });
  const found: DefinitionSite[] = [];
  for (const { path, outline } of await parseFiles(snapshot, paths)) {
    found.push(...definitionsOfFile({ path, outline }).filter(({ definition }) => definition.exportedAs === name));
    const bound = await resolveImported(
      resolver,
      path,
      outline.imports.filter((imported) => isReexported(path, imported)),
      name,
    );
    found.push(...definedBy(bound));
  }
  return found;
}

/** The definitions that the text suggests in source files whose language has no parser. */
function inOtherLanguages({ snapshot, budget }: Resolver, name: string): DefinitionSite[] {
  const candidates = snapshot.mentions(name)
    .filter(({ path, looksDeclared }) => looksDeclared && !languageOf(path) && snapshot.roleOf(path) === "source");
  return budget.select(pathsOf(candidates), mentionFilter(name)).flatMap((path) => {
    const definitions = definitionsByText(snapshot.source(path), name);
    if (definitions.length > 0) budget.markUnparsed(path, NO_PARSER);
    return definitions.map((definition) => ({ path, outline: { definitions, imports: [] }, definition }));
  });
}

function subjectOfHandlers(definitions: DefinitionSite[]): Subject & { notes: Note[] } {
  return { ...subjectOf(definitions[0]!), definitions, notes: [] };
}

/** `notes` explain an answer that is about a definition of another name or class than the one written. */
export async function findSubject(resolver: Resolver, written: string): Promise<Subject & { notes: Note[] }> {
  const { name, owners } = parseName(written);
  const isString = looksRegistered(written);
  const registered = isString ? await handlersNamed(resolver, written) : [];
  if (registered.length > 0) return subjectOfHandlers(registered);
  const own = await findDefinitions(resolver.snapshot, written, resolver.budget);
  if (own.length > 0) return { name, owners, definitions: own, notes: [] };
  const owner = owners.at(-1);
  const definitions = distinct(owner ? await inherited(resolver, owners, name) : await renamed(resolver, name));
  const symbol = definitions[0]?.definition.symbol;
  if (symbol === undefined) {
    const handlers = isString ? [] : await handlersNamed(resolver, written);
    if (handlers.length > 0) return subjectOfHandlers(handlers);
    return { name, owners, definitions: owner ? [] : inOtherLanguages(resolver, name), notes: [] };
  }
  return {
    name,
    owners,
    definitions,
    notes: [owner ? { kind: "inherited", owner, symbol } : { kind: "alias", name, symbol }],
  };
}
