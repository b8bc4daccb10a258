/** Classifies a failed request. Servers report the same failure in many different shapes and wordings. */
import { fieldsOf, isFields, parseJson, textOf } from "./json.ts";

type RequestErrorKind =
  /** The conversation no longer fits the model's context. */
  | "overflow"
  /** The same request may succeed later. */
  | "transient"
  /** The server objects to the request, perhaps to one parameter. */
  | "rejected"
  /** No response came at all. */
  | "unreachable"
  /** Trying again cannot help. */
  | "permanent";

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
/**
 * The ways in which servers say that the account has run out of credit. The word "quota" alone is not enough, since it
 * is also used for rate limits.
 */
const QUOTA_EXHAUSTED = new RegExp(
  "insufficient[_ ](?:quota|balance|credits|funds)|exceeded your current quota|credit balance|" +
    "quota (?:is |has been )?exhausted|billing_hard_limit",
  "i",
);

const CONTEXT_IS_FULL = "says that the model's context is full";

export class RequestError extends Error {
  readonly kind: RequestErrorKind;
  /** The server's own message. It may contain the API key, so redact it before showing it. */
  readonly serverMessage: string;
  /** The parameter that the server names as the cause. If it names none, this is its whole message. */
  blamedParameter = "";
  retryAfterMs?: number;

  constructor(kind: RequestErrorKind, message: string, serverMessage = "") {
    super(message);
    this.kind = kind;
    this.serverMessage = serverMessage;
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

/** Some servers send an error with HTTP status 200. This works out which status it should have had. */
function impliedStatus(error: unknown, text: string): number {
  const { code, status } = fieldsOf(error);
  const given = [code, status].map(Number).find((number) => number >= 400 && number < 600);
  if (given !== undefined) return given;
  if (/rate.?limit/i.test(text)) return 429;
  return /overloaded|server_error|unavailable/i.test(text) ? 503 : 400;
}

/**
 * Gemini's limit per minute is worded like an exhausted quota, and is told apart by its `retryDelay`. Its daily limit
 * has a `retryDelay` too, but waiting that long does not help.
 */
function isQuotaExhausted(text: string): boolean {
  return QUOTA_EXHAUSTED.test(text) && (!RETRY_DELAY.test(text) || /"quotaId":"[^"]*PerDay/.test(text));
}

function classify(status: number, text: string, hasKey: boolean): [RequestErrorKind, string] {
  if (status >= 300 && status < 400) return ["permanent", "answered with a redirect, which is never followed"];
  if (status === 401 || status === 403) return ["permanent", hasKey ? "refused API_KEY" : "wants a key in API_KEY"];
  if (status === 402 || isQuotaExhausted(text)) return ["permanent", "says that the quota is exhausted"];
  if (status === 413 || OVERFLOW.test(text)) return ["overflow", CONTEXT_IS_FULL];
  if (status === 404) return ["permanent", "knows no such address or model; check BASE_URL and MODEL"];
  if (status === 429) return ["transient", "is limiting the rate of requests"];
  return status >= 500 || status === 408 ? ["transient", "failed"] : ["rejected", "answered with an error"];
}

export function errorFromResponse(httpStatus: number, body: unknown, hasKey: boolean, headers?: Headers): RequestError {
  const error = unwrap(body);
  const whole = typeof error === "string" ? error : JSON.stringify(error) ?? "";
  const { message, msg, detail, param } = fieldsOf(error);
  const [kind, cause] = classify(httpStatus < 300 ? impliedStatus(error, whole) : httpStatus, whole, hasKey);
  const failure = new RequestError(kind, `${cause} (HTTP ${httpStatus})`, textOf(message ?? msg ?? detail) || whole);
  failure.blamedParameter = textOf(param) || failure.serverMessage;
  failure.retryAfterMs = retryAfterMsOf(headers, whole);
  return failure;
}

/** GLM reports some failures only as the reason why its reply ended. */
export function errorFromFinishReason(reason: string): RequestError | undefined {
  if (OVERFLOW.test(reason)) return new RequestError("overflow", CONTEXT_IS_FULL, reason);
  return reason === "network_error" ? new RequestError("transient", "broke off its reply", reason) : undefined;
}
