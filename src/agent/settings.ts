/**
 * The agent's settings. This module imports little, since the sandbox's launcher loads it to learn which host to allow.
 */
import { host } from "../host/mod.ts";
import { InputError } from "../workspace/errors.ts";
import { absoluteFrom, withSlashes } from "../workspace/paths.ts";
import { isFields, parseJson } from "./json.ts";

/** Options that a program can pass instead of setting environment variables. */
export interface ModelOptions {
  /** The root of an OpenAI-compatible API, without `/chat/completions`. */
  baseUrl?: string;
  /**
   * If `baseUrl` is given and this is not, no key is sent: the environment's key goes only to the environment's server.
   */
  apiKey?: string;
  model?: string;
  /** The most tokens of one reply. */
  maxReplyTokens?: number;
  temperature?: number;
  /** More fields for every request. */
  extraBody?: Record<string, unknown>;
  /** The seconds that a whole run may take. */
  timeout?: number;
  /** The seconds that the server may stay silent. */
  idleTimeout?: number;
  /** The seconds that one tool call may take. */
  toolTimeout?: number;
  /** The most characters of tool output in one turn. */
  turnChars?: number;
}

type WithoutDefault = "apiKey" | "maxReplyTokens" | "temperature";
export type AgentSettings = Required<Omit<ModelOptions, WithoutDefault>> & Pick<ModelOptions, WithoutDefault>;

/** One day. There must be a limit, since a timer of more than 25 days overflows. */
const MAX_SECONDS = 86_400;

function variable(name: string): string | undefined {
  return host.env(name)?.trim() || undefined;
}

function required(name: string, given: string | undefined, meaning: string): string {
  const value = given?.trim() ?? variable(`FC_${name}`) ?? variable(name);
  if (!value) throw new InputError(`${name} is not set: the agent needs ${meaning}`);
  return value;
}

/** The address is never quoted in an error, since it may hold a secret. */
export function readBaseUrl(given?: string): URL {
  const url = URL.parse(required("BASE_URL", given, "the address of an OpenAI-compatible server"));
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError("BASE_URL is not an http:// or https:// address");
  if (url.username || url.password) throw new InputError("BASE_URL holds a user or password; put the key in API_KEY");
  url.pathname = url.pathname.replace(/\/chat\/completions\/?$/, "");
  url.hash = "";
  return url;
}

function readKey({ apiKey, baseUrl }: ModelOptions): string | undefined {
  // FC_API_KEY wins even when it is empty, so that a user can keep another program's API_KEY from being sent.
  const key = (apiKey ?? (baseUrl === undefined ? host.env("FC_API_KEY") ?? host.env("API_KEY") : ""))?.trim();
  if (key && /[^ -~]/.test(key)) throw new InputError("API_KEY holds a character that no HTTP header can carry");
  return key || undefined;
}

function readNumber(name: string, given: number | undefined, min: number, max: number): number | undefined {
  const value = given ?? variable(name);
  if (value === undefined) return undefined;
  if (Number(value) >= min && Number(value) <= max) return Number(value);
  throw new InputError(`${name} takes a number from ${min} to ${max}`);
}

function readExtraBody(): Record<string, unknown> {
  // The parser's error is not passed on, since it would quote the value, which may hold a secret.
  const body = parseJson(variable("FC_EXTRA_BODY") ?? "{}");
  if (isFields(body)) return body;
  throw new InputError("FC_EXTRA_BODY is not a JSON object");
}

export function readAgentSettings(given: ModelOptions = {}): AgentSettings {
  const maxReplyTokens = readNumber("FC_MAX_TOKENS", given.maxReplyTokens, 1, 10_000_000);
  return {
    baseUrl: readBaseUrl(given.baseUrl).href,
    apiKey: readKey(given),
    model: required("MODEL", given.model, "the name of a model"),
    maxReplyTokens: maxReplyTokens && Math.floor(maxReplyTokens),
    temperature: readNumber("FC_TEMPERATURE", given.temperature, 0, 2),
    extraBody: given.extraBody ?? readExtraBody(),
    timeout: readNumber("FC_TIMEOUT", given.timeout, 0.001, MAX_SECONDS) ?? 600,
    idleTimeout: readNumber("FC_IDLE_TIMEOUT", given.idleTimeout, 0.001, MAX_SECONDS) ?? 90,
    toolTimeout: readNumber("FC_TOOL_TIMEOUT", given.toolTimeout, 0.001, MAX_SECONDS) ?? 20,
    turnChars: readNumber("FC_TURN_CHARS", given.turnChars, 1000, 1_000_000) ?? 40_000,
  };
}

/** The absolute path of the file that `--traj` names. */
export function trajectoryPathOf(named: string): string {
  return absoluteFrom(withSlashes(host.cwd()), named);
}
