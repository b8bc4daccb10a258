/** The routes of FastAPI, Flask and Django, with Django REST framework's routers. */
import type { Framework, RouteCall } from "../routes.ts";
import { literalOf, pick } from "../shared/arguments.ts";
import { type ActionRow, resourceActions } from "../shared/resources.ts";

/** Rules out `@mock.patch("a.b")` and the like. */
function hasPath(call: RouteCall): boolean {
  const path = literalOf(pick(call, "0 path rule"));
  return call.receiver !== "" && (path === undefined ? !/mock/.test(call.receiver) : /^(?:[/{]|$)/.test(path));
}

const servingMethods = (method: string) => [method.toLowerCase()];

/** The two write their routes alike, so a file does not always show which one it uses. */
const fastApiAndFlask: Framework = {
  name: "FastAPI or Flask",
  takesFirstFit: (text) => /\b(?:fastapi|APIRouter)\b/.test(text),
  words: "get post put patch delete route router websocket Blueprint add_url_rule add_resource mount",
  sign:
    /^[ \t]*@[\w.]+\.(?:get|post|put|patch|delete|head|options|route|api_route|websocket)\(|\b(?:APIRouter|Blueprint|include_router|register_blueprint|add_url_rule|add_api_route|add_resource|app\.mount)\(/m,
  servingMethods,
  rules: [
    {
      names: "get post put patch delete head options route api_route websocket",
      decorates: true,
      path: "0 path rule",
      methods: "methods",
      defaultMethod: "GET",
      when: hasPath,
    },
    // An application's own decorator that is given the router's method: `@guarded(router.get, "/path")`.
    {
      names: "*",
      decorates: true,
      router: (call) => pick(call, "0")?.replace(/\.\w+$/, ""),
      path: "1 path",
      methods: "0",
      when: (call) =>
        /^\w+\.(?:get|post|put|patch|delete|head|options)$/.test(pick(call, "0") ?? "") &&
        /^f?["'](?:\/|["'])/.test(pick(call, "1 path") ?? ""),
    },
    {
      names: "add_api_route",
      path: "0 path",
      methods: "methods",
      defaultMethod: "GET",
      handler: "1 endpoint",
    },
    { names: "add_url_rule", path: "0 rule", methods: "methods", handler: "view_func 2" },
    { names: "add_resource", path: "1", handler: "0" },
    { names: "APIRouter Blueprint", role: "group", path: "prefix url_prefix" },
    { names: "include_router", role: "mount", path: "prefix", target: "0 router" },
    { names: "register_blueprint", role: "mount", path: "url_prefix", target: "0", replacesPrefix: true },
    { names: "mount", role: "mount", path: "0 path", target: "1 app" },
  ],
};

const VIEW_SET: ActionRow[] = [
  ["GET", "", "list"],
  ["POST", "", "create"],
  ["GET", "*", "retrieve"],
  ["PUT", "*", "update"],
  ["PATCH", "*", "partial_update"],
  ["DELETE", "*", "destroy"],
];

/** The bases of a view set that give only some actions. Any other base may give them all. */
const ACTIONS_OF_BASES = new Map([
  ["ViewSet", []],
  ["GenericViewSet", []],
  ["object", []],
  ["ReadOnlyModelViewSet", ["list", "retrieve"]],
  ["ListModelMixin", ["list"]],
  ["CreateModelMixin", ["create"]],
  ["RetrieveModelMixin", ["retrieve"]],
  ["UpdateModelMixin", ["update", "partial_update"]],
  ["DestroyModelMixin", ["destroy"]],
]);

function givesAction(base: string, member: string): boolean {
  return ACTIONS_OF_BASES.get(base)?.includes(member) ?? true;
}

const PATH_CALLS = "path re_path url";

/** The module or list in `include("shop.urls")`, `include((patterns, "shop"))` or `admin.site.urls`. */
function included(call: RouteCall): string | undefined {
  const view = pick(call, "1 view") ?? "";
  return /^include\(\s*\(?\s*([\w."']*)/.exec(view)?.[1] ?? (view.endsWith(".urls") ? view : undefined);
}

const django: Framework = {
  name: "Django",
  takesFirstFit: () => true,
  words: "urlpatterns urls router",
  sign: /\burlpatterns\b|\bdjango\.(?:conf\.)?urls import .*\b(?:path|re_path|url)\b|[rR]outer\.register\(/,
  servingMethods,
  // A named group of a regex is written as the parameter of a `path`.
  spell: (path) =>
    path.replace(
      /\(\?P<(\w+)>((?:[^()]|\([^()]*\))*)\)/g,
      (_, name, body) => /^\.[*+]/.test(body) ? `<path:${name}>` : `<${name}>`,
    )
      .replace(/(?<=\/)\^|\$$|(?<=\/)\?|\\(?=[.-])/g, ""),
  rules: [
    {
      names: PATH_CALLS,
      role: "mount",
      path: "0 route",
      target: included,
      when: (call) => included(call) !== undefined,
    },
    {
      names: PATH_CALLS,
      path: "0 route",
      handler: "1 view",
      when: (call) => pick(call, "1 view") !== undefined && included(call) === undefined,
    },
    {
      names: "register",
      path: "0 prefix",
      handler: "1 viewset",
      actions: () => resourceActions(VIEW_SET, "<pk>"),
      givesAction,
      when: (call) => /router$/i.test(call.receiver) || /Router$/.test(call.origin?.name ?? ""),
    },
  ],
};

export const frameworks = [fastApiAndFlask, django];
