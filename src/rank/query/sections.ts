/** Sorts the lines of a bug report into its title, its prose and its code, and drops what its template put there. */

export type Field = "title" | "prose" | "code";

export interface Section {
  field: Field;
  text: string;
  /** A line of a traceback or a log: the program wrote it, not the reporter. */
  isOutput?: boolean;
}

/** A longer line is data, and only its start can tell anything. */
const MAX_LINE_CHARS = 2000;
const MAX_VERSION_CHARS = 160;

const FENCE = /^(?:```|~~~|\{\{\{|\}\}\})/;
/** Headings, check lists and questions in bold. */
const TEMPLATE = /^(?:#{1,6} [^`]{0,60}$|[-*] \[[ xX]\]|\*\*[^*`]{1,120}\*\*:?$|<\/?(?:details|summary|div|img|sup)\b)/;
/** `numpy: 1.26.4`, `- OS: Linux 6.1`, `requests==2.31`. */
const VERSION =
  /^[-*|\s]*[\w .()/-]{1,40}(?:[:=|]+ *| {2,}| )(?:v?\d+\.\d+[\w.+-]*|None|not installed)(?: [^\n]{0,60})?$/i;
const CODE_LIKE =
  /^(?:\s{2,}|\t|>>>|\.\.\. |\$ |In ?\[|Out ?\[|(?:from \S+ )?import |(?:class|def) \w+[(:]|Traceback|File "|@\w+[.(]|[\w.[\]]+ = )|[;{}]$/;
const OUTPUT = /^(?:File |at |-*> ?\d|\d+ {2,}|\[|\d{2,4}[-:]\d\d|INFO|DEBUG|WARN)|\.\w+:\d|\.py in /;
const SENTENCE = /\b(?:the|is|that|when|this|should|I) [a-z]+ [a-z]+/;

function isVersionLine(line: string): boolean {
  // Padding would make the pattern backtrack.
  const unpadded = line.replace(/\s{3,}/g, "  ");
  return unpadded.length <= MAX_VERSION_CHARS && VERSION.test(unpadded) && !SENTENCE.test(unpadded);
}

function withoutComments(text: string): string {
  return text.split("<!--").map((part, i) => i === 0 ? part : part.slice(part.indexOf("-->") + 1)).join(" ");
}

/** An address stays only as its last parts, which may name a file or a symbol. */
function withoutAddresses(line: string): string {
  return line.replace(/https?:\/\/[^\s)>\]"']+/g, (address) => {
    const named = /\/(?:blob|tree|generated|api|_autosummary|reference|docs\.rs)\//.test(address);
    return named ? address.split("/").slice(-2).join(" ").replace(/\.html|#L\d.*/g, " ") : " ";
  });
}

export function sectionsOf(report: string): Section[] {
  const sections: Section[] = [];
  const seen = new Set<string>();
  let isFenced = false;
  for (const whole of withoutComments(report).split("\n")) {
    const line = whole.slice(0, MAX_LINE_CHARS).trimEnd();
    const trimmed = line.trimStart();
    if (FENCE.test(trimmed) && !trimmed.includes("```", 3)) isFenced = !isFenced;
    else if (trimmed === "" || seen.has(trimmed)) continue;
    else if (sections.length === 0 && !isFenced) sections.push({ field: "title", text: trimmed });
    else if (isVersionLine(trimmed) || (!isFenced && TEMPLATE.test(trimmed))) continue;
    else {
      const isOutput = OUTPUT.test(trimmed) && (isFenced || !SENTENCE.test(line));
      const isCode = isFenced || isOutput || (CODE_LIKE.test(line) && !SENTENCE.test(line));
      sections.push({ field: isCode ? "code" : "prose", text: withoutAddresses(trimmed), isOutput });
      seen.add(trimmed);
    }
  }
  return sections;
}
