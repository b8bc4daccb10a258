/** The `setup` command. It prints what a client needs, and changes no file. */
import { stringify } from "smol-toml";
import { host } from "../host/mod.ts";
import { programCommand } from "../host/program.ts";
import { readSettings } from "../host/settings.ts";
import { cacheFolderOf } from "../index/cache/location.ts";
import { printableData, toJson } from "../workspace/escape.ts";
import { shellWord } from "../workspace/shell_word.ts";
import type { Invocation } from "./command.ts";
import { skillFor } from "./skill.ts";
import { writeAll } from "./stdio.ts";
import { openWorkDirs } from "./work_dir.ts";

interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

interface Client {
  /** Where the client keeps its MCP configuration and its skills, relative to the project. */
  file: string;
  skillFolder: string;
  configure(launch: Launch): string;
}

function jsonUnder(key: string): Client["configure"] {
  return (launch) => `${JSON.stringify({ [key]: { fastcontext: { type: "stdio", ...launch } } }, null, 2)}\n`;
}

const CLIENTS: Record<string, Client> = {
  "claude-code": { file: ".mcp.json", skillFolder: ".claude/skills", configure: jsonUnder("mcpServers") },
  codex: {
    file: ".codex/config.toml",
    skillFolder: ".agents/skills",
    configure: (launch) => stringify({ mcp_servers: { fastcontext: launch } }),
  },
  cursor: { file: ".cursor/mcp.json", skillFolder: ".cursor/skills", configure: jsonUnder("mcpServers") },
  vscode: { file: ".vscode/mcp.json", skillFolder: ".github/skills", configure: jsonUnder("servers") },
};

/**
 * The command that starts the server. Clients start it in different folders and environments, so every path is
 * absolute.
 */
function launchOf(workDirs: string[]): Launch {
  const workspaces = openWorkDirs(workDirs);
  const named = [...workspaces].map(([alias, { root }]) => workspaces.size > 1 ? `${alias}=${root}` : root);
  const [command, ...args] = [...programCommand(), "mcp", ...named.flatMap((workDir) => ["--work-dir", workDir])];
  const cache = host.env("FASTCONTEXT_CACHE_DIR") && cacheFolderOf(readSettings());
  return { command: command!, args, ...cache && { env: { FASTCONTEXT_CACHE_DIR: cache } } };
}

export function runSetup({ args, workDirs }: Invocation): number {
  const { file, skillFolder, configure } = CLIENTS[args.client as string]!;
  const skillFile = `${skillFolder}/fastcontext/SKILL.md`;
  const skill = skillFor(programCommand().map(shellWord).join(" "));
  if (args.json) {
    writeAll("stdout", toJson({ file, configuration: configure(launchOf(workDirs)), skillFile, skill }));
  } else if (args.skill) {
    writeAll("stdout", skill);
    writeAll("stderr", `Save this as ${skillFile} in the project.\n`);
  } else {
    writeAll("stdout", printableData(configure(launchOf(workDirs))));
    writeAll("stderr", `Add this to ${file} in the project. With --skill, setup prints a SKILL.md instead.\n`);
  }
  return 0;
}
