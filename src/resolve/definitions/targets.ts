/** What a user's name refers to: its definitions, or failing those what its class inherits or an export renames. */
import { definitionsByText } from "./by_text.ts";
import { codeFiles } from "../files/candidates.ts";
import { findDefinitions } from "./find.ts";
import { rulesOf } from "../../languages/table.ts";
import { boundBy, isPassedOn } from "../imports/exports.ts";
import type { Linker } from "../resolver.ts";
import { mentionLook } from "../files/prefilters.ts";
import { inheritedMembers } from "../names/scope.ts";
import { definitionsOfFile, distinct, type Found, isType, NO_PARSER, parseFiles } from "../symbols.ts";
import { holdsWord } from "../files/word_search.ts";
import { parseName } from "./written_name.ts";
import type { Note } from "../../result/notes.ts";

export interface Targets {
  /** The best first. */
  found: Found[];
  notes: Note[];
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

export async function findTargets(linker: Linker, written: string): Promise<Targets> {
  const found = await findDefinitions(linker.snapshot, written, linker.budget);
  if (found.length > 0) return { found, notes: [] };
  const { name, owners } = parseName(written);
  const all = owners.length > 0 ? await inherited(linker, owners, name) : await renamed(linker, name);
  const others = distinct(all);
  if (others.length === 0) return { found: owners.length > 0 ? [] : inOtherLanguages(linker, name), notes: [] };
  const { symbol } = others[0]!.definition;
  return {
    found: others,
    notes: [owners.length > 0 ? `${owners.at(-1)} inherits ${symbol}` : `${name} is another name for ${symbol}`],
  };
}
