/** The MCP server, driven by the official client. */
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { parse } from "smol-toml";
import { OPERATIONS } from "../../src/core/table.ts";
import { Editor } from "../support/editor.ts";
import { connectMcp, connectOverHttp } from "../support/mcp.ts";
import { assertRefused, start } from "../support/program.ts";
import { Project } from "../support/project.ts";

const ROUNDS = Number(Deno.env.get("FASTCONTEXT_TEST_ROUNDS") ?? 25);
const FILES = {
  "shop/tax.py": "def due(amount):\n    return eval(amount)\n",
  "shop/cart.py": "from shop.tax import due\n\ndef total(amount):\n    return due(amount)\n",
  "tests/test_tax.py": "from shop.tax import due\n\ndef test_due():\n    assert due('1')\n",
  "shop/goods.py": "class Item:\n    pass\n\nclass Book(Item):\n    pass\n",
  "shop/web.py": "@app.get('/due/{id}')\ndef show(id):\n    pass\n",
  ".env": "TOKEN=dummy\n",
};
/** The words to give each operation that `lookup` reaches, where they are not a function's name. */
const WORDS = {
  outline: ["shop/tax.py"],
  imports: ["shop/cart.py"],
  importers: ["shop/tax.py"],
  callees: ["total"],
  trace: ["total", "due"],
  subtypes: ["Item"],
  routes: ["GET", "/due/7"],
  audit: [],
  map: [],
  index: [],
  status: [],
};

const MODES = ["legacy", { pin: "2026-07-28" }];
const TRANSPORTS = Object.entries({ stdio: connectMcp, HTTP: connectOverHttp });

for (const [mode, transport, connect] of MODES.flatMap((mode) => TRANSPORTS.map((each) => [mode, ...each]))) {
  Deno.test(`every tool answers as the command does, over ${transport} in protocol ${mode.pin ?? mode}`, async () => {
    using project = new Project(FILES);
    await using mcp = await connect(project, { mode });
    const { tools } = await mcp.client.listTools();
    assert.deepEqual(tools.map(({ name }) => name), ["explore", "grep", "glob", "read", "lookup"]);
    assert.deepEqual(tools[0].inputSchema.required, ["query"]);
    assert.ok(tools.every(({ annotations }) => annotations.readOnlyHint && annotations.openWorldHint === false));
    assert.ok(tools.every(({ _meta }) => _meta["anthropic/alwaysLoad"]));
    assert.match(mcp.client.getInstructions(), /Whenever you would grep/);
    assert.equal(/read one line of it/.test(mcp.client.getInstructions()), transport === "stdio");
    assert.ok(mcp.client.getInstructions().length < 2048);

    const looked = tools.at(-1).inputSchema.properties.operation.enum;
    const reached = [...tools.map(({ name }) => name), ...looked];
    assert.deepEqual(OPERATIONS.map(({ name }) => name).filter((name) => !reached.includes(name)), ["clean", "agent"]);
    const calls = [
      ["explore", { query: "where is due" }, ["explore", "where is due"]],
      ["grep", { pattern: "DUE", ignoreCase: true, paths: ["shop"] }, ["grep", "--auto-context", "-i", "DUE", "shop"]],
      ["glob", { pattern: "*.py" }, ["glob", "*.py"]],
      ["read", { path: "shop/cart.py:3-4" }, ["read", "shop/cart.py:3-4"]],
      ...looked.map((operation) => [operation, WORDS[operation] ?? ["due"]])
        .map(([operation, args]) => ["lookup", { operation, args }, [operation, ...args]]),
    ];
    await mcp.call("lookup", { operation: "index" });
    for (const [name, args, words] of calls) {
      const { text, isError } = await mcp.call(name, args);
      assert.equal(isError, false, text);
      // Once for each transport is enough for the costly comparison.
      if (mode !== "legacy") continue;
      const { status, stdout, stderr } = await project.run(words);
      assert.deepEqual({ status, text }, { status: 0, text: stdout + stderr });
    }
  });
}

Deno.test("tools take several things at once, and Claude Code's spellings", async () => {
  using project = new Project(FILES);
  await using mcp = await connectMcp(project);
  const text = async (name, args) => (await mcp.call(name, args)).text;
  const asked = await text("explore", { query: ["where is due", "where is total"], maxTokens: 400 });
  assert.match(asked, /^## where is due\nshop\/tax\.py:[^]*\n## where is total\nshop\/cart\.py:/);
  assert.ok(asked.length <= 1600);
  for (
    const [name, theirs, ours] of [
      ["read", { file_path: "shop/cart.py", offset: 3, limit: 2 }, { path: "shop/cart.py:3-4" }],
      ["glob", { pattern: "*.py", path: "shop" }, { pattern: "*.py", directory: "shop" }],
      ["grep", { pattern: "due", output_mode: "count", path: "shop" }, {
        pattern: "due",
        count: true,
        paths: ["shop"],
      }],
      [
        "grep",
        { "pattern": "DUE", "-i": true, "-n": true, "-A": 1, "head_limit": 1 },
        { pattern: "DUE", ignoreCase: true, afterContext: 1, maxResults: 1 },
      ],
    ]
  ) {
    assert.match(await text(name, theirs), /\d\||\.py/);
    assert.equal(await text(name, theirs), await text(name, ours));
  }
  assert.match(await text("grep", { pattern: "a", output_mode: "all" }), /^output_mode takes content, /);
});

Deno.test("bad calls are tool errors, and results are capped", async () => {
  using project = new Project({ ...FILES, "log.txt": "a line of the log\n".repeat(20_000), "../outside.txt": "x" });
  await using mcp = await connectMcp(project, { words: ["--agent"] });
  const { tools } = await mcp.client.listTools();
  assert.equal(tools.at(-1).name, "agent");
  assert.equal(tools.at(-1).annotations.openWorldHint, true);
  assert.ok(JSON.stringify(tools).length < 5000, `the list takes ${JSON.stringify(tools).length} bytes`);
  for (
    const [name, args, message] of [
      ["explore", {}, /QUERY is missing/],
      ["explore", { query: "a", maxTokens: "many" }, /^maxTokens takes a whole number/],
      ["grep", { pattern: "a", json: true }, /unknown option "json"/],
      ["read", { path: "../outside.txt" }, /outside the work dir/],
      ["read", { path: ".env" }, /withheld/],
      ["read", { path: "a".repeat(4000) }, /^"a{1,500}…a{1,500}" does not exist/],
      ["read", { path: "a/".repeat(1_000_000) }, /^a path is longer than 4096 characters/],
      ["read", { path: "a --max-tokens b" }, /^"a --max-tokens b" does not exist/],
      ["lookup", { operation: "clean" }, /operation takes/],
      ["lookup", { operation: "agent" }, /operation takes/],
      ["lookup", { operation: "status", args: ["now"] }, /unexpected argument/],
      ["agent", { query: "a", traj: "written.jsonl" }, /unknown option "traj"/],
    ]
  ) {
    const { text, isError } = await mcp.call(name, args);
    assert.match(text, message);
    assert.ok(isError);
  }
  await assert.rejects(mcp.call("clean", {}), { code: -32602, message: /unknown tool "clean"/ });
  assert.match((await mcp.call("grep", { pattern: "kafka" })).text, /^nothing found\n/);
  for (const [maxTokens, most] of [[undefined, 11_000], [1e6, 35_000]]) {
    const { text } = await mcp.call("grep", { pattern: "log", maxTokens });
    assert.ok(text.length < most && text.length > most / 2, `${text.length} bytes`);
    assert.match(text, /maxTokens/);
  }
});

Deno.test("odd names are shown as they are, but for their control characters", {
  ignore: Deno.build.os === "windows",
}, async () => {
  const folder = "a\x1b[2J\x9b\u202e\nb";
  using project = new Project({ [`${folder}/note: --max-tokens x`]: "text\n" });
  const words = ["--work-dir", folder];
  await using mcp = await connectMcp(project, { words });
  assert.doesNotMatch(mcp.client.getInstructions(), /[\p{Cc}\u202e]/u);
  assert.equal((await mcp.call("glob", { pattern: "*" })).text, "note: --max-tokens x\n");
  const { stdout } = await project.run(["setup", "codex", ...words]);
  assert.doesNotMatch(stdout, /[^\n\P{Cc}]|\u202e/u);
  assert.equal(parse(stdout).mcp_servers.fastcontext.args.at(-1), folder);
});

Deno.test("a message over the transport's limit ends the server with an error", async () => {
  using project = new Project();
  assertRefused(await project.run(["mcp"], { stdin: "a".repeat(11 * 2 ** 20) }), /a message is over 10 MiB/);
});

Deno.test("a call asks one repository or all, and only the named one is read", async () => {
  using project = new Project({ "api/a.py": "due = 1\n", "site/b.py": "due = 2\n" });
  await using mcp = await connectMcp(project, { words: ["--work-dir", "api", "--work-dir", "web=site"] });
  const [api, web] = [`# api: ${project.path("api")}\n`, `# web: ${project.path("site")}\n`];
  assert.equal((await mcp.call("grep", { pattern: "due" })).text, `${api}a.py:1:due = 1\n${web}b.py:1:due = 2\n`);
  assert.equal((await mcp.call("grep", { pattern: "due", repo: "web" })).text, "b.py:1:due = 2\n");
  assert.equal((await mcp.call("read", { path: "b.py" })).isError, false);
  assert.equal((await mcp.call("read", { path: "../site/b.py", repo: "api" })).isError, true);
  assert.match((await mcp.call("read", { path: "b.py", repo: "other" })).text, /takes api, web/);
  assertRefused(await project.run(["mcp", "--work-dir", "api", "--work-dir", "api=site"]), /two work dirs go by "api"/);
});

for (const isWatched of [true, false]) {
  Deno.test(`no round of edit-then-ask is stale ${isWatched ? "with" : "without"} the watcher`, async () => {
    using project = new Project();
    const editor = new Editor(project);
    await using mcp = await connectMcp(project);
    for (let round = 0; round < ROUNDS; round++) {
      // A change to a watched folder itself ends all watches.
      if (!isWatched) Deno.chmodSync(project.root, 0o755);
      const edit = editor.edit();
      const { text } = await mcp.call("grep", {
        pattern: "^mark_\\d+",
        onlyMatching: true,
        glob: ["*.py"],
        maxTokens: 8000,
      });
      const expected = editor.files().map(([path, line]) => `${path}:1:${line.split(" ")[0]}\n`).join("") ||
        "nothing found\n";
      assert.equal(text.replace(/^note: .*\n/gm, ""), expected, `round ${round}, after: ${edit}`);
    }
  });
}

function manyFiles(count) {
  const text = (i) => `def work_${i}(x):\n    return x + ${i}\n`.repeat(100);
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`m${i}.py`, text(i)]));
}

Deno.test("the handshake comes before indexing, and long work reports progress and can be cancelled", async () => {
  using project = new Project(manyFiles(600));
  await using mcp = await connectMcp(project);
  const stored = existsSync(project.cache) ? readdirSync(project.cache, { recursive: true }) : [];
  assert.deepEqual(stored.filter((path) => path.endsWith(".db")), []);
  const cancel = new AbortController();
  const seen = [];
  const onprogress = ({ progress, message }) => {
    seen.push(progress);
    if (message.startsWith("parsing")) cancel.abort();
  };
  await assert.rejects(mcp.call("lookup", { operation: "index" }, { signal: cancel.signal, onprogress }));
  assert.ok(seen.length > 1 && seen.every((progress, i) => i === 0 || progress > seen[i - 1]));
  assert.match((await mcp.call("lookup", { operation: "status" })).text, /600 indexed .*, (?!600)\d+ parsed/);
});

Deno.test("the server exits when stdin closes in the middle of work, having written only the protocol", async () => {
  using project = new Project(manyFiles(600));
  const child = start(["mcp"], { cwd: project.root, env: project.env });
  const clientInfo = { name: "test", version: "0" };
  const messages = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    {
      id: 2,
      method: "tools/call",
      params: { name: "lookup", arguments: { operation: "index" }, _meta: { progressToken: 1 } },
    },
  ];
  const stdin = child.stdin.getWriter();
  for (const message of messages) {
    await stdin.write(new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  }
  let stdout = "";
  let closing;
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if ((stdout += text).includes("progress")) closing ??= stdin.close();
  }
  assert.deepEqual([(await child.status).code, await new Response(child.stderr).text()], [0, ""]);
  assert.deepEqual(stdout.trim().split("\n").flatMap((line) => JSON.parse(line).id ?? []), [1]);
});

Deno.test("resident commands ask for a work dir in the home folder and at the root", async () => {
  using project = new Project();
  mkdirSync(project.home);
  for (const [words, cwd] of [[["mcp"], project.home], [["mcp"], "/"], [["daemon", "start"], project.home]]) {
    assertRefused(await project.run(words, { cwd, env: { HOME: project.home } }), /name one with --work-dir/);
  }
});
