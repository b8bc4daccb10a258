/** Checks each citation of the model's answer against the files and against what the model was shown. */
import { type Citation, cite } from "../result/answer.ts";
import { InputError } from "../workspace/errors.ts";
import { counted, SourceText } from "../workspace/text.ts";
import type { VisibleFiles } from "./files.ts";
import { escapeLabel, type Redact } from "./escape.ts";
import type { SeenLines } from "./seen.ts";
import { parseCitation, type WrittenAnswer } from "./written_answer.ts";

/** A line of the answer that failed its check. */
export interface Dropped {
  citation: string;
  problem: string;
}

export interface CheckedAnswer {
  /** The text that the model wrote before its citations, on one line. It is not checked. */
  summary: string;
  citations: Citation[];
  dropped: Dropped[];
}

const MAX_CITATIONS = 100;
const MAX_LINE_CHARS = 5000;
const MAX_REASON_CHARS = 200;
const MAX_SUMMARY_CHARS = 1000;

export function checkAnswer(
  { summary, lines }: WrittenAnswer,
  { files, seen, redact }: { files: VisibleFiles; seen: SeenLines; redact: Redact },
): CheckedAnswer {
  const citations = new Map<string, Citation>();
  const dropped: Dropped[] = [];
  const sources = new Map<string, SourceText>();
  const labelOf = (text: string): string => escapeLabel(redact(text), MAX_REASON_CHARS);
  const check = (line: string): void => {
    const { named, spans, reason } = parseCitation(line.slice(0, MAX_LINE_CHARS));
    const { path, kind } = files.locate(named);
    if (kind === "folder") throw new InputError("it is a folder");
    if (!sources.has(path)) sources.set(path, new SourceText(redact(files.snapshot.source(path).text)));
    const source = sources.get(path)!;
    for (const [startLine, endLine] of spans) {
      if (startLine < 1 || endLine < startLine) throw new InputError("these are no valid line numbers");
      if (endLine > source.lineCount) throw new InputError(`the file has only ${counted(source.lineCount, "line")}`);
      const problem = seen.problemWith({ path, version: files.versionOf(path), source }, startLine, endLine);
      if (problem) throw new InputError(problem);
      const key = `${path}:${startLine}-${endLine}`;
      const draft = { path, startLine, endLine, type: "citation", primary: true };
      if (!citations.has(key)) citations.set(key, cite(source, { ...draft, reason: labelOf(reason) }));
    }
  };
  const drop = (line: string, problem: string): void => {
    dropped.push({ citation: labelOf(line), problem: labelOf(problem) });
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
  return { summary: escapeLabel(redact(summary), MAX_SUMMARY_CHARS), citations: [...citations.values()], dropped };
}
