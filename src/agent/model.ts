/**
 * Sends requests to the model. It retries after transient failures, and remembers which parameters this server refuses.
 */
import { InputError } from "../workspace/errors.ts";
import { RequestError } from "./request_error.ts";
import { escapeLabel, keyRedactor } from "./escape.ts";
import type { Fields } from "./json.ts";
import type { Message } from "./messages.ts";
import type { Reply } from "./reply.ts";
import type { AgentSettings } from "./settings.ts";
import { Transport } from "./transport.ts";

const MAX_RETRIES = 3;
const FIRST_BACK_OFF_MS = 400;
/** If the server asks for a longer wait than this, the run ends with an error instead. */
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_QUOTED_CHARS = 300;
/** The parameters that a request can do without. */
const OPTIONAL_PARAMETERS = ["max_tokens", "max_completion_tokens", "temperature", "stream_options", "stream"];

/** The conversation is too long for the model. */
export class OverflowError extends InputError {}

export class Model {
  readonly #settings: AgentSettings;
  readonly #transport: Transport;
  readonly #log: (line: string) => void;
  readonly #parameters: Fields;
  #hasReplied = false;

  constructor(settings: AgentSettings, log: (line: string) => void) {
    const { model, maxReplyTokens, temperature, extraBody } = settings;
    this.#settings = settings;
    this.#transport = new Transport(settings);
    this.#log = log;
    const streaming = extraBody.stream === false ? {} : { stream: true, stream_options: { include_usage: true } };
    const max_tokens = extraBody.max_completion_tokens === undefined ? maxReplyTokens : undefined;
    this.#parameters = { ...streaming, max_tokens, temperature, ...extraBody, model };
  }

  async ask(messages: readonly Message[], tools: readonly unknown[], signal: AbortSignal): Promise<Reply> {
    for (let retries = 0;;) {
      signal.throwIfAborted();
      try {
        const reply = await this.#transport.send({ ...this.#parameters, tools, messages }, signal);
        this.#hasReplied = true;
        return reply;
      } catch (failure) {
        if (!(failure instanceof RequestError)) throw failure;
        const problem = this.#describe(failure);
        if (failure.kind === "overflow") throw new OverflowError(problem);
        if (
          failure.kind === "rejected" &&
          (this.#turnOffReasoning(failure) || this.#replaceRefusedParameter(failure.blamedParameter))
        ) {
          continue;
        }
        // A server that has never replied is most likely not running, so retrying would only delay the error.
        const isWorthRetrying = failure.kind === "transient" || (failure.kind === "unreachable" && this.#hasReplied);
        if (!isWorthRetrying) throw new InputError(problem);
        if (retries === MAX_RETRIES) throw new InputError(`after ${retries + 1} tries, ${problem}`);
        const ms = failure.retryAfterMs ?? FIRST_BACK_OFF_MS * 2 ** retries;
        if (ms > MAX_RETRY_AFTER_MS) throw new InputError(`${problem}; it asks to wait ${Math.ceil(ms / 1000)} s`);
        this.#log(`${problem}; trying again in ${ms} ms`);
        await (await import("node:timers/promises")).setTimeout(ms, undefined, { signal });
        retries++;
      }
    }
  }

  #describe({ message, serverMessage }: RequestError): string {
    const { baseUrl, apiKey } = this.#settings;
    const { origin, search } = new URL(baseUrl);
    // The runtime's error may quote the URL, and the URL's query string may hold a secret too.
    const words = escapeLabel(keyRedactor(search, 2)(keyRedactor(apiKey, 3)(serverMessage)), MAX_QUOTED_CHARS);
    return `the server at ${origin} ${message}${words && `: ${words}`}`;
  }

  /** Some models refuse tools unless `reasoning_effort` is "none", even when the request did not set it. */
  #turnOffReasoning({ blamedParameter, serverMessage }: RequestError): boolean {
    if (
      !`${blamedParameter} ${serverMessage}`.includes("reasoning_effort") ||
      this.#parameters.reasoning_effort === "none"
    ) return false;
    this.#parameters.reasoning_effort = "none";
    this.#log('the server objects to reasoning_effort; asking with "none"');
    return true;
  }

  /**
   * Renames or drops the optional parameter that an error names, and returns whether there was one. Each parameter is
   * removed only once, so the retries come to an end.
   */
  #replaceRefusedParameter(blamedParameter: string): boolean {
    const parameters = this.#parameters;
    const words = new Set(blamedParameter.toLowerCase().match(/\w+/g));
    const name = OPTIONAL_PARAMETERS.find((name) => parameters[name] !== undefined && words.has(name));
    if (name === undefined) return false;
    if (name === "max_tokens") parameters.max_completion_tokens = parameters.max_tokens;
    if (name === "stream") delete parameters.stream_options;
    delete parameters[name];
    this.#log(`the server refuses ${name}; asking without it`);
    return true;
  }
}
