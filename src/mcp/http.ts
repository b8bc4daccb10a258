/**
 * Serves many clients over Streamable HTTP. It keeps no sessions, so its memory does not depend on how many clients have
 * come and gone. It reads no repository: child servers answer every call.
 */
import { createMcpHandler } from "@modelcontextprotocol/server";
import { listenForHttp } from "../host/http.ts";
import { InputError, messageOf } from "../workspace/errors.ts";
import { Forwarder } from "./forward/forwarder.ts";
import { guardFor, refusal } from "./http_guard.ts";
import { serverFactory } from "./server.ts";
import { HTTP_PATH, type HttpSettings, type McpSettings } from "./settings.ts";

const MAX_REQUEST_BYTES = 2 ** 20;
/** The most requests that are being read, and the most tool calls that are running or waiting. */
const MAX_UNDER_WAY = 64;
const BUSY = `the server has ${MAX_UNDER_WAY} requests under way; try again in a moment`;

/** Serves until the process is ended. `onListening` gets the server's URL. */
export async function serveOverHttp(
  settings: McpSettings & { http: HttpSettings },
  token: string,
  onListening: (url: string) => void,
): Promise<never> {
  const forwarder = new Forwarder();
  const hasRoomForCall = (): boolean => forwarder.pendingCount < MAX_UNDER_WAY;
  const createServer = serverFactory(settings, {
    // One request may hold a batch of calls, so they are counted here too.
    answer: (call, _requests, task) =>
      hasRoomForCall() ? forwarder.call(call, task) : Promise.reject(new InputError(BUSY)),
  });
  const mcp = createMcpHandler(createServer, {
    // A stream's keep-alive comments stop a proxy from closing a slow call, and its end shows that the client has gone.
    responseMode: "sse",
    maxRequestBodySize: MAX_REQUEST_BYTES,
    maxSubscriptions: MAX_UNDER_WAY,
  });
  const guard = guardFor(settings.http, token);

  let openRequests = 0;
  const respond = async (request: Request): Promise<Response> => {
    const refused = guard(request);
    if (refused) return refused;
    if (URL.parse(request.url)?.pathname !== HTTP_PATH) return refusal(404, `the server is at ${HTTP_PATH}`);
    if (openRequests >= MAX_UNDER_WAY || !hasRoomForCall()) return refusal(503, BUSY, { "retry-after": "1" });
    openRequests++;
    return await mcp.fetch(request).finally(() => openRequests--);
  };

  const { host, port } = settings.http;
  try {
    onListening(`http://${host}:${listenForHttp(host, port, respond)}${HTTP_PATH}`);
  } catch (error) {
    throw new InputError(`cannot listen on ${host}:${port}: ${messageOf(error)}`);
  }
  await new Promise<void>((resolve) => {
    forwarder.onLost = resolve;
    forwarder.connect();
  });
  throw new Error("the process that starts child servers has ended");
}
