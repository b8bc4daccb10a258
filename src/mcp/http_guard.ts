/** Decides who may talk to the HTTP server. */
import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import {
  hostHeaderValidationResponse,
  localhostAllowedHostnames,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import type { HttpSettings } from "./settings.ts";

const EVERY_INTERFACE = ["0.0.0.0", "[::]"];
/** The code that the SDK gives its own refusals. */
const SERVER_ERROR = -32000;

export function refusal(status: number, message: string, headers?: HeadersInit): Response {
  return Response.json({ jsonrpc: "2.0", error: { code: SERVER_ERROR, message }, id: null }, { status, headers });
}

/** Digests have one length, so comparing them tells nothing of the token's. */
function sha256(text: string): Uint8Array {
  return createHash("sha256").update(text).digest();
}

/** The request's `Host`, if that is an address and not a name. */
function addressIn(request: Request): string[] {
  const hostname = URL.parse(`http://${request.headers.get("host")}`)?.hostname ?? "";
  return isIP(hostname.replace(/^\[|\]$/g, "")) ? [hostname] : [];
}

/** Returns the check of a request, which gives the response that refuses it, or undefined if it may go on. */
export function guardFor(
  { host, allowedHosts }: HttpSettings,
  token: string,
): (request: Request) => Response | undefined {
  const names = [...localhostAllowedHostnames(), host, ...allowedHosts];
  const expected = sha256(token);
  const checkToken = (request: Request): Response | undefined => {
    const given = /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1] ?? "";
    if (timingSafeEqual(sha256(given), expected)) return undefined;
    return refusal(401, "the bearer token is missing or wrong", { "www-authenticate": "Bearer" });
  };
  return (request) => {
    // The check of `Host` stops a web page whose name was pointed at this server. An address cannot be pointed
    // elsewhere, so a server on every interface takes whichever address it was reached by.
    const hosts = EVERY_INTERFACE.includes(host) ? [...names, ...addressIn(request)] : names;
    return hostHeaderValidationResponse(request, hosts) ?? originValidationResponse(request, names) ??
      checkToken(request);
  };
}
