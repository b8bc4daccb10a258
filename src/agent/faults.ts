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

const OVERFLOW = new RegExp(
  "context_length_exceeded|maximum context length|exceeds the available context size|" +
    "greater than the context length|exceeds? (?:the )?context window|prompt is too long",
  "i",
);
/** Words for money that has run out. A plain "quota" is also used of limits that pass in a minute. */
const EXHAUSTED = new RegExp(
  "insufficient[_ ](?:quota|balance|credits|funds)|exceeded your current quota|credit balance|" +
    "quota (?:is |has been )?exhausted|billing_hard_limit",
  "i",
);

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

function retryAfterMsOf(headers: Headers | undefined): number | undefined {
  const value = headers?.get("retry-after");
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

function classify(status: number, text: string, hasKey: boolean): [FaultKind, string] {
  if (status >= 300 && status < 400) return ["lasting", "answered with a redirect, which is never followed"];
  if (status === 401 || status === 403) return ["lasting", hasKey ? "refused API_KEY" : "wants a key in API_KEY"];
  if (status === 402 || EXHAUSTED.test(text)) return ["lasting", "says that the quota is exhausted"];
  if (status === 413 || OVERFLOW.test(text)) return ["overflow", "says that the model's context is full"];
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
  fault.retryAfterMs = retryAfterMsOf(headers);
  return fault;
}
