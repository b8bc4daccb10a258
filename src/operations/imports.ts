/** `imports`: each import of a file, and the files that it leads to. */
import type { Snapshot } from "../index/snapshot.ts";
import { rulesOf } from "../languages/table.ts";
import type { ResultLimits } from "../resolve/budget.ts";
import { outside } from "../resolve/imports/exports.ts";
import { filesImported } from "../resolve/imports/files.ts";
import { importsOf } from "../resolve/imports/modules.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { outlineNotes } from "../resolve/symbols.ts";
import { type Citation, cite, type Findings } from "../result/answer.ts";
import type { Import } from "../syntax/facts.ts";
import { lineNumbers } from "../workspace/lines.ts";
import { mapInTurn } from "../workspace/lists.ts";
import { parentOf } from "../workspace/paths.ts";
import { andMore, counted } from "../workspace/text.ts";
import { toCite } from "./citations.ts";

export interface ImportCitation extends Citation {
  /** As written. */
  module: string;
  /** The files of the repository that the import loads. */
  resolved: string[];
  /** It names something outside the repository. */
  external: boolean;
}

export function citeImport(
  snapshot: Snapshot,
  path: string,
  imported: Import,
  resolved: string[],
  more: { reason: string; score: number; primary?: boolean },
): ImportCitation {
  const { module, startLine, endLine } = imported;
  const source = snapshot.source(path);
  // The first line of a long import may say no more than `import {`.
  const written = module.split("::").at(-1)!.replace(/^\.\//, "");
  const lines = lineNumbers(startLine, endLine, 200);
  const quote = [lines.find((line) => source.line(line)?.includes(written)) ?? startLine];
  const external = resolved.length === 0 && outside(module) !== undefined;
  return { ...cite(source, { path, startLine, endLine, type: "import", quote, ...more }), module, resolved, external };
}

function describe(resolved: string[]): string {
  if (resolved.length <= 2) return resolved.join(", ");
  const folders = new Set(resolved.map(parentOf));
  return folders.size === 1
    ? `${counted(resolved.length, "file")} in ${[...folders][0] || "."}/`
    : andMore(resolved, 1);
}

export async function imports(
  resolver: Resolver,
  named: string,
  limits: ResultLimits = {},
): Promise<Findings<ImportCitation>> {
  const { snapshot } = resolver;
  const path = snapshot.locateFile(named);
  const outline = await resolver.outline(path);
  const results = await mapInTurn(toCite(importsOf(path, outline), limits), async (meant, i) => {
    const imported = outline.imports[i]!;
    const resolved = await filesImported(resolver, path, meant);
    const reason = describe(resolved) || (outside(imported.module) ? "external" : "not found");
    return citeImport(snapshot, path, imported, resolved, { reason, score: resolved.length > 0 ? 1 : 0.5 });
  });
  const isCode = rulesOf(path).family !== "";
  const notes = outlineNotes({ path, outline }, isCode);
  if (results.length === 0 && notes.length === 0) notes.push({ kind: "emptyOutline", path, verb: "imports" });
  return { results, total: outline.imports.length, notes: resolver.withBudgetNotes(notes) };
}
