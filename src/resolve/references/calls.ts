/** Resolves a call where the language's rules settle what it calls, and guesses where they do not. */
import type { Snapshot } from "../../index/snapshot.ts";
import { isSameName } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Call } from "../../syntax/facts.ts";
import { holdsLine } from "../../workspace/lines.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { holdsWord } from "../files/word_search.ts";
import { bindingsOf } from "../imports/bindings.ts";
import { importedName } from "../imports/exports.ts";
import { guessType, isLocal } from "../names/locals.ts";
import { inheritedMembers, membersOf, resolveDottedName, resolveName, typeAround } from "../names/scope.ts";
import { defined, type Position, type Resolution, type Resolver } from "../resolver.ts";
import { type DefinitionSite, namedIn, type ParsedFile, partsOf, scopesOf } from "../symbols.ts";
import { isLocalVariable } from "../types/infer.ts";
import { membersOfOtherSelf } from "../types/other_self.ts";
import { contextAt, fittingMembers, type Offset, resolveDetachedMember, resolveMemberAt } from "../types/receivers.ts";

/** A call in its file. */
export interface CallSite extends ParsedFile {
  call: Call;
}

const MAX_QUALIFIER_CHARS = 200;

/** The calls in a definition, and in those nested in it. */
export async function callsIn(snapshot: Snapshot, { path, outline, definition }: DefinitionSite): Promise<CallSite[]> {
  const [calls = []] = await snapshot.calls([path]);
  const isInside = ({ line, caller }: Call) =>
    holdsLine(definition, line) && scopesOf(outline, caller).includes(definition);
  return calls.filter(isInside).map((call) => ({ path, outline, call }));
}

export function positionOfCall({ path, outline, call }: CallSite): Position {
  return { path, outline, scopes: scopesOf(outline, call.caller) };
}

/** Resolves a call in a language whose modules are known everywhere without an import. */
async function resolveInGlobalModules(
  resolver: Resolver,
  { path, outline, call }: CallSite,
): Promise<Resolution | undefined> {
  const rules = rulesOf(path);
  const isOwn = call.receiver === "" || rules.selfNames!.some((self) => isSameName(rules, self, call.receiver));
  const own = isOwn && !rules.isMetadata ? namedIn(path, outline, call.name) : [];
  if (own.length > 0) return defined(own, "same file");
  // An extension's module shares the names of the module that it extends.
  const { idOf } = rules.globalModules!;
  const isMeant = (other: string) =>
    !rulesOf(other).isMetadata &&
    (isOwn ? idOf(other) === idOf(path) : rulesOf(other).globalModules!.isNamed(other, call.receiver));
  const homes = resolver.remember(
    `global module ${isOwn ? idOf(path) : call.receiver}\n${call.name}`,
    () => pathsOf(resolver.mentions(path, call.name)).filter(isMeant),
  );
  const found = await flatMapInTurn(homes, async (home) => namedIn(home, await resolver.outline(home), call.name));
  return defined(found, isOwn ? "same package" : "qualified name");
}

/** The last characters before the name of a call. */
function textBefore(resolver: Resolver, { path, call }: CallSite, length: number): string {
  const start = call.argumentsStart - call.name.length;
  return resolver.snapshot.source(path).text.slice(Math.max(0, start - length), start);
}

/** Whether the text shows that the call constructs a type, in a language where that decides what its name means. */
export function isConstruction(resolver: Resolver, site: CallSite): boolean {
  return rulesOf(site.path).beforeConstructed?.test(textBefore(resolver, site, MAX_QUALIFIER_CHARS)) ?? false;
}

/** Whether the text shows that the receiver is a value, in a language that writes paths with `::`. */
function isOnValue(resolver: Resolver, site: CallSite): boolean {
  if (!rulesOf(site.path).colonPaths || site.call.receiver === "") return false;
  return /(?:\.|->)\s*$/.test(textBefore(resolver, site, 3));
}

/** The name that the method around a place gives to its own receiver, in a language where methods do that. */
function declaredSelf(resolver: Resolver, { path, scopes }: Position): string | undefined {
  const method = scopes.find(({ kind }) => kind === "method");
  return method && rulesOf(path).selfInSignature?.exec(resolver.snapshot.source(path).line(method.nameLine) ?? "")?.[1];
}

/** Resolves a call, without checking whether a local variable shadows its first name. */
async function resolveIgnoringLocals(resolver: Resolver, site: CallSite): Promise<Resolution | undefined> {
  const { path, call: { name, receiver } } = site;
  const { globalModules, modulePaths, selfNames = [] } = rulesOf(path);
  if (globalModules) return resolveInGlobalModules(resolver, site);
  const position = positionOfCall(site);

  const onValue = isOnValue(resolver, site);
  const isOnModule = modulePaths && !onValue && (receiver === "self" || receiver === "super");

  if (isOnModule && position.scopes.some(({ kind }) => kind === "module")) {
    const scopes = position.scopes.filter(({ kind }) => kind === "module").slice(receiver === "super" ? 1 : 0);
    return resolveName(resolver, { ...position, scopes }, name, "called");
  }
  const isSelf = selfNames.includes(receiver) ||
    receiver === declaredSelf(resolver, position);
  if (!isOnModule && (isSelf || receiver === "super")) {
    const type = await typeAround(resolver, position);
    if (!type) return undefined;
    return isSelf
      ? defined(await membersOf(resolver, type, name), "self")
      : defined(await inheritedMembers(resolver, type, name), "super");
  }
  const parts = [...receiver.split(".").filter(Boolean), name];
  if (onValue || parts[0] === "?" || (selfNames.includes(parts[0]!) && !modulePaths)) return undefined;

  let resolution = await resolveDottedName(
    resolver,
    position,
    parts,
    isConstruction(resolver, site) ? "owner" : "called",
  );
  // Calling a module calls what it exports as a whole.
  if (resolution?.kind === "module") {
    resolution = await importedName(resolver, resolution.from, resolution.name, "default");
  }
  return resolution?.kind === "module" ? undefined : resolution;
}

/** Whether a parameter or a local variable shadows the first name of a call. */
function isShadowed(resolver: Resolver, site: CallSite, resolution: Resolution): boolean {
  const { path, call: { caller, receiver, name, line } } = site;
  const position = positionOfCall(site);
  const { found = [], proof } = resolution.kind === "defined" ? resolution : {};
  if (receiver !== "" && (rulesOf(path).colonPaths || proof === "self" || proof === "super")) return false;
  if (found.some(({ outline, definition }) => position.scopes.includes(outline.definitions[definition.parent]!))) {
    return false;
  }
  const head = receiver.split(".")[0] || name;
  // `isLocal` reads only a limited stretch above a line, so a variable seen once is remembered for the later calls.
  const hidden = resolver.remember(`hidden ${path}\n${caller} ${head}`, () => ({ fromLine: Infinity }));
  if (line < hidden.fromLine && isLocal(resolver.snapshot.source(path), position, line, head)) hidden.fromLine = line;
  return line >= hidden.fromLine;
}

/** How many arguments a call has. Undefined where that tells no methods apart, or if it has no list of them. */
export function argumentCountOf({ snapshot }: Resolver, { path, call }: CallSite): number | undefined {
  const { typing, implicitInterfaces } = rulesOf(path);
  if (!typing?.countsArguments && !implicitInterfaces) return undefined;
  return new Cursor(snapshot.source(path).text, [call.argumentsStart, call.argumentsEnd]).takeList("(")?.length;
}

function offsetOf({ path, call }: CallSite): Offset {
  return { path, at: call.argumentsStart - call.name.length, owner: call.caller };
}

/** Resolves a call by its names alone. */
async function resolveByNames(resolver: Resolver, site: CallSite): Promise<Resolution | undefined> {
  const { path, call: { caller, receiver, name } } = site;
  const key = `call ${path}\n${caller} ${receiver} ${name} ${isOnValue(resolver, site)} ${
    isConstruction(resolver, site)
  }`;
  const resolution = await resolver.remember(key, () => resolveIgnoringLocals(resolver, site));
  return resolution && isShadowed(resolver, site, resolution) ? undefined : resolution;
}

/** Adds the type of the current object to a call on it, and chooses among the overloads that it has or inherits. */
async function withOwnType(resolver: Resolver, site: CallSite, resolution: Resolution): Promise<Resolution> {
  const type = await typeAround(resolver, positionOfCall(site));
  const wanted = { name: site.call.name, argumentCount: argumentCountOf(resolver, site) };
  const found = type ? await fittingMembers(resolver, type, wanted) : [];
  if (found.length === 0) return resolution;
  const isField = found.every(({ definition }) => definition.kind === "variable");
  const member = isField ? await resolveMemberAt(resolver, offsetOf(site), wanted) : undefined;
  const typed = (member?.kind === "defined" && member.typed) || { types: [type!], externalTypes: [], found };
  return { kind: "defined", found, proof: "self", typed };
}

/** What a call calls. Undefined if that depends on the type of a value which the source does not show. */
export async function resolveCall(resolver: Resolver, site: CallSite): Promise<Resolution | undefined> {
  const { path, call: { receiver, name } } = site;
  if (!rulesOf(path).typing) return resolveByNames(resolver, site);
  const offset = offsetOf(site);
  const head = receiver.split(".")[0]!;
  const isOnVariable = head !== "" && head !== "?" && head !== declaredSelf(resolver, positionOfCall(site)) &&
    !rulesOf(path).colonPaths && isLocalVariable((await contextAt(resolver, offset))!, head, offset.at);
  const resolution = isOnVariable ? undefined : await resolveByNames(resolver, site);
  if (resolution?.kind === "defined" && resolution.proof === "self") {
    const found = await membersOfOtherSelf(resolver, positionOfCall(site), name, offset.at);
    if (!found) return withOwnType(resolver, site, resolution);
    return found === "unknown" ? undefined : defined(found, "self");
  }
  if (resolution?.kind === "external" && rulesOf(path).typing!.openObjects?.test(resolution.name)) return undefined;
  // A variable of an outside package may be of an interface, as in `http.DefaultTransport.RoundTrip()`.
  const isOnOutsideValue = resolution?.kind === "external" && receiver.includes(".") &&
    rulesOf(path).implicitInterfaces;
  if ((resolution && !isOnOutsideValue) || receiver === "") return resolution;
  return resolveMemberAt(resolver, offset, { name, argumentCount: argumentCountOf(resolver, site) });
}

/** What a bare call calls, if its name was taken from an object of a known type: `const { save } = disk`. */
export async function resolveDetached(resolver: Resolver, site: CallSite): Promise<Resolution | undefined> {
  const { name, receiver } = site.call;
  const offset = offsetOf(site);
  const context = receiver === "" ? await contextAt(resolver, offset) : undefined;
  const [typing, ...others] = context?.file.variable(name, offset.at) ?? [];
  return typing?.parts?.at(-1) === name && others.length === 0 ? resolveDetachedMember(context!, typing) : undefined;
}

/**
 * Whether a bare call may be that of a method which was taken from its object under its own name, as by
 * `const { save } = store`, or which comes from an import that could not be followed.
 */
export async function mayBeDetachedMethod(resolver: Resolver, site: CallSite): Promise<boolean> {
  const { path, outline, call: { name } } = site;
  const offset = offsetOf(site);
  const context = await contextAt(resolver, offset);
  if (!context) return true;
  const { file } = context;
  const typings = file.variable(name, offset.at);
  if (typings.length === 0) return bindingsOf(path, outline.imports).has(name);
  return typings.some(({ parts, value }) =>
    parts?.at(-1) === name || (value && holdsWord(file.text.slice(...value), name))
  );
}

/**
 * Whether a bare call is that of a parameter, which hides any function of its name. It is not asked where a name may also
 * mean a method of the current object, nor in tests, where a parameter stands for the fixture of that name.
 */
export async function isCallOfParameter(resolver: Resolver, site: CallSite): Promise<boolean> {
  const { path, call: { name, receiver } } = site;
  const { implicitSelf, separateVariables } = rulesOf(path);
  if (receiver !== "" || implicitSelf || separateVariables || resolver.snapshot.roleOf(path) === "test") return false;
  const offset = offsetOf(site);
  const context = await contextAt(resolver, offset);
  if (!context || !isLocalVariable(context, name, offset.at)) return false;
  const source = resolver.snapshot.source(path);
  const isInSignature = (line: number): boolean =>
    positionOfCall(site).scopes.some(({ nameLine, signatureEnd }) => nameLine <= line && line <= signatureEnd);
  return context.file.variable(name, offset.at).every(({ start, value, parts }) =>
    !value && !parts?.length && isInSignature(source.lineAt(start))
  );
}

/** Guesses what an unresolved call calls, from the type that nearby lines give its receiver. */
export function guessTargets(resolver: Resolver, site: CallSite): Promise<DefinitionSite[]> {
  const { path, call: { caller, receiver, name, line } } = site;
  return resolver.remember(`guessed ${path}\n${caller} ${receiver} ${name}`, async () => {
    const variable = receiver.split(".").at(-1)!;
    if (variable === "" || variable === "?") return [];
    const position = positionOfCall(site);
    const written = guessType(resolver.snapshot.source(path), position, line, variable);
    const type = written === undefined
      ? undefined
      : await resolveDottedName(resolver, position, partsOf(written), "owner");
    return type?.kind === "defined" ? membersOf(resolver, type.found[0]!, name) : [];
  });
}
