/** Finds an HTTP request anywhere in a question: a method and a path, or a URL or its path alone. */
import type { Intent } from "./intent.ts";

const TARGET = String.raw`(?:https?://[^\s/]+)?/[^\s"'\x60,;)]*`;
const WITH_METHOD = new RegExp(
  String.raw`\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)(?: request)?(?: to| on)? ["'\x60]?(${TARGET})`,
);
const ALONE = new RegExp(String.raw`(?<=^|[\s"'\x60(])(?=/\w|http)(${TARGET})`);
const SYSTEM_FOLDER = /^\/(?:usr|etc|tmp|var|dev|proc|sys|opt|bin|lib)(?:\/|$)/;

/** The request as `routes` takes it. A report is full of links and the paths of files, so there it needs its method. */
export function requestIn(text: string, isReport: boolean): string | undefined {
  const [, method, target] = WITH_METHOD.exec(text) ?? [];
  const path = (target ?? (isReport ? undefined : ALONE.exec(text)?.[1]))?.replace(/[.?!:]+$/, "");
  if (path === undefined || (!method && SYSTEM_FOLDER.test(path))) return undefined;
  return method ? `${method} ${path}` : path;
}

/**
 * In `What happens on PUT /pages/7? Show the controller`, the second part borrows the path without its method. It asks
 * about the same request, so it is left out.
 */
export function withoutRepeatedRequests(intents: Intent[]): Intent[] {
  const requests = intents.filter(({ route }) => route === "endpoints");
  const pathsWithMethod = new Set(requests.filter(({ target }) => target).map(({ subject }) => subject));
  return intents.filter(({ route, subject, target }) =>
    route !== "endpoints" || target || !pathsWithMethod.has(subject)
  );
}
