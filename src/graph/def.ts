/** `def` and `outline`: definitions as citations. */
import type { Snapshot } from "../index/snapshot.ts";
import { languageOf } from "../syntax/languages.ts";
import { type Citation, cite, type Findings, windowOf } from "../workspace/answer.ts";
import type { SourceText } from "../workspace/text.ts";
import { interceptorsOf, moduleKeyOf } from "./bsl_modules.ts";
import { type GraphLimits, toCite } from "./candidates.ts";
import { standingOf } from "./definitions.ts";
import { Linker } from "./linker.ts";
import { unknownNameNote } from "./near_names.ts";
import { type Found, isCallable, isType, keyOf, lineNumbers, parseName } from "./symbols.ts";
import { findTargets } from "./targets.ts";

export interface DefinitionCitation extends Citation {
  /** On one line. */
  signature: string;
  /** The doc comment or docstring, as written but for its indentation. */
  doc?: string;
}

const MAX_PRIMARY = 3;
const MAX_QUOTED_LINES = 400;
const MAX_SIGNATURE_CHARS = 600;
const MAX_DOC_LINES = 80;

function range(first: number, last: number): number[] {
  return lineNumbers(first, last, MAX_QUOTED_LINES);
}

function signatureOf(source: SourceText, { definition }: Found): string {
  const lines = range(definition.nameLine, definition.signatureEnd).map((line) =>
    windowOf(source.line(line)?.trim() ?? "", 0, MAX_SIGNATURE_CHARS)
  );
  const joined = lines.join(" ").replaceAll("( ", "(").replace(/,? \)/g, ")").replace(/ ?(?:\{ ?\}|[{:])$/, "");
  return windowOf(joined, 0, MAX_SIGNATURE_CHARS);
}

/** The signature, the decorators and the start of the doc; then the heads of a type's members; then the rest. */
function tellingLines(source: SourceText, { outline, definition }: Found): number[] {
  const { startLine, nameLine, signatureEnd, endLine, doc } = definition;
  const hasWords = (line: number) => /\p{L} \p{L}|\p{Lo}/u.test(source.line(line) ?? "");
  const docLines = doc ? range(...doc) : [];
  const members = isType(definition)
    ? outline.definitions.filter(({ parent }) => outline.definitions[parent] === definition)
    : [];
  const body = range(signatureEnd + 1, endLine).filter((line) => source.line(line)?.trim());
  return [
    ...range(nameLine, signatureEnd),
    ...range(startLine, nameLine - 1),
    ...docLines.filter(hasWords).slice(0, 2),
    ...members.map((member) => member.nameLine),
    ...body.filter((line) => !docLines.includes(line)),
    ...docLines,
  ].slice(0, MAX_QUOTED_LINES);
}

/** Cites a definition with its signature and doc, and if it is primary with its body. */
export function citeDefinition(
  snapshot: Snapshot,
  found: Found,
  more: { reason: string; primary?: boolean; score?: number },
): DefinitionCitation {
  const { path, definition: { name, symbol, kind, startLine, endLine, nameLine, doc } } = found;
  const source = snapshot.source(path);
  const quote = more.primary ? tellingLines(source, found) : [nameLine];
  const focus = (line: string) => line.indexOf(name);
  const citation = cite(source, { path, startLine, endLine, symbol, type: kind, quote, focus, ...more });
  const docLines = doc &&
    range(...doc).slice(0, MAX_DOC_LINES).map((line) => windowOf(source.line(line)?.trim() ?? ""));
  return { ...citation, signature: signatureOf(source, found), ...docLines && { doc: docLines.join("\n") } };
}

/** The kind, and for an overload what tells it from the others. */
function describe(snapshot: Snapshot, found: Found, isOverload: boolean): string {
  const { kind, name, declaration, intercepts } = found.definition;
  if (intercepts) return `${intercepts.directive} ${intercepts.name}`;
  const signature = isOverload ? signatureOf(snapshot.source(found.path), found) : "";
  const at = signature.indexOf(`${name}(`) >= 0 ? signature.indexOf(`${name}(`) : signature.indexOf(name);
  const parameters = at < 0 ? "" : signature.slice(at).replaceAll("final ", "");
  return [declaration ? "declaration" : parameters ? "" : kind, parameters].filter(Boolean).join(" ");
}

function overloadsAmong(all: Found[]): Set<Found> {
  const groups = Map.groupBy(
    all.filter(({ definition }) => isCallable(definition)),
    (one) => `${one.path} ${one.definition.symbol}`,
  );
  return new Set([...groups.values()].filter((group) => group.length > 1).flat());
}

/** The 1C procedures that intercept the definitions, or that they intercept. */
export async function linkedProcedures(linker: Linker, written: string, found: Found[]): Promise<Found[]> {
  const { name, owners } = parseName(written);
  const linked = found.length > 0 || owners.length === 0
    ? await interceptorsOf(linker.snapshot, name, found, linker.budget)
    : [];
  for (const { path, definition: { intercepts } } of found) {
    const bases = intercepts ? await linker.definitions(path, intercepts.name) : [];
    linked.push(...bases.filter((base) => moduleKeyOf(base.path) === moduleKeyOf(path)));
  }
  return linked;
}

export async function def(snapshot: Snapshot, written: string, limits: GraphLimits = {}): Promise<Findings> {
  const linker = new Linker(snapshot, limits);
  const { found, notes } = await findTargets(linker, written);
  const linked = await linkedProcedures(linker, written, found);
  const all = [...new Map([...found, ...linked].map((one) => [keyOf(one), one])).values()];
  if (all.length === 0) notes.push(await unknownNameNote(linker, written));
  const overloads = overloadsAmong(all);
  const best = all[0] && standingOf(snapshot, all[0]);
  const results = toCite(all, limits).map((one, i) => {
    const isBest = standingOf(snapshot, one) === best;
    const reason = describe(snapshot, one, overloads.has(one));
    return citeDefinition(snapshot, one, {
      reason,
      primary: isBest && i < (overloads.size > MAX_PRIMARY ? 1 : MAX_PRIMARY),
      score: isBest ? 1 : 0.5,
    });
  });
  return { results, total: all.length, notes: [...notes, ...linker.budget.notes()] };
}

export async function outline(snapshot: Snapshot, named: string, limits: GraphLimits = {}): Promise<Findings> {
  const path = snapshot.locateFile(named);
  const outline = (await snapshot.outlines([path]))[0]!;
  const all = outline.definitions.map((definition) => ({ path, outline, definition }));
  const overloads = overloadsAmong(all);
  const results = toCite(all, limits).map((one) =>
    citeDefinition(snapshot, one, { reason: describe(snapshot, one, overloads.has(one)) })
  );
  const why = outline.skipped
    ? `is ${outline.skipped}`
    : !languageOf(path)
    ? "is in no language that is parsed"
    : all.length === 0 && "defines nothing";
  return { results, total: all.length, notes: why ? [`${path} ${why}`] : [] };
}
