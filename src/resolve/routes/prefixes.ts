/**
 * Finds the prefixes of a route. From the call that declares it, the search goes outwards: along its chain, to the call
 * that made its router, to the calls around it, and to wherever its router, function, class or file is mounted.
 */
import type { Argument, Framework, RouteRule } from "../../languages/routes.ts";
import { isFunction, pick, readArguments } from "../../languages/shared/arguments.ts";
import { rulesOf } from "../../languages/table.ts";
import { firstInTurn } from "../../workspace/lists.ts";
import { ancestorsOf } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, isType } from "../symbols.ts";
import { leadingNames, pathsIn } from "./expressions.ts";
import { type Mount, type Mounts, type Router, routerOf } from "./mounts.ts";
import { type LinkedCall, prefixRuleOf } from "./route_file.ts";

/** The pieces of a path, from the outside in. */
export type Prefix = string[];

/** A router that is mounted in more places than this is listed under the first ones. */
const MAX_PREFIXES = 8;
/** The most routers that are followed outwards from one route. */
const MAX_DEPTH = 200;

function combine(outer: Prefix[], paths: string[]): Prefix[] {
  return outer.flatMap((prefix) => paths.map((path) => [...prefix, path])).slice(0, MAX_PREFIXES);
}

export class Prefixes {
  readonly #resolver: Resolver;
  readonly #framework: Framework;
  readonly #mounts: Mounts;
  readonly #known = new Map<LinkedCall, Prefix[]>();
  /** The chains whose prefixes are being looked for. A router that is mounted on itself gets no more from that. */
  readonly #open = new Set<LinkedCall>();

  constructor(resolver: Resolver, framework: Framework, mounts: Mounts) {
    this.#resolver = resolver;
    this.#framework = framework;
    this.#mounts = mounts;
  }

  /** The prefixes of the endpoint that a call declares. */
  ofEndpoint(call: LinkedCall, rule: RouteRule): Promise<Prefix[]> {
    const { file: { path, outline }, decorated, receiver } = call;
    if (rule.router) return this.#ofValue(pick(call, rule.router) ?? "", call);
    const owner = decorated && receiver === "" ? outline.definitions[decorated.parent] : undefined;
    return owner && isType(owner) ? this.#ofClass({ path, outline, definition: owner }) : this.#before(call);
  }

  /** The prefixes that apply to a call. There is at least one, which may be empty. */
  async #before(call: LinkedCall): Promise<Prefix[]> {
    const { first } = call;
    let prefixes = await this.#ofChain(first);
    for (let link = first; link !== call; link = link.next!) prefixes = await this.#afterGroup(prefixes, link);
    return prefixes;
  }

  /** The prefixes that the decorators of a class, or else of its bases, give to its methods. */
  async #ofClass(type: DefinitionSite): Promise<Prefix[]> {
    return await this.#ofDecorators(type) ??
      await firstInTurn(await ancestorsOf(this.#resolver, type), (ancestor) => this.#ofDecorators(ancestor)) ??
      [[]];
  }

  async #ofDecorators({ path, definition }: DefinitionSite): Promise<Prefix[] | undefined> {
    const prefixes: Prefix[] = [];
    for (const call of this.#mounts.callsIn(path)) {
      const rule = call.line <= definition.nameLine && call.decorated?.symbol === definition.symbol &&
        prefixRuleOf(this.#framework, call);
      if (rule) prefixes.push(...combine([[]], await this.#pathsOf(call, rule)));
    }
    return prefixes.length > 0 ? prefixes : undefined;
  }

  /** A prefix that is not known counts as empty, since the end of a route is still worth finding. */
  async #pathsOf(call: LinkedCall, rule: RouteRule): Promise<string[]> {
    const paths = await pathsIn(this.#resolver, call, pick(call, rule.path));
    return paths.length > 0 ? paths : [""];
  }

  async #afterGroup(prefixes: Prefix[], call: LinkedCall): Promise<Prefix[]> {
    const rule = prefixRuleOf(this.#framework, call);
    const isReplaced = this.#mounts.of(call.first).some((mount) =>
      mount.rule.replacesPrefix && pick(mount.call, mount.rule.path)
    );
    return rule?.role === "group" && !isReplaced ? combine(prefixes, await this.#pathsOf(call, rule)) : prefixes;
  }

  /** The prefixes of the router that a call returns. */
  async #after(call: LinkedCall): Promise<Prefix[]> {
    return this.#afterGroup(await this.#before(call), call);
  }

  async #inside({ call, rule, keys }: Mount): Promise<Prefix[]> {
    const outer = await this.#before(call);
    return keys ? outer.map((prefix) => [...prefix, ...keys]) : combine(outer, await this.#pathsOf(call, rule));
  }

  async #ofChain(first: LinkedCall): Promise<Prefix[]> {
    const known = this.#known.get(first);
    if (known || this.#open.has(first) || this.#open.size > MAX_DEPTH) return known ?? [[]];
    this.#open.add(first);
    const prefixes = await this.#whereMounted(first) ?? await this.#ofValue(first.receiver, first);
    this.#open.delete(first);
    this.#known.set(first, prefixes);
    return prefixes;
  }

  /** The prefixes of the router in a variable, as seen from a call. Without a variable, those of the call's place. */
  async #ofValue(variable: string, at: LinkedCall): Promise<Prefix[]> {
    const origin = at.file.valueOf(variable, at);
    const around = this.#mountAround(at.enclosing, at.argumentsStart);
    // A group's callback gets a router of its own, which often has the same name as the one outside.
    const isParameter = around && (!origin || origin.argumentsStart < around.call.argumentsStart) &&
      (!origin || around.call.arguments.some(({ text }) => isFunction(text) && declares(text, variable)));
    if (isParameter) return this.#inside(around);
    if (origin) return this.#after(origin);
    const passed = await this.#whereCalled(variable, at);
    if (passed) return passed;
    const imported = await this.#mounts.importedValue(variable, at);
    return imported ? this.#after(imported) : this.#ofPlace(at);
  }

  /** The nearest group or mount around an offset. `enclosing` is the innermost call around it. */
  #mountAround(enclosing: LinkedCall | undefined, offset: number): Mount | undefined {
    for (let call = enclosing; call; call = call.enclosing) {
      const rule = prefixRuleOf(this.#framework, call);
      if (!rule || rule.role === "base") continue;
      if (rule.role !== "table") return { call, rule };
      const holdsIt = ([, { start, end }]: [string[], Argument]) => start < offset && offset < end;
      return { call, rule, keys: this.#mounts.entriesOf(call).find(holdsIt)?.[0] ?? [] };
    }
  }

  /** Where the function, class or file around a call is mounted. */
  async #ofPlace({ position: { path, scopes } }: LinkedCall): Promise<Prefix[]> {
    const prefixes = await firstInTurn(scopes, (scope) => this.#whereMounted(routerOf(path, scope))) ??
      await this.#ofFile(path);
    return prefixes.length > 0 ? prefixes : [[]];
  }

  /** Where a file is mounted or included. A cycle of includes adds no prefix, so the list may be empty. */
  async #ofFile(path: string, seen = new Set<string>()): Promise<Prefix[]> {
    seen.add(path);
    const includers = this.#mounts.includersOf(path);
    const prefixes = await this.#whereMounted(path) ?? (includers.length > 0 ? [] : [[]]);
    for (const { path: includer, enclosing, offset } of includers) {
      const group = this.#mountAround(enclosing, offset);
      if (group) prefixes.push(...await this.#inside(group));
      else if (!seen.has(includer)) prefixes.push(...await this.#ofFile(includer, seen));
    }
    return prefixes.slice(0, MAX_PREFIXES);
  }

  async #whereMounted(router: Router): Promise<Prefix[] | undefined> {
    const prefixes: Prefix[] = [];
    for (const mount of this.#mounts.of(router)) {
      if (!this.#open.has(mount.call.first)) prefixes.push(...await this.#inside(mount));
    }
    return prefixes.length > 0 ? prefixes.slice(0, MAX_PREFIXES) : undefined;
  }

  /** If the variable is a parameter of the function around `at`, the prefixes of the routers that are passed for it. */
  async #whereCalled(variable: string, at: LinkedCall): Promise<Prefix[] | undefined> {
    const { path, outline, scopes } = at.position;
    const definition = scopes.find(({ kind }) => kind === "function" || kind === "method");
    if (!definition || !/^\w+$/.test(variable)) return undefined;
    const position = positionOfParameter(this.#resolver, { path, outline, definition }, variable);
    if (position === undefined) return undefined;
    const prefixes: Prefix[] = [];
    for (const call of await this.#mounts.callsOf({ path, outline, definition })) {
      const argument = call.arguments[position];
      const inner = argument &&
        call.file.calls.findLast((one) => one.enclosing === call && one.argumentsEnd === argument.end);
      if (inner) prefixes.push(...await this.#after(inner));
      else if (position < 0) prefixes.push(...await this.#before(call));
      else if (argument && !this.#open.has(call) && this.#open.size <= MAX_DEPTH) {
        this.#open.add(call);
        prefixes.push(...await this.#ofValue(leadingNames(argument.text).join("."), call));
        this.#open.delete(call);
      }
    }
    return prefixes.length > 0 ? prefixes.slice(0, MAX_PREFIXES) : undefined;
  }
}

/** Whether the variable is among the parameters of a function that is written out. */
function declares(callback: string, variable: string): boolean {
  return callback.split(/\)|=>/, 1)[0]!.split(/\W+/).includes(variable);
}

/** Which argument of a call a function's parameter receives. It is -1 for the receiver of an extension method. */
function positionOfParameter(
  resolver: Resolver,
  { path, definition }: DefinitionSite,
  variable: string,
): number | undefined {
  const signature = resolver.snapshot.source(path).lines(definition.nameLine, definition.signatureEnd).join("\n");
  const opening = signature.indexOf("(", signature.indexOf(definition.name));
  const parameters = readArguments(signature, Math.max(0, opening), signature.length)
    .filter(({ text }) => !rulesOf(path).selfNames?.includes(text));
  const index = parameters.findIndex(({ key, text }) => (key ?? text).split(/\W+/).includes(variable));
  if (index < 0) return undefined;
  return parameters[0]!.text.startsWith("this ") ? index - 1 : index;
}
