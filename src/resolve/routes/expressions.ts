/** Works out what the arguments of a route stand for: the text of a path, and the definition behind a name. */
import { itemsOf, literalOf } from "../../languages/shared/arguments.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { resolveDottedName } from "../names/scope.ts";
import { guessTargets, resolveCall } from "../references/calls.ts";
import type { Resolution, Resolver } from "../resolver.ts";
import { nameLineOf, partsOf } from "../symbols.ts";
import type { LinkedCall } from "./route_file.ts";

const DOTTED_NAME = /^(?:&|new\s+|await\s+)?([\w$]+(?:\s*(?:\.|::|->)\s*[\w$]+)*)/;
const TERM = /[a-zA-Z@$]{0,2}(?:"[^"]*"|'[^']*'|`[^`]*`)|:?[\w$]+(?:(?:\.|::)[\w$]+)*(?:\([^()]*\))?/g;
const INTERPOLATION = /[$#]\{([^{}]*)\}/g;
const FORMAT_FIELD = /\{([^{}]*)\}/g;

/** The names that an expression starts with: `a`, `b` and `c` for `a.b::c(1)`. */
export function leadingNames(text: string): string[] {
  return partsOf(DOTTED_NAME.exec(text)?.[1]?.replace(/\s/g, "").replaceAll("->", ".") ?? "");
}

/** Resolves a dotted name that stands in the arguments of a call. It is looked up as if it were called there. */
export async function resolveNames(
  resolver: Resolver,
  at: LinkedCall,
  names: string[],
): Promise<Resolution | undefined> {
  const { file: { path, text, outline }, line, caller, argumentsStart } = at;
  const name = names.at(-1);
  if (name === undefined) return undefined;
  const end = argumentsStart + Math.max(0, text.slice(argumentsStart, at.argumentsEnd).lastIndexOf(name)) + name.length;
  const call = { name, receiver: names.slice(0, -1).join("."), line, caller, argumentsStart: end, argumentsEnd: end };
  const asCall = await resolveCall(resolver, { path, outline, call });
  if (asCall?.kind === "defined") return asCall;
  const asValue = await resolveDottedName(resolver, at.position, names, "owner");
  if (asValue) return asValue;
  const found = await guessTargets(resolver, { path, outline, call });
  return found.length > 0 ? { kind: "defined", found, proof: "qualified name" } : asCall;
}

/** The string that a constant is set to where it is defined. */
async function constantOf(resolver: Resolver, at: LinkedCall, written: string): Promise<string | undefined> {
  const names = leadingNames(written);
  const resolution = written.includes("(") ? undefined : await resolveNames(resolver, at, names);
  if (resolution?.kind !== "defined") return undefined;
  const line = nameLineOf(resolver.snapshot, resolution.found[0]!);
  return literalOf(/=\s*(["'`][^"'`]*["'`])\s*(?:as const)?[;,]?\s*(?:\/\/.*|#.*)?$/.exec(line)?.[1]);
}

/**
 * Joins strings and constants. An unknown value becomes a parameter, or is left out if the path starts with it.
 * Undefined if no part is known.
 */
async function evaluate(resolver: Resolver, at: LinkedCall, text: string): Promise<string | undefined> {
  let path: string | undefined;
  const addValue = async (written: string): Promise<undefined> => {
    const value = await constantOf(resolver, at, written);
    if (value !== undefined || path) path = (path ?? "") + (value ?? `{${leadingNames(written).at(-1) ?? "value"}}`);
  };
  for (const [term] of text.matchAll(TERM)) {
    const literal = literalOf(term);
    if (literal === undefined) {
      const joined = term.includes("(") ? await evaluateCall(resolver, at, term) : await addValue(term);
      if (joined !== undefined) path = (path ?? "") + joined;
      continue;
    }
    const pieces = literal.split(/^r?[f$]/.test(term) ? FORMAT_FIELD : INTERPOLATION);
    for (const [i, piece] of pieces.entries()) {
      if (i % 2 === 0) path = (path ?? "") + piece;
      else await addValue(piece);
    }
  }
  return path;
}

/** `path.Join(base, "auth")` puts slashes between its arguments. What any other call returns is not known. */
async function evaluateCall(resolver: Resolver, at: LinkedCall, call: string): Promise<string | undefined> {
  const opening = call.indexOf("(");
  if (!/join$/i.test(call.slice(0, opening))) return undefined;
  const steps = await mapInTurn(itemsOf(call.slice(opening)), ({ text }) => evaluate(resolver, at, text));
  return steps.some(Boolean) ? steps.join("/") : undefined;
}

/**
 * The paths that an argument gives: one for each item of a list, and an empty one if there is no argument. A path that
 * is only known at run time is left out.
 */
export async function pathsIn(resolver: Resolver, at: LinkedCall, text = ""): Promise<string[]> {
  const items = itemsOf(text).filter((item) => item.key === undefined && item.text !== "");
  const paths = await mapInTurn(items, (item) => evaluate(resolver, at, item.text));
  return items.length > 0 ? paths.filter((path) => path !== undefined) : [""];
}
