/** The routes of Express and its kin (Koa, Fastify, Hono, Elysia), NestJS, tRPC, Next.js and SvelteKit. */
import type { Framework, RouteCall } from "../routes.ts";
import { isFunction, isUnder, literalOf, pick } from "../shared/arguments.ts";

const VERBS = "get post put patch delete del head options all";
const MAKES_ROUTER = /^(?:express|\w*Router|\w*Hono|Koa|Elysia|[fF]astify|polka|createServer|basePath)$/;
const NAMES_ROUTER = /(?:router|routes?|app|server|fastify)$/i;
const USES_RESULT = /(?:\bawait|\breturn|=>?|[(,])\s*$/;

/** An HTTP client has the same methods as a router, so a call has to show which of the two it is made on. */
function isOnRouter(call: RouteCall): boolean {
  const { first } = call;
  const maker = first.origin?.first ?? first;
  if (MAKES_ROUTER.test(maker.name)) return true;
  if (/^(?:axios|https?|request|superagent|\$|jQuery)$/.test(first.receiver)) return false;
  if (NAMES_ROUTER.test(first.receiver)) return isFunction(pick(call, "-1")) || !USES_RESULT.test(call.textBefore);
  return isFunction(pick(call, "-1")) && /^["'`]\//.test(pick(call, "0") ?? "");
}

/** A path, a list of paths, or the name of a constant. Middleware is none of these. */
function hasPath(call: RouteCall): boolean {
  return call.arguments.length > 1 && /^(?:\[?\s*["'`]|[\w.]+\s*\+|[\w.]*(?:[A-Z_]{3}|[pP]ath|[pP]refix)$)/
    .test(pick(call, "0") ?? "");
}

const express: Framework = {
  name: "Express",
  takesFirstFit: (text) => !/fastify/i.test(text),
  words: `${VERBS} use route register router`,
  sign:
    /\.(?:get|post|put|patch|del(?:ete)?|head|options|all|use|route)(?:<[^()]{0,200}>)?\(\s*(?:\[|(["'`])[^"'`\n]*\1\s*,|[\w.]*(?:[A-Z_]{3}|[pP]ath)\s*,)|\.(?:route|basePath)\(|Router\(|\bprefix\s*:|(?:app|outer)\.use\(/,
  rules: [
    {
      names: VERBS,
      handler: "-1",
      when: (call) =>
        !hasPath(call) && isUnder(call, /^route$/) && (call.previous?.receiver ?? "") !== "" &&
        call.first.name === "route" && call.first.arguments.length === 1,
    },
    {
      names: VERBS,
      path: "0",
      handler: (call) => pick(call, "handler") ?? call.arguments.findLast(({ text }) => !text.startsWith("{"))?.text,
      when: (call) => hasPath(call) && isOnRouter(call),
    },
    {
      names: "route",
      path: "url path",
      methods: "method",
      handler: "handler",
      when: (call) => pick(call, "handler") !== undefined,
    },
    { names: "route basePath prefix", role: "group", path: "0", when: (call) => call.arguments.length === 1 },
    { names: "Router KoaRouter Elysia", role: "group", path: "prefix" },
    { names: "use route group", role: "mount", path: "0", target: "-1", when: hasPath },
    { names: "use", role: "mount", target: "-1" },
    { names: "register", role: "mount", path: "prefix", target: "0" },
  ],
};

const nest: Framework = {
  name: "NestJS",
  takesFirstFit: () => true,
  words: "Controller setGlobalPrefix",
  sign: /@Controller\(|\.setGlobalPrefix\(/,
  rules: [
    { names: "Get Post Put Patch Delete Head Options All", decorates: true, path: "0" },
    { names: "Sse", decorates: true, path: "0", defaultMethod: "GET" },
    { names: "Controller", role: "group", decorates: true, path: "path 0" },
    { names: "setGlobalPrefix", role: "base", path: "0", except: "exclude" },
  ],
};

function isProcedure(call: RouteCall): boolean {
  const { receiver, name } = call.first;
  return (/procedure/i.test(`${receiver} ${name}`) || /^(?:input|output|meta)$/.test(name)) &&
    literalOf(pick(call, "0")) === undefined;
}

const trpc: Framework = {
  name: "tRPC",
  words: "procedure router trpc",
  sign: /[pP]rocedure\s*[./]|[rR]outer\(\s*\{/,
  separator: ".",
  rules: [
    { names: "query subscription", defaultMethod: "GET", handler: "0", when: isProcedure },
    { names: "mutation", defaultMethod: "POST", handler: "0", when: isProcedure },
    { names: "router createTRPCRouter createRouter", role: "table" },
  ],
};

const next: Framework = {
  name: "Next.js",
  files: [
    { path: /(?:^|\/)app((?:\/.+)?)\/route\.[jt]sx?$/ },
    { path: /(?:^|\/)app((?:\/.+)?)\/page\.[jt]sx?$/, defaultExport: "GET" },
    { path: /(?:^|\/)pages(\/api(?:\/.+?)??)(?:\/index)?\.[jt]sx?$/, defaultExport: "ANY" },
  ],
};

const svelteKit: Framework = {
  name: "SvelteKit",
  files: [{ path: /(?:^|\/)routes((?:\/.+)?)\/\+server\.[jt]s$/ }],
};

export const frameworks = [express, nest, trpc, next, svelteKit];
