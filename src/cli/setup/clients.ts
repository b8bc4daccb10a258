/** The MCP clients that `setup` knows, and how each spells its configuration. */
import { stringify } from "smol-toml";
import { TOKEN_VARIABLE } from "../../mcp/settings.ts";

/** A server that the client starts. */
export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** A server that the client reaches over HTTP. The token is never printed: each client reads it from its environment. */
export interface Remote {
  url: string;
}

export type Connection = Launch | Remote;

export interface Client {
  /** Where the client keeps its MCP configuration and its skills, relative to the project. */
  file: string;
  skillFolder: string;
  /** The client's variable for the open folder. A client without one starts the server in the folder that it runs in. */
  folderVariable?: string;
  configure(connection: Connection): string;
  /** The words of the client's own command that adds the server. */
  addCommand?(connection: Connection): string[];
  /** What that command does differently from the printed configuration. */
  addCommandNote?: string;
}

export const SERVER_NAME = "fastcontext";
/** Codex would otherwise hide the tools behind its tool search. */
export const CODEX_SHOWS_TOOLS = { omit_tools_from: ["deferred"] };
/** Claude Code would otherwise hide the tools behind its tool search. */
export const CLAUDE_SHOWS_TOOLS = { alwaysLoad: true };

/** How the clients refer to the token's environment variable. */
const SHELL_STYLE_TOKEN = `\${${TOKEN_VARIABLE}}`;
const EDITOR_STYLE_TOKEN = `\${env:${TOKEN_VARIABLE}}`;
const OPENCODE_STYLE_TOKEN = `{env:${TOKEN_VARIABLE}}`;

function json(key: string, entry: object): string {
  return `${JSON.stringify({ [key]: { [SERVER_NAME]: entry } }, null, 2)}\n`;
}

function bearer(token: string): { headers: Record<string, string> } {
  return { headers: { Authorization: `Bearer ${token}` } };
}

function typedEntry(connection: Connection, token: string): object {
  return "url" in connection ? { type: "http", ...connection, ...bearer(token) } : { type: "stdio", ...connection };
}

function launchWords({ command, args, env = {} }: Launch): string[] {
  return [...Object.entries(env).flatMap(([name, value]) => ["--env", `${name}=${value}`]), "--", command, ...args];
}

const claudeCode: Client = {
  file: ".mcp.json",
  skillFolder: ".claude/skills",
  configure: (connection) =>
    json("mcpServers", { ...typedEntry(connection, SHELL_STYLE_TOKEN), ...CLAUDE_SHOWS_TOOLS }),
  addCommand(connection) {
    const rest = "url" in connection
      ? [connection.url, "--transport", "http", "--header", `Authorization: Bearer ${SHELL_STYLE_TOKEN}`]
      : launchWords(connection);
    return ["claude", "mcp", "add", "--scope", "project", SERVER_NAME, ...rest];
  },
};

const codex: Client = {
  file: ".codex/config.toml",
  skillFolder: ".agents/skills",
  configure(connection) {
    const token = "url" in connection && { bearer_token_env_var: TOKEN_VARIABLE };
    return stringify({ mcp_servers: { [SERVER_NAME]: { ...connection, ...token, ...CODEX_SHOWS_TOOLS } } });
  },
  addCommand(connection) {
    const rest = "url" in connection
      ? ["--url", connection.url, "--bearer-token-env-var", TOKEN_VARIABLE]
      : launchWords(connection);
    return ["codex", "mcp", "add", SERVER_NAME, ...rest];
  },
  addCommandNote: "That writes ~/.codex/config.toml, for all projects. Add the omit_tools_from line there yourself, " +
    "or Codex hides the tools behind its tool search.",
};

const cursor: Client = {
  file: ".cursor/mcp.json",
  skillFolder: ".cursor/skills",
  folderVariable: "${workspaceFolder}",
  configure: (connection) => json("mcpServers", typedEntry(connection, EDITOR_STYLE_TOKEN)),
};

const vscode: Client = {
  file: ".vscode/mcp.json",
  skillFolder: ".github/skills",
  folderVariable: "${workspaceFolder}",
  configure: (connection) => json("servers", typedEntry(connection, EDITOR_STYLE_TOKEN)),
};

const gemini: Client = {
  file: ".gemini/settings.json",
  skillFolder: ".gemini/skills",
  configure: (connection) =>
    json("mcpServers", "url" in connection ? { httpUrl: connection.url, ...bearer(SHELL_STYLE_TOKEN) } : connection),
};

const opencode: Client = {
  file: "opencode.json",
  skillFolder: ".opencode/skills",
  configure: (connection) =>
    json(
      "mcp",
      "url" in connection
        ? { type: "remote", url: connection.url, oauth: false, ...bearer(OPENCODE_STYLE_TOKEN) }
        : { type: "local", command: [connection.command, ...connection.args], environment: connection.env },
    ),
};

export const CLIENTS: Record<string, Client> = { "claude-code": claudeCode, codex, cursor, vscode, gemini, opencode };
