/** What belongs to a type and what derives from it. Neither is stored, so both start from the files that name it. */
import { rulesOf } from "../../languages/table.ts";
import type { Note } from "../../result/notes.ts";
import { parentOf } from "../../workspace/paths.ts";
import { codeFiles } from "../files/candidates.ts";
import { mentionLook } from "../files/prefilters.ts";
import { basesOf } from "../names/scope.ts";
import type { Linker } from "../resolver.ts";
import { definitionsOfFile, type Found, isType, keyOf, ownersOf, parseFiles, partsOf } from "../symbols.ts";

export interface Subtype {
  found: Found;
  /** The type that it names as a base. */
  base: Found;
  /** Whether the language's rules prove that, or only the name matches. */
  isResolved: boolean;
}

/** The subtypes of this many types are looked up. */
const MAX_BASES = 60;

/** Every definition of the files that name the type. */
async function definitionsAround(
  { snapshot, budget }: Linker,
  { path, definition: { name } }: Found,
): Promise<Found[]> {
  const candidates = codeFiles(snapshot, name, rulesOf(path).family);
  const paths = budget.select(candidates, mentionLook(name));
  return (await parseFiles(snapshot, paths)).flatMap(definitionsOfFile);
}

/** A member may be written outside its type, but not inside another type of that name. */
export function isMemberOf({ path, outline, definition }: Found, type: Found): boolean {
  const { name, symbol } = type.definition;
  const parent = outline.definitions[definition.parent];
  const isOfNamesake = path === type.path && parent?.name === name && parent.symbol !== symbol;
  return !isOfNamesake && ownersOf(definition).at(-1) === name;
}

/** A type's own members, with those that other files add where the language allows it. */
export async function allMembersOf(linker: Linker, type: Found): Promise<Found[]> {
  const { path } = type;
  const { openTypes } = rulesOf(path);
  const isMember = (member: Found): boolean => isMemberOf(member, type);
  const isAdded = (other: Found): boolean =>
    other.path !== path && (openTypes !== "folder" || parentOf(other.path) === parentOf(path)) &&
    !other.outline.definitions.some((one) => isType(one) && one.name === type.definition.name);
  const own = definitionsOfFile(type).filter(isMember);
  return openTypes ? [...own, ...(await definitionsAround(linker, type)).filter(isMember).filter(isAdded)] : own;
}

async function directSubtypesOf(linker: Linker, base: Found): Promise<Subtype[]> {
  const { name } = base.definition;
  const subtypes: Subtype[] = [];
  for (const found of await definitionsAround(linker, base)) {
    const written = found.definition.bases?.map((one) => partsOf(one).at(-1));
    if (!written || keyOf(found) === keyOf(base)) continue;
    const aliases = found.outline.imports.flatMap(({ names }) => names).filter((one) => one.name === name);
    if (!written.some((one) => one === name || aliases.some(({ alias }) => alias === one))) continue;
    const namesakes = (await basesOf(linker, found)).filter(({ definition }) => definition.name === name);
    const isResolved = namesakes.some((one) => keyOf(one) === keyOf(base));
    if (isResolved || namesakes.length === 0) subtypes.push({ found, base, isResolved });
  }
  return subtypes;
}

/** The types that extend or implement any of `types`, the direct ones first. */
export async function subtypesOf(linker: Linker, types: Found[]): Promise<{ subtypes: Subtype[]; notes: Note[] }> {
  const subtypes = new Map<string, Subtype>();
  const bases = [...types];
  for (let i = 0; i < Math.min(bases.length, MAX_BASES); i++) {
    for (const subtype of await directSubtypesOf(linker, bases[i]!)) {
      if (subtypes.has(keyOf(subtype.found))) continue;
      subtypes.set(keyOf(subtype.found), subtype);
      if (subtype.isResolved) bases.push(subtype.found);
    }
  }
  const notes: Note[] = bases.length > MAX_BASES ? [{ kind: "subtypesCut", limit: MAX_BASES }] : [];
  return { subtypes: [...subtypes.values()], notes };
}
