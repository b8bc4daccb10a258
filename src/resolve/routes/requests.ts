/** Reads a request as a user writes it, and finds the endpoints that serve it. */
import { ANY, HTTP_METHODS } from "../../languages/routes.ts";
import type { Endpoint } from "./endpoints.ts";

export interface Request {
  method?: string;
  /** Without the host, the query and the fragment. */
  path?: string;
}

/**
 * How endpoints were matched, from the best to the worst:
 * - `whole`: the request's path fits the pattern.
 * - `end`: the end of one fits the other, as when a prefix is set by a proxy or at run time.
 * - `below`: the pattern starts with the request's path.
 * - `anything`: the pattern takes every path, as `/*` does.
 */
export type Fit = "whole" | "end" | "below" | "anything";

const PARAMETER =
  /\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}|<[^<>]*>|\[+[^[\]]*\]+[+*]?|:\w+(?:\([^()]*\))?[?*+]?|\([^()]*\)|\*\w*/g;
const REST = /^(?:\*\w*|\*\*|\{\*.*|.*\.\.\.\}|\[+\.\.\..*|<path:.*|\{\w+:path\}|:\w+[*+]|\(\.\*\))$/;
const OPTIONAL = /\?\}?$|^\[\[/;

/** Reads `PUT /v1/entries/42`, `/v1/entries/42?x=1`, `PUT`, or a whole URL. */
export function parseRequest(written: string): Request {
  const [first = "", ...rest] = written.trim().split(/\s+/);
  const hasMethod = [...HTTP_METHODS, ANY].includes(first.toUpperCase());
  const target = hasMethod ? rest[0] : first;
  const path = target?.replace(/^\w+:\/\/[^/]*\/?/, "/").replace(/(?:\?(?![/}]|$)|#).*/, "");
  return { method: hasMethod ? first.toUpperCase() : undefined, path: path || undefined };
}

/** A URL from a log or a browser has `%20` for a space. A `%` that starts no escape stands for itself. */
function withoutEscapes(step: string): string {
  try {
    return decodeURIComponent(step);
  } catch {
    return step;
  }
}

function stepsOf(path: string): string[] {
  return path.split("/").filter(Boolean).map((step) => withoutEscapes(step).toLowerCase());
}

/** The patterns that one with optional parts stands for, such as `/posts(/:page)`, with and without those parts. */
function variantsOf(pattern: string): string[][] {
  const optional = /\(([/.][^()]*)\)/g;
  const variants = new Set([pattern.replace(optional, "$1"), pattern.replace(optional, "")]);
  return [...variants].map(stepsOf);
}

/** 3 for the same text, 2 for text with a parameter in it, 1 for a parameter, and 0 if the step does not fit. */
function fitOfStep(pattern: string, step: string): number {
  if (pattern === step) return 3;
  const literals = pattern.split(PARAMETER);
  if (literals.length === 1) return 0;
  if (/^<int:|:(?:int|long)\}$/.test(pattern) && /^[a-z][\w-]*$/.test(step)) return 0;
  let at = 0;
  for (const literal of literals) {
    at = step.indexOf(literal, at);
    if (at < 0) return 0;
    at += literal.length;
  }
  if (!step.startsWith(literals[0]!) || !step.endsWith(literals.at(-1)!)) return 0;
  return literals.some(Boolean) ? 2 : 1;
}

/** One digit for each step, so that the more specific of two fits is the greater string. Undefined if it does not fit. */
function fitOfSteps(pattern: string[], steps: string[]): string | undefined {
  let digits = "";
  for (const [i, part] of pattern.entries()) {
    const step = steps[i];
    if (REST.test(part) && part !== step && i === pattern.length - 1) return digits.padEnd(steps.length + 1, "0");
    if (step === undefined) return pattern.slice(i).every((rest) => OPTIONAL.test(rest)) ? `${digits}1` : undefined;
    const fit = fitOfStep(part, step);
    if (fit === 0) return undefined;
    digits += fit;
  }
  return pattern.length === steps.length ? `${digits}2` : undefined;
}

/** The fit of the shorter path with the end of the longer one. It must start at a literal step. */
function fitOfEnds(pattern: string[], steps: string[]): string | undefined {
  const length = Math.min(pattern.length, steps.length);
  const fit = length > 0 ? fitOfSteps(pattern.slice(-length), steps.slice(-length)) : undefined;
  return fit?.startsWith("3") ? String(length).padStart(3, "0") + fit : undefined;
}

/** The endpoints whose fit is the best. */
function bestBy(endpoints: Endpoint[], fitOf: (pattern: string[]) => string | undefined): Endpoint[] {
  const fits = endpoints.map(({ pattern }) => variantsOf(pattern).map((steps) => fitOf(steps) ?? "").sort().at(-1)!);
  const best = fits.reduce((a, b) => a > b ? a : b, "");
  return best ? endpoints.filter((_, i) => fits[i] === best) : [];
}

/** The endpoints whose patterns start with a path, and go on. */
export function endpointsBelow(all: Endpoint[], path: string): Endpoint[] {
  const steps = stepsOf(path);
  return all.filter(({ pattern }) => {
    const own = stepsOf(pattern);
    // A parameter would put every pattern that starts with one below any path.
    return own.length > steps.length && /^[23]/.test(fitOfSteps(own.slice(0, steps.length), steps) ?? "");
  });
}

/** Whether the endpoints were chosen for this very request, and are not just related to it. */
export function isSpecific(fit: Fit): boolean {
  return fit === "whole" || fit === "end";
}

/** The endpoints that serve a request. Of several patterns that fit, only the most specific is kept. */
export function matchRequest(all: Endpoint[], { method, path }: Request): { endpoints: Endpoint[]; fit: Fit } {
  const serving = all.filter((one) => !method || method === ANY || one.method === method || one.method === ANY);
  if (path === undefined) return { endpoints: serving, fit: "below" };
  const steps = stepsOf(path);
  const isCatchAll = ({ pattern }: Endpoint) => REST.test(stepsOf(pattern).at(-1) ?? "");
  const whole = bestBy(serving, (pattern) => fitOfSteps(pattern, steps))
    .sort((a, b) => Number(a.method === ANY) - Number(b.method === ANY));
  if (whole.some((one) => !isCatchAll(one))) return { endpoints: whole, fit: "whole" };
  // A catch-all often stands for a router whose mount could not be followed, so a fitting end says more.
  const end = bestBy(serving.filter((one) => !isCatchAll(one)), (pattern) => fitOfEnds(pattern, steps));
  if (end.length > 0) return { endpoints: end, fit: "end" };
  const below = endpointsBelow(serving, path);
  if (below.length > 0) return { endpoints: below, fit: "below" };
  const takesAnything = whole.length > 0 && stepsOf(whole[0]!.pattern).length === 1;
  return { endpoints: whole, fit: takesAnything ? "anything" : "whole" };
}

/** The less specific endpoints that fit a request too, and are declared before `best` in its file. */
export function declaredEarlier(all: Endpoint[], best: Endpoint, request: Request): Endpoint[] {
  const steps = stepsOf(request.path ?? "");
  const { method, path, line, framework } = best;
  return all.filter((one) =>
    one.framework === framework && one.path === path && one.line < line && one.method === method &&
    one.pattern !== best.pattern && variantsOf(one.pattern).some((pattern) => fitOfSteps(pattern, steps))
  );
}
