/** Who calls a definition, what it calls, and how one reaches another. */
import { callees as calleesOf } from "../../operations/callees.ts";
import { callers as callersOf } from "../../operations/callers.ts";
import { trace as traceOf } from "../../operations/trace.ts";
import type { Route } from "./route.ts";
import { confinementOf, qualifiedName, uses } from "./symbol.ts";

export const callers: Route = async (linker, form, options) => {
  const within = await confinementOf(linker, form);
  const found = await callersOf(linker, within ? form.subject : qualifiedName(form), { ...options, within });
  if (found.results.length > 0) return found;
  // What is never called may still be passed around, as a callback or a property is.
  const used = await uses(linker, form, options);
  return used?.results.length ? { ...used, notes: [...found.notes, ...used.notes] } : found;
};

export const callees: Route = (linker, form, options) => calleesOf(linker, qualifiedName(form), options);

export const trace: Route = (linker, { subject, target }) => traceOf(linker, subject, target!);
