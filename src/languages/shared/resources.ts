/** The endpoints that one call declares for a REST resource. */
import type { Action, RouteCall } from "../routes.ts";
import { literalsOf } from "./arguments.ts";

/** An HTTP method, a path in which `*` stands for the resource's parameter, and the method that serves it. */
export type ActionRow = [method: string, path: string, member: string];

interface ActionFilter {
  /** The source text of the lists of members to keep and to leave out. */
  only?: string;
  except?: string;
}

export function resourceActions(rows: ActionRow[], parameter: string, { only, except }: ActionFilter = {}): Action[] {
  return rows
    .filter(([, , member]) => (!only || literalsOf(only).includes(member)) && !literalsOf(except).includes(member))
    .map(([method, path, member]) => ({ method, path: path.replace("*", parameter), member }));
}

/** For the names of parameters and controllers. It knows the regular plurals of English. */
export function singularOf(plural: string): string {
  return plural.replace(/ies$/, "y").replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$/, "");
}

export function pluralOf(singular: string): string {
  return singular.replace(/(?<![aeiou])y$/, "ie").replace(/(?<=ss|x|ch|sh)$/, "e").replace(/s?$/, "s");
}

/** The source text of all the arguments, as one list. */
export function argumentsAsList(call: RouteCall | undefined): string | undefined {
  return call && `[${call.arguments.map(({ text }) => text.replace(/^\[|,?\s*\]$/g, "")).join(",")}]`;
}
