/** `def` and `outline`: definitions as citations. */
import type { Snapshot } from "../index/snapshot.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { assignedFields } from "../resolve/definitions/fields.ts";
import { definitionRank, findDefinitions } from "../resolve/definitions/find.ts";
import { linkedProcedures } from "../resolve/definitions/interceptors.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject, type Subject } from "../resolve/definitions/subject.ts";
import { parseName, type WrittenName } from "../resolve/definitions/written_name.ts";
import { roleRank } from "../resolve/files/order.ts";
import { holdsWord } from "../resolve/files/word_search.ts";
import { platformOf, repositoryOf } from "../resolve/platform.ts";
import type { Resolver } from "../resolve/resolver.ts";
import {
  definesCallable,
  type DefinitionSite,
  definitionsOfFile,
  distinct,
  outlineNotes,
  outlineOf,
} from "../resolve/symbols.ts";
import { type Citation, cite, type Findings } from "../result/answer.ts";
import type { Note } from "../result/notes.ts";
import { languageOf, rulesOf } from "../languages/table.ts";
import { lastOfEach, sortedBy } from "../workspace/lists.ts";
import { pathsOf } from "../workspace/paths.ts";
import { citeDefinition, citeOutlineEntry, signatureOf, toCite } from "./citations.ts";
import { citeExcerpts } from "./platform.ts";

const MAX_PRIMARY = 3;
/** The most files that are read to find one in which a name without a definition occurs. */
const MAX_FILES_READ = 20;

/** The reason that is printed for a definition: its kind or, for an overload, its parameters. */
function describe(snapshot: Snapshot, found: DefinitionSite, isOverload: boolean): string {
  const { kind, name, declaration, intercepts, noun, adopted } = found.definition;
  if (intercepts) return `${intercepts.directive} ${intercepts.name}`;
  if (noun) return adopted ? `${noun}, in an extension` : noun;
  const signature = isOverload ? signatureOf(snapshot.source(found.path), found) : "";
  const at = signature.indexOf(signature.includes(`${name}(`) ? `${name}(` : name);
  const parameters = at < 0 ? "" : signature.slice(at).replaceAll("final ", "");
  if (declaration) return parameters ? `declaration ${parameters}` : "declaration";
  return parameters || kind;
}

function overloadsAmong(all: DefinitionSite[]): Set<DefinitionSite> {
  const groups = Map.groupBy(
    all.filter(definesCallable),
    (one) => `${one.path} ${one.definition.symbol}`,
  );
  return new Set([...groups.values()].filter((group) => group.length > 1).flat());
}

/** The modules and other files that make up objects of metadata. */
async function citeParts(resolver: Resolver, found: DefinitionSite[]): Promise<Citation[]> {
  const objects = found.filter(({ path }) => rulesOf(path).isMetadata);
  const platform = objects[0] && await platformOf(objects[0].path);
  const excerpts = objects.flatMap((object) => platform?.filesOf(repositoryOf(resolver), object) ?? []);
  return citeExcerpts(resolver.snapshot, lastOfEach(excerpts, ({ path }) => path));
}

/** The lines that make the field `Owner.name` where it has no definition, as `self.size = 0` does. */
async function citeAssignedFields(resolver: Resolver, written: WrittenName): Promise<Citation[]> {
  return (await assignedFields(resolver, written)).map(({ path, line, symbol }) => {
    const draft = { path, startLine: line, symbol, type: "variable", reason: "field", primary: true, quote: [line] };
    return cite(resolver.snapshot.source(path), draft);
  });
}

/** The parser does not see every way to make a name, so the answer says where the name occurs. */
async function withoutDefinition(
  resolver: Resolver,
  written: string,
  notes: Note[],
  limits: ResultLimits,
): Promise<Findings> {
  const { snapshot, budget } = resolver;
  const wanted = parseName(written);
  const fields = await citeAssignedFields(resolver, wanted);
  if (fields.length === 0) {
    notes.push(await unknownNameNote(resolver, written));
    const { name, owners } = wanted;
    const isOfOtherOwner = owners.length > 0 && (await findDefinitions(snapshot, name, budget)).length > 0;
    const candidates = isOfOtherOwner ? [] : pathsOf(snapshot.mentions(name));
    const path = sortedBy(candidates, (path) => roleRank(snapshot, path)).slice(0, MAX_FILES_READ)
      .find((path) => holdsWord(snapshot.source(path).text, name));
    if (path !== undefined) notes.push({ kind: "usedWithoutDefinition", name, path });
  }
  return { results: toCite(fields, limits), total: fields.length, notes: resolver.withBudgetNotes(notes) };
}

export async function def(resolver: Resolver, written: string, limits: ResultLimits = {}): Promise<Findings> {
  return citeSubject(resolver, written, await findSubject(resolver, written), limits);
}

/** The answer of `def` for a subject that is already found. */
export async function citeSubject(
  resolver: Resolver,
  written: string,
  { definitions: found, notes }: Subject & { notes: Note[] },
  limits: ResultLimits = {},
): Promise<Findings> {
  const { snapshot } = resolver;
  const linked = await linkedProcedures(resolver, written, found);
  const all = distinct([...found, ...linked]);
  if (all.length === 0) return withoutDefinition(resolver, written, notes, limits);
  const overloads = overloadsAmong(all);
  const best = all[0] && definitionRank(snapshot, all[0]);
  const results = toCite(all, limits).map((one, i) => {
    const isBest = definitionRank(snapshot, one) === best;
    const reason = describe(snapshot, one, overloads.has(one));
    return citeDefinition(snapshot, one, {
      reason,
      primary: isBest && i < (overloads.size > MAX_PRIMARY ? 1 : MAX_PRIMARY),
      score: isBest ? 1 : 0.5,
    });
  });
  const parts = await citeParts(
    resolver,
    found.filter(({ definition }) => definition.symbol === found[0]!.definition.symbol),
  );
  return {
    results: [...results, ...parts],
    total: all.length + parts.length,
    notes: resolver.withBudgetNotes(notes),
  };
}

export async function outline(snapshot: Snapshot, named: string, limits: ResultLimits = {}): Promise<Findings> {
  const path = snapshot.locateFile(named);
  const file = { path, outline: await outlineOf(snapshot, path) };
  const all = definitionsOfFile(file);
  const overloads = overloadsAmong(all);
  const entries = toCite(all, limits).map((one) =>
    citeOutlineEntry(snapshot, one, describe(snapshot, one, overloads.has(one)))
  );
  // What metadata names, such as the content of a subsystem, is as much a part of it as what it defines.
  const links = (file.outline.links ?? []).filter(({ summary }) => summary);
  const linked = toCite(links, limits).map(({ line, label, summary }): Citation => ({
    ...cite(snapshot.source(path), { path, startLine: line, type: "reference", reason: label }),
    signature: summary,
    depth: 1,
  }));
  const results = links.length === 0 ? entries : [...entries, ...linked].sort((a, b) => a.startLine - b.startLine);

  const notes = outlineNotes(file, languageOf(path) !== undefined);
  if (all.length === 0 && notes.length === 0) notes.push({ kind: "emptyOutline", path, verb: "defines" });
  return { results, total: all.length + links.length, notes };
}
