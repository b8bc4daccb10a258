/** What a user's name refers to: its definitions, or failing those what its class inherits or an export renames. */
import { codeMentions } from "./candidates.ts";
import { definitionsByText } from "./by_text.ts";
import { findDefinitions } from "./definitions.ts";
import { dialectOf } from "./dialects.ts";
import { boundBy, isPassedOn } from "./exports.ts";
import type { Linker } from "./linker.ts";
import { escaped, mentionLook } from "./looks.ts";
import { inheritedMembers } from "./scope.ts";
import { type Found, isType, keyOf, parseName } from "./symbols.ts";

export interface Targets {
  /** The best first. */
  found: Found[];
  notes: string[];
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
  const alias = new RegExp(`\\bas ${escaped(name)}\\b`);
  const candidates = codeMentions(snapshot, name).map(({ path }) => path);
  const paths = budget.select(candidates, { key: `alias ${name}`, test: (text) => alias.test(text) });
  const found: Found[] = [];
  for (const [i, outline] of (await snapshot.outlines(paths)).entries()) {
    const path = paths[i]!;
    const own = outline.definitions.filter(({ exportedAs }) => exportedAs === name);
    const bound = await boundBy(linker, path, outline.imports.filter((imported) => isPassedOn(path, imported)), name);
    found.push(
      ...own.map((definition) => ({ path, outline, definition })),
      ...bound?.kind === "defined" ? bound.found : [],
    );
  }
  return found;
}

/** Source files in a language that has no parser here. */
function inOtherLanguages({ snapshot, budget }: Linker, name: string): Found[] {
  const candidates = snapshot.mentions(name)
    .filter(({ path, looksDeclared }) =>
      looksDeclared && !dialectOf(path).family && snapshot.roleOf(path) === "source"
    );
  return budget.select(candidates.map(({ path }) => path), mentionLook(name)).flatMap((path) => {
    const definitions = definitionsByText(snapshot.source(path), name);
    if (definitions.length > 0) budget.markUnparsed(path, "in no language that is parsed");
    return definitions.map((definition) => ({ path, outline: { definitions, imports: [] }, definition }));
  });
}

export async function findTargets(linker: Linker, written: string): Promise<Targets> {
  const found = await findDefinitions(linker.snapshot, written, linker.budget);
  if (found.length > 0) return { found, notes: [] };
  const { name, owners } = parseName(written);
  const all = owners.length > 0 ? await inherited(linker, owners, name) : await renamed(linker, name);
  const others = [...new Map(all.map((one) => [keyOf(one), one])).values()];
  if (others.length === 0) return { found: owners.length > 0 ? [] : inOtherLanguages(linker, name), notes: [] };
  const { symbol } = others[0]!.definition;
  return {
    found: others,
    notes: [owners.length > 0 ? `${owners.at(-1)} inherits ${symbol}` : `${name} is another name for ${symbol}`],
  };
}
