/** The routes of ASP.NET's controllers and minimal APIs. */
import type { Framework, RouteCall } from "../routes.ts";
import { pick } from "../shared/arguments.ts";

const VERBS = "HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions";

const isVerb = ({ name }: RouteCall) => VERBS.split(" ").includes(name);

/** `[HttpGet]` may leave the path to a `[Route]` on the same method. */
function pathOfAction(call: RouteCall): string | undefined {
  const route = call.siblings.find(({ name }) => name === "Route");
  return pick(call, "0 template") ?? (route && pick(route, "0 template"));
}

const aspNet: Framework = {
  name: "ASP.NET",
  words: "Http Route Map",
  sign:
    /[[,]\s*(?:Http(?:Get|Post|Put|Patch|Delete|Head|Options)|Route(?:Prefix)?)\b|\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group)\(/,
  absolutePath: /^~?\//,
  spell(path, definition) {
    const [action = "", controller = ""] = definition?.symbol.split(".").reverse() ?? [];
    return path.replace("[controller]", controller.replace(/Controller$/, ""))
      .replace("[action]", action.replace(/Async$/, ""));
  },
  rules: [
    { names: VERBS, decorates: true, path: pathOfAction },
    {
      names: "Route",
      decorates: true,
      path: "0 template",
      when: (call) => !call.siblings.some(isVerb),
    },
    { names: "Route RoutePrefix", role: "group", decorates: true, path: "0 template" },
    { names: "MapGet MapPost MapPut MapPatch MapDelete", path: "0 pattern", handler: "1 handler" },
    { names: "MapMethods", path: "0", methods: "1", handler: "2" },
    { names: "MapGroup", role: "group", path: "0" },
  ],
};

export const frameworks = [aspNet];
