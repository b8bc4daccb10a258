/** Tells a pasted traceback or error message from a report that merely holds one. */
import { type Frame, parseTrace } from "../../rank/query/traceback.ts";

export interface Failure {
  /** Innermost first. */
  frames: Frame[];
  /** The text of the error without its type. Empty if there is none. */
  message: string;
  /** The bare name of the error's type: `ValueError`. */
  type?: string;
  /** Nothing marks the text as an error, so it is one only if the source raises these very words. */
  isGuess?: true;
}

/** More words than this around a traceback make it a report. "Why does this happen?" has fewer. */
const MAX_PROSE_WORDS = 10;
const MAX_LINE_CHARS = 2000;
const MIN_GUESSED_WORDS = 4;

const OPENING = /^(?:E +|Uncaught |Unhandled exception\. |Caused by: |Exception in thread "[^"]*" |\[[^\]]{0,40}\] )/;
const TYPED =
  /^(?:[\w$]+[.:]{1,2}){0,12}((?:[A-Z]\w{0,60})?(?:Error|Exception|Warning)|panic|fatal(?: error)?|error|ERROR|FATAL|warning)(?: ?\[\w+\])?(?:: (.*))?$/;
/** Below a traceback, any capitalised name before a colon is the type. */
const ANY_TYPED = /^(?:\w+\.){0,12}([A-Z]\w*[a-z]\w*)(?:: (.*))$/;
const BOILERPLATE =
  /^(?:```|\w* *Traceback \(|During handling of|The above exception|Cell In|[>E](?: |$)|exit status|\[signal|created by|self = )/;
const ASKS_FOR_ORIGIN =
  /^(?:where|what|which|who|why|find)\b[^"'`]{0,60}\b(?:error|exception|message|warning|raise[sd]?|throws?)\b[^"'`]{0,20}(["'`])(.+ .+)\1[^"'`]{0,30}$|^where (?:is|does) (["'`])(.+ .+)\3 (?:raised|thrown|come from|logged|printed)\??$/i;
const SOUNDS_LIKE_ERROR =
  /\b(?:no|not|cannot|unable|must|invalid|illegal|unknown|unsupported|(?:un)?expected|missing|failed|denied|refused|exceeded|already|too|only|required)\b|n't\b|[.!]$/i;
const ASKS = /^(?:how|what|which|where|who|why|when|find|show|list|is|are|does|do|can)\b/i;

/** `panic` and `ERROR` mark an error, but name no type. */
function typeField(type: string | undefined): { type?: string } {
  return type && /^[A-Z][a-z]/.test(type) ? { type } : {};
}

function oneLineFailure(line: string): Failure | undefined {
  const asked = ASKS_FOR_ORIGIN.exec(line);
  const text = (asked?.[2] ?? asked?.[4] ?? line.replace(/^(["'`])(.+)\1$/, "$2")).replace(OPENING, "");
  const typed = TYPED.exec(text);
  if (typed?.[2]) return { frames: [], message: typed[2], ...typeField(typed[1]) };
  if (asked) return { frames: [], message: text };
  if (ASKS.test(text) || !SOUNDS_LIKE_ERROR.test(text) || text.split(" ").length < MIN_GUESSED_WORDS) return undefined;
  return { frames: [], message: text, isGuess: true };
}

/** Undefined for a question or a report. */
export function readFailure(text: string): Failure | undefined {
  const { frames, rest } = parseTrace(text);
  const isOneLine = !text.includes("\n");
  if (isOneLine && frames.length === 0) return text.length <= MAX_LINE_CHARS ? oneLineFailure(text) : undefined;
  const failure: Failure = { frames, message: "" };
  let proseWords = 0;
  let isPanicNext = false;
  for (const written of rest) {
    const line = written.slice(0, MAX_LINE_CHARS);
    const bare = line.trim().replace(OPENING, "");
    const typed = TYPED.exec(bare) ?? (frames.length > 0 && !failure.message ? ANY_TYPED.exec(bare) : null);
    const panic = /panicked at (?:'(.*)', |\S+:$)/.exec(bare);
    if (typed) Object.assign(failure, { message: typed[2] ?? "", ...typeField(typed[1]) });
    else if (panic) failure.message = panic[1] ?? "";
    else if (isPanicNext) failure.message = bare;
    else if (!BOILERPLATE.test(line) && !/^\s/.test(line)) proseWords += line.split(" ").length;
    isPanicNext = panic !== null && panic[1] === undefined;
  }
  const isBare = frames.length > 0 && proseWords === 0;
  const isAccompanied = (failure.message || failure.type) && proseWords <= (frames.length > 0 ? MAX_PROSE_WORDS : 0);
  return isBare || isAccompanied ? failure : undefined;
}
