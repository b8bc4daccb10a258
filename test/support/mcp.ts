/** The official MCP client, connected to the program under test. Declare it with `await using`. */
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PROGRAM } from "./program.ts";

/** `launch` replaces the command, the arguments or the environment. */
export async function connectMcp(project, { words = [], mode = "legacy", launch } = {}) {
  const client = new Client({ name: "test", version: "0" }, { versionNegotiation: { mode } });
  const [command, ...args] = [...PROGRAM, "mcp", ...words];
  const env = { ...Deno.env.toObject(), ...project.env };
  await client.connect(new StdioClientTransport({ command, args, env, cwd: project.root, ...launch }));
  return {
    client,
    async call(name, args, options) {
      const { content: [{ text }], isError = false } = await client.callTool({ name, arguments: args }, options);
      return { text, isError };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}
