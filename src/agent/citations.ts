/** Reads the model's answer, and checks each citation against the files and against what the model was shown. */
import { type Citation, cite } from "../workspace/answer.ts";
import { InputError } from "../workspace/errors.ts";
import { counted, SourceText } from "../workspace/text.ts";
import type { Files } from "./files.ts";
import { type Hide, inertLabel } from "./inert.ts";
import type { Range } from "./output.ts";

/** A line of the answer that failed its check. */
export interface Dropped {
  citation: string;
  problem: string;
}

export interface CheckedAnswer {
  /** What the model wrote before its citations, on one line. Nothing checks it. */
  summary: string;
  citations: Citation[];
  dropped: Dropped[];
}

const OPEN = "<final_answer>";
const CLOSE = "</final_answer>";
const MAX_CITATIONS = 100;
const MAX_LINE_CHARS = 5000;
const MAX_REASON_CHARS = 200;
const MAX_SUMMARY_CHARS = 1000;
/** A model may cite a whole function after seeing a part of it, but not a whole file. */
const MAX_UNSEEN_LINES = 100;

/** The `:12-34` after a path, and its variants `:12`, `:L12-L34` and `#L12-L34`. */
const LINES = /(?::|#(?=L))L?(\d{1,9})(?: ?[-–—] ?L?(\d{1,9}))?(?![\w/])/;
/** A further `, 40-50` in the same file. */
const MORE_LINES = /^, ?(\d{1,9})(?:-(\d{1,9}))?(?![\w/])/;

/** The lines that were sent to the model, for the content that each file had then. */
export class Seen {
  readonly #files = new Map<string, { version: number; ranges: Range[] }>();

  add(files: Files, ranges: Range[]): void {
    for (const range of ranges) {
      const version = files.versionOf(range.path);
      if (this.#files.get(range.path)?.version !== version) this.#files.set(range.path, { version, ranges: [] });
      this.#files.get(range.path)!.ranges.push(range);
    }
  }

  /** Why the model cannot vouch for these lines. Undefined if it can. */
  problemWith(files: Files, { path, startLine, endLine }: Range): string | undefined {
    const known = this.#files.get(path);
    if (known && known.version !== files.versionOf(path)) return "the file has changed since it was read";
    const isSeen = new Uint8Array(endLine - startLine + 1);
    for (const range of known?.ranges ?? []) {
      isSeen.fill(1, Math.max(0, range.startLine - startLine), Math.max(0, range.endLine - startLine + 1));
    }
    const unseen = isSeen.length - isSeen.reduce((sum, flag) => sum + flag, 0);
    if (unseen === isSeen.length) return "these lines were never read";
    return unseen > MAX_UNSEEN_LINES ? `${unseen} of these lines were never read` : undefined;
  }
}

/** The summary and the lines of the last `<final_answer>` block. Undefined if there is none. */
export function splitAnswer(speech: string, isCut: boolean): { summary: string; lines: string[] } | undefined {
  // A summary or a reason may mention the tags, so one that starts a line counts first.
  const at = speech.lastIndexOf(`\n${OPEN}`) + 1 || speech.indexOf(OPEN);
  if (at < 0) return undefined;
  const end = speech.lastIndexOf(CLOSE);
  const isOpen = end < at;
  const lines = speech.slice(at + OPEN.length, isOpen ? undefined : end).split("\n");
  // A reply that hit its token limit may end in the middle of a number.
  if (isOpen && isCut) lines.pop();
  const written = lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("```"));
  return isOpen && written.length === 0 ? undefined : { summary: speech.slice(0, at), lines: written };
}

function parseLine(line: string): { named: string; spans: [number, number][]; reason: string } {
  const found = LINES.exec(line);
  if (!found) throw new InputError("it is not of the form path:START-END (reason)");
  const spans: [number, number][] = [];
  let rest = line.slice(found.index);
  for (let span: RegExpExecArray | null = found; span; span = MORE_LINES.exec(rest)) {
    spans.push([Number(span[1]), Number(span[2] ?? span[1])]);
    rest = rest.slice(span[0].length);
  }
  const named = line.slice(0, found.index).replace(/^(?:[-*•] |\d{1,3}[.)] )?[`*"]*/, "").replace(/[`*"]{1,3}$/, "");
  const reason = rest.replace(/^[\s`*":–—-]+/, "");
  return { named, spans, reason: reason.startsWith("(") && reason.endsWith(")") ? reason.slice(1, -1) : reason };
}

export function checkAnswer(
  { summary, lines }: { summary: string; lines: string[] },
  { files, seen, hide }: { files: Files; seen: Seen; hide: Hide },
): CheckedAnswer {
  const citations = new Map<string, Citation>();
  const dropped: Dropped[] = [];
  const sources = new Map<string, SourceText>();
  const check = (line: string): void => {
    const { named, spans, reason } = parseLine(line.slice(0, MAX_LINE_CHARS));
    const { path, kind } = files.locate(named);
    if (kind === "folder") throw new InputError("it is a folder");
    if (!sources.has(path)) sources.set(path, new SourceText(hide(files.snapshot.source(path).text)));
    const source = sources.get(path)!;
    for (const [startLine, endLine] of spans) {
      if (startLine < 1 || endLine < startLine) throw new InputError("these are no valid line numbers");
      if (endLine > source.lineCount) throw new InputError(`the file has only ${counted(source.lineCount, "line")}`);
      const problem = seen.problemWith(files, { path, startLine, endLine });
      if (problem) throw new InputError(problem);
      const key = `${path}:${startLine}-${endLine}`;
      const draft = { path, startLine, endLine, type: "citation", primary: true };
      const label = inertLabel(hide(reason), MAX_REASON_CHARS);
      if (!citations.has(key)) citations.set(key, cite(source, { ...draft, reason: label }));
    }
  };
  const drop = (line: string, problem: string): void => {
    const [citation, why] = [line, problem].map((text) => inertLabel(hide(text), MAX_REASON_CHARS));
    dropped.push({ citation: citation!, problem: why! });
  };

  for (const line of lines.slice(0, MAX_CITATIONS)) {
    try {
      check(line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      drop(line, error.message);
    }
  }
  if (lines.length > MAX_CITATIONS) drop(`all after line ${MAX_CITATIONS}`, "the answer is too long");
  return { summary: inertLabel(hide(summary), MAX_SUMMARY_CHARS), citations: [...citations.values()], dropped };
}
