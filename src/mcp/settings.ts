/** What the `mcp` command was asked to serve. It is plain data, and loading this module loads no library. */

/** The real path of each work dir, with its alias. */
export type Roots = [alias: string, root: string][];

export interface HttpSettings {
  /** A name or an address, with brackets around an IPv6 address. */
  host: string;
  port: number;
  /** The names that a request's `Host` and `Origin` may have, beside those of loopback and `host`. */
  allowedHosts: string[];
}

export interface McpSettings {
  roots: Roots;
  withAgent: boolean;
  /** Whether a call may name another git worktree. */
  withWorktrees: boolean;
  /** Without it, the server speaks on stdin and stdout. */
  http?: HttpSettings;
}

/** The environment variable that holds the bearer token, for the server and for its clients. */
export const TOKEN_VARIABLE = "FASTCONTEXT_TOKEN";
export const HTTP_PATH = "/mcp";
