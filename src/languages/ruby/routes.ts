/** The routes of Rails, and of Sinatra, whose verbs take a block. */
import type { Action, Framework, RouteCall } from "../routes.ts";
import { callsAround, literalOf, pick } from "../shared/arguments.ts";
import { type ActionRow, pluralOf, resourceActions, singularOf } from "../shared/resources.ts";

const RESOURCE: ActionRow[] = [
  ["GET", "", "index"],
  ["GET", "new", "new"],
  ["POST", "", "create"],
  ["GET", "*", "show"],
  ["GET", "*/edit", "edit"],
  ["PATCH", "*", "update"],
  ["PUT", "*", "update"],
  ["DELETE", "*", "destroy"],
];

const valueOf = (call: RouteCall, selector: string) => literalOf(pick(call, selector));
const isResource = ({ name }: RouteCall) => name === "resources" || name === "resource";
/** The routes of a concern have no path of their own, so they are left out. */
const declaresRoute = (call: RouteCall) =>
  call.receiver === "" && !callsAround(call).some(({ name }) => name === "concern");
const camelCase = (name: string) => name.replace(/(?:^|_)([a-z\d])/g, (_, letter) => letter.toUpperCase());

/** The controller that a resource or a scope gives to the routes in it, as Rails writes it: `admin/posts`. */
function controllerGivenBy(call: RouteCall): string | undefined {
  const name = isResource(call) || call.name === "controller" ? valueOf(call, "0") : undefined;
  return valueOf(call, "controller") ?? (name && call.name === "resource" ? pluralOf(name) : name);
}

/** `Admin.PostsController` for `posts` in the namespace `admin`. */
function classOf(call: RouteCall, controller: string): string {
  const calls = controller.startsWith("/") ? [] : [call, ...callsAround(call)].reverse();
  const modules = calls.map((one) => valueOf(one, one.name === "namespace" ? "module 0" : "module") ?? "");
  return [...modules, `${controller}_controller`].join("/").split("/").filter(Boolean).map(camelCase).join(".");
}

/** The argument in `get "about" => "pages#about"`. */
function arrowOf({ arguments: [first] }: RouteCall) {
  return first?.key !== undefined && first.key !== "to" ? first : undefined;
}

function handlerOf(call: RouteCall): string | undefined {
  const written = arrowOf(call)?.text ?? pick(call, call.name === "root" ? "to 0" : "to");
  const target = literalOf(written);
  if (written !== undefined && target === undefined) return undefined;
  const [named, action] = target?.includes("#") ? target.split("#") : [undefined, target];
  const steps = (valueOf(call, "0") ?? "").split("/").filter(Boolean);
  const controller = named ?? [call, ...callsAround(call)].map(controllerGivenBy).find(Boolean) ??
    steps.slice(0, -1).join("/");
  const member = action ?? valueOf(call, "action") ?? steps.at(-1)?.replaceAll("-", "_");
  return controller && member ? `${classOf(call, controller)}.${member}` : undefined;
}

/** Leads from the prefix of a resource's block, which ends in `:post_id`, to that of its members or its collection. */
function stepTo(call: RouteCall, on: string | undefined): string {
  const resource = callsAround(call).find(isResource);
  if (resource?.name !== "resources" || on === undefined) return "";
  return on === "member" ? `../:${valueOf(resource, "param") ?? "id"}/` : "../";
}

function pathOf(call: RouteCall): string {
  const written = call.name === "root" ? "" : arrowOf(call)?.key ?? valueOf(call, "path 0") ?? "";
  return `"${stepTo(call, valueOf(call, "on"))}${written}"`;
}

function prefixOfResource(call: RouteCall): string {
  const parameter = `/:${singularOf(valueOf(call, "0") ?? "")}_${valueOf(call, "param") ?? "id"}`;
  return `"${valueOf(call, "path 0")}${call.name === "resources" ? parameter : ""}"`;
}

function actionsOfFirst(call: RouteCall): Action[] {
  const filter = { only: pick(call, "only"), except: pick(call, "except") };
  if (call.name === "resources") return resourceActions(RESOURCE, `:${valueOf(call, "param") ?? "id"}`, filter);
  return resourceActions(RESOURCE.slice(1), "", filter);
}

/** A shallow resource keeps only its nearest parent in the path of its collection, and none in that of a member. */
function withShallowPaths(call: RouteCall, actions: Action[]): Action[] {
  const around = [...callsAround(call)];
  const isShallow = [call, ...around].some((one) => one.name === "shallow" || pick(one, "shallow") === "true");
  const parents = around.filter(isResource).map((parent) => literalOf(prefixOfResource(parent)) ?? "");
  if (!isShallow || call.name !== "resources" || parents.length === 0) return actions;
  const name = valueOf(call, "path 0");
  const up = "../".repeat([...parents, name].join("/").split("/").length);
  return actions.map((action) => ({
    ...action,
    path: `${up}${action.path.startsWith(":") ? "" : parents[0]}/${name}/${action.path}`,
  }));
}

/** In `resources :photos, :videos`, each later name gets the actions of the first, beside its path. */
function actionsOf(call: RouteCall): Action[] {
  const actions = actionsOfFirst(call);
  const later = call.arguments.slice(1).flatMap(({ key, text }) => key === undefined ? literalOf(text) ?? [] : []);
  return withShallowPaths(call, actions).concat(later.flatMap((name) => {
    const handler = classOf(call, valueOf(call, "controller") ?? (call.name === "resource" ? pluralOf(name) : name));
    return actions.map((action) => ({ ...action, path: `../${name}/${action.path}`, handler }));
  }));
}

const rails: Framework = {
  name: "Rails",
  takesFirstFit: () => true,
  words: "routes resources namespace Sinatra",
  sign: /\.routes\.draw\b|^[ \t]*resources? :|\bsinatra\b/im,
  rules: [
    {
      names: "get post put patch delete options match",
      path: pathOf,
      methods: "via",
      handler: handlerOf,
      when: (call) => declaresRoute(call) && (arrowOf(call) ?? valueOf(call, "0")) !== undefined,
    },
    {
      names: "root",
      defaultMethod: "GET",
      handler: handlerOf,
      when: (call) => declaresRoute(call) && call.arguments.length > 0,
    },
    {
      names: "resources resource",
      path: "path 0",
      handler: (call) => classOf(call, controllerGivenBy(call) ?? ""),
      actions: actionsOf,
      when: (call) => declaresRoute(call) && valueOf(call, "0") !== undefined,
    },
    { names: "resources resource", role: "mount", path: prefixOfResource },
    { names: "member collection", role: "mount", path: (call) => `"${stepTo(call, call.name)}"` },
    { names: "namespace scope", role: "mount", path: "path 0" },
  ],
};

export const frameworks = [rails];
