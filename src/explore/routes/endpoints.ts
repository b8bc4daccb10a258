/** The HTTP endpoints, or what happens on one request. */
import { explainRequest, routes } from "../../operations/routes.ts";
import { parseRequest } from "../../resolve/routes/requests.ts";
import { limitsOf, type Route } from "./route.ts";

export const endpoints: Route = async (resolver, { subject, target: method = "" }, options) => {
  const request = `${method.toUpperCase()} ${subject}`.trim();
  const explained = subject !== "" && await explainRequest(resolver, parseRequest(request));
  return explained || routes(resolver, request, limitsOf(options));
};
