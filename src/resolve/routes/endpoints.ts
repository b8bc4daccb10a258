/** Lists the endpoints of a repository, by applying each framework's rules to the files that may use it. */
import type { Language } from "../../languages/language.ts";
import {
  type Action,
  ANY,
  type FileRule,
  type Framework,
  HTTP_METHODS,
  type RouteRule,
} from "../../languages/routes.ts";
import { literalsOf, pick } from "../../languages/shared/arguments.ts";
import { languageOf, LANGUAGES } from "../../languages/table.ts";
import type { Definition } from "../../syntax/facts.ts";
import { locationOf } from "../../workspace/lines.ts";
import { flatMapInTurn, lastOfEach, sortedBy } from "../../workspace/lists.ts";
import { comparePaths } from "../../workspace/paths.ts";
import { lineageOf, membersOf } from "../names/scope.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import { definesType, type ParsedFile, parseFiles, partsOf } from "../symbols.ts";
import { leadingNames, pathsIn, resolveNames } from "./expressions.ts";
import { Mounts } from "./mounts.ts";
import { type Prefix, Prefixes } from "./prefixes.ts";
import { endpointRuleOf, type LinkedCall, prefixRuleOf, readRouteFiles } from "./route_file.ts";

export interface Endpoint extends ParsedFile {
  /** In capitals, or `ANY`. */
  method: string;
  /** The path with its prefixes, and with parameters as the framework writes them: `/v1/entries/{id}`. */
  pattern: string;
  framework: Framework;
  /** The line of the file `path` that declares it. */
  line: number;
  /** The handler, if the declaration stands on it. Otherwise `handlerOf` finds it from the fields below. */
  definition?: Definition;
  call?: LinkedCall;
  /** The source text that gives the handler. */
  handler?: string;
  /** The method of the handler's class that serves this endpoint. */
  member?: string;
}

const METHOD_WORD = new RegExp(`(?:\\b|Method|Http|Map)(${HTTP_METHODS.join("|")})(?:\\b|Mapping)`, "gi");

function methodsIn(text = ""): string[] {
  return Array.from(text.replace(/^del$/, "delete").matchAll(METHOD_WORD), ([, method]) => method!.toUpperCase());
}

function methodsOf(call: LinkedCall, rule: RouteRule): string[] {
  const choices = [methodsIn(pick(call, rule.methods)), methodsIn(call.name)];
  return choices.find((methods) => methods.length > 0) ?? [rule.defaultMethod ?? ANY];
}

/** A step `..` removes the step before it. The path keeps a final slash if its last piece has one. */
function join(pieces: Prefix, { separator }: Framework): string {
  if (separator) return pieces.filter(Boolean).join(separator);
  const steps: string[] = [];
  for (const step of pieces.join("/").split("/")) {
    if (step === "..") steps.pop();
    else if (step !== "") steps.push(step);
  }
  const last = pieces.findLast((piece) => piece !== "" && piece !== "/") ?? "";
  return `/${steps.join("/")}${steps.length > 0 && last.endsWith("/") && !last.includes("..") ? "/" : ""}`;
}

/** Tests and vendored code declare routes of their own, which the application does not serve. */
function isOfApplication({ snapshot }: Resolver, path: string): boolean {
  return !["test", "vendored"].includes(snapshot.roleOf(path));
}

/** A prefix for all routes, and the paths that it leaves out. */
interface Base {
  file: string;
  path: string;
  except: string[];
}

async function basesIn(resolver: Resolver, framework: Framework, calls: LinkedCall[]): Promise<Base[]> {
  const bases: Base[] = [];
  for (const call of framework.rules?.some(({ role }) => role === "base") ? calls : []) {
    const rule = prefixRuleOf(framework, call);
    if (rule?.role !== "base") continue;
    const [path = ""] = await pathsIn(resolver, call, pick(call, rule.path));
    const except = literalsOf(pick(call, rule.except)).map((one) => join([one], framework));
    bases.push({ file: call.file.path, path, except });
  }
  return bases;
}

/** A repository may hold several applications, so the base that is set in the nearest folder above the file applies. */
function withBase(pattern: string, file: string, bases: Base[], framework: Framework): string {
  const depthOf = (base: Base): number => {
    const folder = base.file.slice(0, base.file.lastIndexOf("/") + 1);
    return file.startsWith(folder) ? folder.length : -1;
  };
  const [base] = sortedBy(bases, (one) => -depthOf(one));
  const applies = base && (depthOf(base) >= 0 || bases.length === 1) && !base.except.includes(pattern);
  return applies ? join([base.path, pattern], framework) : pattern;
}

/** What one call declares. Of the actions of a class, it leaves out those that the class is known to lack. */
async function actionsOf(resolver: Resolver, call: LinkedCall, rule: RouteRule): Promise<Action[]> {
  const actions = rule.actions?.(call) ?? methodsOf(call, rule).map((method) => ({ method, path: "" }));
  const names = rule.givesAction ? leadingNames(pick(call, rule.handler) ?? "") : [];
  const type = names.length > 0 && definedBy(await resolveNames(resolver, call, names)).find(definesType);
  if (!type) return actions;
  const lineage = await lineageOf(resolver, type);
  const outsideBases = lineage.flatMap(({ definition }) =>
    (definition.bases ?? []).map((base) => partsOf(base).at(-1) ?? "")
      .filter((base) => !lineage.some((other) => other.definition !== definition && other.definition.name === base))
  );
  return flatMapInTurn(actions, async (action: Action) => {
    const isInherited = outsideBases.some((base) => rule.givesAction!(base, action.member!));
    return isInherited || (await membersOf(resolver, type, action.member!)).length > 0 ? [action] : [];
  });
}

async function declaredByCalls(resolver: Resolver, framework: Framework, paths: string[]): Promise<Endpoint[]> {
  const files = await readRouteFiles(resolver.snapshot, paths);
  const calls = files.flatMap((file) => file.calls);
  const declaring = calls.flatMap((call) => {
    const rule = endpointRuleOf(framework, call);
    return rule ? [{ call, rule }] : [];
  });
  if (declaring.length === 0) return [];
  const prefixes = new Prefixes(resolver, framework, await Mounts.read(resolver, framework, files));
  const bases = await basesIn(resolver, framework, calls);
  const endpoints: Endpoint[] = [];
  for (const { call, rule } of declaring) {
    const { path, outline } = call.file;
    const definition = call.decorated;
    const outer = await prefixes.ofEndpoint(call, rule);
    const actions = await actionsOf(resolver, call, rule);
    const declaration = {
      path,
      outline,
      framework,
      line: call.line,
      definition,
      call,
    };
    for (const own of await pathsIn(resolver, call, pick(call, rule.path))) {
      const isAbsolute = definition && framework.absolutePath?.test(own);
      for (const pieces of isAbsolute ? [[own.replace(framework.absolutePath!, "")]] : combineWith(outer, own)) {
        for (const { method, path: step, member, handler = pick(call, rule.handler) } of actions) {
          const joined = withBase(join([...pieces, step], framework), path, bases, framework);
          endpoints.push({
            ...declaration,
            method,
            member,
            handler,
            pattern: framework.spell?.(joined, definition) ?? joined,
          });
        }
      }
    }
  }
  return endpoints;
}

function combineWith(prefixes: Prefix[], path: string): Prefix[] {
  return prefixes.map((prefix) => [...prefix, path]);
}

async function declaredByFiles(resolver: Resolver, framework: Framework, rule: FileRule): Promise<Endpoint[]> {
  const { snapshot } = resolver;
  // A folder named `test` is a step of the URL here, so only vendored code is left out.
  const paths = snapshot.paths.filter((path) => rule.path.test(path) && snapshot.roleOf(path) !== "vendored");
  return (await parseFiles(snapshot, paths)).flatMap(({ path, outline }) => {
    const steps = rule.path.exec(path)![1]!.split("/").filter((step) => !/^(?:\(.*\)|@.*)$/.test(step));
    const route = { path, outline, framework, pattern: join(steps, framework) };
    const { text } = snapshot.source(path);
    return (rule.defaultExport ? ["default"] : HTTP_METHODS).flatMap((name): Endpoint[] => {
      const definition = outline.definitions.find((one) =>
        name === "default" ? one.defaultExport : one.name === name && one.symbol === name || one.exportedAs === name
      );
      // What is wrapped, or exported from another file, has no definition here.
      const exported = new RegExp(`^export (?:\\{[^{}]*\\b)?${name}\\b`, "m").exec(text);
      const line = definition?.nameLine ?? (exported && snapshot.source(path).lineAt(exported.index));
      return line ? [{ ...route, method: rule.defaultExport ?? name, line, definition }] : [];
    });
  });
}

function candidateFiles(resolver: Resolver, load: Language["routes"], { name, words, sign }: Framework): string[] {
  if (!words || !sign) return [];
  const mentioning = new Set(
    words.split(" ").flatMap((word) => resolver.snapshot.mentions(word)).map(({ path }) => path),
  );
  const paths = [...mentioning].filter((path) => languageOf(path)?.routes === load && isOfApplication(resolver, path));
  return resolver.budget.select(paths.sort(comparePaths), { key: `routes ${name}`, test: (text) => sign.test(text) });
}

/** Every endpoint, in the order of the files and lines that declare them. */
export function endpointsOf(resolver: Resolver): Promise<Endpoint[]> {
  return resolver.remember("endpoints", async () => {
    const used = new Set(resolver.snapshot.paths.map(languageOf));
    const lists: Endpoint[][] = [];
    for (const load of new Set(LANGUAGES.filter((language) => used.has(language)).map(({ routes }) => routes))) {
      for (const framework of (await load?.())?.frameworks ?? []) {
        lists.push(await declaredByCalls(resolver, framework, candidateFiles(resolver, load, framework)));
        for (const rule of framework.files ?? []) lists.push(await declaredByFiles(resolver, framework, rule));
      }
    }
    const distinct = lastOfEach(lists.flat(), (one) => `${locationOf(one)} ${one.method} ${one.pattern}`);
    return sortedBy(distinct, ({ path, line }) => [path, line]);
  });
}
