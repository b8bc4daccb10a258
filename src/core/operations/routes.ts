/** The row that lists HTTP endpoints. */
import type { Answer } from "../../result/answer.ts";
import { InputError } from "../../workspace/errors.ts";
import { citing, type CitingOptions } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { positional } from "../parameters.ts";

const MAX_REQUEST_CHARS = 2000;

export const routes: Operation<{ request?: string[] } & CitingOptions, Answer> = citing({
  name: "routes",
  summary: "list HTTP endpoints, or those that serve [METHOD] PATH, each at its handler",
  details: [
    "A concrete path finds its pattern. Without a method, the endpoints below the path follow.",
    "",
    "Examples:",
    "  fastcontext routes",
    "  fastcontext routes PUT /v1/entries/42",
  ],
  parameters: [positional("request", "strings", "a path or URL, a method, or both")],
  limits: { maxTokens: 2000 },
  async answer(snapshot, { request = [], maxResults }) {
    const query = request.join(" ").trim();
    if (query.length > MAX_REQUEST_CHARS) throw new InputError(`a request has at most ${MAX_REQUEST_CHARS} characters`);
    const { Resolver } = await import("../../resolve/resolver.ts");
    const { routes } = await import("../../operations/routes.ts");
    return {
      query,
      queryType: "FUNCTION",
      ...await routes(new Resolver(snapshot, { maxResults }), query, { maxResults }),
    };
  },
});
