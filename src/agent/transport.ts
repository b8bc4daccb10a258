/**
 * One request to the server, through the official client. That client takes a server, keys, headers and a log level
 * from `OPENAI_*` variables. So each of its options is set here, and the headers that it builds are replaced whole.
 */
import { APIError, OpenAI } from "openai";
import { _iterSSEMessages as eventsOf } from "openai/core/streaming";
import { messageOf } from "../workspace/errors.ts";
import { Fault, faultOf } from "./faults.ts";
import { type Fields, isFields, parseJson } from "./json.ts";
import { Reply } from "./reply.ts";
import type { AgentSettings } from "./settings.ts";

/** A stream spends about 250 bytes on each token, so this is far more than any reply. */
const MAX_RESPONSE_BYTES = 32 * 2 ** 20;

/**
 * A redirect would take the repository's text to a server that the user did not name. `verbose` is Bun's, and an
 * environment variable can make it print each request with its key.
 */
const PRIVATE_FETCH = { redirect: "manual", verbose: false } as const;

class Client extends OpenAI {
  /** Keeps the body as it came. The client's own errors lose one that is a bare string. */
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? text, undefined, headers);
  }
}

function openClient({ baseUrl, apiKey }: AgentSettings): OpenAI {
  const headers = { "content-type": "application/json", ...apiKey && { authorization: `Bearer ${apiKey}` } };
  const send = async (url: string | URL | Request, init?: RequestInit): Promise<Response> => {
    const response = await fetch(url, { ...init, headers, ...PRIVATE_FETCH });
    return response.body ? new Response(response.body.pipeThrough(sizeLimit()), response) : response;
  };
  try {
    return new Client({
      baseURL: baseUrl,
      apiKey: "unused",
      adminAPIKey: null,
      organization: null,
      project: null,
      webhookSecret: null,
      logLevel: "off",
      maxRetries: 0,
      timeout: 2 ** 31 - 1,
      fetch: send,
    });
  } catch {
    throw new Fault("lasting", "was not asked, since the client library cannot parse OPENAI_CUSTOM_HEADERS");
  }
}

function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(bytes, controller) {
      size += bytes.length;
      if (size > MAX_RESPONSE_BYTES) throw new Fault("lasting", `sent over ${MAX_RESPONSE_BYTES / 2 ** 20} MiB`);
      controller.enqueue(bytes);
    },
  });
}

/** A server may ignore `stream`, or send an error as plain JSON under a stream's content type. The first bytes tell. */
async function peek(response: Response): Promise<{ isStream: boolean; body: Response }> {
  const body = response.clone();
  const reader = response.body?.getReader();
  const start = new TextDecoder().decode((await reader?.read())?.value).trimStart();
  reader?.cancel().catch(() => {});
  const isLabelled = response.headers.get("content-type")?.includes("text/event-stream") ?? false;
  return { isStream: /^(?:data|event)?:/.test(start) || (isLabelled && !/^[{["]/.test(start)), body };
}

function rootCauseOf(error: unknown): unknown {
  return error instanceof Error && error.cause ? rootCauseOf(error.cause) : error;
}

export class Transport {
  readonly #settings: AgentSettings;
  #client?: OpenAI;

  constructor(settings: AgentSettings) {
    this.#settings = settings;
  }

  /** Throws a `Fault`, or the reason of `signal`. */
  async send(body: Fields, signal: AbortSignal): Promise<Reply> {
    const { idleTimeout, apiKey } = this.#settings;
    const controller = new AbortController();
    const ended = AbortSignal.any([signal, controller.signal]);
    const stall = (): void => controller.abort(new Fault("lasting", `stalled for ${idleTimeout} s (FC_IDLE_TIMEOUT)`));
    let timer = setTimeout(stall, idleTimeout * 1000);
    const onEvent = (): void => {
      clearTimeout(timer);
      timer = setTimeout(stall, idleTimeout * 1000);
    };
    let response: Response | undefined;
    try {
      this.#client ??= openClient(this.#settings);
      response = await this.#client.chat.completions.create(body as never, { signal: ended }).asResponse();
      return await this.#read(response, controller, onEvent);
    } catch (error) {
      ended.throwIfAborted();
      const cause = rootCauseOf(error);
      if (cause instanceof Fault) throw cause;
      if (error instanceof APIError && error.status) throw faultOf(error.status, error.error, !!apiKey, error.headers);
      throw response
        ? new Fault("passing", "broke off its reply", messageOf(cause))
        : new Fault("unreachable", "cannot be reached", messageOf(cause));
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  }

  async #read(response: Response, controller: AbortController, onEvent: () => void): Promise<Reply> {
    const reply = new Reply();
    const add = (text: string, isError = false): void => {
      const chunk = parseJson(text) ?? text;
      if (isFields(chunk) && !isError && !chunk.error && chunk.object !== "error") return reply.add(chunk);
      throw faultOf(response.status, chunk, !!this.#settings.apiKey, response.headers);
    };
    const { isStream, body } = await peek(response);
    if (!isStream) {
      const text = await body.text();
      add(text);
      if (!reply.hasChoice) add(text, true);
      return reply;
    }
    for await (const { event, data } of eventsOf(body, controller)) {
      onEvent();
      if (data.startsWith("[DONE]")) return reply;
      if (data.trim() !== "" && event !== "ping") add(data, event === "error");
    }
    if (reply.finishReason === "") throw new Fault("passing", "broke off its reply");
    return reply;
  }
}
