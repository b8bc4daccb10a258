/** Finds what a string names: the callbacks that are registered under it, or the handlers of a request. */
import { mapInTurn } from "../../workspace/lists.ts";
import { codeFiles } from "../files/candidates.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, definitionsOfFile, parseFiles } from "../symbols.ts";
import { bestFirst } from "./find.ts";

const REQUEST = /^(?:[A-Z]+ +)?\/\S*$/;

async function registeredAs({ snapshot, budget }: Resolver, name: string): Promise<DefinitionSite[]> {
  const title = name.replace(/^[A-Z]+ (?=\/)/, "");
  const quoted = [..."\"'`"].flatMap((quote) => [quote + title + quote, quote + name + quote]);
  const paths = budget.select(codeFiles(snapshot, title), {
    key: `string ${name}`,
    test: (text) => quoted.some((one) => text.includes(one)),
  });
  return (await parseFiles(snapshot, paths)).flatMap(definitionsOfFile)
    .filter(({ definition }) => definition.kind === "handler" && definition.name === name);
}

async function servingRequest(resolver: Resolver, written: string): Promise<DefinitionSite[]> {
  const [{ endpointsOf }, { handlerOf }, { isSpecific, matchRequest, parseRequest }] = await Promise.all([
    import("../routes/endpoints.ts"),
    import("../routes/handlers.ts"),
    import("../routes/requests.ts"),
  ]);
  const request = parseRequest(written);
  const { endpoints, fit } = matchRequest(await endpointsOf(resolver), request);
  return mapInTurn(isSpecific(fit) ? endpoints : [], (endpoint) => handlerOf(resolver, endpoint, request.method));
}

/** The handlers of an event, job or command such as `documents.move`, or of a request such as `PUT /pages/7`. */
export async function handlersNamed(resolver: Resolver, written: string): Promise<DefinitionSite[]> {
  const name = written.trim().replace(/^(["'`])(.+)\1$/, "$2");
  const serving = REQUEST.test(name) ? await servingRequest(resolver, name) : [];
  return serving.length > 0 ? serving : bestFirst(resolver.snapshot, await registeredAs(resolver, name));
}

/** Whether a name looks like a request or an event, whose last part must not be taken for the name of a function. */
export function looksRegistered(written: string): boolean {
  return REQUEST.test(written.trim()) || /^[a-z][\w-]*(?:[.:][\w-]+)+$/.test(written.trim());
}
