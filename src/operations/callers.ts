/** `callers`: every call site of a name, the resolved ones first. */
import type { Snapshot } from "../index/snapshot.ts";
import type { Findings } from "../result/answer.ts";
import { isWithin } from "../workspace/paths.ts";
import { counted } from "../workspace/text.ts";
import { Confidence } from "../resolve/references/classify.ts";
import { type CallSite, findCallSites } from "../resolve/references/find.ts";
import { codeFiles, type GraphLimits, toCite } from "../resolve/files/candidates.ts";
import { citeCall, citeDefinition } from "./citations.ts";
import { rulesOf } from "../languages/table.ts";
import { linkedProcedures } from "../resolve/definitions/interceptors.ts";
import { Linker } from "../resolve/resolver.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import type { Found } from "../resolve/symbols.ts";
import { findTargets } from "../resolve/definitions/targets.ts";
import { parseName } from "../resolve/definitions/written_name.ts";

const MAX_PRIMARY = 5;
const SCORES = [1, 0.7, 0.5, 0.2];

/** What tells a definition from others of its name. */
function labelOf({ path, definition: { symbol, name } }: Found): string {
  return symbol === name && !rulesOf(path).globalModules ? path.split("/").slice(-2).join("/") : symbol;
}

function summaryOf(sites: CallSite[], elsewhere: number, name: string): string[] {
  const byName = sites.filter(({ confidence }) => confidence !== Confidence.RESOLVED).length;
  const parts = [
    byName > 0 && `${sites.length - byName} resolved, ${byName} matched by name only`,
    elsewhere > 0 && `left out ${counted(elsewhere, "call")} of another ${name}`,
  ];
  return parts.some(Boolean) ? [parts.filter(Boolean).join("; ")] : [];
}

/** With `within`, only the calls in that file or folder. */
export async function callers(
  snapshot: Snapshot,
  written: string,
  limits: GraphLimits & { within?: string } = {},
): Promise<Findings> {
  const linker = new Linker(snapshot, limits);
  const wanted = parseName(written);
  const { found, notes } = await findTargets(linker, written);
  const linked = await linkedProcedures(linker, written, found);
  // An interceptor runs when the procedure that it intercepts is called.
  const intercepted = linked.filter(({ definition }) => !definition.intercepts);
  const interceptors = linked.filter(({ definition }) => definition.intercepts);
  const isWanted = (path: string) => isWithin(path, limits.within ?? "");
  // Files elsewhere may export the name under another, but must not use up the budget.
  const filesFor = (word: string) => {
    const paths = codeFiles(snapshot, word);
    return !limits.within || linker.budget.covers(paths) ? paths : paths.filter(isWanted);
  };
  const { sites: all, elsewhere } = await findCallSites(linker, wanted, [...found, ...intercepted], filesFor);
  const sites = all.filter(({ path }) => isWanted(path));

  const hasSeveral = new Set(found.filter(({ definition }) => !definition.declaration).map(labelOf)).size > 1 ||
    intercepted.length > 0;
  const calls = toCite(sites, limits).map((site, i) => {
    const { confidence, proof, target } = site;
    const reason = hasSeveral && target ? `${proof}: ${labelOf(target)}` : proof ?? "by name";
    const primary = i < MAX_PRIMARY && (confidence < Confidence.UNLIKELY || i === 0);
    return citeCall(snapshot, site, {
      reason,
      primary,
      score: SCORES[confidence]!,
      isResolved: proof !== undefined,
      target,
    });
  });
  const hooks = interceptors.map((one) => {
    const { directive, name } = one.definition.intercepts!;
    return citeDefinition(snapshot, one, { reason: `${directive} ${name}` });
  });
  if (found.length === 0 && sites.length === 0) notes.push(await unknownNameNote(linker, written));
  else if (found.length === 0) notes.push(`${written.trim()} is not defined in this repository`);
  else if (found.every(({ path }) => !rulesOf(path).family)) {
    notes.push(`calls are not found in a language that has no parser; grep finds the uses of ${wanted.name}`);
  } else if (sites.length === 0) {
    const where = limits.within ? ` in ${limits.within}` : "";
    notes.push(`no call of ${written.trim()}${where}; it may still be passed as a value or named in a string`);
  }
  notes.push(...summaryOf(sites, elsewhere, wanted.name), ...linker.budget.notes(limits.within));
  return { results: [...hooks, ...calls], total: hooks.length + sites.length, notes };
}
