/**
 * Parses the model's answer, accepting the variations that models write. `citations.ts` checks it against the files.
 */
import { InputError } from "../workspace/errors.ts";

export interface WrittenAnswer {
  summary: string;
  /** The lines of the block, trimmed, without empty ones and code fences. */
  lines: string[];
}

interface WrittenCitation {
  /** The path, as the model spelled it. */
  named: string;
  spans: [start: number, end: number][];
  reason: string;
}

const OPEN = "<final_answer>";
const CLOSE = "</final_answer>";

/** The `:12-34` after a path, and its variants `:12`, `:L12-L34` and `#L12-L34`. */
const LINES = /(?::|#(?=L))L?(\d{1,9})(?: ?[-–—] ?L?(\d{1,9}))?(?![\w/])/;
/** A further `, 40-50` in the same file. */
const MORE_LINES = /^, ?(\d{1,9})(?:-(\d{1,9}))?(?![\w/])/;
/** A list's bullet or number, and the marks of code, bold or a quote. */
const BEFORE_PATH = /^(?:[-*•] |\d{1,3}[.)] )?[`*"]*/;
const AFTER_PATH = /[`*"]{1,3}$/;
const BEFORE_REASON = /^[\s`*":–—-]+/;

/**
 * The summary and the lines of the last `<final_answer>` block, or undefined if there is none. `isCut` means that the
 * reply hit its token limit.
 */
export function splitAnswer(visibleText: string, isCut: boolean): WrittenAnswer | undefined {
  // A summary or a reason may mention the tag, so a tag at the start of a line is preferred.
  const lineEnd = visibleText.lastIndexOf(`\n${OPEN}`);
  const at = lineEnd >= 0 ? lineEnd + 1 : visibleText.indexOf(OPEN);
  if (at < 0) return undefined;
  const end = visibleText.lastIndexOf(CLOSE);
  const isOpen = end < at;
  const lines = visibleText.slice(at + OPEN.length, isOpen ? undefined : end).split("\n");
  // A reply that hit its token limit may end in the middle of a number.
  if (isOpen && isCut) lines.pop();
  const written = lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("```"));
  return isOpen && written.length === 0 ? undefined : { summary: visibleText.slice(0, at), lines: written };
}

export function parseCitation(line: string): WrittenCitation {
  const found = LINES.exec(line);
  if (!found) throw new InputError("it is not of the form path:START-END (reason)");
  const spans: [number, number][] = [];
  let rest = line.slice(found.index);
  for (let span: RegExpExecArray | null = found; span; span = MORE_LINES.exec(rest)) {
    spans.push([Number(span[1]), Number(span[2] ?? span[1])]);
    rest = rest.slice(span[0].length);
  }
  const named = line.slice(0, found.index).replace(BEFORE_PATH, "").replace(AFTER_PATH, "");
  const reason = rest.replace(BEFORE_REASON, "");
  return { named, spans, reason: reason.startsWith("(") && reason.endsWith(")") ? reason.slice(1, -1) : reason };
}
