/** Listens for HTTP requests with the runtime's own server. */
import { host } from "./mod.ts";

interface BunServer {
  port: number;
  timeout(request: Request, seconds: number): void;
}
declare const Bun: { serve(options: object): BunServer };

export type HttpHandler = (request: Request) => Promise<Response>;

/**
 * Deno aborts a request's signal even after a successful response, and prints a warning to whoever reads that signal.
 * A handler that streams its response still learns that the client has gone, since the stream is then cancelled.
 */
function withoutSignal({ url, method, headers, body }: Request): Request {
  return new Request(url, { method, headers, body });
}

/** Returns the port, which the system chooses if `port` is 0. An IPv6 `address` is in brackets. */
export function listenForHttp(address: string, port: number, handler: HttpHandler): number {
  const hostname = address.replace(/^\[(.*)\]$/, "$1");
  if (host.runtime === "deno") {
    return Deno.serve({ hostname, port, onListen() {} }, (request) => handler(withoutSignal(request))).addr.port;
  }
  return Bun.serve({
    hostname,
    port,
    // In development mode an error page shows source code. Outside it, a second server may share the port by default.
    development: false,
    reusePort: false,
    fetch(request: Request, server: BunServer): Promise<Response> {
      // Bun would close a connection on which an answer takes ten seconds.
      server.timeout(request, 0);
      return handler(request);
    },
  }).port;
}
