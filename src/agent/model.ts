/** Asks the model: it retries what may pass, and learns which parameters this server refuses. */
import { InputError } from "../workspace/errors.ts";
import { Fault } from "./faults.ts";
import { inertLabel, keyHider } from "./inert.ts";
import type { Fields } from "./json.ts";
import type { Message } from "./messages.ts";
import type { Reply } from "./reply.ts";
import type { AgentSettings } from "./settings.ts";
import { Transport } from "./transport.ts";

const MAX_RETRIES = 3;
const FIRST_BACK_OFF_MS = 400;
/** A caller is better served by an error than by a longer wait. */
const MAX_RETRY_AFTER_MS = 60_000;
const MAX_QUOTED_CHARS = 300;
/** The parameters that a request can do without. */
const OPTIONAL = ["max_tokens", "max_completion_tokens", "temperature", "stream_options", "stream"];

/** The conversation is too long for the model. */
export class OverflowError extends InputError {}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, ms);
    signal.addEventListener("abort", end);
  });
}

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
      } catch (fault) {
        if (!(fault instanceof Fault)) throw fault;
        const problem = this.#describe(fault);
        if (fault.kind === "overflow") throw new OverflowError(problem);
        if (fault.kind === "request" && (this.#turnOffReasoning(fault) || this.#giveUpParameter(fault.blamed))) {
          continue;
        }
        // A server that was never reached is most likely not running.
        const mayPass = fault.kind === "passing" || (fault.kind === "unreachable" && this.#hasReplied);
        if (!mayPass) throw new InputError(problem);
        if (retries === MAX_RETRIES) throw new InputError(`after ${retries + 1} tries, ${problem}`);
        const ms = fault.retryAfterMs ?? FIRST_BACK_OFF_MS * 2 ** retries;
        if (ms > MAX_RETRY_AFTER_MS) throw new InputError(`${problem}; it asks to wait ${Math.ceil(ms / 1000)} s`);
        this.#log(`${problem}; trying again in ${ms} ms`);
        await pause(ms, signal);
        retries++;
      }
    }
  }

  #describe({ message, said }: Fault): string {
    const { baseUrl, apiKey } = this.#settings;
    const { origin, search } = new URL(baseUrl);
    // A runtime's error may quote the address, whose query may hold a secret too.
    const words = inertLabel(keyHider(search, 2)(keyHider(apiKey, 3)(said)), MAX_QUOTED_CHARS);
    return `the server at ${origin} ${message}${words && `: ${words}`}`;
  }

  /** Some models refuse tools unless `reasoning_effort` is "none", even when the request did not set it. */
  #turnOffReasoning({ blamed, said }: Fault): boolean {
    if (!`${blamed} ${said}`.includes("reasoning_effort") || this.#parameters.reasoning_effort === "none") return false;
    this.#parameters.reasoning_effort = "none";
    this.#log('the server objects to reasoning_effort; asking with "none"');
    return true;
  }

  /** Swaps or drops the parameter that an error names. Each can go only once, so this ends. */
  #giveUpParameter(blamed: string): boolean {
    const parameters = this.#parameters;
    const words = new Set(blamed.toLowerCase().match(/\w+/g));
    const name = OPTIONAL.find((name) => parameters[name] !== undefined && words.has(name));
    if (name === undefined) return false;
    if (name === "max_tokens") parameters.max_completion_tokens = parameters.max_tokens;
    if (name === "stream") delete parameters.stream_options;
    delete parameters[name];
    this.#log(`the server refuses ${name}; asking without it`);
    return true;
  }
}
