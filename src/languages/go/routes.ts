/** The routes of `net/http`, gin, echo and chi, and of the routers that copy them, such as Fiber and gorilla/mux. */
import type { Framework, RouteCall } from "../routes.ts";
import { isFunction, literalOf, pick } from "../shared/arguments.ts";
import { argumentsAsList } from "../shared/resources.ts";

const CAPITALS = "GET POST PUT PATCH DELETE HEAD OPTIONS";
const METHOD_IN_PATTERN = /^"([A-Z]+) +/;

/** A client's `Get` and `Post` return a response, which the caller keeps. A router's stand alone. */
function isStatement(call: RouteCall): boolean {
  return call.receiver !== "" && call.arguments.length > 1 && call.textBefore.trim() === "";
}

function hasPath(call: RouteCall): boolean {
  return /^"\/|\+\s*"\//.test(pick(call, "0") ?? "") || (literalOf(pick(call, "0")) === "");
}

function startsWithMethod(call: RouteCall): boolean {
  return call.arguments.length > 2 && /^(?:"[A-Z]+"|http\.Method\w+|\[\]string\{.*)$/.test(pick(call, "0")!);
}

/** In `net/http`, a pattern may start with a method or a host. One that ends in a slash matches all paths below it. */
function pathOfPattern(call: RouteCall): string | undefined {
  return pick(call, "0")?.replace(METHOD_IN_PATTERN, '"').replace(/^"[\w.-]+\.\w+\//, '"/').replace(/\/"$/, '/*"')
    .replace("{$}", "");
}

function methodsOfPattern(call: RouteCall): string | undefined {
  return call.next?.name === "Methods" ? argumentsAsList(call.next) : METHOD_IN_PATTERN.exec(pick(call, "0")!)?.[1];
}

/** gin takes the handler last. echo takes it first, and middleware after it. */
function handlerOf(call: RouteCall): string | undefined {
  const given = call.arguments.slice(1).map(({ text }) => text);
  const isMiddleware = (text: string) => !isFunction(text) && /\)$|middleware|auth(?:enticated?|orized?)?$/i.test(text);
  return given.findLast((text) => !isMiddleware(text)) ?? given.at(-1);
}

const routers: Framework = {
  name: "net/http, gin, echo or chi",
  words: "http gin echo chi mux fiber router",
  sign:
    /\.(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Any|Handle|HandleFunc|Route|Mount|Group|StripPrefix|PathPrefix|Method|MethodFunc)\(|\.(?:Get|Post|Put|Patch|Delete|Head|Options)\([\w. +]*"[/"]/,
  rules: [
    {
      names: "Handle Method MethodFunc Add Match",
      methods: "0",
      path: "1",
      handler: "-1",
      when: startsWithMethod,
    },
    { names: CAPITALS, path: "0", handler: handlerOf, when: (call) => call.arguments.length > 1 },
    {
      names: "Any",
      path: "0",
      handler: handlerOf,
      when: (call) => isStatement(call) && hasPath(call),
    },
    {
      names: "Get Post Put Patch Delete Head Options All",
      path: "0",
      handler: "-1",
      when: (call) => isStatement(call) && hasPath(call),
    },
    {
      names: "Handle HandleFunc",
      path: pathOfPattern,
      methods: methodsOfPattern,
      handler: "1",
      when: (call) => call.arguments.length === 2 && /"(?:[A-Z]+ |.*\/)|[pP]ath|[pP]attern/.test(pick(call, "0")!),
    },
    { names: "Route Mount StripPrefix", role: "mount", path: "0", target: "1" },
    { names: "Group", role: "mount", target: "0", when: (call) => isFunction(pick(call, "0")) },
    { names: "Group PathPrefix", role: "group", path: "0" },
  ],
};

export const frameworks = [routers];
