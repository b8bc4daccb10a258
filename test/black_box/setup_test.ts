/** What `setup` prints, and the plugin. real_clients_test.ts gives both to the clients' own command lines. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";
import { PLUGIN_FILES } from "../../scripts/plugin.ts";
import { commandLine } from "../../src/cli/setup/command_line.ts";
import { connectMcp, TOKEN } from "../support/mcp.ts";
import { assertRefused, installIn } from "../support/program.ts";
import { Project } from "../support/project.ts";
import { addWorktree, committedProject } from "../support/worktrees.ts";

/** The server's entry in each client's configuration. */
const ENTRY_IN = {
  "claude-code": (text) => JSON.parse(text).mcpServers.fastcontext,
  "codex": (text) => ({ ...parse(text).mcp_servers.fastcontext }),
  "cursor": (text) => JSON.parse(text).mcpServers.fastcontext,
  "vscode": (text) => JSON.parse(text).servers.fastcontext,
  "gemini": (text) => JSON.parse(text).mcpServers.fastcontext,
  "opencode": (text) => JSON.parse(text).mcp.fastcontext,
};

async function entriesFor(project, words, env) {
  const entryOf = async ([client, entryIn]) => [
    client,
    entryIn((await project.run(["setup", client, ...words], { env })).stdout),
  ];
  return Object.fromEntries(await Promise.all(Object.entries(ENTRY_IN).map(entryOf)));
}

Deno.test("with the program on PATH, no configuration holds a path, and a committed one follows its worktree", async () => {
  using project = committedProject();
  const env = { PATH: installIn(`${project.scratch}/bin`) };
  const launch = { command: "fastcontext", args: ["mcp"] };
  const inEditor = { type: "stdio", ...launch, args: ["mcp", "--work-dir", "${workspaceFolder}"] };
  assert.deepEqual(await entriesFor(project, [], env), {
    "claude-code": { type: "stdio", ...launch, alwaysLoad: true },
    "codex": { ...launch, omit_tools_from: ["deferred"] },
    "cursor": inEditor,
    "vscode": inEditor,
    "gemini": launch,
    "opencode": { type: "local", command: ["fastcontext", "mcp"] },
  });

  const { stdout, stderr } = await project.run(["setup", "claude-code"], { env });
  assert.match(stderr, /^ {2}claude mcp add --scope project fastcontext -- fastcontext mcp$/m);
  assert.equal(
    (await project.json(["setup", "codex"], { env })).addCommand,
    "codex mcp add fastcontext -- fastcontext mcp",
  );
  project.write({ ".mcp.json": stdout });
  project.git("add", ".");
  project.git("commit", "-qm", "Add the server");
  const cwd = addWorktree(project, "../task");
  const { command, args } = ENTRY_IN["claude-code"](readFileSync(`${cwd}/.mcp.json`, "utf8"));
  const started = { command, args, cwd, env: { ...Deno.env.toObject(), ...project.env, ...env } };
  await using mcp = await connectMcp(project, { launch: started });
  assert.equal((await mcp.call("grep", { pattern: "place" })).text, "app/a.py:1:place = 'task'\n");
});

Deno.test("a work dir stays relative or absolute as it was written, and setup says what cannot be committed", async () => {
  using project = new Project({ "api/a.py": "due = 1\n" });
  // A command that only npx provides is gone when the client starts.
  installIn(`${project.home}/node_modules/.bin`);
  const env = { PATH: `${project.home}/node_modules/.bin` };
  const relative = await project.run(["setup", "vscode", "--work-dir", "back=api"], { env });
  assert.equal(ENTRY_IN.vscode(relative.stdout).args.at(-1), "back=${workspaceFolder}/api");
  assert.match(relative.stderr, /put fastcontext on PATH/);
  assertRefused(await project.run(["setup", "vscode", "--work-dir", "missing"]), /does not exist/);
  assert.match(
    (await project.run(["setup", "codex", "--skill"])).stdout,
    /^---\nname: fastcontext\ndescription: .+\n---\n/,
  );

  const absolute = await project.run(["setup", "gemini", "--work-dir", project.root], { env });
  assert.match(absolute.stderr, /Do not commit it/);
  assert.deepEqual(readdirSync(project.scratch).sort(), ["home", "repo"]);
  await using mcp = await connectMcp(project, { launch: { ...ENTRY_IN.gemini(absolute.stdout), cwd: project.home } });
  assert.equal((await mcp.call("glob", { pattern: "*.py" })).text, "api/a.py\n");
});

Deno.test("with --url, each client reads the token from its environment", async () => {
  using project = new Project();
  const url = "https://code.test/mcp";
  const bearer = (token) => ({ headers: { Authorization: `Bearer ${token}` } });
  const inEditor = { type: "http", url, ...bearer("${env:FASTCONTEXT_TOKEN}") };
  assert.deepEqual(await entriesFor(project, ["--url", "https://code.test"], { FASTCONTEXT_TOKEN: TOKEN }), {
    "claude-code": { type: "http", url, ...bearer("${FASTCONTEXT_TOKEN}"), alwaysLoad: true },
    "codex": { url, bearer_token_env_var: "FASTCONTEXT_TOKEN", omit_tools_from: ["deferred"] },
    "cursor": inEditor,
    "vscode": inEditor,
    "gemini": { httpUrl: url, ...bearer("${FASTCONTEXT_TOKEN}") },
    "opencode": { type: "remote", url, oauth: false, ...bearer("{env:FASTCONTEXT_TOKEN}") },
  });
  const { addCommand } = await project.json(["setup", "claude-code", "--url", url]);
  assert.match(addCommand, /--header 'Authorization: Bearer \$\{FASTCONTEXT_TOKEN\}'$/);
  for (const bad of ["code.test:8377", "https://me:hidden@code.test", "https://code.test/mcp?token=hidden"]) {
    assertRefused(await project.run(["setup", "codex", "--url", bad]), /^(?!.*hidden).*--url takes/);
  }
});

Deno.test("on Windows a command is quoted for PowerShell", () => {
  const words = ["C:\\Program Files\\f.exe", "--work-dir", "--", "it's", "l’été", "$HOME", "@a", "a,b", "C:\\src"];
  const quoted = `& 'C:\\Program Files\\f.exe' --work-dir '--' 'it''s' 'l’’été' '$HOME' '@a' 'a,b' C:\\src`;
  assert.equal(commandLine(words, "windows"), quoted);
});

Deno.test("the plugin's files are what `deno task plugin` writes", () => {
  for (const [path, text] of Object.entries(PLUGIN_FILES)) {
    assert.equal(readFileSync(new URL(`../../${path}`, import.meta.url), "utf8"), text, path);
  }
});
