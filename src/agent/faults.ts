/** What went wrong with a request, read from the many shapes in which servers say it. */
import { fieldsOf, isFields, parseJson, textOf } from "./json.ts";

type FaultKind =
  /** The conversation no longer fits the model's context. */
  | "overflow"
  /** The same request may succeed later. */
  | "passing"
  /** The server objects to the request, perhaps to one parameter. */
  | "request"
  | "unreachable"
  | "lasting";

/** The ways in which servers say that a prompt is too long. 1261 is GLM's code for it. */
const OVERFLOW = new RegExp(
  [
    "context_length_exceeded",
    "context_window_exceeded",
    "maximum context length",
    "exceeds the available context size",
    "greater than the context length",
    "exceeds? (?:the )?context window",
    "prompt is too long",
    "prompt exceeds max length",
    '"code":"?1261\\b',
    "input token count.{0,40}exceeds the maximum",
    "longer than the maximum model length",
  ].join("|"),
  "i",
);
/** Gemini gives the time to wait in the body of its error, and not in a header. */
const RETRY_DELAY = /"retryDelay":"(\d+(?:\.\d+)?)s"/;
/** Words for money that has run out. A plain "quota" is also used of limits that pass in a minute. */
const EXHAUSTED = new RegExp(
  "insufficient[_ ](?:quota|balance|credits|funds)|exceeded your current quota|credit balance|" +
    "quota (?:is |has been )?exhausted|billing_hard_limit",
  "i",
);

const CONTEXT_IS_FULL = "says that the model's context is full";

export class Fault extends Error {
  readonly kind: FaultKind;
  /** The server's own words. They may hold the key. */
  readonly said: string;
  /** The parameter that the server blames, or else its words. */
  blamed = "";
  retryAfterMs?: number;

  constructor(kind: FaultKind, message: string, said = "") {
    super(message);
    this.kind = kind;
    this.said = said;
  }
}

/** The innermost error: it may be wrapped in an array, in `error`, or in a string of JSON. */
function unwrap(body: unknown): unknown {
  if (Array.isArray(body)) return unwrap(body[0]);
  if (isFields(body)) return body.error ? unwrap(body.error) : body;
  const parsed = typeof body === "string" ? parseJson(body) : undefined;
  return typeof parsed === "object" ? unwrap(parsed) : body;
}

function retryAfterMsOf(headers: Headers | undefined, text: string): number | undefined {
  const value = headers?.get("retry-after") ?? RETRY_DELAY.exec(text)?.[1];
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

/** The status that an error inside HTTP 200 stands for. */
function statusWithin(error: unknown, text: string): number {
  const { code, status } = fieldsOf(error);
  const given = [code, status].map(Number).find((number) => number >= 400 && number < 600);
  if (given !== undefined) return given;
  if (/rate.?limit/i.test(text)) return 429;
  return /overloaded|server_error|unavailable/i.test(text) ? 503 : 400;
}

/** Gemini words its limit for each minute like an exhausted quota, but adds a delay. Its daily limit has both too. */
function isQuotaExhausted(text: string): boolean {
  return EXHAUSTED.test(text) && (!RETRY_DELAY.test(text) || /"quotaId":"[^"]*PerDay/.test(text));
}

function classify(status: number, text: string, hasKey: boolean): [FaultKind, string] {
  if (status >= 300 && status < 400) return ["lasting", "answered with a redirect, which is never followed"];
  if (status === 401 || status === 403) return ["lasting", hasKey ? "refused API_KEY" : "wants a key in API_KEY"];
  if (status === 402 || isQuotaExhausted(text)) return ["lasting", "says that the quota is exhausted"];
  if (status === 413 || OVERFLOW.test(text)) return ["overflow", CONTEXT_IS_FULL];
  if (status === 404) return ["lasting", "knows no such address or model; check BASE_URL and MODEL"];
  if (status === 429) return ["passing", "is limiting the rate of requests"];
  return status >= 500 || status === 408 ? ["passing", "failed"] : ["request", "answered with an error"];
}

export function faultOf(httpStatus: number, body: unknown, hasKey: boolean, headers?: Headers): Fault {
  const error = unwrap(body);
  const whole = typeof error === "string" ? error : JSON.stringify(error) ?? "";
  const { message, msg, detail, param } = fieldsOf(error);
  const [kind, cause] = classify(httpStatus < 300 ? statusWithin(error, whole) : httpStatus, whole, hasKey);
  const fault = new Fault(kind, `${cause} (HTTP ${httpStatus})`, textOf(message ?? msg ?? detail) || whole);
  fault.blamed = textOf(param) || fault.said;
  fault.retryAfterMs = retryAfterMsOf(headers, whole);
  return fault;
}

/** GLM reports some failures only as the reason why its reply ended. */
export function faultOfFinishReason(reason: string): Fault | undefined {
  if (OVERFLOW.test(reason)) return new Fault("overflow", CONTEXT_IS_FULL, reason);
  return reason === "network_error" ? new Fault("passing", "broke off its reply", reason) : undefined;
}
