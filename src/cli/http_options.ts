/** Reads and checks what `mcp --http` is given. */
import { host } from "../host/mod.ts";
import { type HttpSettings, TOKEN_VARIABLE } from "../mcp/settings.ts";
import { InputError } from "../workspace/errors.ts";

const DEFAULT_HOST = "127.0.0.1";
const MAX_PORT = 65_535;

/** The host as a URL spells it, which is how a request's is compared. Undefined unless it is a name or an address. */
function hostnameOf(written: string): string | undefined {
  const isBare = /^(?:[\p{L}\p{N}._-]+|\[[\da-f:.]+\])$/iu.test(written);
  return isBare ? URL.parse(`http://${written}`)?.hostname : undefined;
}

/** Messages never quote the token. */
export function readToken(): string {
  const token = host.env(TOKEN_VARIABLE)?.trim();
  if (!token) {
    throw new InputError(`--http needs a secret in ${TOKEN_VARIABLE}, even on loopback, which other users can reach`);
  }
  if (/[^ -~]/.test(token)) throw new InputError(`${TOKEN_VARIABLE} must be printable ASCII, to fit in an HTTP header`);
  return token;
}

export function httpSettingsOf(address: string, allowed: string[]): HttpSettings {
  const [, writtenHost = DEFAULT_HOST, port] = /^(?:(.+):)?(\d+)$/.exec(address) ?? [];
  const hostname = hostnameOf(writtenHost);
  if (hostname === undefined || port === undefined || Number(port) > MAX_PORT) {
    throw new InputError(`--http takes [HOST:]PORT, such as 8377, 0.0.0.0:8377 or [::1]:8377, not "${address}"`);
  }
  const allowedHosts = allowed.map((written) => {
    const name = hostnameOf(written);
    if (name === undefined) throw new InputError(`--allow-host takes a name with no scheme or port, not "${written}"`);
    return name;
  });
  // Clients differ in which of its two addresses they try for `localhost`, but all try this one.
  return { host: hostname === "localhost" ? DEFAULT_HOST : hostname, port: Number(port), allowedHosts };
}
