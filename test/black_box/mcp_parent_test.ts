import assert from "node:assert/strict";
import { PROGRAM, start } from "../support/program.ts";
import { Project } from "../support/project.ts";

Deno.test("the MCP server exits with its parent, though another process holds its stdin open", {
  ignore: process.platform === "win32",
}, async () => {
  using project = new Project({ "a.py": "one\n" });
  const program = ["sh", "-c", 'exec 3<&0; "$@" <&3 & wait', "sh", ...PROGRAM];
  const parent = start(["mcp"], { cwd: project.root, env: project.env, program });
  const stdin = parent.stdin.getWriter();
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } };
  const request = { jsonrpc: "2.0", id: 1, method: "initialize", params };
  await stdin.write(new TextEncoder().encode(`${JSON.stringify(request)}\n`));
  const stdout = parent.stdout.getReader();
  assert.match(new TextDecoder().decode((await stdout.read()).value), /serverInfo/);

  parent.kill("SIGKILL");
  await parent.status;
  // Only the server still holds the other end of stdout. The timer ends a server that fails the test.
  let isLate = false;
  const timer = setTimeout(() => (isLate = true, stdin.close()), 30_000);
  while (!(await stdout.read()).done);
  clearTimeout(timer);
  assert.ok(!isLate);
  await stdin.close().catch(() => {});
  await parent.stderr.cancel();
});
