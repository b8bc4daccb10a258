/** Cites a definition, a call or a whole file, and chooses the lines to quote. */
import type { Snapshot } from "../index/snapshot.ts";
import { rulesOf } from "../languages/table.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import type { CallReference } from "../resolve/references/call_search.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { CallSite } from "../resolve/references/calls.ts";
import type { Reference, ReferenceKind } from "../resolve/references/reference.ts";
import { definitionAt, type DefinitionSite, hasBody, isType, scopesOf } from "../resolve/symbols.ts";
import { type Citation, cite, windowOf } from "../result/answer.ts";
import { oneSideOf } from "../syntax/conflict_markers.ts";
import { lineNumbers } from "../workspace/lines.ts";
import type { SourceText } from "../workspace/text.ts";

export interface DefinitionCitation extends Citation {
  /** On one line. */
  signature: string;
  /** The doc comment or docstring, as written but for its indentation. */
  doc?: string;
}

export interface CallCitation extends Citation {
  /** The name that is called, as written. */
  callee: string;
  /** Whether the language's rules prove what is called, or only the name matches. */
  confidence: "resolved" | "name";
  /** `path:line` of the definition that a resolved call reaches. */
  target?: string;
}

export interface ReferenceCitation extends Citation, Pick<CallCitation, "confidence" | "target"> {
  kind: ReferenceKind;
}

const MAX_QUOTED_LINES = 400;
const MAX_SIGNATURE_CHARS = 600;
const MAX_DOC_LINES = 80;

/** The first of the items, as many as are to be cited. */
export function toCite<Item>(items: Item[], { maxResults = Infinity, maxCited = Infinity }: ResultLimits): Item[] {
  return items.slice(0, Math.min(maxResults, maxCited));
}

function range(first: number, last: number): number[] {
  return lineNumbers(first, last, MAX_QUOTED_LINES);
}

export function signatureOf(source: SourceText, { outline, definition }: DefinitionSite): string {
  const written = range(definition.nameLine, definition.signatureEnd).map((line) => source.line(line) ?? "");
  const lines = (outline.flaw ? oneSideOf(written) : written).map((line) =>
    windowOf(line.trim(), 0, MAX_SIGNATURE_CHARS)
  );
  const joined = lines.join(" ").replaceAll("( ", "(").replace(/,? \)/g, ")").replace(/ ?(?:\{ ?\}|[{:])$/, "");
  return windowOf(joined, 0, MAX_SIGNATURE_CHARS);
}

/**
 * The lines of a definition, the most informative first: the signature, the decorators, the start of the doc, the first
 * line of each member, and then the rest.
 */
function linesByImportance(source: SourceText, { outline, definition }: DefinitionSite): number[] {
  const { startLine, nameLine, signatureEnd, endLine, doc } = definition;
  const hasWords = (line: number) => /\p{L} \p{L}|\p{Lo}/u.test(source.line(line) ?? "");
  const docLines = doc ? range(...doc) : [];
  const summaryEnd = docLines.filter(hasWords).slice(0, 2).at(-1) ?? 0;
  const members = isType(definition)
    ? outline.definitions.filter(({ parent }) => outline.definitions[parent] === definition)
    : [];
  const body = range(signatureEnd + 1, endLine);
  return [
    ...range(nameLine, signatureEnd),
    ...range(startLine, nameLine - 1),
    ...docLines.filter((line) => line <= summaryEnd),
    ...members.map((member) => member.nameLine),
    ...body.filter((line) => !docLines.includes(line)),
    ...docLines,
  ].slice(0, MAX_QUOTED_LINES);
}

/** Cites a definition with its signature and doc, and if it is primary with its body. */
export function citeDefinition(
  snapshot: Snapshot,
  found: DefinitionSite,
  more: { reason: string; primary?: boolean; score?: number },
): DefinitionCitation {
  const { path, definition: { name, symbol, kind, startLine, endLine, nameLine, doc } } = found;
  const source = snapshot.source(path);
  const quote = more.primary ? linesByImportance(source, found) : [nameLine];
  const citation = cite(source, { path, startLine, endLine, symbol, type: kind, quote, focus: name, ...more });
  const docLines = doc &&
    range(...doc).slice(0, MAX_DOC_LINES).map((line) => windowOf(source.line(line)?.trim() ?? ""));
  return { ...citation, signature: signatureOf(source, found), ...docLines && { doc: docLines.join("\n") } };
}

/** Cites a definition as an entry of an outline, which is printed as its signature. */
export function citeOutlineEntry(snapshot: Snapshot, found: DefinitionSite, reason: string): DefinitionCitation {
  const depth = scopesOf(found.outline, found.definition.parent).length;
  return { ...citeDefinition(snapshot, found, { reason }), depth };
}

export function citeCall(
  snapshot: Snapshot,
  { path, outline, call }: CallSite,
  more: { reason: string; primary: boolean; score: number; isResolved: boolean; target?: DefinitionSite },
): CallCitation {
  const { isResolved, target, ...draft } = more;
  const symbol = outline.definitions[call.caller]?.symbol;
  return {
    ...cite(snapshot.source(path), { path, startLine: call.line, symbol, type: "call", focus: call.name, ...draft }),
    callee: call.name,
    confidence: isResolved ? "resolved" : "name",
    ...target && { target: `${target.path}:${target.definition.startLine}` },
  };
}

/** By `Confidence`. */
const REFERENCE_SCORES = [1, 0.7, 0.5, 0.2];

/** Cites the line of a reference. `symbol` is the definition around it. */
export async function citeReference(
  resolver: Resolver,
  reference: Reference | CallReference,
  more: { type: string; reason: string; primary: boolean },
): Promise<ReferenceCitation> {
  const { path, line, name, kind, confidence, proof, target } = reference;
  const holder = kind === "definition" && target
    ? target.definition
    : "call" in reference
    ? reference.outline.definitions[reference.call.caller]
    : rulesOf(path).family
    ? definitionAt(await resolver.outline(path), line)
    : undefined;
  const draft = { path, startLine: line, symbol: holder?.symbol, score: REFERENCE_SCORES[confidence], ...more };
  return {
    ...cite(resolver.snapshot.source(path), { ...draft, focus: name }),
    kind,
    confidence: proof ? "resolved" : "name",
    ...target && { target: `${target.path}:${target.definition.startLine}` },
  };
}

/** A label that distinguishes a definition from others with the same name. */
export function labelOf({ path, definition: { symbol, name } }: DefinitionSite): string {
  return symbol === name && !rulesOf(path).globalModules ? path.split("/").slice(-2).join("/") : symbol;
}

/** How many different things some definitions are. Overloads and declarations add none. */
export function countDistinct(found: DefinitionSite[]): number {
  return new Set(found.filter(hasBody).map(labelOf)).size;
}

/** The first line with words in it, which skips a shebang or the opening of a comment. */
function firstWorded(source: SourceText): number {
  return lineNumbers(1, 10).find((line) => /^(?!#!|<\?php).*\p{L}/u.test(source.line(line) ?? "")) ?? 1;
}

/** Cites a whole file. If `quotedLine` is given, the result is primary and quotes that line. */
export function citeFile(snapshot: Snapshot, path: string, reason: string, quotedLine?: number): Citation {
  const source = snapshot.source(path);
  const endLine = Math.max(1, source.lineCount);
  const primary = quotedLine !== undefined;
  return cite(source, {
    path,
    startLine: 1,
    endLine,
    type: "file",
    reason,
    quote: [quotedLine ?? firstWorded(source)],
    primary,
  });
}
