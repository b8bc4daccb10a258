/**
 * Writes the plugin for Claude Code and Codex. Its files are committed, since the clients install them straight from the
 * repository. They are generated so that the version, the skill and the server's entry are each written once.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CLAUDE_SHOWS_TOOLS, CODEX_SHOWS_TOOLS, SERVER_NAME } from "../src/cli/setup/clients.ts";
import { PROGRAM_NAME } from "../src/cli/setup/connection.ts";
import { skillFor } from "../src/cli/skill.ts";
import { VERSION } from "../src/core/version.ts";
import { toolRows } from "../src/mcp/tools.ts";

const name = "fastcontext";
const description = "Finds code in milliseconds: one question in, and the code that answers it out";
const author = { name };
const manifest = { name, version: VERSION, description, author, license: "MIT" };
const launch = { command: PROGRAM_NAME, args: ["mcp"] };
const tools = toolRows(false).map((tool) => `mcp__plugin_${name}_${SERVER_NAME}__${tool.name}`);

const EXPLORER = `---
name: explorer
description: Answers a question about this repository's code that takes several searches, such as how a feature works or what a change would touch. It only reads, and reports the places with their line ranges.
tools: ${tools.join(", ")}
---

You explore a repository for another agent, which will act on your report without searching again.

1. Start with \`explore\`. Give it the question in plain words, with any identifiers or error text. It takes a list, so
   ask about all parts of the task in one call.
2. Follow names with \`lookup\`, and use \`grep\` for exact text. Use \`read\` only for lines that an answer left out.
3. Stop as soon as you can answer.

If you were told to work in another git worktree, pass its absolute path as \`worktree\` in every call.

Report the answer in a few sentences. Then list the places, the most important first, one on each line as
\`path:start-end\` with the reason. Cite only lines that you saw, and say what you looked for and did not find.
`;

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

/** The text of each file, by its path in the project. */
export const PLUGIN_FILES: Record<string, string> = {
  // Both clients read this catalogue.
  ".claude-plugin/marketplace.json": json({
    name,
    description,
    owner: author,
    plugins: [{ name, description, source: "./plugin" }],
  }),
  "plugin/.claude-plugin/plugin.json": json({
    ...manifest,
    mcpServers: { [SERVER_NAME]: { ...launch, ...CLAUDE_SHOWS_TOOLS } },
  }),
  "plugin/.codex-plugin/plugin.json": json({
    ...manifest,
    skills: "./skills/",
    mcpServers: { [SERVER_NAME]: { ...launch, ...CODEX_SHOWS_TOOLS } },
  }),
  "plugin/skills/fastcontext/SKILL.md": skillFor(PROGRAM_NAME),
  "plugin/agents/explorer.md": EXPLORER,
};

if (import.meta.main) {
  for (const [path, text] of Object.entries(PLUGIN_FILES)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
