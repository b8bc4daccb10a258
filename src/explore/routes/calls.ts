/** Who calls a definition, what it calls, and how one reaches another. */
import { callees as calleesOf } from "../../operations/callees.ts";
import { callers as callersOf } from "../../operations/callers.ts";
import { trace as traceOf } from "../../operations/trace.ts";
import { limitsOf, type Route } from "./route.ts";
import { qualifiedName, uses } from "./symbol.ts";

export const callers: Route = async (resolver, intent, options) => {
  const found = await callersOf(resolver, qualifiedName(intent), options);
  if (found.results.length > 0) return found;
  // What is never called may still be passed around, as a callback or a property is.
  const used = await uses(resolver, intent, options);
  return used?.results.length ? { ...used, notes: [...found.notes, ...used.notes] } : found;
};

export const callees: Route = (resolver, intent, options) =>
  calleesOf(resolver, qualifiedName(intent), limitsOf(options));

export const trace: Route = (resolver, { subject, target }) => traceOf(resolver, subject, target!);
