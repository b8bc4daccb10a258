/** The MCP server over HTTP, on loopback. mcp_test.ts compares every tool's answers over it with the commands'. */
import assert from "node:assert/strict";
import { request } from "node:http";
import { grantsFor } from "../../src/sandbox/grants.ts";
import { connectOverHttp, serveHttp, TOKEN } from "../support/mcp.ts";
import { answer, ModelServer } from "../support/model_server.ts";
import { assertRefused } from "../support/program.ts";
import { Project } from "../support/project.ts";

const FILES = { "tax.py": "def due(amount):\n    return amount\n" };
const HEADERS = {
  "authorization": `Bearer ${TOKEN}`,
  "content-type": "application/json",
  "accept": "application/json, text/event-stream",
};
const LIST = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" });

/** Resolves to the status. Unlike `fetch`, it can set `Host`. A header that is undefined is left out. */
function post(url, changed = {}, body = LIST) {
  const headers = Object.fromEntries(Object.entries({ ...HEADERS, ...changed }).filter(([, value]) => value));
  return new Promise((resolve, reject) => {
    const onResponse = (response) => response.resume().on("end", () => resolve(response.statusCode));
    request(url, { method: "POST", headers, agent: false }, onResponse).on("error", reject).end(body);
  });
}

Deno.test("the server does not start without a token or with a bad address", async () => {
  using project = new Project();
  for (
    const [words, token, message] of [
      [["--http", "0"], "", /needs a secret in FASTCONTEXT_TOKEN/],
      [["--http", "0"], " \r\n", /needs a secret/],
      [["--http", "0"], "пароль", /^(?!.*пароль).*printable ASCII/],
      [["--http", "70000"], TOKEN, /takes \[HOST:\]PORT/],
      [["--http", "::1:80"], TOKEN, /takes \[HOST:\]PORT/],
      [["--http", "0", "--allow-host", "https://code.test"], TOKEN, /no scheme or port/],
      [["--allow-host", "code.test"], TOKEN, /needs --http/],
    ]
  ) assertRefused(await project.run(["mcp", ...words], { env: { FASTCONTEXT_TOKEN: token } }), message);
});

Deno.test("a request needs the token, an allowed Host and Origin, and a bounded size", async () => {
  using project = new Project(FILES);
  await using server = await serveHttp(project, { words: ["--allow-host", "Code.test"] });
  const { url } = server;
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  for (
    const [headers, status] of [
      [{}, 200],
      [{ authorization: `bearer ${TOKEN}` }, 200],
      [{ host: "code.test", origin: "https://code.test" }, 200],
      [{ host: "localhost:1" }, 200],
      [{ authorization: undefined }, 401],
      [{ authorization: TOKEN }, 401],
      [{ authorization: `Bearer ${TOKEN}0` }, 401],
      [{ authorization: `Bearer ${TOKEN.slice(0, -1)}` }, 401],
      [{ host: "other.test" }, 403],
      [{ origin: "https://other.test" }, 403],
      [{ origin: "null" }, 403],
    ]
  ) assert.equal(await post(url, headers), status, JSON.stringify(headers));
  assert.equal(await post(url.replace("/mcp", "/other")), 404);
  assert.equal(await post(url, {}, "{"), 400);
  assert.equal(await post(url, {}, LIST.padEnd(2 ** 20)), 200);
  assert.equal(await post(url, {}, LIST.padEnd(2 ** 20 + 1)), 413);

  const second = await project.run(["mcp", "--http", new URL(url).port], { env: { FASTCONTEXT_TOKEN: TOKEN } });
  assertRefused(second, /cannot listen on 127\.0\.0\.1:\d+: .*in use/);
  assert.equal(await server.stop(), `serving MCP at ${url}\n`);
});

Deno.test("the listener's sandbox has its one address and no work dir", () => {
  const grants = grantsFor(
    { roots: [], cache: false, listen: "127.0.0.1:8377" },
    { gitConfigs: [] },
    new URL("file:///code"),
  );
  assert.deepEqual([grants.net, grants.write], [["127.0.0.1:8377"], []]);
});

Deno.test("over HTTP, a call names one repository or all but no worktree, and the instructions say whose code it is", async () => {
  using project = new Project({ "api/a.py": "due = 1\n", "site/b.py": "due = 2\n" });
  await using mcp = await connectOverHttp(project, { words: ["--work-dir", "api", "--work-dir", "web=site"] });
  assert.match(mcp.client.getInstructions(), /sees its own checkout, not your working copy/);
  assert.match((await mcp.call("grep", { pattern: "due" })).text, /^# api: .*\na.py:1:.*\n# web: .*\nb.py:1:/);
  assert.equal((await mcp.call("grep", { pattern: "due", repo: "web" })).text, "b.py:1:due = 2\n");
  assert.match((await mcp.call("grep", { pattern: "due", worktree: "." })).text, /unknown option "worktree"/);
});

Deno.test("twenty clients each see their own last edit, while the others edit too", async () => {
  using project = new Project(FILES);
  await using server = await serveHttp(project);
  await Promise.all(Array.from({ length: 20 }, async (_, client) => {
    await using mcp = await server.connect(client % 2 ? "legacy" : { pin: "2026-07-28" });
    for (let round = 0; round < 3; round++) {
      const line = `mark_${client}_ = ${round}`;
      project.write({ [`c${client}.py`]: `${line}\n` });
      assert.equal((await mcp.call("grep", { pattern: `mark_${client}_` })).text, `c${client}.py:1:${line}\n`);
    }
  }));
});

Deno.test("a slow query reports progress, lets later ones finish first, and can be given up", async () => {
  const text = (file) => `def work_${file}(x):\n    return x + ${file}\n`.repeat(3000);
  using project = new Project(Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`m${i}.py`, text(i)])));
  await using mcp = await connectOverHttp(project);
  const cancel = new AbortController();
  const parsing = Promise.withResolvers();
  const onprogress = ({ message }) => message.startsWith("parsing") && parsing.resolve();
  const slow = mcp.call("lookup", { operation: "index" }, { signal: cancel.signal, onprogress });
  await parsing.promise;
  const quick = mcp.call("read", { path: "m7.py:1-1" });
  assert.match((await Promise.race([slow, quick])).text, /1\|def work_7/);
  cancel.abort();
  await assert.rejects(slow);
  assert.equal((await mcp.call("glob", { pattern: "m7.py" })).text, "m7.py\n");
});

Deno.test("calls that wait for the agent's model hold up no other, and past 64 a request is told to come back", async () => {
  using project = new Project(FILES);
  const release = Promise.withResolvers();
  let onAsked;
  await using model = new ModelServer(() => (onAsked(), release.promise.then(() => answer("tax.py:1-2 (the tax)"))));
  await using server = await serveHttp(project, { words: ["--agent"], env: model.env });
  await using mcp = await server.connect({ pin: "2026-07-28" });
  const params = { name: "agent", arguments: { query: "where is due" } };
  const leaver = request(server.url, { method: "POST", headers: HEADERS, agent: false }).on("error", () => {});
  leaver.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }));
  await new Promise((resolve) => onAsked = resolve);
  const calls = [];
  while (calls.length < 63) {
    if (calls.length === 62) assert.equal((await mcp.call("glob", { pattern: "*.py" })).text, "tax.py\n");
    const asked = new Promise((resolve) => onAsked = resolve);
    calls.push(mcp.call(params.name, params.arguments));
    await asked;
  }
  assert.equal(await post(server.url), 503);
  // A client that leaves makes room.
  leaver.destroy();
  for (let attempt = 0; await post(server.url) !== 200; attempt++) assert.ok(attempt < 5000);
  release.resolve();
  for (const { text } of await Promise.all(calls)) assert.match(text, /tax\.py:1-2/);
});
