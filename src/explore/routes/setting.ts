/** A setting, constant or environment variable: its default, then its readers. */
import type { Snapshot } from "../../index/snapshot.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { findReferences } from "../../resolve/references/find.ts";
import type { TextReference } from "../../resolve/references/text_search.ts";
import type { CitationDraft } from "../../result/answer.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { citedCount, citeLines, type Route, spread } from "./route.ts";

const OPENS_BINDING =
  /^\s*(?:(?:export|pub|pub\(crate\)|public|private|protected|internal|static|final|readonly|const|let|var|val|ENV|ARG|-) )*(?:[\w<>[\]]+ )?["']?$/;
const GIVES_VALUE = /^["']?\s*(?::[^=]*=|[?:]?=(?![=>])|=>|: )/;
const MACRO = /^\s*#\s*define\s+$/;
/** `get("NAME", 3)`, `env.NAME ?? 3`, `${NAME:-3}`, `var("NAME").unwrap_or(3)`. */
const FALLBACK = /^["']?, ?(?! )(?!None\)|null\))|^["']?[\])]*(?: ?(?:\?\?|\|\||\?:)| or |\.unwrap_or|:-|:=)/;
const LOOKS_UP = /(?:env|get|fetch|config|var)\w*[(.[] ?["']?$|\$\{$/i;
const HOLDS_DEFAULTS = /default|global|(?:^|\/)(?:settings?|conf(?:ig)?s?|constants?|options)\b/i;
const MAX_DEFAULTS = 3;
const MAX_VALUE_LINES = 8;
const PRIMARY_READERS = 2;

/** In the order of the answer. */
const USES = ["default", "names it", "reads it, with a default", "reads it", "sets it", "mentions it"] as const;
type Use = typeof USES[number];
const READS: Use[] = ["reads it", "reads it, with a default"];

/** The constant whose whole value is the setting's name. Code reads the setting through it. */
function constantOf({ before, after }: TextReference): string | undefined {
  return /^["'];?$/.test(after) ? /\b([A-Z]\w+)(?:: \S+)? = ["']$/.exec(before)?.[1] : undefined;
}

function useOf(snapshot: Snapshot, occurrence: TextReference): Use {
  const { path, before, after } = occurrence;
  const role = snapshot.roleOf(path);
  if (role === "docs" || role === "changelog" || role === "translation" || occurrence.kind === "import") {
    return "mentions it";
  }
  if (MACRO.test(before) || (OPENS_BINDING.test(before) && GIVES_VALUE.test(after))) {
    return role === "source" || role === "config" ? "default" : "sets it";
  }
  if (constantOf(occurrence)) return "names it";
  if (LOOKS_UP.test(before) && FALLBACK.test(after)) return "reads it, with a default";
  if (occurrence.kind === "prose") return "mentions it";
  return /^["']?\]? ?=(?![=>])/.test(after) ? "sets it" : "reads it";
}

/** The last line of a value that opens a bracket and closes it further down. */
function endOfValue(snapshot: Snapshot, { path, line, after }: TextReference): number {
  if (!/[[({]$/.test(after)) return line;
  const source = snapshot.source(path);
  const closing = new RegExp(`^${/^[ \t]*/.exec(source.line(line)!)![0]}[\\])}]`);
  return lineNumbers(line + 1, line + 200).find((number) => closing.test(source.line(number) ?? "")) ?? line;
}

export const setting: Route = async (resolver, { subject, isCode }, options) => {
  const { snapshot } = resolver;
  const name = subject.replace(/^\$\{?|\}$|^(?:process\.env|settings|config)\./g, "");
  const linesWith = async (name: string) =>
    (await findReferences(resolver, { name, owners: [], definitions: [] }, "text", { isWanted: options.scope?.allows }))
      .found;
  const direct = await linesWith(name);
  const naming = direct.find((occurrence) => constantOf(occurrence) && snapshot.roleOf(occurrence.path) === "source");
  const viaConstant = naming ? await linesWith(constantOf(naming)!) : [];
  const found = direct.concat(viaConstant.filter(({ path, line }) => path !== naming!.path || line !== naming!.line));
  const uses = new Map(found.map((occurrence) => [occurrence, useOf(snapshot, occurrence)]));
  const rankOf = (occurrence: TextReference): number => {
    const { path, before } = occurrence;
    const use = uses.get(occurrence)!;
    if (use === "default") {
      return (HOLDS_DEFAULTS.test(path) ? 0 : 2) + Number(/^\s/.test(before)) + roleRank(snapshot, path);
    }
    return (use === "mentions it" ? 1000 : 100) + 10 * roleRank(snapshot, path) + USES.indexOf(use) -
      (LOOKS_UP.test(before) ? 0.5 : 0);
  };
  const sorted = spread(found, rankOf);
  const defaults = sorted.filter((occurrence) => uses.get(occurrence) === "default");
  // A plain word with many assignments is a local variable or a topic, and not a setting.
  if (!isCode && (defaults.length === 0 || defaults.length > MAX_DEFAULTS)) return undefined;
  const others = new Set(defaults.slice(MAX_DEFAULTS));
  const ordered = [...sorted.filter((occurrence) => !others.has(occurrence)), ...others];
  const lastPrimary = Math.min(defaults.length, MAX_DEFAULTS) + PRIMARY_READERS;
  const drafts = ordered.slice(0, citedCount(options)).map((occurrence, i): CitationDraft => {
    const { path, line } = occurrence;
    const reason = uses.get(occurrence)!;
    const focus = name;
    const primary = i === 0 || (i < lastPrimary && READS.includes(reason) && roleRank(snapshot, path) === 0);
    if (reason !== "default") return { path, startLine: line, type: "reference", reason, score: 0.7, primary, focus };
    const endLine = endOfValue(snapshot, occurrence);
    const quote = lineNumbers(line, Math.min(endLine, line + MAX_VALUE_LINES));
    const type = i === 0 ? "constant" : "reference";
    return { path, startLine: line, endLine, type, reason: i === 0 ? reason : "sets it", primary, quote, focus };
  });
  return { results: await citeLines(snapshot, drafts), notes: resolver.budget.takeNotes(), total: ordered.length };
};
