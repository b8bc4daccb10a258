/** Questions about one name: where it is defined, and where it is used. */
import { wordsOf } from "../../index/tokens/identifier.ts";
import { citeSubject, def } from "../../operations/def.ts";
import { citeReferencesOf } from "../../operations/refs.ts";
import { findSubject, type Subject } from "../../resolve/definitions/subject.ts";
import { nameInFile } from "../../resolve/definitions/written_name.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { findReferences } from "../../resolve/references/find.ts";
import type { Reference } from "../../resolve/references/reference.ts";
import type { TextReference } from "../../resolve/references/text_search.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { isInDoc, outlinesByPath } from "../../resolve/symbols.ts";
import type { Findings } from "../../result/answer.ts";
import type { Outline } from "../../syntax/facts.ts";
import { holdsLine, locationOf } from "../../workspace/lines.ts";
import { firstOfEach, sortedBy } from "../../workspace/lists.ts";
import { extensionOf, stemOf } from "../../workspace/paths.ts";
import { keptTo, type Scope } from "../../workspace/scope.ts";
import type { Intent } from "../question/intent.ts";
import { outline } from "./outline.ts";
import { citedCount, citeLines, joinResults, type Route, type RouteOptions, spread } from "./route.ts";
import { setting } from "./setting.ts";

const CONSTANT_NAME = /^\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;
export const VALUES = new Set(["constant", "variable"]);
const MAX_DEFINITIONS = 5;
/** A plain word that is defined nowhere, but stands in so few files, is a name from a library and not a topic. */
const MAX_FILES_OF_RARE_WORD = 15;
/** A bare name mainly asks for its definition, so by default only this many of its uses are listed. */
const USES_OF_BARE_NAME = 15;
/** For questions such as `where is X raised`: the code that must precede the name on its line. */
const KINDS_OF_USE: Record<string, RegExp> = {
  raise: /\b(?:raise|throw|return|panic|Err)\b/,
  catch: /\b(?:except|catch|rescue|instanceof|errors\.(?:Is|As))\b/,
};

/** The subject with its qualifier, as `def` and `callers` take it. */
export function qualifiedName({ subject, owner }: Intent): string {
  return owner ? `${owner}.${subject}` : subject;
}

function isNamesake(path: string, name: string): boolean {
  return wordsOf(stemOf(path)).join("") === wordsOf(name).join("");
}

/**
 * The definitions of the subject, best first. Empty if the subject is a plain word that only names a variable or
 * something outside the source. Those in the scope are chosen if there are any.
 */
export async function definitionsOf(
  resolver: Resolver,
  intent: Intent,
  scope?: Scope,
): Promise<Findings & { subject: Subject }> {
  const subject = await findSubject(resolver, qualifiedName(intent));
  const inScope = keptTo(scope, subject.definitions);
  const chosen = inScope.length > 0 ? { ...subject, definitions: inScope } : subject;
  const found = { ...await citeSubject(resolver, qualifiedName(intent), chosen), subject };
  const [best] = found.results;
  const isMeant = intent.isCode || (best && !VALUES.has(best.type) && roleRank(resolver.snapshot, best.path) === 0);
  if (!isMeant) return { results: [], notes: [], subject };
  if (!best) return found;
  const { name } = subject;
  const namesakes = found.results.filter(({ path, score }) => score === best.score && isNamesake(path, name));
  const results = [...new Set([...namesakes, ...found.results])];
  const lead = namesakes.length > 0 && !namesakes[0]!.primary
    ? await def(resolver, nameInFile(results[0]!.path, name))
    : undefined;
  return { ...found, results: joinResults(lead?.results.slice(0, 1) ?? [], results) };
}

const TEXT_PENALTIES = { code: 0, import: 7, prose: 7, comment: 7 };

const REASONS = { code: "uses it", import: "imports it", prose: "mentions it" };

/** The file's outline shows what a line alone does not: that it lies inside a docstring or a long import. */
function contextOf({ kind, line }: TextReference, { imports, definitions }: Outline): keyof typeof REASONS {
  if (kind === "import" || imports.some((one) => holdsLine(one, line))) return "import";
  return kind === "prose" || definitions.some((one) => isInDoc(one, line)) ? "prose" : "code";
}

/** Cites one reference for each line. Uses in code come before imports and prose, and source before tests. */
async function citeUses(
  { snapshot, budget }: Resolver,
  name: string,
  references: TextReference[],
  options: RouteOptions,
): Promise<Findings & { total: number }> {
  const rankOf = (use: TextReference): number => TEXT_PENALTIES[use.kind] + 2 * roleRank(snapshot, use.path);
  const uses = spread(firstOfEach(references, locationOf), rankOf);
  const cited = uses.slice(0, citedCount(options));
  const outlines = await outlinesByPath(snapshot, cited);
  const inContext = cited.map((use) => ({ use, context: contextOf(use, outlines.get(use.path)!) }));
  const drafts = sortedBy(inContext, ({ context }) => context !== "code").map(({ use, context }) => ({
    path: use.path,
    startLine: use.line,
    type: "reference",
    reason: REASONS[context],
    score: 0.4,
    focus: name,
  }));
  return { results: await citeLines(snapshot, drafts), notes: budget.takeNotes(), total: uses.length };
}

export const definition: Route = async (resolver, intent, options) => {
  const found = await definitionsOf(resolver, intent, options.scope);
  if (found.results.length > 0) return found;
  return CONSTANT_NAME.test(intent.subject)
    ? setting(resolver, intent, options)
    : await outline(resolver, intent, options) ?? found;
};

export const uses: Route = async (resolver, intent, options) => {
  const defined = await definitionsOf(resolver, intent);
  if (!intent.isCode && defined.results.length === 0) {
    const isRare = resolver.snapshot.mentions(intent.subject).length <= MAX_FILES_OF_RARE_WORD;
    return isRare ? (await import("./text.ts")).text(resolver, intent, options) : undefined;
  }
  const kindOfUse = KINDS_OF_USE[intent.target ?? ""];

  const { name } = defined.subject;
  const isWanted = ({ path, line, kind }: Reference): boolean =>
    intent.target === "write"
      ? kind === "write" || kind === "definition"
      : kindOfUse?.test(resolver.snapshot.source(path).line(line)!.split(name)[0]!) ?? true;
  const used = await citeReferencesOf(resolver, defined.subject, { ...options, isWanted, usesFirst: true });
  return used.total === 0 && kindOfUse ? undefined : used;
};

/** A bare name or path. */
export const symbol: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const { subject, isCode } = intent;
  if (CONSTANT_NAME.test(subject)) return setting(resolver, intent, options);
  const ofFile = extensionOf(subject) !== "" && await outline(resolver, intent, options);
  if (ofFile) return ofFile;
  const defined = await definitionsOf(resolver, intent, options.scope);
  const [best] = defined.results;
  if (!best) return undefined;
  // A plain word that names a module of the project is more likely about that than about a function elsewhere.
  const modules = isCode ? [] : snapshot.filesWithStem(subject).filter((path) => roleRank(snapshot, path) === 0);
  if (modules.length > 0 && !modules.includes(best.path)) return undefined;
  const maxResults = Number.isFinite(options.maxResults) ? options.maxResults : USES_OF_BARE_NAME;
  // The uses are only a sample here, which is not worth parsing every file that holds the name.
  const { found: references } = await findReferences(resolver, defined.subject, "text", {
    isWanted: options.scope?.allows,
  });
  const used = await citeUses(resolver, defined.subject.name, references, { ...options, maxResults });
  const results = joinResults(defined.results.slice(0, MAX_DEFINITIONS), used.results, defined.results);
  const notes = [...defined.notes, ...used.notes];
  if (used.total > used.results.length) notes.push(`refs ${defined.subject.name} lists every use`);
  return { results, notes, total: defined.results.length + used.total };
};
