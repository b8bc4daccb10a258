/** The agent as a library. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createAgent } from "../src/library/create_agent.ts";
import { CITE_AUTH, FILES, READ_AUTH } from "./support/agent.ts";
import { answer, body, calls, delta, events, KEY, ModelServer, stalled } from "./support/model_server.ts";
import { Project } from "./support/project.ts";

function agentFor(project, server, options) {
  const place = { workDir: project.root, settings: project.settings };
  return createAgent({ ...place, baseUrl: server.url, apiKey: KEY, model: "scripted", headStart: false, ...options });
}

Deno.test("explore resolves to the final answer, the citations, the turns and the usage", async () => {
  using project = new Project(FILES);
  await using server = new ModelServer(calls(["explore", { query: "login" }]), READ_AUTH, CITE_AUTH);
  const result = await agentFor(project, server, { headStart: true }).explore("how to log in");
  assert.equal(result.finalAnswer, "<final_answer>\nsrc/auth.txt:1-3 (logs in)\n</final_answer>");
  assert.deepEqual([result.citations[0].file, result.turns, result.usage.totalTokens], ["src/auth.txt:1", 3, 330]);
  assert.match(server.results[0], /src\/auth\.txt:1-/);
});

Deno.test("a signal aborts a request, and a wait before a retry", async () => {
  using project = new Project(FILES);
  for (const step of [stalled(), body(429, "later", { "retry-after": "50" })]) {
    const controller = new AbortController();
    const reason = new Error("enough");
    await using server = new ModelServer(() => (setTimeout(() => controller.abort(reason), 30), step()));
    await assert.rejects(agentFor(project, server).explore("x", { signal: controller.signal }), (e) => e === reason);
  }
});

Deno.test("bad settings are refused before any request, and are not quoted", async () => {
  using project = new Project(FILES);
  await using server = new ModelServer(CITE_AUTH);
  for (
    const [options, message] of [
      [{ model: "" }, /MODEL is not set/],
      [{ baseUrl: "secret" }, /BASE_URL is not an http/],
      [{ baseUrl: server.url.replace("//", "//me:secret@") }, /user or password/],
      [{ apiKey: "secret\nkey" }, /API_KEY holds a character/],
      [{ timeout: -1 }, /FC_TIMEOUT takes a number/],
      [{ maxTurns: 0 }, /--max-turns takes a whole number/],
      [{ trajectory: project.path("no/such/file") }, /trajectory file cannot be written/],
    ]
  ) {
    const refusal = await agentFor(project, server, options).explore("x").catch((error) => error.message);
    assert.match(refusal, message);
    assert.doesNotMatch(refusal, /secret/);
  }
  assert.equal(server.requests.length, 0);
});

Deno.test("citations are read in the forms that models write", async () => {
  using project = new Project({ ...FILES, "app/(a b)/счёт.txt": "x\n" });
  const read = calls(["Read", { path: "src/notes.txt" }], ["Read", { path: "app/(a b)/счёт.txt" }]);
  const lines = [
    "- `src/notes.txt:1-2` - one",
    "2. **src/notes.txt:L3-L4**: two",
    "src\\notes.txt#L5\r",
    "src/notes.txt:6–7, 9 (see a.txt:3 (too))",
    "src/notes.txt:1-2 (again)",
    "app/(a b)/счёт.txt:1 (odd)",
  ];
  await using server = new ModelServer(read, answer(...lines));
  const { finalAnswer } = await agentFor(project, server).explore("x");
  assert.deepEqual(finalAnswer.split("\n").slice(1, -1), [
    "src/notes.txt:1-2 (one)",
    "src/notes.txt:3-4 (two)",
    "src/notes.txt:5-5",
    "src/notes.txt:6-7 (see a.txt:3 (too))",
    "src/notes.txt:9-9 (see a.txt:3 (too))",
    "app/(a b)/счёт.txt:1-1 (odd)",
  ]);
});

Deno.test("a path with an escaped character is read and cited as the model saw it", async () => {
  using project = new Project({ "a\u200e.txt": "x\n" });
  await using server = new ModelServer(calls(["Read", { path: "a\\u200e.txt" }]), answer("a\\u200e.txt:1"));
  const { citations } = await agentFor(project, server).explore("x");
  assert.deepEqual(citations.map(({ file }) => file), ["a\u200e.txt:1"]);
});

Deno.test("a path past the limit is refused, not repaired", async () => {
  using project = new Project(FILES);
  await using server = new ModelServer(calls(["Read", { path: `${"x/".repeat(3000)}src/auth.txt` }]), answer());
  await agentFor(project, server).explore("x");
  assert.match(server.results[0], /a path is longer than 4096 characters/);
});

Deno.test("a reply that hit its token limit loses its last line, and a failed correction loses nothing", async () => {
  using project = new Project(FILES);
  const content = "<final_answer>\nsrc/auth.txt:1 (a)\ngone.txt:1\nsrc/auth.txt:2";
  const cut = events(delta({ content }), { choices: [{ finish_reason: "length" }] });
  await using server = new ModelServer(READ_AUTH, cut, body(400, "no"));
  const { citations, notes } = await agentFor(project, server).explore("x");
  assert.deepEqual(citations.map(({ file }) => file), ["src/auth.txt:1"]);
  assert.match(notes.join("\n"), /dropped 1 citation.*\nno correction came/);
});

Deno.test("whatever a model sends, each call gets one result and only real lines are cited", async () => {
  using project = new Project(FILES);
  const path = fc.oneof(fc.constantFrom("src/auth.txt", "/src", "..", "/", "a\0b"), fc.string({ unit: "binary" }));
  const value = fc.oneof(path, fc.integer({ min: -2, max: 400 }), fc.jsonValue({ maxDepth: 1 }));
  const names = ["path", "pattern", "offset", "limit", "directory", "glob", "-B", "multiline", "head_limit"];
  const args = fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: ["path", "pattern"] });
  const call = fc.tuple(fc.constantFrom("Read", "Glob", "Grep", ""), fc.oneof(args, args, fc.string()));
  const line = fc.tuple(path, fc.nat(5), fc.nat(5), fc.string()).map(([p, from, to, why]) =>
    `${p}:${from}-${to} ${why}`
  );
  const property = fc.asyncProperty(fc.array(call, { maxLength: 30 }), fc.array(line), async (list, lines) => {
    const turn = calls(["Read", { path: "src/auth.txt" }], ...list);
    await using server = new ModelServer(turn, answer(...lines));
    const { citations } = await agentFor(project, server).explore("x");
    const ids = server.messages.flatMap((message) => message.tool_call_id ?? []);
    assert.deepEqual(ids, turn.tool_calls.map(({ id }) => id));
    for (const { path, startLine, endLine } of citations) {
      assert.ok(path === "src/auth.txt" && 1 <= startLine && startLine <= endLine && endLine <= 3);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 25 });
});
