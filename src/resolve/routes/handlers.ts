/** Finds the code that serves an endpoint. */
import { ANY } from "../../languages/routes.ts";
import { isFunction, readArguments } from "../../languages/shared/arguments.ts";
import { type Definition, oneLineDefinition } from "../../syntax/facts.ts";
import { parentOf } from "../../workspace/paths.ts";
import { fitOfOwners } from "../definitions/written_name.ts";
import { membersOf } from "../names/scope.ts";
import { resolveCall } from "../references/calls.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import { type DefinitionSite, isCallable, isType, ownerNameOf, scopesOf } from "../symbols.ts";
import type { Endpoint } from "./endpoints.ts";
import { leadingNames, resolveNames } from "./expressions.ts";
import type { LinkedCall } from "./route_file.ts";

export interface Handler extends DefinitionSite {
  /** False if only its name shows that this is the handler, or if it was not found and the declaration stands in. */
  isResolved: boolean;
}

const MAX_WRAPPERS = 4;
/** Calls that turn the function or class before them into a handler. */
const ADAPTER = /\.(?:bind|as_view|ServeHTTP)\b[^]*$/;

/** The names that may be the handler, the likeliest first: for `guard(auth, pages.show)`, `pages.show` comes first. */
function candidatesIn(text: string, depth = 0): string[][] {
  const opening = text.indexOf("(");
  const own = leadingNames(text.replace(ADAPTER, ""));
  if (isFunction(text) || own.length === 0) return [];
  if (opening < 0 || depth >= MAX_WRAPPERS || ADAPTER.test(text.slice(0, opening))) return [own];
  const wrapped = readArguments(text, opening, text.length).filter(({ key }) => key === undefined).reverse();
  return [...wrapped.flatMap((argument) => candidatesIn(argument.text, depth + 1)), own];
}

/** The definition that the names fit best, or else the only method of that name nearby. */
async function findByName(resolver: Resolver, from: string, names: string[]): Promise<Handler | undefined> {
  const owners = names.slice(0, -1);
  if (/^\p{Lu}/u.test(owners.at(-1) ?? "")) {
    const [type] = (await resolver.types(from, owners.at(-1)!))
      .filter((one) => owners.length === 1 || fitOfOwners(one, owners.slice(0, -1)) > 0)
      .sort((a, b) => a.definition.symbol.length - b.definition.symbol.length);
    const [member] = type ? await membersOf(resolver, type, names.at(-1)!) : [];
    if (type) return { ...member ?? type, isResolved: member !== undefined };
  }
  const all = (await resolver.definitions(from, names.at(-1)!))
    .filter(({ path, definition }) => canServe(definition) && resolver.snapshot.roleOf(path) !== "test");
  const receiver = owners.at(-1)?.toLowerCase();
  const choices = [
    all.filter(({ definition }) => receiver && ownerNameOf(definition)?.toLowerCase() === receiver),
    all.filter(({ path }) => path === from),
    all.filter(({ path }) => parentOf(path) === parentOf(from)),
    all,
  ];
  const [only] = choices.find((choice) => choice.length === 1) ?? [];
  return only && { ...only, isResolved: false };
}

function canServe(definition: Definition): boolean {
  return !definition.declaration && (isCallable(definition) || isType(definition));
}

async function findNamed(resolver: Resolver, call: LinkedCall, text: string): Promise<Handler | undefined> {
  const candidates = candidatesIn(text);
  for (const names of candidates) {
    const resolution = await resolveNames(resolver, call, names);
    const found = definedBy(resolution);
    // A variable may hold a wrapped handler, but as a wrapper's argument it is more often a setting.
    const site = found.find(({ definition }) => canServe(definition)) ??
      (candidates.length === 1 ? found[0] : undefined);
    const isLocal = site && candidates.length > 1 && scopesOf(site.outline, site.definition.parent).some(isCallable);
    if (site && !isLocal) return { ...site, isResolved: true };
    const byName = !resolution && names.length > 1 && await findByName(resolver, call.file.path, names);
    if (byName) return byName;
  }
  const [only] = candidates;
  // A local variable may hold what a function made: `probe := newProbe(store)`.
  const maker = only?.length === 1 ? call.file.valueOf(only[0]!, call)?.first : undefined;
  const made = maker && await resolveCall(resolver, { ...maker.position, call: maker });
  if (made?.kind === "defined") return { ...made.found[0]!, isResolved: false };
  return only && /^\p{Lu}/u.test(only.at(-1)!) ? findByName(resolver, call.file.path, only) : undefined;
}

/** The declaration itself, as a definition. It is the handler if the function is written there. */
function declarationOf(resolver: Resolver, endpoint: Endpoint): Handler {
  const { path, outline, line, call, handler } = endpoint;
  const endLine = call ? resolver.snapshot.source(path).lineAt(call.argumentsEnd - 1) : line;
  const around = call && scopesOf(outline, call.caller)[0];
  const written = outline.definitions.find((one) =>
    one.kind === "handler" && one.endLine === endLine && one.startLine <= line + 1 && one.nameLine >= line
  );
  const name = `${endpoint.method} ${endpoint.pattern}`;
  const isInline = written !== undefined || isFunction(handler) || /=>|\bfunc(?:tion)? ?\(/.test(handler ?? "");
  // A tRPC procedure is usually all that a constant holds.
  const holder = isInline && around?.kind === "constant" && around.endLine === endLine && call!.arguments.length === 1
    ? around
    : undefined;
  const definition: Definition = written ?? holder ??
    {
      ...oneLineDefinition(name, "function", line),
      endLine: isInline || !endpoint.member ? endLine : line,
      parent: call?.caller ?? -1,
    };
  return { path, outline, definition, isResolved: isInline };
}

/** `method` is that of the request. It chooses among the methods of a class that serves them all. */
export async function handlerOf(resolver: Resolver, endpoint: Endpoint, method = endpoint.method): Promise<Handler> {
  const { path, outline, definition, call, handler, member, framework } = endpoint;
  if (definition) return { path, outline, definition, isResolved: true };
  const named = call && handler ? await findNamed(resolver, call, handler) : undefined;
  if (!named) return declarationOf(resolver, endpoint);
  if (!isType(named.definition)) return named;
  const served = endpoint.method === ANY ? method : endpoint.method;
  for (const name of member ? [member] : framework.servingMethods?.(served) ?? []) {
    const [found] = await membersOf(resolver, named, name);
    // What a class inherits from a generic view says less about the endpoint than the class itself.
    if (found && (found.path === named.path || !member)) return { ...found, isResolved: named.isResolved };
  }
  return named;
}
