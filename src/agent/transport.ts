/**
 * Sends one request through the official `openai` client. By default that client reads its server, keys, headers and
 * log level from `OPENAI_*` variables. To keep them from having any effect, every option is set here and the client's
 * headers are replaced.
 */
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { APIError, OpenAI } from "openai";
import { messageOf } from "../workspace/errors.ts";
import { errorFromFinishReason, errorFromResponse, RequestError } from "./request_error.ts";
import { type Fields, isFields, parseJson } from "./json.ts";
import { Reply } from "./reply.ts";
import type { AgentSettings } from "./settings.ts";

/** A stream spends about 250 bytes on each token, so this is far more than any reply. */
const MAX_RESPONSE_BYTES = 32 * 2 ** 20;

/**
 * Redirects are not followed, since they would send the repository's text to a server that the user did not name.
 * `verbose` is an option of Bun: unless it is false, an environment variable can make Bun print each request with its
 * key.
 */
const PRIVATE_FETCH = { redirect: "manual", verbose: false } as const;

class Client extends OpenAI {
  /** Keeps the error's body as the server sent it. The default implementation loses a body that is a bare string. */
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
    throw new RequestError("permanent", "was not asked, since the client library cannot parse OPENAI_CUSTOM_HEADERS");
  }
}

function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(bytes, controller) {
      size += bytes.length;
      if (size > MAX_RESPONSE_BYTES) {
        throw new RequestError("permanent", `sent over ${MAX_RESPONSE_BYTES / 2 ** 20} MiB`);
      }
      controller.enqueue(bytes);
    },
  });
}

/** The text of the body as it arrives. An empty line is added, in case the server did not end its last event. */
async function* textsOf({ body }: Response): AsyncGenerator<string> {
  if (body) yield* body.pipeThrough(new TextDecoderStream());
  yield "\n\n";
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

  /** Throws a `RequestError`, or the reason of `signal`. */
  async send(body: Fields, signal: AbortSignal): Promise<Reply> {
    const { idleTimeout, apiKey } = this.#settings;
    const controller = new AbortController();
    const ended = AbortSignal.any([signal, controller.signal]);
    const stall = (): void =>
      controller.abort(new RequestError("permanent", `stalled for ${idleTimeout} s (FC_IDLE_TIMEOUT)`));
    let timer = setTimeout(stall, idleTimeout * 1000);
    const onBytes = (): void => {
      clearTimeout(timer);
      timer = setTimeout(stall, idleTimeout * 1000);
    };
    let response: Response | undefined;
    try {
      this.#client ??= openClient(this.#settings);
      response = await this.#client.chat.completions.create(body as never, { signal: ended }).asResponse();
      const reply = await this.#read(response, onBytes);
      const failure = errorFromFinishReason(reply.finishReason);
      if (failure) throw failure;
      return reply;
    } catch (error) {
      ended.throwIfAborted();
      const cause = rootCauseOf(error);
      if (cause instanceof RequestError) throw cause;
      if (error instanceof APIError && error.status) {
        throw errorFromResponse(error.status, error.error, !!apiKey, error.headers);
      }
      throw response
        ? new RequestError("transient", "broke off its reply", messageOf(cause))
        : new RequestError("unreachable", "cannot be reached", messageOf(cause));
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  }

  /**
   * Reads a stream of events or a plain JSON body, whatever the content type says: a server may ignore `stream`, or label
   * a JSON error as a stream. Any bytes show that the server is alive, even a comment such as DeepSeek's `: keep-alive`.
   */
  async #read(response: Response, onBytes: () => void): Promise<Reply> {
    const reply = new Reply();
    const errorIn = (body: unknown): RequestError =>
      errorFromResponse(response.status, body, !!this.#settings.apiKey, response.headers);
    const add = (text: string): void => {
      const chunk = parseJson(text) ?? text;
      if (chunk === text && text.startsWith("{")) throw new RequestError("transient", "broke off its reply");
      if (!isFields(chunk) || chunk.error || chunk.object === "error") throw errorIn(chunk);
      reply.add(chunk);
    };
    const events: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (event) => events.push(event) });
    let isStream = false;
    let plainBody = "";
    for await (const text of textsOf(response)) {
      onBytes();
      parser.feed(text);
      isStream ||= events.length > 0;
      if (!isStream) plainBody += text;
      for (const { event, data } of events.splice(0)) {
        if (data.startsWith("[DONE]")) return reply;
        if (event === "error") throw errorIn(data);
        if (event !== "ping" && data.trim() !== "") add(data);
      }
    }
    plainBody = plainBody.replace(/^:.*/gm, "").trim();
    if (!isStream && plainBody !== "") {
      add(plainBody);
      if (!reply.hasChoice && reply.finishReason === "") throw errorIn(plainBody);
    } else if (reply.finishReason === "") throw new RequestError("transient", "broke off its reply");
    return reply;
  }
}
