/** The job of the `mcp` command. */
import type { McpSettings } from "../mcp/settings.ts";
import { readToken } from "./http_options.ts";
import { writeAll } from "./stdio.ts";

export interface McpJob extends McpSettings {
  kind: "mcp";
}

export async function serveWorkDirs({ http, ...settings }: McpJob): Promise<void> {
  if (!http) return (await import("../mcp/stdio.ts")).serveOverStdio(settings);
  const { serveOverHttp } = await import("../mcp/http.ts");
  await serveOverHttp({ ...settings, http }, readToken(), (url) => writeAll("stderr", `serving MCP at ${url}\n`));
}
