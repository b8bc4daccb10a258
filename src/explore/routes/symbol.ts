/** Questions about one name: where it is defined, and where it is used. */
import { def } from "../../operations/def.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { nameInFile, parseName } from "../../resolve/definitions/written_name.ts";
import { wordsOf } from "../../index/tokens/identifier.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Citation, Findings } from "../../result/answer.ts";
import { extensionOf, stemOf } from "../../workspace/paths.ts";
import type { Form } from "../forms.ts";
import { filesNamed, folderNamed } from "../../rank/query/locate.ts";
import { findOccurrences, isImport, isInProse, type Occurrence, spread } from "./occurrences.ts";
import { outline } from "./outline.ts";
import {
  citedCount,
  citeLines,
  joinResults,
  outlinesByPath,
  type Route,
  type RouteOptions,
  secondary,
} from "./route.ts";
import { setting } from "./setting.ts";

const CONSTANT_NAME = /^\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
export const VALUES = new Set(["constant", "variable"]);
const MAX_DEFINITIONS = 5;
/** A bare name asks for its definition above all, so only this many of its uses are listed unasked. */
const USES_OF_BARE_NAME = 15;
const PRIMARY_USES = 3;
/** The verb of a question, and what stands before a name that is used in that manner. */
const MANNERS: [verb: RegExp, before: RegExp][] = [
  [/^(?:raise|throw)/i, /\b(?:raise|throw|return|panic|Err)\b/],
  [/^(?:catch|caught)/i, /\b(?:except|catch|rescue|instanceof|errors\.(?:Is|As))\b/],
];

/** The name as the graph's operations take it. */
export function qualifiedName({ subject, place }: Form): string {
  return place ? `${place}.${subject}` : subject;
}

/** The place to which the uses are to be kept: a folder, or a file that does not define the subject. */
export async function confinementOf(snapshot: Snapshot, form: Form): Promise<string | undefined> {
  if (!form.place) return undefined;
  const [file] = filesNamed(snapshot, form.place);
  if (!file) return folderNamed(snapshot, form.place);
  return (await def(snapshot, qualifiedName(form))).results.length === 0 ? file : undefined;
}

function isNamesake(path: string, name: string): boolean {
  return wordsOf(stemOf(path)).join("") === wordsOf(name).join("");
}

/** The definitions of the subject, best first. None if a plain word names only a variable or something in a test. */
export async function definitionsOf(snapshot: Snapshot, form: Form): Promise<Findings> {
  const found = await def(snapshot, qualifiedName(form));
  const [best] = found.results;
  if (!best) return form.isCode ? found : { results: [], notes: [] };
  if (!form.isCode && (VALUES.has(best.type) || roleRank(snapshot, best.path) > 0)) return { results: [], notes: [] };
  const { name } = parseName(form.subject);
  const namesakes = found.results.filter(({ path, score }) => score === best.score && isNamesake(path, name));
  const results = [...new Set([...namesakes, ...found.results])];
  const lead = namesakes.length > 0 && !namesakes[0]!.primary
    ? await def(snapshot, nameInFile(results[0]!.path, name))
    : undefined;
  return { ...found, results: joinResults(lead?.results.slice(0, 1) ?? [], results) };
}

/** The real uses go first. A line alone does not show that it is inside a docstring or a long import; its outline does. */
async function withReasons(snapshot: Snapshot, uses: Occurrence[]): Promise<{ use: Occurrence; reason: string }[]> {
  const outlines = await outlinesByPath(snapshot, uses);
  return uses.map((use) => {
    const { imports, definitions } = outlines.get(use.path)!;
    const holds = (first: number, last: number): boolean => first <= use.line && use.line <= last;
    const isImported = isImport(use) || imports.some(({ startLine, endLine }) => holds(startLine, endLine));
    const isMentioned = isInProse(use) || definitions.some(({ doc }) => doc && holds(...doc));
    return { use, reason: isImported ? "imports it" : isMentioned ? "mentions it" : "uses it" };
  }).sort((a, b) => Number(b.reason === "uses it") - Number(a.reason === "uses it"));
}

async function usesOf(
  snapshot: Snapshot,
  name: string,
  definitions: Citation[],
  options: RouteOptions,
  { primaries = 0, place, manner }: { primaries?: number; place?: string; manner?: RegExp } = {},
): Promise<Findings & { total: number }> {
  const { found, notes } = findOccurrences(snapshot, name, { place });
  const homes = new Set(definitions.map(({ path }) => path));
  const heads = new Set(definitions.map(({ path, snippet }) => `${path}\n${snippet}`));
  const isDefining = ({ path, line }: Occurrence): boolean =>
    homes.has(path) && heads.has(`${path}\n${snapshot.source(path).line(line)?.trim()}`);
  const rankOf = (use: Occurrence): number =>
    (isImport(use) || isInProse(use) ? 7 : 0) + 2 * roleRank(snapshot, use.path);
  const uses = spread(found.filter((use) => (manner?.test(use.before) ?? true) && !isDefining(use)), rankOf);
  const cited = await withReasons(snapshot, uses.slice(0, citedCount(options)));
  const drafts = cited.map(({ use, reason }, i) => ({
    path: use.path,
    startLine: use.line,
    type: "reference",
    reason,
    score: 0.4,
    primary: i < primaries,
    focus: (text: string) => text.indexOf(name),
  }));
  return { results: await citeLines(snapshot, drafts), notes, total: uses.length };
}

export const definition: Route = async (snapshot, form, options) => {
  const found = await definitionsOf(snapshot, form);
  if (found.results.length > 0) return found;
  return CONSTANT_NAME.test(form.subject)
    ? setting(snapshot, form, options)
    : await outline(snapshot, form, options) ?? found;
};

export const uses: Route = async (snapshot, form, options) => {
  const within = await confinementOf(snapshot, form);
  const defined = await definitionsOf(snapshot, within ? { ...form, place: undefined } : form);
  if (!form.isCode && defined.results.length === 0) return undefined;
  const manner = form.target ? MANNERS.find(([verb]) => verb.test(form.target!))?.[1] : undefined;

  const { name } = parseName(form.subject);
  const used = await usesOf(snapshot, name, defined.results, options, {
    primaries: PRIMARY_USES,
    place: within,
    manner,
  });
  if (used.total === 0 && manner) return undefined;
  if (used.total === 0) used.notes.push(`no use of ${name}${within ? ` in ${within}` : ""}`);
  const definitions = defined.results.slice(0, 1).map((one) => secondary(one, "defines it"));
  const results = joinResults(used.results.slice(0, PRIMARY_USES), definitions, used.results);
  return { results, notes: used.notes, total: used.total + definitions.length };
};

/** A bare name or path. */
export const symbol: Route = async (snapshot, form, options) => {
  const { subject, isCode } = form;
  if (CONSTANT_NAME.test(subject)) return setting(snapshot, form, options);
  const ofFile = extensionOf(subject) !== "" && await outline(snapshot, form, options);
  if (ofFile) return ofFile;
  const defined = await definitionsOf(snapshot, form);
  const [best] = defined.results;
  if (!best) return undefined;
  // A plain word that names a module of the project is more likely about that than about a function elsewhere.
  const modules = isCode ? [] : snapshot.filesWithStem(subject).filter((path) => roleRank(snapshot, path) === 0);
  if (modules.length > 0 && !modules.includes(best.path)) return undefined;
  const maxResults = Number.isFinite(options.maxResults) ? options.maxResults : USES_OF_BARE_NAME;
  const used = await usesOf(snapshot, parseName(subject).name, defined.results, { ...options, maxResults });
  const results = joinResults(defined.results.slice(0, MAX_DEFINITIONS), used.results, defined.results);
  return { results, notes: [...defined.notes, ...used.notes], total: defined.results.length + used.total };
};
