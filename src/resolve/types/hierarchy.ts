/**
 * The members of a type, and its subtypes. The index stores neither, so both are found in the files that name the type.
 */
import { rulesOf } from "../../languages/table.ts";
import type { Note } from "../../result/notes.ts";
import { parentOf } from "../../workspace/paths.ts";
import { codeFiles } from "../files/candidates.ts";
import { mentionFilter } from "../files/text_filters.ts";
import { basesOf } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, definitionsOfFile, isType, keyOf, ownersOf, parseFiles, partsOf } from "../symbols.ts";

export interface Subtype {
  found: DefinitionSite;
  /** The type that it names as a base. */
  base: DefinitionSite;
  /** Whether the language's rules prove that, or only the name matches. */
  isResolved: boolean;
}

/** The subtypes of this many types are looked up. */
const MAX_BASES = 60;

/** Every definition of the files that name the type. */
async function definitionsAround(
  { snapshot, budget }: Resolver,
  { path, definition: { name } }: DefinitionSite,
): Promise<DefinitionSite[]> {
  const candidates = codeFiles(snapshot, name, rulesOf(path).family);
  const paths = budget.select(candidates, mentionFilter(name));
  return (await parseFiles(snapshot, paths)).flatMap(definitionsOfFile);
}

/**
 * Whether a definition is a member of the type. It may be written outside the type's body, but not inside another type
 * of the same name.
 */
export function isMemberOf({ path, outline, definition }: DefinitionSite, type: DefinitionSite): boolean {
  const { name, symbol } = type.definition;
  const parent = outline.definitions[definition.parent];
  const isOfNamesake = path === type.path && parent?.name === name && parent.symbol !== symbol;
  return !isOfNamesake && ownersOf(definition).at(-1) === name;
}

/** A type's own members, with those that other files add where the language allows it. */
export async function allMembersOf(resolver: Resolver, type: DefinitionSite): Promise<DefinitionSite[]> {
  const { path } = type;
  const { openTypes } = rulesOf(path);
  const isMember = (member: DefinitionSite): boolean => isMemberOf(member, type);
  const isAdded = (other: DefinitionSite): boolean =>
    other.path !== path && (openTypes !== "folder" || parentOf(other.path) === parentOf(path)) &&
    !other.outline.definitions.some((one) => isType(one) && one.name === type.definition.name);
  const own = definitionsOfFile(type).filter(isMember);
  return openTypes ? [...own, ...(await definitionsAround(resolver, type)).filter(isMember).filter(isAdded)] : own;
}

async function directSubtypesOf(resolver: Resolver, base: DefinitionSite): Promise<Subtype[]> {
  const { name } = base.definition;
  const subtypes: Subtype[] = [];
  for (const found of await definitionsAround(resolver, base)) {
    const written = found.definition.bases?.map((one) => partsOf(one).at(-1));
    if (!written || keyOf(found) === keyOf(base)) continue;
    const aliases = found.outline.imports.flatMap(({ names }) => names).filter((one) => one.name === name);
    if (!written.some((one) => one === name || aliases.some(({ alias }) => alias === one))) continue;
    const namesakes = (await basesOf(resolver, found)).filter(({ definition }) => definition.name === name);
    const isResolved = namesakes.some((one) => keyOf(one) === keyOf(base));
    if (isResolved || namesakes.length === 0) subtypes.push({ found, base, isResolved });
  }
  return subtypes;
}

/** The types that extend or implement any of `types`, the direct ones first. */
export async function subtypesOf(
  resolver: Resolver,
  types: DefinitionSite[],
): Promise<{ subtypes: Subtype[]; notes: Note[] }> {
  const subtypes = new Map<string, Subtype>();
  const bases = [...types];
  for (let i = 0; i < Math.min(bases.length, MAX_BASES); i++) {
    for (const subtype of await directSubtypesOf(resolver, bases[i]!)) {
      if (subtypes.has(keyOf(subtype.found))) continue;
      subtypes.set(keyOf(subtype.found), subtype);
      if (subtype.isResolved) bases.push(subtype.found);
    }
  }
  const notes: Note[] = bases.length > MAX_BASES ? [{ kind: "subtypesCut", limit: MAX_BASES }] : [];
  return { subtypes: [...subtypes.values()], notes };
}
