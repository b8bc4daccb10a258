/** Finds the tests that reach a handler through a request, by the paths in their strings. */
import { HTTP_METHODS } from "../../languages/routes.ts";
import { holdsWord } from "../../resolve/files/word_search.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Endpoint, endpointsOf } from "../../resolve/routes/endpoints.ts";
import { handlerOf } from "../../resolve/routes/handlers.ts";
import { matchRequest, parseRequest, type Request } from "../../resolve/routes/requests.ts";
import { type DefinitionSite, ownersOf } from "../../resolve/symbols.ts";
import { holdsLine } from "../../workspace/lines.ts";
import { isTestFile } from "./test_files.ts";

interface TestRequest {
  path: string;
  line: number;
  /** The endpoint, as `PUT /pages/{id}`. */
  route: string;
  /** The one of the given definitions that handles it. */
  handler: DefinitionSite;
}

const MAX_ENDPOINTS = 60;
/** A string with a slash and no space, and the operator that joins something to it. */
const QUOTED_PATH = /(["'`])((?:[^"'`\s/]){0,200}\/(?:\$?\{[^{}\n]{0,80}\}|[^"'`\s]){0,300})\1( ?[+.] ?[\w$(])?/g;
const PLACEHOLDER = /[$#]?\{[^{}]*\}|\$[\w>-]+|%\w/g;
/** The method in `client.put(`, `putJson(`, `"PUT", ` and `http.MethodPut, `, at the end of the text before a path. */
const METHOD_BEFORE = new RegExp(
  `(?:\\b|Method)(${HTTP_METHODS.join("|")})\\w*["']?[(, ]\\s*(?:[\\w.]+\\(|[\\w.]+ ?\\+ ?|\\w)?$`,
  "i",
);
const METHOD_REACH = 80;

function requestsIn(resolver: Resolver, path: string): { line: number; request: Request }[] {
  return resolver.remember(`requests ${path}`, () => {
    const source = resolver.snapshot.source(path);
    return Array.from(source.text.matchAll(QUOTED_PATH), ({ 2: written, 3: joined, index }) => {
      const method = METHOD_BEFORE.exec(source.text.slice(Math.max(0, index - METHOD_REACH), index))?.[1] ?? "";
      const whole = joined && written!.endsWith("/") ? `${written}1` : written!;
      const target = whole.replace(/^\$?\{[^{}]*\}(?=\/)/, "").replace(PLACEHOLDER, "1");
      return { line: source.lineAt(index), request: parseRequest(`${method} ${target}`) };
    }).filter(({ request }) => request.path !== undefined && !request.path.startsWith("."));
  });
}

/** A quick test that spares finding the handler of every endpoint. */
function mayHandle({ path, definition }: DefinitionSite, endpoint: Endpoint): boolean {
  const names = [definition.name, ...ownersOf(definition).slice(-1)];
  return endpoint.path === path || names.some((name) => holdsWord(endpoint.handler ?? "", name));
}

async function handlerAmong(
  resolver: Resolver,
  endpoint: Endpoint,
  found: DefinitionSite[],
): Promise<DefinitionSite | undefined> {
  const candidates = found.filter((one) => mayHandle(one, endpoint));
  if (candidates.length === 0) return undefined;
  const { path, definition } = await handlerOf(resolver, endpoint);
  return candidates.find((one) => one.path === path && holdsLine(definition, one.definition.nameLine));
}

/** The lines of test files that request an endpoint which one of the definitions handles. */
export async function requestsReaching(resolver: Resolver, found: DefinitionSite[]): Promise<TestRequest[]> {
  if (found.length === 0) return [];
  const all = await endpointsOf(resolver);
  const reaching: TestRequest[] = [];
  let handled = 0;
  for (const endpoint of all) {
    const handler = await handlerAmong(resolver, endpoint, found);
    const step = endpoint.pattern.split("/").findLast((one) => /^[\w.-]+$/.test(one))?.toLowerCase();
    if (!handler || !step) continue;
    if (handled++ === MAX_ENDPOINTS) {
      resolver.budget.markCut(MAX_ENDPOINTS, "endpoints");
      break;
    }
    const serves = (request: Request): boolean => {
      const key = `served ${request.method} ${request.path}`;
      const { endpoints, fit } = resolver.remember(key, () => matchRequest(all, request));
      // Many strings end like a route, as the path of a file may, so such a fit needs a method too.
      return (fit === "whole" || (fit === "end" && request.method !== undefined)) && endpoints.includes(endpoint);
    };
    for (const { path } of resolver.snapshot.mentions(step).filter(({ path }) => isTestFile(path))) {
      for (const { line, request } of requestsIn(resolver, path)) {
        if (!request.path!.toLowerCase().includes(step) || matchRequest([endpoint], request).endpoints.length === 0) {
          continue;
        }
        if (serves(request)) reaching.push({ path, line, handler, route: `${endpoint.method} ${endpoint.pattern}` });
      }
    }
  }
  return reaching;
}
