/** What a user's name refers to: its definitions, or failing those what its class inherits or an export renames. */
import { rulesOf } from "../../languages/table.ts";
import type { Note } from "../../result/notes.ts";
import { codeFiles } from "../files/candidates.ts";
import { mentionLook } from "../files/prefilters.ts";
import { holdsWord } from "../files/word_search.ts";
import { boundBy, isPassedOn } from "../imports/exports.ts";
import { inheritedMembers } from "../names/scope.ts";
import type { Linker } from "../resolver.ts";
import { definitionsOfFile, distinct, type Found, isType, NO_PARSER, parseFiles } from "../symbols.ts";
import { definitionsByText } from "./by_text.ts";
import { findDefinitions } from "./find.ts";
import { parseName, type WrittenName } from "./written_name.ts";

/** What a query is about: a name, and the definitions that it stands for. */
export interface Subject extends WrittenName {
  /** The best first. Empty for a name that is defined outside the repository, or nowhere. */
  definitions: Found[];
}

export function subjectOf(site: Found): Subject {
  return { name: site.definition.name, owners: [], definitions: [site] };
}

async function inherited(linker: Linker, owners: string[], name: string): Promise<Found[]> {
  const found: Found[] = [];
  for (const type of await findDefinitions(linker.snapshot, owners.join("."), linker.budget)) {
    if (isType(type.definition)) found.push(...await inheritedMembers(linker, type, name));
  }
  return found;
}

async function renamed(linker: Linker, name: string): Promise<Found[]> {
  const { snapshot, budget } = linker;

  const candidates = codeFiles(snapshot, name);
  const paths = budget.select(candidates, { key: `alias ${name}`, test: (text) => holdsWord(text, `as ${name}`) });
  const found: Found[] = [];
  for (const { path, outline } of await parseFiles(snapshot, paths)) {
    found.push(...definitionsOfFile({ path, outline }).filter(({ definition }) => definition.exportedAs === name));
    const bound = await boundBy(linker, path, outline.imports.filter((imported) => isPassedOn(path, imported)), name);
    if (bound?.kind === "defined") found.push(...bound.found);
  }
  return found;
}

/** Source files in a language that has no parser here. */
function inOtherLanguages({ snapshot, budget }: Linker, name: string): Found[] {
  const candidates = snapshot.mentions(name)
    .filter(({ path, looksDeclared }) => looksDeclared && !rulesOf(path).family && snapshot.roleOf(path) === "source");
  return budget.select(candidates.map(({ path }) => path), mentionLook(name)).flatMap((path) => {
    const definitions = definitionsByText(snapshot.source(path), name);
    if (definitions.length > 0) budget.markUnparsed(path, NO_PARSER);
    return definitions.map((definition) => ({ path, outline: { definitions, imports: [] }, definition }));
  });
}

/** `notes` explain an answer that is about a definition of another name or class than the one written. */
export async function findSubject(linker: Linker, written: string): Promise<Subject & { notes: Note[] }> {
  const { name, owners } = parseName(written);
  const own = await findDefinitions(linker.snapshot, written, linker.budget);
  if (own.length > 0) return { name, owners, definitions: own, notes: [] };
  const owner = owners.at(-1);
  const definitions = distinct(owner ? await inherited(linker, owners, name) : await renamed(linker, name));
  const symbol = definitions[0]?.definition.symbol;
  if (symbol === undefined) {
    return { name, owners, definitions: owner ? [] : inOtherLanguages(linker, name), notes: [] };
  }
  return {
    name,
    owners,
    definitions,
    notes: [owner ? { kind: "inherited", owner, symbol } : { kind: "alias", name, symbol }],
  };
}
