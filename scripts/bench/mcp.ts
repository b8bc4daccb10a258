/** An MCP server as a benchmark sees it, through the official client. */
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Place, Timed } from "./process.ts";

export interface McpServer {
  pid: number;
  call(name: string, args: Record<string, unknown>): Promise<Required<Timed>>;
  close(): Promise<void>;
}

export async function startMcp([command, ...args]: string[], { cwd, env }: Place): Promise<McpServer> {
  const client = new Client({ name: "bench", version: "0" }, { versionNegotiation: { mode: "legacy" } });
  const launch = { command: command!, args, cwd, env: { ...Deno.env.toObject(), ...env } };
  const transport = new StdioClientTransport({ ...launch, stderr: "ignore" });
  await client.connect(transport);
  await client.listTools();
  return {
    pid: transport.pid!,
    async call(name, args) {
      const began = performance.now();
      const { content, isError } = await client.callTool({ name, arguments: args }, { timeout: 600_000 });
      const ms = performance.now() - began;
      const { text } = content[0] as { text: string };
      if (isError) throw new Error(`the tool ${name} failed: ${text}`);
      return { ms, text };
    },
    close: () => client.close(),
  };
}
