/**
 * The members of a type, and its subtypes. The index stores neither, so both are found in the files that name the type.
 */
import { rulesOf } from "../../languages/table.ts";
import type { Note } from "../../result/notes.ts";
import { oneLineDefinition } from "../../syntax/facts.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { parentOf } from "../../workspace/paths.ts";
import { codeFiles } from "../files/candidates.ts";
import { mentionFilter } from "../files/text_filters.ts";
import { regionReader } from "../files/regions.ts";
import { holdsWord } from "../files/word_search.ts";
import { ancestorsOf, basesOf, membersOf, positionOf, resolveDottedName, typeAround } from "../names/scope.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import {
  definesType,
  type DefinitionSite,
  definitionsOfFile,
  distinct,
  isSameSite,
  isType,
  keyOf,
  namedIn,
  ownerNameOf,
  type ParsedFile,
  parseFiles,
  partsOf,
} from "../symbols.ts";
import {
  type Certainty,
  implementsImplicitly,
  isImplicitInterface,
  needsPointer,
  requiredMethodsOf,
} from "./implicit.ts";

export interface Subtype {
  /** The type or, if it is defined outside the repository, a stand-in at its `block`. */
  found: DefinitionSite;
  /** The type that it derives from. */
  base: DefinitionSite;
  /** Whether the language's rules prove that, or only the name matches. */
  isResolved: boolean;
  /** It has the methods of the base, and does not name it. */
  isImplicit?: true;
  /** Only a pointer to it has all of those methods. */
  isPointer?: boolean;
  /** The header of the block that gives it the base, where that is apart from its definition. */
  block?: DefinitionSite;
}

/** The subtypes of this many types are looked up. */
const MAX_BASES = 60;
/** How far above a method the type of its anonymous class is looked for. */
const MAX_ANONYMOUS_LINES = 200;

/** The files that name the type. A type with no path is outside the repository. */
function filesNaming(
  { snapshot, budget }: Resolver,
  { path, definition: { name } }: DefinitionSite,
): Promise<ParsedFile[]> {
  return parseFiles(snapshot, budget.select(codeFiles(snapshot, name, rulesOf(path).family), mentionFilter(name)));
}

/**
 * Whether a definition is a member of the type. It may be written outside the type's body, but not inside another type
 * of the same name.
 */
function isMemberOf({ path, outline, definition }: DefinitionSite, type: DefinitionSite): boolean {
  const { name, symbol } = type.definition;
  const parent = outline.definitions[definition.parent];
  const isOfNamesake = path === type.path && parent?.name === name && parent.symbol !== symbol;
  return !isOfNamesake && ownerNameOf(definition) === name;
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
  const others = openTypes ? (await filesNaming(resolver, type)).flatMap(definitionsOfFile) : [];
  return [...own, ...others.filter(isMember).filter(isAdded)];
}

/** Whether a base, as a file writes it, may be the type: it ends in its name, or in an alias of that. */
function mayName({ outline }: ParsedFile, written: string, { definition: { name } }: DefinitionSite): boolean {
  const last = partsOf(written).at(-1);
  return last === name ||
    outline.imports.some(({ names }) => names.some((one) => one.name === name && one.alias === last));
}

/** Undefined if `bases`, which are resolved, show that a name which fits `base` stands for another type. */
function certaintyAmong(bases: DefinitionSite[], base: DefinitionSite): Certainty | undefined {
  const namesakes = bases.filter(({ definition }) => definition.name === base.definition.name);
  if (namesakes.length === 0) return "name";
  return namesakes.some((one) => isSameSite(one, base)) ? "resolved" : undefined;
}

/** The blocks of a file that give a type this base apart from the type's definition, as `impl Base for Type` does. */
async function subtypesInBlocks(resolver: Resolver, file: ParsedFile, base: DefinitionSite): Promise<Subtype[]> {
  const rules = rulesOf(file.path);
  if (!rules.implementationHeader) return [];
  const source = resolver.snapshot.source(file.path);
  const regionAt = regionReader(source.text, rules);
  const subtypes: Subtype[] = [];
  for (const { groups, index } of source.text.matchAll(rules.implementationHeader)) {
    const written = groups!.bases!.split(/[, ]+/).find((one) => mayName(file, one, base));
    if (written === undefined || regionAt(index) !== "code") continue;
    const line = source.lineAt(index);
    const scopes = file.outline.definitions.filter((one) => one.startLine < line && line <= one.endLine).reverse();
    const typesNamed = async (name: string): Promise<DefinitionSite[]> => {
      const resolution = await resolveDottedName(resolver, { ...file, scopes }, partsOf(name), "owner");
      return definedBy(resolution).filter(definesType);
    };
    const certainty = certaintyAmong(await typesNamed(written), base);
    if (!certainty) continue;
    const name = partsOf(groups!.type!).at(-1) ?? groups!.type!;
    const block = standIn(file, name, line);
    const [found = block] = await typesNamed(groups!.type!);
    subtypes.push({ found, base, isResolved: certainty === "resolved", block });
  }
  return subtypes;
}

/** A type that has no definition in the repository. */
export function standIn(file: ParsedFile, name: string, line: number): DefinitionSite {
  return { path: file.path, outline: file.outline, definition: oneLineDefinition(name, "class", line) };
}

async function declaredSubtypesOf(resolver: Resolver, base: DefinitionSite): Promise<Subtype[]> {
  const subtypes: Subtype[] = [];
  for (const file of await filesNaming(resolver, base)) {
    const inBlocks = await subtypesInBlocks(resolver, file, base);
    const known = new Set([base, ...inBlocks.map(({ found }) => found)].map(keyOf));
    for (const subtype of inBlocks) subtypes.push(subtype);
    for (const found of definitionsOfFile(file)) {
      if (!found.definition.bases?.some((one) => mayName(file, one, base)) || known.has(keyOf(found))) continue;
      const certainty = certaintyAmong(await basesOf(resolver, found), base);
      if (certainty) subtypes.push({ found, base, isResolved: certainty === "resolved" });
    }
  }
  return subtypes;
}

/** The candidates are the types that have the interface's rarest method, and those that embed such a type. */
async function implicitSubtypesOf(resolver: Resolver, base: DefinitionSite): Promise<Subtype[]> {
  if (!await isImplicitInterface(resolver, base)) return [];
  const spread = ({ definition }: DefinitionSite) => resolver.mentions(base.path, definition.name).length;
  const [rarest] = sortedBy((await requiredMethodsOf(resolver, base)).methods, spread);
  const candidates = new Map<string, DefinitionSite>();
  for (const method of rarest ? await resolver.definitions(base.path, rarest.definition.name) : []) {
    const type = method.definition.kind === "method" ? await typeAround(resolver, positionOf(method)) : undefined;
    if (type && keyOf(type) !== keyOf(base)) candidates.set(keyOf(type), type);
  }
  const subtypes: Subtype[] = [];
  let expanded = 0;
  for (const found of candidates.values()) {
    const certainty = await implementsImplicitly(resolver, found, base);
    if (certainty) {
      const isPointer = await needsPointer(resolver, found, base);
      subtypes.push({ found, base, isResolved: certainty === "resolved", isImplicit: true, isPointer });
    } else if (expanded++ === MAX_BASES) resolver.budget.markCut(MAX_BASES, "types with some of its methods");
    else if (expanded <= MAX_BASES) {
      for (const outer of await declaredSubtypesOf(resolver, found)) candidates.set(keyOf(outer.found), outer.found);
    }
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
    const implicit = i < types.length ? await implicitSubtypesOf(resolver, bases[i]!) : [];
    for (const subtype of [...await declaredSubtypesOf(resolver, bases[i]!), ...implicit]) {
      const key = keyOf(subtype.block ?? subtype.found);
      if (subtypes.has(key)) continue;
      // What derives from a doubtful subtype is as doubtful.
      subtypes.set(
        key,
        subtypes.get(keyOf(subtype.base))?.isResolved === false ? { ...subtype, isResolved: false } : subtype,
      );
      if (subtype.found !== subtype.block && (subtype.isResolved || subtype.isImplicit || subtype.base.path === "")) {
        bases.push(subtype.found);
      }
    }
  }
  const notes: Note[] = bases.length > MAX_BASES ? [{ kind: "subtypesCut", limit: MAX_BASES }] : [];
  return { subtypes: [...subtypes.values()], notes };
}

/** The members of a subtype that have this name, and that it does not merely inherit from its base. */
export async function overridesIn(
  resolver: Resolver,
  { found, block, isImplicit }: Subtype,
  name: string,
): Promise<DefinitionSite[]> {
  if (block) {
    const isInBlock = ({ definition }: DefinitionSite) =>
      definition.startLine >= block.definition.startLine && ownerNameOf(definition) === block.definition.name;
    return namedIn(block.path, block.outline, name).filter(isInBlock).slice(0, 1);
  }
  const members = await membersOf(resolver, found, name);
  return distinct(isImplicit ? members : members.filter((member) => isMemberOf(member, found)));
}

/**
 * Whether a method of an anonymous class or an object literal may implement one of `base`. No fact says what those derive
 * from, but the definition around the method names it.
 */
function isAnonymousImplementation(resolver: Resolver, member: DefinitionSite, base: DefinitionSite): boolean {
  const { path, outline, definition: { kind, parent, nameLine } } = member;
  const holder = outline.definitions[parent];
  const isOfNamedType = holder ? isType(holder) : rulesOf(path).openTypes !== undefined;
  if ((kind !== "method" && holder?.kind !== "variable") || isOfNamedType) return false;
  const first = Math.max(holder?.startLine ?? 1, nameLine - MAX_ANONYMOUS_LINES);
  return resolver.snapshot.source(path).lines(first, nameLine).some((line) => holdsWord(line, base.definition.name));
}

/** The methods with this name in anonymous classes and object literals that may implement a type. */
export async function anonymousOverrides(
  resolver: Resolver,
  base: DefinitionSite,
  name: string,
): Promise<DefinitionSite[]> {
  return (await filesNaming(resolver, base)).flatMap(({ path, outline }) => namedIn(path, outline, name))
    .filter((member) => isAnonymousImplementation(resolver, member, base));
}

/** Whether one member overrides or implements another of the same name. */
export async function overrideRelation(
  resolver: Resolver,
  member: DefinitionSite,
  overridden: DefinitionSite,
): Promise<Certainty | undefined> {
  if (rulesOf(member.path).constructorNames?.includes(member.definition.name)) return undefined;
  const [type, base] = [
    await typeAround(resolver, positionOf(member)),
    await typeAround(resolver, positionOf(overridden)),
  ];
  if (base && isAnonymousImplementation(resolver, member, base)) return "name";
  if (!type || !base || keyOf(type) === keyOf(base)) return undefined;
  const ancestors = await ancestorsOf(resolver, type);
  if (ancestors.some((one) => isSameSite(one, base))) return "resolved";
  for (const subtype of await subtypesInBlocks(resolver, member, base)) {
    const overrides = await overridesIn(resolver, subtype, member.definition.name);
    if (overrides.some((one) => isSameSite(one, member))) return subtype.isResolved ? "resolved" : "name";
  }
  const namesBase = (one: DefinitionSite) => one.definition.bases?.some((written) => mayName(one, written, base));
  if ([type, ...ancestors].some(namesBase)) return certaintyAmong(ancestors, base);
  // Two interfaces with the same method say nothing about each other.
  return member.definition.declaration ? undefined : implementsImplicitly(resolver, type, base);
}
