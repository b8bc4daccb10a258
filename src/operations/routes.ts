/** `routes`: endpoints, each cited at its handler, and what happens on one request. */
import { ANY, HTTP_METHODS } from "../languages/routes.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { type Endpoint, endpointsOf } from "../resolve/routes/endpoints.ts";
import { type Handler, handlerOf } from "../resolve/routes/handlers.ts";
import {
  declaredEarlier,
  endpointsBelow,
  type Fit,
  isSpecific,
  matchRequest,
  parseRequest,
  type Request,
} from "../resolve/routes/requests.ts";
import { type Citation, cite, type Findings } from "../result/answer.ts";
import type { Note } from "../result/notes.ts";
import { InputError } from "../workspace/errors.ts";
import { holdsLine } from "../workspace/lines.ts";
import { mapInTurn } from "../workspace/lists.ts";
import { chainBelow } from "./chain_below.ts";
import { citeDefinition, type DefinitionCitation, toCite } from "./citations.ts";

interface RouteCitation extends DefinitionCitation {
  /** In capitals, or `ANY`. */
  method: string;
  /** The path with its prefixes, and with parameters as the framework writes them. */
  route: string;
  /** `path:line` of the route's declaration. */
  declaredAt: string;
  /** `name` if the handler was matched by its name alone, or if the declaration is cited because none was found. */
  confidence: "resolved" | "name";
}

/** A request that this many endpoints or fewer serve is answered with their code. */
const MAX_WITH_CODE = 3;
/** A question lists at most this many endpoints for one request. */
const MAX_EXPLAINED = 10;

function citeRoute(resolver: Resolver, endpoint: Endpoint, handler: Handler, primary: boolean): RouteCitation {
  const { method, pattern, path, line } = endpoint;
  const title = `${method} ${pattern}`;
  const citation = citeDefinition(resolver.snapshot, handler, { reason: title, primary });
  const confidence = handler.isResolved ? "resolved" : "name";
  const isUnnamed = !/^[\p{L}_$][\p{L}\p{N}_$.:]*$/u.test(citation.symbol);
  const symbol = isUnnamed ? "handler" : citation.symbol;
  return { ...citation, symbol, type: "route", method, route: pattern, declaredAt: `${path}:${line}`, confidence };
}

function notesOn(all: Endpoint[], request: Request, found: Endpoint[], fit: Fit): Note[] {
  const written = [request.method, request.path].filter(Boolean).join(" ");
  if (fit === "anything") return [{ kind: "onlyCatchAll", request: written }];
  if (found.length > 0) return fit === "end" ? [{ kind: "routeEndsAlike", request: written }] : [];
  if (all.length === 0) return [{ kind: "noRoutes" }];
  const others = request.path ? matchRequest(all, { path: request.path }) : undefined;
  const methods = others?.fit === "whole" ? [...new Set(others.endpoints.map(({ method }) => method))] : [];
  return [{ kind: "noRoute", request: written, count: all.length, methods }];
}

/** The endpoints that fit a request best, and then those that may take it from them. */
function findServing(
  { snapshot }: Resolver,
  all: Endpoint[],
  request: Request,
): { endpoints: Endpoint[]; fit: Fit; notes: Note[] } {
  const { endpoints, fit } = matchRequest(all, request);
  const ordered = fit !== "whole"
    ? []
    : endpoints.filter(({ framework, path }) => framework.takesFirstFit?.(snapshot.source(path).text));
  const rivals = ordered.flatMap((best) => declaredEarlier(all, best, request));
  const earlier = rivals.filter((one) => !endpoints.includes(one));
  const notes = earlier.slice(0, 1).map(({ pattern }): Note => ({ kind: "earlierRoute", pattern }));
  return { endpoints: [...new Set([...endpoints, ...earlier])], fit, notes };
}

/** `written` is `[[METHOD] PATH]`. */
export async function routes(
  resolver: Resolver,
  written: string,
  limits: ResultLimits = {},
): Promise<Findings<RouteCitation>> {
  const request = parseRequest(written);
  if (!request.method && /^\w+\s+\S/.test(written)) {
    throw new InputError(`"${written}" is not [METHOD] PATH; the methods are ${HTTP_METHODS.join(", ")}`);
  }
  const all = await endpointsOf(resolver);
  const { endpoints: serving, fit, notes } = findServing(resolver, all, request);
  const below = request.path && !request.method ? endpointsBelow(all, request.path) : [];
  const endpoints = [...new Set([...serving, ...below])];
  const hasCode = isSpecific(fit) && endpoints.length <= MAX_WITH_CODE;
  const results = await mapInTurn(
    toCite(endpoints, limits),
    async (endpoint) => citeRoute(resolver, endpoint, await handlerOf(resolver, endpoint, request.method), hasCode),
  );
  return {
    results,
    total: endpoints.length,
    notes: resolver.withBudgetNotes([...notesOn(all, request, endpoints, fit), ...notes]),
  };
}

/**
 * Answers "what happens on PUT /api/pages/7": the handler with its code, the line that declares the route, and the chain
 * of calls below the handler. Undefined if no endpoint serves the request.
 */
export async function explainRequest(resolver: Resolver, request: Request): Promise<Findings | undefined> {
  const all = await endpointsOf(resolver);
  const { endpoints, fit, notes } = findServing(resolver, all, request);
  // Without a method, a path may well be that of a file, so it must fit a whole pattern that has a literal step.
  const isSure = fit === "whole" &&
    endpoints.some(({ pattern }) => /^(?:\/?[\w.-]+)(?:\/|$)/.test(pattern) && !pattern.endsWith("*"));
  if (endpoints.length === 0 || !isSpecific(fit) || (!request.method && !isSure)) return undefined;
  const handlers = await mapInTurn(
    endpoints.slice(0, MAX_EXPLAINED),
    (endpoint) => handlerOf(resolver, endpoint, request.method ?? ANY),
  );
  const results: Citation[] = handlers.map((handler, i) =>
    citeRoute(resolver, endpoints[i]!, handler, i < MAX_WITH_CODE)
  );
  const [{ path, line }, { path: home, definition }] = [endpoints[0]!, handlers[0]!];
  if (path !== home || !holdsLine(definition, line)) {
    results.push(
      cite(resolver.snapshot.source(path), {
        path,
        startLine: line,
        type: "match",
        reason: "declares the route",
        score: 0.9,
      }),
    );
  }
  results.push(...await chainBelow(resolver, handlers[0]!));
  return { results, notes: resolver.withBudgetNotes([...notesOn(all, request, endpoints, fit), ...notes]) };
}
