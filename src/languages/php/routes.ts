/** The routes of Laravel. */
import type { Framework, Include, RouteCall } from "../routes.ts";
import { callsAround, itemsOf, literalOf, pick } from "../shared/arguments.ts";
import { type ActionRow, argumentsAsList, resourceActions, singularOf } from "../shared/resources.ts";

const RESOURCE: ActionRow[] = [
  ["GET", "", "index"],
  ["GET", "create", "create"],
  ["POST", "", "store"],
  ["GET", "*", "show"],
  ["GET", "*/edit", "edit"],
  ["PUT", "*", "update"],
  ["PATCH", "*", "update"],
  ["DELETE", "*", "destroy"],
];
const API_RESOURCE = RESOURCE.filter(([, , member]) => member !== "create" && member !== "edit");

const INCLUDE = /(?<![\w$>:])(?:require|include)(?:_once)?\b(?=([^;]{1,300}))/gi;

const isOnRouter = ({ first }: RouteCall) => /(?:^|[.$])(?:Route|router)$/.test(first.receiver);

const parameterOf = (resource: string) => `{${singularOf(resource.split("/").at(-1)!).replaceAll("-", "_")}}`;

/** A controller and its method as one dotted name, from `[A::class, 'b']`, `'A@b'`, `A::class`, or `'b'` in a group. */
function handlerOf(call: RouteCall): string | undefined {
  const written = pick(call, "uses action -1") ?? "";
  const parts = itemsOf(written).map(({ text }) => literalOf(text) ?? /^([\w\\]+)::class$/.exec(text)?.[1]);
  if (parts.includes(undefined)) return written;
  const group = callsAround(call).find(({ name }) => name === "controller");
  const owner = group && /^\w+$/.test(literalOf(written) ?? "") ? pick(group, "0")?.replace("::class", "") : undefined;
  return [owner ?? [], parts].flat().join(".").replace(/^\\/, "").replace(/[@\\]/g, ".");
}

/** `albums.songs` is `albums/{album}/songs`. */
function pathOfResource(call: RouteCall): string | undefined {
  return pick(call, "0")?.replace(/([\w-]+)\./g, (_, parent) => `${parent}/${parameterOf(parent)}/`);
}

function actionsOf(call: RouteCall) {
  const chained = (name: string): RouteCall | undefined => {
    let option = call.next;
    while (option && option.name !== name) option = option.next;
    return option;
  };
  const listed = (name: string): string | undefined => argumentsAsList(chained(name)) ?? pick(call, name);
  const parameter = parameterOf(literalOf(pathOfResource(call)) ?? "id");
  const rows = call.name === "resource" ? RESOURCE : API_RESOURCE;
  const actions = resourceActions(rows, parameter, { only: listed("only"), except: listed("except") });
  if (!chained("shallow")) return actions;
  // The path of a member then has no parents. Each of those took two steps.
  const [, ...nested] = (literalOf(pick(call, "0")) ?? "").split(".");
  const start = nested.length > 0 ? `${"../".repeat(2 * nested.length + 1)}${nested.at(-1)}/` : "";
  return actions.map((action) => action.path.startsWith("{") ? { ...action, path: start + action.path } : action);
}

/** The file in `base_path('routes/api.php')` or `__DIR__ . '/api.php'`. */
function fileOf(text = ""): string | undefined {
  const [, name] = /['"]([^'"]+\.php)['"]/.exec(text) ?? [];
  if (name === undefined || text.includes("{")) return undefined;
  return /^[^'"]*(?<!dirname\()__DIR__/.test(text) ? `'.${name}'` : `'${name}'`;
}

function includesIn(text: string): Include[] {
  return Array.from(text.matchAll(INCLUDE)).flatMap(({ 1: operand, index: offset }) => {
    const name = literalOf(fileOf(operand));
    return name === undefined ? [] : [{ name, offset }];
  });
}

const laravel: Framework = {
  name: "Laravel",
  takesFirstFit: () => true,
  words: "Route router withRouting",
  sign: /\bRoute::|\$router->|->withRouting\(/,
  servingMethods: () => ["__invoke"],
  includes: includesIn,
  rules: [
    {
      names: "get post put patch delete options any",
      path: "0 uri",
      handler: handlerOf,
      when: isOnRouter,
    },
    { names: "match", methods: "0", path: "1", handler: handlerOf, when: isOnRouter },
    { names: "fallback", path: () => "'*'", defaultMethod: "GET", handler: handlerOf, when: isOnRouter },
    { names: "view redirect permanentRedirect", path: "0", defaultMethod: "GET", when: isOnRouter },
    {
      names: "resource apiResource",
      path: pathOfResource,
      handler: (call) => (pick(call, "1") ?? "").replace(/::class$|['"]|^\\/g, "").replaceAll("\\", "."),
      actions: actionsOf,
      when: isOnRouter,
    },
    { names: "prefix", role: "group", path: "0", when: isOnRouter },
    { names: "group", role: "mount", path: "prefix", target: (call) => fileOf(pick(call, "-1")), when: isOnRouter },
    {
      names: "withRouting",
      role: "mount",
      path: (call) => pick(call, "apiPrefix") ?? "'api'",
      target: (call) => fileOf(pick(call, "api")),
      when: (call) => pick(call, "api") !== undefined,
    },
  ],
};

export const frameworks = [laravel];
