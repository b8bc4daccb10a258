/**
 * How a web framework declares its routes. Each language's folder describes its frameworks in a `routes.ts`, and
 * `resolve/routes` applies the descriptions to the calls and definitions that were already extracted.
 */
import type { Call, Definition } from "../syntax/facts.ts";

export interface Framework {
  name: string;
  /** A file that declares routes holds at least one of these words, which are separated by spaces. */
  words?: string;
  /** It also matches this. Other files are not parsed. */
  sign?: RegExp;
  /** A call follows the first endpoint rule that fits it, and the first of the other rules. */
  rules?: RouteRule[];
  /** Routes that follow from where a file lies. */
  files?: FileRule[];
  /**
   * Finds the statements that run another file in place, whose routes then get the prefixes of that place. Those in
   * comments and strings are left out afterwards.
   */
  includes?(text: string): Include[];
  /** Joins a path to its prefix. The default is `/`. */
  separator?: string;
  /** Matches the paths of decorators that ignore the prefix of their class. */
  absolutePath?: RegExp;
  /** Whether the first route that fits a request serves it, and not the most specific. It gets a file of routes. */
  takesFirstFit?(text: string): boolean;
  /** Rewrites a whole path into its usual spelling. `definition` is the one that the route decorates. */
  spell?(path: string, definition?: Definition): string;
  /** If a handler is a class, these are the names of the methods that may serve a request, the likeliest first. */
  servingMethods?(httpMethod: string): string[];
}

export interface Include {
  /** The included file's path, or the end of it. */
  name: string;
  /** Where the statement starts. */
  offset: number;
}

export interface Argument {
  /** The name in `name=value`, `name: value` or `"name" => value`. */
  key?: string;
  /** The source text of the value. */
  text: string;
  /** The offsets of the whole argument. */
  start: number;
  end: number;
}

/** A call, with its arguments and the calls around it. */
export interface RouteCall extends Call {
  readonly arguments: Argument[];
  /** In `a().b()`, `a` is the previous call of `b`. */
  previous?: RouteCall;
  next?: RouteCall;
  /** The innermost call that has this one in its arguments or its block. */
  enclosing?: RouteCall;
  /** The first call of the chain. */
  first: RouteCall;
  /** The calls that have the same definition around them, as the attributes of one method do. */
  siblings: RouteCall[];
  /** The text before the chain, on its line. */
  readonly textBefore: string;
  /** The call whose chain gave the receiver its value, if that is in the same file. */
  readonly origin?: RouteCall;
}

/**
 * Picks an argument. A string lists positions and keywords to try, such as `0 path`; `-1` is the last position. A
 * function returns the argument's source text.
 */
export type Selector = string | ((call: RouteCall) => string | undefined);

export interface RouteRule {
  /** The names of the calls, separated by spaces. `*` is for the names that no other rule has. */
  names: string;
  /**
   * What the call does, if it does not declare an endpoint.
   * - `group`: puts its path before the routes in its arguments, in the rest of its chain, and on its result.
   * - `mount`: puts its path before the routes in its arguments, and before those of `target`.
   * - `table`: mounts each value of an object under its key.
   * - `base`: puts its path before every route of the framework in the application.
   */
  role?: "group" | "mount" | "table" | "base";
  /** It is a decorator, annotation or attribute: an endpoint's handler, or a group's class, is what it stands on. */
  decorates?: true;
  when?(call: RouteCall): boolean;
  /** The variable that holds the router, if that is not the receiver. */
  router?: Selector;
  path?: Selector;
  /** Where an endpoint's HTTP methods are. If they are not there, the call's name or `defaultMethod` gives one. */
  methods?: Selector;
  defaultMethod?: string;
  handler?: Selector;
  /** For a call that declares several endpoints. Each path is added to the call's own. */
  actions?(call: RouteCall): Action[];
  /** Whether a handler's class inherits an action from this outside base. Without it, every action is listed. */
  givesAction?(base: string, member: string): boolean;
  /** What a mount mounts: a router, a function that makes or fills one, or a string that names a file. */
  target?: Selector;
  /** The mount's path is used instead of the prefix that the target gave itself. */
  replacesPrefix?: true;
  /** Where a base lists the paths that it does not apply to. */
  except?: Selector;
}

export interface Action {
  method: string;
  path: string;
  /** The method of the handler's class that serves it. */
  member?: string;
  /** The source text that gives the handler, if it is not that of the call. */
  handler?: string;
}

export interface FileRule {
  /** Matches a file's path. The first group, without its `(groups)` and `@slots`, is the route's path. */
  path: RegExp;
  /** The HTTP method that the default export serves. Without it, each export that is named after a method serves it. */
  defaultExport?: string;
}

/** The method of an endpoint that serves them all. */
export const ANY = "ANY";
export const HTTP_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
