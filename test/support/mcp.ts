/** The official MCP client, connected to the program under test. Declare what these return with `await using`. */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PROGRAM, start } from "./program.ts";

export const TOKEN = "test-token-0123456789";

async function connect(transport, mode) {
  const client = new Client({ name: "test", version: "0" }, { versionNegotiation: { mode } });
  await client.connect(transport);
  return {
    client,
    async call(name, args, options) {
      const { content: [{ text }], isError = false } = await client.callTool({ name, arguments: args }, options);
      return { text, isError };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** `launch` replaces the command, the arguments or the environment. */
export function connectMcp(project, { words = [], mode = "legacy", launch } = {}) {
  const [command, ...args] = [...PROGRAM, "mcp", ...words];
  const env = { ...Deno.env.toObject(), ...project.env };
  return connect(new StdioClientTransport({ command, args, env, cwd: project.root, ...launch }), mode);
}

/** Starts `mcp --http` on a free port of loopback. */
export async function serveHttp(project, { words = [], env } = {}) {
  const options = { cwd: project.root, env: { ...project.env, FASTCONTEXT_TOKEN: TOKEN, ...env } };
  const child = start(["mcp", "--http", "0", ...words], options);
  const listening = Promise.withResolvers();
  let stderr = "";
  // Child servers share this stream, so it ends only when all of them have.
  const ended = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      const url = /at (http:\S+)\n/.exec(stderr += text)?.[1];
      if (url) listening.resolve(url);
    }
    listening.reject(new Error(`the server ended: ${stderr}`));
  })();
  const url = await listening.promise;
  let stopped;
  /** Resolves to all that the server wrote on stderr. */
  const stop = () =>
    stopped ??= (async () => {
      child.kill();
      await Promise.all([child.status, ended, child.stdin.close(), child.stdout.cancel()]);
      return stderr;
    })();
  const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
  return {
    url,
    connect: (mode = "legacy") => connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }), mode),
    stop,
    [Symbol.asyncDispose]: stop,
  };
}

/** As `connectMcp`, with a server of its own over HTTP. */
export async function connectOverHttp(project, { mode, ...options } = {}) {
  const server = await serveHttp(project, options);
  const mcp = await server.connect(mode);
  return { ...mcp, [Symbol.asyncDispose]: () => mcp.client.close().finally(server.stop) };
}
