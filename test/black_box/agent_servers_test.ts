/** The agent against servers that differ from each other, fail or stall. */
import assert from "node:assert/strict";
import { CITE_AUTH, printed, READ_AUTH, runAgent } from "../support/agent.ts";
import { answer, body, calls, delta, event, events, KEY, ModelServer, stalled } from "../support/model_server.ts";
import { assertRefused } from "../support/program.ts";

const error = (status, message, fields = {}) => body(status, { error: { message, ...fields } }, { "retry-after": "0" });
const whole = (message) => body(200, { choices: [{ message, finish_reason: "stop" }] });

Deno.test("without BASE_URL nothing is contacted, whatever OPENAI_BASE_URL says", async () => {
  await using other = new ModelServer(CITE_AUTH);
  const ended = await runAgent([], { env: { BASE_URL: "", OPENAI_BASE_URL: other.url, OPENAI_API_KEY: "theirs" } });
  assertRefused(ended, /BASE_URL is not set.*fastcontext explore/);
  assert.equal(other.requests.length, 0);
});

Deno.test("FC_ settings win, a local server needs no key, and OPENAI_ settings have no effect", async () => {
  await using chosen = new ModelServer(READ_AUTH, CITE_AUTH);
  const names = ["API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"];
  const env = {
    ...Object.fromEntries(names.map((name) => [`OPENAI_${name}`, "theirs"])),
    OPENAI_CUSTOM_HEADERS: "X-Other: theirs\nAuthorization: theirs",
    OPENAI_LOG: "debug",
    BUN_CONFIG_VERBOSE_FETCH: "curl",
    API_KEY: "theirs",
    FC_API_KEY: "",
    FC_BASE_URL: chosen.url,
    FC_MODEL: "small",
    FC_EXTRA_BODY: '{"top_k": 20}',
  };
  const { stdout, stderr, server } = await runAgent([], { env });
  assert.deepEqual([stdout, stderr, server.requests.length], [printed(2), "", 0]);
  assert.doesNotMatch(JSON.stringify(chosen.requests), /theirs|authorization/i);
  assert.deepEqual([chosen.requests[0].body.model, chosen.requests[0].body.top_k], ["small", 20]);
});

Deno.test("a parameter that a 400 names is swapped or dropped, for the rest of the run", async () => {
  const { stdout, server } = await runAgent([
    error(400, "Unsupported parameter. Use 'max_completion_tokens' instead.", { param: "max_tokens" }),
    error(400, "'temperature' does not support 0.2 with this model"),
    body(422, { detail: [{ loc: ["body", "stream_options"], msg: "Extra inputs are not permitted" }] }),
    READ_AUTH,
    CITE_AUTH,
  ], { env: { FC_MAX_TOKENS: "900", FC_TEMPERATURE: "0.2" } });
  assert.equal(stdout, printed(2));
  const sent = server.requests.map(({ body }) => [body.max_tokens, body.max_completion_tokens, body.temperature]);
  assert.deepEqual([sent[0], sent[4]], [[900, undefined, 0.2], [undefined, 900, undefined]]);
});

Deno.test("null content, reasoning, empty ids and arguments as an object are replayed as servers want them", async () => {
  const details = [{ type: "reasoning.encrypted", data: "abc" }];
  const extra_content = { google: { thought_signature: "sig" } };
  const call = (name, given) => ({ index: 0, id: "", function: { name, arguments: given }, extra_content });
  const first = events(
    delta({ content: null, reasoning_content: "a", reasoning: "c", reasoning_details: details }),
    delta({ reasoning_content: "b", tool_calls: [call("Read", { path: "src/auth.txt" })] }),
    delta({ tool_calls: [call("Glob", '{"pattern": "*"}')] }),
    "[DONE]",
  );
  const { stdout, server } = await runAgent([first, whole(CITE_AUTH)]);
  assert.equal(stdout, printed(2));
  const [message, ...results] = server.messages.slice(2);
  const [one, two] = results.map((result) => result.tool_call_id);
  assert.ok(one && two && one !== two);
  assert.deepEqual(message, {
    role: "assistant",
    content: "",
    reasoning_content: "ab",
    reasoning: "c",
    reasoning_details: details,
    tool_calls: [
      { id: one, type: "function", function: { name: "Read", arguments: '{"path":"src/auth.txt"}' }, extra_content },
      { id: two, type: "function", function: { name: "Glob", arguments: '{"pattern": "*"}' }, extra_content },
    ],
  });
});

Deno.test("429, 5xx and a broken stream are tried again", async () => {
  const broken = events(delta({ content: "<final_ans" }));
  const { stdout } = await runAgent([error(429, "slow down"), error(503, "busy"), READ_AUTH, broken, CITE_AUTH]);
  assert.equal(stdout, printed(2));
});

function geminiQuota(quotaId) {
  const details = [{ violations: [{ quotaId }] }, { retryDelay: "0.01s" }];
  const message = "You exceeded your current quota, please check your plan and billing details.";
  return body(429, [{ error: { code: 429, message, status: "RESOURCE_EXHAUSTED", details } }]);
}
const finished = (reason) => events(delta({ content: "" }), { choices: [{ finish_reason: reason }] }, "[DONE]");

Deno.test("Gemini's limit for each minute and GLM's network_error are tried again", async () => {
  const script = [geminiQuota("GenerateRequestsPerMinutePerProjectPerModel"), READ_AUTH, finished("network_error")];
  const { stdout, stderr } = await runAgent([...script, CITE_AUTH], { args: ["--verbose"] });
  assert.equal(stdout, printed(2));
  assert.match(stderr, /trying again in 10 ms/);
});

const NO_TOOLS_WITH_REASONING = error(400, "To use function tools, set reasoning_effort to 'none'.", {
  param: "reasoning_effort",
});

Deno.test("a model that refuses tools while it reasons is asked not to reason", async () => {
  const { stdout, server } = await runAgent([NO_TOOLS_WITH_REASONING, READ_AUTH, CITE_AUTH]);
  assert.equal(stdout, printed(2));
  assert.deepEqual(server.requests.map(({ body }) => body.reasoning_effort), [undefined, "none", "none"]);
});

Deno.test("keep-alive comments and empty lines are no stall, before a stream or before plain JSON", async () => {
  const waiting = (filler, reply) => () => {
    const pieces = async function* () {
      for (let i = 0; i < 15; i++) yield await new Promise((resolve) => setTimeout(resolve, 100, filler));
      yield await reply().text();
    };
    return new Response(ReadableStream.from(pieces()).pipeThrough(new TextEncoderStream()));
  };
  const runs = [waiting(": keep-alive\n\n", events(delta(CITE_AUTH), "[DONE]")), waiting("\n", whole(CITE_AUTH))]
    .map((step) => runAgent([READ_AUTH, step], { env: { FC_IDLE_TIMEOUT: "1" } }));
  for (const { stdout } of await Promise.all(runs)) assert.equal(stdout, printed(2));
});

Deno.test("a last event without a line end is read, and half of one is tried again", async () => {
  const last = { choices: [{ delta: CITE_AUTH, finish_reason: "stop" }] };
  const ends = [event(last).slice(0, 30), event(last).trim()].map((text) => () => new Response(text));
  assert.equal((await runAgent([READ_AUTH, ...ends])).stdout, printed(2));
});

function endless() {
  const bytes = new TextEncoder().encode(event(delta({ content: "x".repeat(2 ** 16) })));
  return new Response(new ReadableStream({ pull: (controller) => controller.enqueue(bytes) }));
}

const FAILURES = [
  ["a refused key that is echoed", error(401, `Bad key ${KEY}`), /refused API_KEY \(HTTP 401\): Bad key \[key\]/, 1],
  ["an error inside HTTP 200", error(200, "no such adapter"), /HTTP 200\): no such adapter/, 1],
  ["an error inside a stream", events({ error: { message: "bad\ngrammar\x1b" } }), /: bad grammar\\u001b/, 1],
  [
    "plain JSON labelled as a stream",
    body(200, [{ error: "gone" }], { "content-type": "text/event-stream" }),
    /: gone/,
    1,
  ],
  ["an endless reply", endless, /sent over 32 MiB/, 1],
  ["an error in an array", body(400, [{ error: { message: "not in your region" } }]), /: not in your region\./, 1],
  ["an error as a bare string", body(404, "model not loaded"), /MODEL \(HTTP 404\): model not loaded/, 1],
  ["an exhausted quota", error(429, "Pay up", { code: "insufficient_quota" }), /quota is exhausted/, 1],
  ["Gemini's daily quota", geminiQuota("GenerateRequestsPerDayPerProjectPerModel"), /quota is exhausted/, 1],
  ["a lasting objection to reasoning_effort", NO_TOOLS_WITH_REASONING, /set reasoning_effort/, 2],
  ["a lasting 500", error(500, "oops"), /after 4 tries.*HTTP 500\): oops/, 4],
  ["a long Retry-After", body(429, { error: "later" }, { "retry-after": "3600" }), /later; it asks to wait 3600 s/, 1],
  ["a first request that overflows", error(400, "context_length_exceeded"), /context is full/, 1],
];
for (const [name, step, message, requests] of FAILURES) {
  Deno.test(`${name} ends the run with one line`, async () => {
    const ended = await runAgent([step]);
    assertRefused(ended, message);
    assert.match(ended.stderr, /fastcontext explore/);
    assert.equal(ended.server.requests.length, requests);
  });
}

Deno.test("a redirect is not followed", async () => {
  await using other = new ModelServer(CITE_AUTH);
  assertRefused(await runAgent([() => Response.redirect(`${other.url}/chat/completions`, 307)]), /redirect/);
  assert.equal(other.requests.length, 0);
});

Deno.test("a server that has stopped cannot be reached", async () => {
  const stopped = new ModelServer();
  await stopped[Symbol.asyncDispose]();
  assertRefused(await runAgent([], { env: { BASE_URL: stopped.url } }), /127\.0\.0\.1:\d+ cannot be reached/);
});

Deno.test("a stalled stream and a run that is too long both end", async () => {
  const script = [stalled(event(delta({ content: "Let me" })))];
  assertRefused(await runAgent(script, { env: { FC_IDLE_TIMEOUT: "0.2" } }), /stalled for 0.2 s/);
  assertRefused(await runAgent(script, { env: { FC_TIMEOUT: "0.3" } }), /no answer came in 0.3 s/);
});

const READ_BOTH = calls(["Read", { path: "src/notes.txt" }], ["Read", { path: "src/auth.txt" }]);

Deno.test("on overflow, in any wording, old results shrink and the answer is asked for", async () => {
  const { stdout, server } = await runAgent([
    READ_BOTH,
    error(400, "This model's maximum context length is 4096 tokens"),
    error(500, "the request exceeds the available context size"),
    body(200, { error: "Tokens to keep are greater than the context length" }),
    answer("src/notes.txt:1"),
  ]);
  assert.match(stdout, /^src\/notes\.txt:1-1\nnote: the search ended early: the model's context was full\n$/m);
  const sizes = server.requests.slice(1).map(({ body }) => body.messages[3].content.length);
  for (let i = 1; i < sizes.length; i++) assert.ok(sizes[i] < sizes[i - 1] / 2, String(sizes));
  assert.match(server.messages.at(-1).content, /The search is over/);
});

const OVERFLOWS = {
  "GLM's message": error(400, "Prompt exceeds max length"),
  "GLM's code": error(400, "Prompt 超长", { code: "1261" }),
  "GLM's finish reason": finished("model_context_window_exceeded"),
  "Gemini's message": error(400, "The input token count (1200000) exceeds the maximum number of tokens allowed"),
  "vLLM's message": error(400, "The decoder prompt (length 9000) is longer than the maximum model length of 8192."),
};
for (const [name, overflow] of Object.entries(OVERFLOWS)) {
  Deno.test(`${name} is an overflow, and lines that were removed before the model got them are unseen`, async () => {
    const read = calls(["Read", { path: "src/notes.txt" }]);
    const cite = ({ body }) => {
      const last = Number(/(\d+)\|.*\n\[The rest was removed/.exec(body.messages[3].content)[1]);
      return answer(`src/notes.txt:1-${last} (kept)`, `src/notes.txt:${last + 1} (removed)`);
    };
    const { stdout, stderr } = await runAgent([read, overflow, cite]);
    assert.match(stdout, /\(kept\)\nnote: dropped 1 citation.*\n.*context was full/);
    assert.match(stderr, /\(removed\): these lines were never read/);
  });
}

Deno.test("a count of prompt tokens that stops growing is taken for an overflow", async () => {
  const usage = { prompt_tokens: 4096, completion_tokens: 9 };
  const { stdout, server } = await runAgent([{ ...READ_BOTH, usage }, { ...READ_AUTH, usage }, CITE_AUTH]);
  assert.match(stdout, /auth\.txt:1-3.*\nnote: the server seems to cut prompts near 4096 tokens/);
  assert.match(server.results[0], /removed to fit the context/);
  assert.match(server.messages.at(-1).content, /The search is over/);
});
