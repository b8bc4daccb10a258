/**
 * Finds the prefixes of a route. From the call that declares it, the search goes outwards: along its chain, to the call
 * that made its router, to the calls around it, and to wherever its router, function, class or file is mounted.
 */
import type { Argument, Framework, RouteRule } from "../../languages/routes.ts";
import { isFunction, literalOf, pick, readArguments, readItems } from "../../languages/shared/arguments.ts";
import { rulesOf } from "../../languages/table.ts";
import type { Definition } from "../../syntax/facts.ts";
import { parentOf } from "../../workspace/paths.ts";
import { anyNameFilter } from "../files/text_filters.ts";
import { ancestorsOf } from "../names/scope.ts";
import { resolveCall } from "../references/calls.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, isCallable, isType } from "../symbols.ts";
import { leadingNames, pathsIn, resolveNames } from "./expressions.ts";
import { type LinkedCall, prefixRuleOf, readRouteFiles, type RouteFile } from "./route_file.ts";

/** The pieces of a path, from the outside in. */
export type Prefix = string[];

/** A router is known by the first call of the chain that makes it, by a definition, or by the path of its file. */
type Router = LinkedCall | string;

interface Mount {
  call: LinkedCall;
  rule: RouteRule;
  /** For a table, the keys that lead to the router. */
  keys?: string[];
}

const MAX_PREFIXES = 8;
const MAX_DEPTH = 200;

const keyOf = (path: string, { symbol }: Definition) => `${path}#${symbol}`;

function combine(outer: Prefix[], paths: string[]): Prefix[] {
  return outer.flatMap((prefix) => paths.map((path) => [...prefix, path])).slice(0, MAX_PREFIXES);
}

/** The values of a table, with the keys that lead to each through any nested objects. */
function entriesOf(text: string, object: Argument | undefined, outer: string[] = []): [string[], Argument][] {
  if (!object?.text.startsWith("{") || outer.length > MAX_PREFIXES) return [];
  return readItems(text, object.end - object.text.length + 1, object.end).flatMap((entry) => {
    const keys = entry.text.startsWith("...") ? outer : [...outer, entry.key ?? entry.text];
    return entry.text.startsWith("{") ? entriesOf(text, entry, keys) : [[keys, entry]];
  });
}

export class Prefixes {
  readonly #resolver: Resolver;
  readonly #framework: Framework;
  readonly #files: Map<string, RouteFile>;
  readonly #mounts = new Map<Router, Mount[]>();
  readonly #known = new Map<LinkedCall, Prefix[]>();
  /** The chains whose prefixes are being looked for. A router that is mounted on itself gets no more from that. */
  readonly #open = new Set<LinkedCall>();

  private constructor(resolver: Resolver, framework: Framework, files: RouteFile[]) {
    this.#resolver = resolver;
    this.#framework = framework;
    this.#files = new Map(files.map((file) => [file.path, file]));
  }

  /** Reads the mounts of these files. */
  static async of(resolver: Resolver, framework: Framework, files: RouteFile[]): Promise<Prefixes> {
    const prefixes = new Prefixes(resolver, framework, files);
    for (const call of files.flatMap(({ calls }) => calls)) {
      const rule = prefixRuleOf(framework, call);
      if (rule?.target) await prefixes.#addMount(pick(call, rule.target), { call, rule });
      if (rule?.role !== "table") continue;
      for (const [keys, { text }] of entriesOf(call.file.text, call.arguments[0])) {
        if (!text.includes("(")) await prefixes.#addMount(text.replace("...", ""), { call, rule, keys });
      }
    }
    return prefixes;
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
    const own = await this.#ofDecorators(type);
    if (own) return own;
    for (const ancestor of await ancestorsOf(this.#resolver, type)) {
      const inherited = await this.#ofDecorators(ancestor);
      if (inherited) return inherited;
    }
    return [[]];
  }

  async #ofDecorators({ path, definition }: DefinitionSite): Promise<Prefix[] | undefined> {
    const prefixes: Prefix[] = [];
    for (const call of this.#files.get(path)?.calls ?? []) {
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
    const isReplaced = this.#mounts.get(call.first)?.some((mount) =>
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
    const around = this.#mountAround(at);
    // A group's callback gets a router of its own, which often has the same name as the one outside.
    const isParameter = around && (!origin || origin.argumentsStart < around.call.argumentsStart) &&
      (!origin || around.call.arguments.some(({ text }) => isFunction(text) && declares(text, variable)));
    if (isParameter) return this.#inside(around);
    if (origin) return this.#after(origin);
    const passed = await this.#whereCalled(variable, at);
    if (passed) return passed;
    const imported = await this.#importedValue(variable, at);
    return imported ? this.#after(imported) : await this.#ofPlace(at) ?? [[]];
  }

  #mountAround(inner: LinkedCall): Mount | undefined {
    for (let call = inner.enclosing; call; call = call.enclosing) {
      const rule = prefixRuleOf(this.#framework, call);
      if (!rule || rule.role === "base") continue;
      if (rule.role !== "table") return { call, rule };
      const holdsIt = ([, { start, end }]: [string[], Argument]) =>
        start < inner.argumentsStart && inner.argumentsStart < end;
      return { call, rule, keys: entriesOf(call.file.text, call.arguments[0]).find(holdsIt)?.[0] ?? [] };
    }
  }

  /** Where the function, class or file around a call is mounted. */
  async #ofPlace({ position: { path, scopes } }: LinkedCall): Promise<Prefix[] | undefined> {
    for (const router of [...scopes.map((scope) => keyOf(path, scope)), path]) {
      const prefixes = await this.#whereMounted(router);
      if (prefixes) return prefixes;
    }
  }

  async #whereMounted(router: Router): Promise<Prefix[] | undefined> {
    const prefixes: Prefix[] = [];
    for (const mount of this.#mounts.get(router) ?? []) {
      if (!this.#open.has(mount.call.first)) prefixes.push(...await this.#inside(mount));
    }
    return prefixes.length > 0 ? prefixes.slice(0, MAX_PREFIXES) : undefined;
  }

  /** If the variable is a parameter of the function around `at`, the prefixes of the routers that are passed for it. */
  async #whereCalled(variable: string, at: LinkedCall): Promise<Prefix[] | undefined> {
    const { path, outline, scopes } = at.position;
    const definition = scopes.find(({ kind }) => kind === "function" || kind === "method");
    if (!definition || !/^\w+$/.test(variable)) return undefined;
    const source = this.#resolver.snapshot.source(path);
    const lines = Array.from(
      { length: definition.signatureEnd - definition.nameLine + 1 },
      (_, i) => source.line(definition.nameLine + i),
    );
    const signature = lines.join("\n");
    const opening = signature.indexOf("(", signature.indexOf(definition.name));
    const parameters = readArguments(signature, Math.max(0, opening), signature.length)
      .filter(({ text }) => !rulesOf(path).selfNames?.includes(text));
    const index = parameters.findIndex(({ key, text }) => (key ?? text).split(/\W+/).includes(variable));
    if (index < 0) return undefined;
    // The first parameter of an extension method is its receiver.
    const position = parameters[0]!.text.startsWith("this ") ? index - 1 : index;
    const prefixes: Prefix[] = [];
    for (const call of await this.#callsOf({ path, outline, definition })) {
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

  #callsOf({ path, definition }: DefinitionSite): Promise<LinkedCall[]> {
    const resolver = this.#resolver;
    return resolver.remember(`router calls ${this.#framework.name} ${keyOf(path, definition)}`, async () => {
      const { name } = definition;
      const mentioning = resolver.mentions(path, name).map((mention) => mention.path)
        .filter((other) => resolver.snapshot.roleOf(other) !== "test")
        .filter((other) => this.#files.has(other) || !resolver.isCommon(path, name));
      const calls: LinkedCall[] = [];
      for (const other of resolver.budget.selectForLookup(mentioning, anyNameFilter([name]))) {
        const file = await this.#file(other);
        for (const call of file.calls.filter((one) => one.name === name)) {
          const resolution = await resolveCall(resolver, { path: other, outline: file.outline, call });
          const isIt = resolution?.kind === "defined"
            ? resolution.found.some((one) => keyOf(one.path, one.definition) === keyOf(path, definition))
            : !resolution && (await resolver.definitions(path, name)).length === 1;
          if (isIt) calls.push(call);
        }
      }
      return calls;
    });
  }

  async #file(path: string): Promise<RouteFile> {
    if (!this.#files.has(path)) this.#files.set(path, (await readRouteFiles(this.#resolver.snapshot, [path]))[0]!);
    return this.#files.get(path)!;
  }

  /** The call that made the router in a variable of another file. */
  async #importedValue(variable: string, at: LinkedCall): Promise<LinkedCall | undefined> {
    const resolution = await resolveNames(this.#resolver, at, leadingNames(variable));
    return resolution?.kind === "defined" ? this.#valueOf(resolution.found[0]!) : undefined;
  }

  async #valueOf({ path, definition }: DefinitionSite): Promise<LinkedCall | undefined> {
    return isCallable(definition) || isType(definition) ? undefined : (await this.#file(path)).valueOf(definition.name);
  }

  async #addMount(target: string | undefined, mount: Mount): Promise<void> {
    if (!target || isFunction(target)) return;
    for (const router of await this.#routersIn(target, mount.call)) {
      this.#mounts.set(router, [...this.#mounts.get(router) ?? [], mount]);
    }
  }

  /** The routers that an expression may stand for. Members are dropped from its end, as in `router.routes()`. */
  async #routersIn(text: string, at: LinkedCall): Promise<Router[]> {
    const module = literalOf(/^(?:await )?(?:require|import)\(([^()]*)\)/.exec(text)?.[1] ?? text);
    if (module !== undefined) return this.#filesNamed(module, at.file.path);
    for (const names = leadingNames(text); names.length > 0; names.pop()) {
      const origin = at.file.valueOf(names.join("."), at) ??
        (names.length > 1 ? at.file.valueOf(names.join(".")) : undefined);
      if (origin) return [origin.first, ...await this.#makersOf(origin.first)];
      const resolution = await resolveNames(this.#resolver, at, names);
      if (resolution?.kind === "module") return resolution.paths;
      if (resolution?.kind !== "defined") continue;
      const site = resolution.found[0]!;
      const value = await this.#valueOf(site);
      const key = keyOf(site.path, site.definition);
      return value ? [key, value.first, ...await this.#makersOf(value.first)] : [key];
    }
    return [];
  }

  /** The function or class that a call runs, whose routes end up in the call's result. */
  async #makersOf(call: LinkedCall): Promise<Router[]> {
    const resolution = await resolveCall(this.#resolver, { ...call.position, call });
    return resolution?.kind === "defined" ? resolution.found.map((one) => keyOf(one.path, one.definition)) : [];
  }

  /** The files that a string names as a module, or else by the end of their path. */
  async #filesNamed(name: string, from: string): Promise<string[]> {
    const imported = await this.#resolver.filesOf(from, name);
    if (imported.length > 0) return imported;
    const ending = `/${name.replace(/^[./]+/, "")}`;
    const fitting = [...this.#files.keys()].filter((path) => `/${path}`.endsWith(ending));
    const beside = fitting.filter((path) => parentOf(path) === parentOf(from));
    return beside.length > 0 ? beside : fitting;
  }
}

/** Whether the variable is among the parameters of a function that is written out. */
function declares(callback: string, variable: string): boolean {
  return callback.split(/\)|=>/, 1)[0]!.split(/\W+/).includes(variable);
}
