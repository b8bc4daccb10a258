/** Finds where routers are mounted, by following the names and modules that a framework's mounts are given. */
import type { Argument, Framework, RouteRule } from "../../languages/routes.ts";
import { isFunction, literalOf, pick, readItems } from "../../languages/shared/arguments.ts";
import { rulesOf } from "../../languages/table.ts";
import { regionReader } from "../files/regions.ts";
import type { Definition } from "../../syntax/facts.ts";
import { newMemory } from "../../workspace/memory.ts";
import { parentOf, pathsOf } from "../../workspace/paths.ts";
import { anyNameFilter } from "../files/text_filters.ts";
import { resolveCall } from "../references/calls.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import { type DefinitionSite, isCallable, isType } from "../symbols.ts";
import { leadingNames, resolveNames } from "./expressions.ts";
import { type LinkedCall, prefixRuleOf, readRouteFiles, type RouteFile } from "./route_file.ts";

/** A router is known by the first call of the chain that makes it, by a definition, or by the path of its file. */
export type Router = LinkedCall | string;

export interface Mount {
  call: LinkedCall;
  rule: RouteRule;
  /** For a table, the keys that lead to the router. */
  keys?: string[];
}

/** A place that includes a file. */
export interface Includer {
  path: string;
  offset: number;
  /** The innermost call that has the include in its arguments. */
  enclosing?: LinkedCall;
}

const MAX_TABLE_DEPTH = 8;

export function routerOf(path: string, { symbol }: Definition): string {
  return `${path}#${symbol}`;
}

/** The values of a table, with the keys that lead to each through any nested objects. */
function readEntries(text: string, object: Argument | undefined, outer: string[] = []): [string[], Argument][] {
  if (!object?.text.startsWith("{") || outer.length > MAX_TABLE_DEPTH) return [];
  return readItems(text, object.end - object.text.length + 1, object.end).flatMap((entry) => {
    const keys = entry.text.startsWith("...") ? outer : [...outer, entry.key ?? entry.text];
    return entry.text.startsWith("{") ? readEntries(text, entry, keys) : [[keys, entry]];
  });
}

export class Mounts {
  readonly #resolver: Resolver;
  readonly #framework: Framework;
  readonly #files: Map<string, RouteFile>;
  readonly #mounts = new Map<Router, Mount[]>();
  readonly #includers = new Map<string, Includer[]>();
  readonly #remember = newMemory();

  private constructor(resolver: Resolver, framework: Framework, files: RouteFile[]) {
    this.#resolver = resolver;
    this.#framework = framework;
    this.#files = new Map(files.map((file) => [file.path, file]));
  }

  /** Reads the mounts of these files. */
  static async read(resolver: Resolver, framework: Framework, files: RouteFile[]): Promise<Mounts> {
    const mounts = new Mounts(resolver, framework, files);
    for (const call of files.flatMap(({ calls }) => calls)) {
      const rule = prefixRuleOf(framework, call);
      if (rule?.target) await mounts.#addMount(pick(call, rule.target), { call, rule });
      if (rule?.role !== "table") continue;
      for (const [keys, { text }] of mounts.entriesOf(call)) {
        if (!text.includes("(")) await mounts.#addMount(text.replace("...", ""), { call, rule, keys });
      }
    }
    for (const file of files) await mounts.#addIncludes(file);
    return mounts;
  }

  of(router: Router): Mount[] {
    return this.#mounts.get(router) ?? [];
  }

  includersOf(path: string): Includer[] {
    return this.#includers.get(path) ?? [];
  }

  /** Empty for a file that has nothing to do with routes. */
  callsIn(path: string): LinkedCall[] {
    return this.#files.get(path)?.calls ?? [];
  }

  entriesOf(table: LinkedCall): [string[], Argument][] {
    return this.#remember(
      `${table.file.path} ${table.argumentsStart}`,
      () => readEntries(table.file.text, table.arguments[0]),
    );
  }

  /** The calls of a function outside tests, which may pass it a router. */
  callsOf({ path, definition }: DefinitionSite): Promise<LinkedCall[]> {
    const resolver = this.#resolver;
    return this.#remember(routerOf(path, definition), async () => {
      const { name } = definition;
      const mentioning = pathsOf(resolver.mentions(path, name))
        .filter((other) => resolver.snapshot.roleOf(other) !== "test")
        .filter((other) => this.#files.has(other) || !resolver.isCommon(path, name));
      const calls: LinkedCall[] = [];
      for (const other of resolver.budget.selectForLookup(mentioning, anyNameFilter([name]))) {
        const file = await this.#file(other);
        for (const call of file.calls.filter((one) => one.name === name)) {
          const resolution = await resolveCall(resolver, { path: other, outline: file.outline, call });
          const isIt = resolution?.kind === "defined"
            ? resolution.found.some((one) => routerOf(one.path, one.definition) === routerOf(path, definition))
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
  async importedValue(variable: string, at: LinkedCall): Promise<LinkedCall | undefined> {
    const resolution = await resolveNames(this.#resolver, at, leadingNames(variable));
    return resolution?.kind === "defined" ? this.#valueOf(resolution.found[0]!) : undefined;
  }

  async #valueOf({ path, definition }: DefinitionSite): Promise<LinkedCall | undefined> {
    return isCallable(definition) || isType(definition) ? undefined : (await this.#file(path)).valueOf(definition.name);
  }

  async #addMount(target: string | undefined, mount: Mount): Promise<void> {
    if (!target || isFunction(target)) return;
    for (const router of await this.#routersIn(target, mount.call)) {
      this.#mounts.set(router, [...this.of(router), mount]);
    }
  }

  async #addIncludes({ path, text, calls }: RouteFile): Promise<void> {
    const includes = this.#framework.includes?.(text) ?? [];
    if (includes.length === 0) return;
    const regionAt = regionReader(text, rulesOf(path));
    for (const { name, offset } of includes.filter(({ offset }) => regionAt(offset) === "code")) {
      const enclosing = calls.findLast((call) => call.argumentsStart < offset && offset < call.argumentsEnd);
      for (const included of await this.#filesNamed(name, path)) {
        this.#includers.set(included, [...this.includersOf(included), { path, offset, enclosing }]);
      }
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
      const key = routerOf(site.path, site.definition);
      return value ? [key, value.first, ...await this.#makersOf(value.first)] : [key];
    }
    return [];
  }

  /** The function or class that a call runs, whose routes end up in the call's result. */
  async #makersOf(call: LinkedCall): Promise<Router[]> {
    const resolution = await resolveCall(this.#resolver, { ...call.position, call });
    return definedBy(resolution).map((one) => routerOf(one.path, one.definition));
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
