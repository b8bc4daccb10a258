/** `importers`: every import of a file, whether direct or through a module that exports its names again. */
import { rulesOf } from "../languages/table.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { findImporters, type Importer } from "../resolve/imports/importers.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Findings } from "../result/answer.ts";
import type { Note } from "../result/notes.ts";
import { toCite } from "./citations.ts";
import { citeImport } from "./imports.ts";

function directnessOf({ through, isOfPackageOnly }: Importer): { reason: string; score: number } {
  if (isOfPackageOnly) return { reason: "only its package", score: 0.3 };
  return through ? { reason: `through ${through}`, score: 0.7 } : { reason: "direct", score: 1 };
}

export async function importers(resolver: Resolver, named: string, limits: ResultLimits = {}): Promise<Findings> {
  const { snapshot } = resolver;
  const target = snapshot.locateFile(named);
  const found = await findImporters(resolver, target);
  const results = toCite(found, limits).map((one) =>
    citeImport(snapshot, one.path, one.imported, one.resolved, directnessOf(one))
  );
  const notes: Note[] = found.length === 0 ? [{ kind: "noImporter", name: target }] : [];
  if (rulesOf(target).usableWithoutImport) {
    notes.push({ kind: "usableWithoutImport" });
  }
  return { results, total: found.length, notes: resolver.withBudgetNotes(notes) };
}
