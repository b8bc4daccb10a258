/** The commands that start or configure a long-running process: `mcp`, `daemon` and `setup`. */
import { flag, JSON_OUTPUT, option } from "../../core/parameters.ts";
import type { Command } from "../command.ts";

const IDLE_SECONDS = 3600;

const mcp: Command = {
  name: "mcp",
  summary: "serve the Model Context Protocol on stdin and stdout, or over HTTP",
  details: [
    "For several repositories, repeat --work-dir, as DIR or as ALIAS=DIR.",
    "With --http, every request needs the secret in FASTCONTEXT_TOKEN as its bearer token.",
  ],
  parameters: [
    option("http", "string", "serve Streamable HTTP at /mcp; default host: 127.0.0.1", { placeholder: "[HOST:]PORT" }),
    option("allowHost", "strings", "a name that clients or a proxy reach the HTTP server by; repeatable", {
      placeholder: "NAME",
    }),
    flag("noWorktrees", "let no call name another git worktree of the repository"),
    flag("agent", "offer the agent too, which sends code to BASE_URL"),
    { ...JSON_OUTPUT, description: "changes nothing, since the protocol is JSON" },
  ],
  run: async (invocation) => (await import("../run_mcp.ts")).runMcp(invocation),
};

const daemon: Command = {
  name: "daemon",
  summary: "keep the work dir in memory, so that commands answer sooner",
  details: [
    "Commands use a running daemon by themselves, and print the same as without it.",
    "run is start in the foreground. status exits with 1 if none is running.",
  ],
  parameters: [
    {
      name: "action",
      type: "string",
      positional: true,
      required: true,
      choices: ["start", "stop", "status", "run"],
      description: "what to do",
    },
    option("idle", "number", `exit after this long without a query; default: ${IDLE_SECONDS}`, {
      min: 1,
      placeholder: "SECONDS",
    }),
    JSON_OUTPUT,
  ],
  run: async (invocation) => (await import("../run_daemon.ts")).runDaemon(invocation, IDLE_SECONDS),
};

const setup: Command = {
  name: "setup",
  summary: "print a client's MCP configuration, or its skill file",
  details: [
    "It changes no file. The configuration follows the folder that the client starts in, so it can be committed.",
    "--work-dir can be repeated, as for mcp.",
  ],
  parameters: [
    {
      name: "client",
      type: "string",
      positional: true,
      required: true,
      choices: ["claude-code", "codex", "cursor", "vscode", "gemini", "opencode"],
      description: "the client to configure",
    },
    option("url", "string", "use the server that mcp --http runs there", { placeholder: "URL" }),
    flag("skill", "print SKILL.md, for an agent that only runs commands"),
    JSON_OUTPUT,
  ],
  run: async (invocation) => (await import("../run_setup.ts")).runSetup(invocation),
};

export const RESIDENT_COMMANDS: readonly Command[] = [mcp, daemon, setup];
