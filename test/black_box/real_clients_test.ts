/**
 * Gives what `setup` prints, and the plugin, to the real `claude` and `codex` command lines. They are large downloads, so
 * these tests run only if `FASTCONTEXT_TEST_CLIENTS` names the folder that has both commands. They get a scratch home
 * with telemetry and update checks off, and run only commands that need no login and call no model.
 */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { serveHttp, TOKEN } from "../support/mcp.ts";
import { installIn } from "../support/program.ts";
import { addWorktree, committedProject } from "../support/worktrees.ts";

const CLIENTS = Deno.env.get("FASTCONTEXT_TEST_CLIENTS");
const REPOSITORY = resolve(import.meta.dirname, "../..");
const options = { ignore: !CLIENTS };

/** Returns a function that runs a shell command in a folder and resolves to its output, and rejects if it fails. */
function shellFor(project) {
  project.write({
    "../home/.claude/settings.json": JSON.stringify({ enableAllProjectMcpServers: true }),
    "../home/.codex/config.toml": "check_for_update_on_startup = false\n[analytics]\nenabled = false\n" +
      `[projects."${project.root}"]\ntrust_level = "trusted"\n`,
  });
  const env = {
    ...project.env,
    HOME: project.home,
    PATH: `${resolve(CLIENTS)}:${installIn(`${project.scratch}/bin`)}`,
    FASTCONTEXT_TOKEN: TOKEN,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
    DO_NOT_TRACK: "1",
  };
  return async (command, cwd = project.root) =>
    (await promisify(execFile)("/bin/sh", ["-c", command], { cwd, env })).stdout;
}

async function addCommandOf(shell, words) {
  return JSON.parse(await shell(`fastcontext setup ${words} --json`)).addCommand;
}

Deno.test(
  "Claude Code connects by the configuration and by the one-line command, locally and over HTTP",
  options,
  async () => {
    using project = committedProject();
    const shell = shellFor(project);
    await using server = await serveHttp(project);
    for (const words of ["claude-code", `claude-code --url ${server.url}`]) {
      for (const add of [`fastcontext setup ${words} > .mcp.json`, await addCommandOf(shell, words)]) {
        await shell(add);
        assert.match(await shell("claude mcp get fastcontext"), /✔ Connected/, add);
        assert.ok(!(await shell("cat .mcp.json; rm .mcp.json")).includes(TOKEN));
      }
    }
  },
);

Deno.test(
  "Claude Code starts a committed configuration's server in the worktree that it runs in",
  options,
  async () => {
    using project = committedProject();
    const shell = shellFor(project);
    await shell("fastcontext setup claude-code > .mcp.json");
    project.git("add", ".");
    project.git("commit", "-qm", "Add the server");
    const worktree = addWorktree(project, "../task");
    // This notes the folder in which the server starts.
    await shell(`sed -i '1a pwd > ${project.scratch}/started-in' ../bin/fastcontext`);
    assert.match(await shell("claude mcp get fastcontext", worktree), /✔ Connected/);
    assert.equal(await shell("cat ../started-in"), `${worktree}\n`);
  },
);

Deno.test("Codex takes the configuration and the one-line command, locally and over HTTP", options, async () => {
  using project = committedProject();
  const shell = shellFor(project);
  await using server = await serveHttp(project);
  const transports = {
    "codex": { type: "stdio", command: "fastcontext", args: ["mcp"], cwd: null },
    [`codex --url ${server.url}`]: {
      type: "streamable_http",
      url: server.url,
      bearer_token_env_var: "FASTCONTEXT_TOKEN",
    },
  };
  for (const [words, expected] of Object.entries(transports)) {
    for (
      const [add, remove] of [
        [`mkdir .codex && fastcontext setup ${words} > .codex/config.toml`, "rm -r .codex"],
        [await addCommandOf(shell, words), "codex mcp remove fastcontext"],
      ]
    ) {
      await shell(add);
      const { transport } = JSON.parse(await shell("codex mcp get fastcontext --json"));
      assert.partialDeepStrictEqual(transport, expected);
      await shell(remove);
    }
  }
});

Deno.test("both clients install the plugin, and Claude Code's validator accepts it", options, async () => {
  using project = committedProject();
  const shell = shellFor(project);
  await shell("claude plugin validate --strict . && claude plugin validate --strict plugin", REPOSITORY);
  await shell("claude plugin marketplace add ./ && codex plugin marketplace add ./", REPOSITORY);
  await shell("claude plugin install fastcontext@fastcontext && codex plugin add fastcontext@fastcontext");
  assert.match(await shell("claude plugin details fastcontext"), /Skills \(1\)[^]*Agents \(1\)[^]*MCP servers \(1\)/);
  const [{ transport }] = JSON.parse(await shell("codex mcp list --json"));
  assert.partialDeepStrictEqual(transport, { command: "fastcontext", args: ["mcp"], cwd: null });
});
