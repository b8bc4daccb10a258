/** Tells what a call calls, where the language's rules settle it, and what it seems to call where they do not. */
import type { Snapshot } from "../../index/snapshot.ts";
import { isSameName } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import type { Call } from "../../syntax/facts.ts";
import { importedName } from "../imports/exports.ts";
import { isLocal, seemingType } from "../names/locals.ts";
import { inheritedMembers, meaningOf, meaningOfPath, membersOf, typeAround } from "../names/scope.ts";
import { defined, type Linker, type Meaning, type Place } from "../resolver.ts";
import { type Found, namedIn, type ParsedFile, partsOf, scopesOf } from "../symbols.ts";

/** A call in its file. */
export interface Site extends ParsedFile {
  call: Call;
}

const MAX_QUALIFIER_CHARS = 200;

/** The calls in a definition, and in those nested in it. */
export async function callsIn(snapshot: Snapshot, { path, outline, definition }: Found): Promise<Site[]> {
  const [calls = []] = await snapshot.calls([path]);
  const isInside = ({ line, caller }: Call) =>
    definition.startLine <= line && line <= definition.endLine && scopesOf(outline, caller).includes(definition);
  return calls.filter(isInside).map((call) => ({ path, outline, call }));
}

export function placeOfCall({ path, outline, call }: Site): Place {
  return { path, outline, scopes: scopesOf(outline, call.caller) };
}

/** Resolves a call in a language whose modules are known everywhere without an import. */
async function resolveInGlobalModules(linker: Linker, { path, outline, call }: Site): Promise<Meaning | undefined> {
  const rules = rulesOf(path);
  const isOwn = call.receiver === "" || rules.selfNames!.some((self) => isSameName(rules, self, call.receiver));
  const own = isOwn ? namedIn(path, outline, call.name) : [];
  if (own.length > 0) return defined(own, "same file");
  // An extension's module shares the names of the module that it extends.
  const { idOf, isNamed } = rules.globalModules!;
  const isMeant = (other: string) => isOwn ? idOf(other) === idOf(path) : isNamed(other, call.receiver);
  const homes = linker.remember(
    `global module ${isOwn ? idOf(path) : call.receiver}\n${call.name}`,
    () => linker.mentions(path, call.name).map((mention) => mention.path).filter(isMeant),
  );
  const found: Found[] = [];
  for (const home of homes) found.push(...namedIn(home, await linker.outline(home), call.name));
  return defined(found, isOwn ? "same package" : "qualified name");
}

/** The last characters before the name of a call. */
function textBefore(linker: Linker, { path, call }: Site, length: number): string {
  const start = call.argumentsStart - call.name.length;
  return linker.snapshot.source(path).text.slice(Math.max(0, start - length), start);
}

/** Whether the text shows that the call constructs a type, in a language where that decides what its name means. */
export function isConstruction(linker: Linker, site: Site): boolean {
  return rulesOf(site.path).beforeConstructed?.test(textBefore(linker, site, MAX_QUALIFIER_CHARS)) ?? false;
}

/** Whether the text shows that the receiver is a value, in a language that writes paths with `::`. */
function isOnValue(linker: Linker, site: Site): boolean {
  if (!rulesOf(site.path).colonPaths || site.call.receiver === "") return false;
  return /(?:\.|->)\s*$/.test(textBefore(linker, site, 3));
}

/** The name that the method around a place gives to its own receiver, in a language where methods do that. */
function declaredSelf(linker: Linker, { path, scopes }: Place): string | undefined {
  const method = scopes.find(({ kind }) => kind === "method");
  return method && rulesOf(path).selfInSignature?.exec(linker.snapshot.source(path).line(method.nameLine) ?? "")?.[1];
}

/** What the call means unless a variable hides its first name. */
async function resolveAfresh(linker: Linker, site: Site): Promise<Meaning | undefined> {
  const { path, call: { name, receiver } } = site;
  const { globalModules, modulePaths, selfNames = [] } = rulesOf(path);
  if (globalModules) return resolveInGlobalModules(linker, site);
  const place = placeOfCall(site);

  const onValue = isOnValue(linker, site);
  const isOnModule = modulePaths && !onValue && (receiver === "self" || receiver === "super");

  if (isOnModule && place.scopes.some(({ kind }) => kind === "module")) {
    const scopes = place.scopes.filter(({ kind }) => kind === "module").slice(receiver === "super" ? 1 : 0);
    return meaningOf(linker, { ...place, scopes }, name, "called");
  }
  const isSelf = selfNames.includes(receiver) ||
    receiver === declaredSelf(linker, place);
  if (!isOnModule && (isSelf || receiver === "super")) {
    const type = await typeAround(linker, place);
    if (!type) return undefined;
    return isSelf
      ? defined(await membersOf(linker, type, name), "self")
      : defined(await inheritedMembers(linker, type, name), "super");
  }
  const parts = [...receiver.split(".").filter(Boolean), name];
  if (onValue || parts[0] === "?" || (selfNames.includes(parts[0]!) && !modulePaths)) return undefined;

  let meaning = await meaningOfPath(linker, place, parts, isConstruction(linker, site) ? "owner" : "called");
  // Calling a module calls what it exports as a whole.
  if (meaning?.kind === "module") meaning = await importedName(linker, meaning.from, meaning.name, "default");
  return meaning?.kind === "module" ? undefined : meaning;
}

/** Whether a parameter or a variable has taken over the first name of a call by its line. */
function isHidden(linker: Linker, site: Site, meaning: Meaning): boolean {
  const { path, call: { caller, receiver, name, line } } = site;
  const place = placeOfCall(site);
  const { found = [], proof } = meaning.kind === "defined" ? meaning : {};
  if (receiver !== "" && (rulesOf(path).colonPaths || proof === "self" || proof === "super")) return false;
  if (found.some(({ outline, definition }) => place.scopes.includes(outline.definitions[definition.parent]!))) {
    return false;
  }
  const head = receiver.split(".")[0] || name;
  // A variable lasts further than `isLocal` looks back.
  const hidden = linker.remember(`hidden ${path}\n${caller} ${head}`, () => ({ fromLine: Infinity }));
  if (line < hidden.fromLine && isLocal(linker.snapshot.source(path), place, line, head)) hidden.fromLine = line;
  return line >= hidden.fromLine;
}

/** Undefined where the call is on a value whose type only a compiler or a run could tell. */
export async function resolveCall(linker: Linker, site: Site): Promise<Meaning | undefined> {
  const { path, call: { caller, receiver, name } } = site;
  const key = `call ${path}\n${caller} ${receiver} ${name} ${isOnValue(linker, site)} ${isConstruction(linker, site)}`;
  const meaning = await linker.remember(key, () => resolveAfresh(linker, site));
  return meaning && isHidden(linker, site, meaning) ? undefined : meaning;
}

/** The members that an unresolved call would call if its receiver has the type that nearby lines give it. */
export function seemingTargets(linker: Linker, site: Site): Promise<Found[]> {
  const { path, call: { caller, receiver, name, line } } = site;
  return linker.remember(`seeming ${path}\n${caller} ${receiver} ${name}`, async () => {
    const variable = receiver.split(".").at(-1)!;
    if (variable === "" || variable === "?") return [];
    const place = placeOfCall(site);
    const written = seemingType(linker.snapshot.source(path), place, line, variable);
    const type = written === undefined ? undefined : await meaningOfPath(linker, place, partsOf(written), "owner");
    return type?.kind === "defined" ? membersOf(linker, type.found[0]!, name) : [];
  });
}
