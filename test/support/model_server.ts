/** A scripted OpenAI-compatible server on loopback. Declare it with `await using`, and it stops itself. */

// deno-lint-ignore no-explicit-any
type Json = any;
type Received = { path: string; headers: Record<string, string>; body: Json };

export const KEY = "sk-test-0123456789abcdef";

const encoder = new TextEncoder();
const STREAM = { "content-type": "text/event-stream" };

export function event(data: unknown) {
  return `data: ${typeof data === "string" ? data : JSON.stringify(data)}\n\n`;
}

export function delta(part: unknown) {
  return { choices: [{ index: 0, delta: part }] };
}

/** A stream of exactly these events. */
export function events(...chunks: unknown[]) {
  return () => new Response(chunks.map(event).join(""), { headers: STREAM });
}

/** A stream that sends this text and then nothing more. */
export function stalled(text = "") {
  return () => new Response(new ReadableStream({ start: (c) => c.enqueue(encoder.encode(text)) }), { headers: STREAM });
}

/** A plain JSON body. */
export function body(status: number, value: unknown, headers = {}) {
  return () => Response.json(value, { status, headers });
}

/** A message that makes calls, each given as `[name, arguments]`. */
export function calls(...list: unknown[][]) {
  const tool_calls = list.map(([name, args]) => ({
    id: `id_${crypto.randomUUID()}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  return { content: null, tool_calls };
}

/** A message that answers with these lines. */
export function answer(...lines: string[]) {
  return { content: `Found it.\n<final_answer>\n${lines.join("\n")}\n</final_answer>` };
}

function halves(text: string | null) {
  return text ? [text.slice(0, text.length >> 1), text.slice(text.length >> 1)] : [];
}

/** Sends a message as servers do, with its text and its arguments in pieces. */
function streamed(message: Json) {
  const { content, tool_calls = [], usage = { prompt_tokens: 100, completion_tokens: 10 }, ...rest } = message;
  const callChunks = tool_calls.flatMap(({ function: { name, arguments: text }, ...call }: Json, index: number) => [
    delta({ tool_calls: [{ index, ...call, function: { name, arguments: "" } }] }),
    ...halves(text).map((piece) => delta({ tool_calls: [{ index, function: { arguments: piece } }] })),
  ]);
  return events(
    delta({ role: "assistant", content: null, ...rest }),
    ...halves(content).map((piece) => delta({ content: piece })),
    ...callChunks,
    { choices: [{ index: 0, delta: {}, finish_reason: tool_calls.length > 0 ? "tool_calls" : "stop" }] },
    { choices: [], usage },
    "[DONE]",
  )();
}

export class ModelServer {
  /** What was received: `{ path, headers, body }`. */
  requests: Received[] = [];
  url;
  env;
  #server;
  #stop = new AbortController();

  /** A step is a message, or a function from the request to a message or a `Response`. The last step repeats. */
  constructor(...script: unknown[]) {
    const options = { hostname: "127.0.0.1", port: 0, signal: this.#stop.signal, onListen() {} };
    this.#server = Deno.serve(options, async (request) => {
      const headers = Object.fromEntries(request.headers);
      const received = { path: new URL(request.url).pathname, headers, body: await request.json() };
      const step = script[Math.min(this.requests.push(received), script.length) - 1];
      const reply = typeof step === "function" ? await step(received) : step;
      return reply instanceof Response ? reply : streamed(reply);
    });
    this.url = `http://127.0.0.1:${this.#server.addr.port}/v1`;
    // An empty variable counts as unset, so the tester's own settings have no effect.
    this.env = { BASE_URL: this.url, MODEL: "scripted", FC_API_KEY: KEY, FC_BASE_URL: "", FC_MODEL: "", NO_PROXY: "*" };
  }

  /** The messages of the last request. */
  get messages(): Json[] {
    return this.requests.at(-1)!.body.messages;
  }

  /** The tool results in the last request, without the count of turns that ends the last one of each turn. */
  get results() {
    return this.messages.filter(({ role }) => role === "tool").map(({ content }) =>
      content.replace(/\n\n\[\d+ turns? left.*$/, "")
    );
  }

  async [Symbol.asyncDispose]() {
    this.#stop.abort();
    await this.#server.finished;
  }
}
