/** `imports`: each import of a file, and the files that it leads to. */
import type { Snapshot } from "../index/snapshot.ts";
import type { Import } from "../syntax/facts.ts";
import { type Citation, cite, type Findings } from "../result/answer.ts";
import { parentOf } from "../workspace/paths.ts";
import { counted, escaped } from "../workspace/text.ts";
import { type GraphLimits, toCite } from "../resolve/files/candidates.ts";
import { lineNumbers } from "./citations.ts";
import { rulesOf } from "../languages/table.ts";
import { byFullName, importsByDeclaredName, outside } from "../resolve/imports/exports.ts";
import { Linker } from "../resolve/resolver.ts";
import { importsOf, resolveImport } from "../resolve/imports/modules.ts";
import { outlineNotes, partsOf } from "../resolve/symbols.ts";

export interface ImportCitation extends Citation {
  /** As written. */
  module: string;
  /** The files of the repository that the import loads. */
  resolved: string[];
  /** It names something outside the repository. */
  external: boolean;
}

function filesOfPackage(linker: Linker, from: string, name: string): string[] {
  return linker.remember(`package ${rulesOf(from).family} ${name}`, () => {
    const declaration = new RegExp(`^[ \\t]*(?:package|namespace) +${escaped(name)}(?![\\w.])`, "m");
    const candidates = linker.mentions(from, name).map(({ path }) => path);
    return linker.budget.select(candidates, { key: `package ${name}`, test: (text) => declaration.test(text) });
  });
}

/** Like `resolveImport`, but it reads declarations where files are not laid out as their names are. */
export async function filesImported(linker: Linker, from: string, imported: Import): Promise<string[]> {
  const byLayout = await resolveImport(linker.snapshot, from, imported);
  const { module, names } = imported;
  const { packagesIgnoreFolders, packagesAreModules } = rulesOf(from);
  const isLaidOut = byLayout.length >= Math.max(1, names.length) && !packagesIgnoreFolders;
  if (isLaidOut || !importsByDeclaredName(from) || module.includes("/")) return byLayout;
  const declared: string[] = [];
  for (const { name } of names.length > 0 ? names : [{ name: "*" }]) {
    const inPackage = name === "*" ? filesOfPackage(linker, from, module) : [];
    // A function is taken from the file of its module.
    const isOfModule = name === "*" || (packagesAreModules && !/^[A-Z]/.test(name));
    const parts = isOfModule ? partsOf(module) : [...partsOf(module), name];
    declared.push(
      ...inPackage.length > 0 ? inPackage : (await byFullName(linker, from, parts)).map(({ path }) => path),
    );
  }
  return declared.length > 0 ? [...new Set(declared)] : byLayout;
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
    : `${resolved[0]} and ${resolved.length - 1} more`;
}

export async function imports(snapshot: Snapshot, named: string, limits: GraphLimits = {}): Promise<Findings> {
  const path = snapshot.locateFile(named);
  const linker = new Linker(snapshot, limits);
  const outline = await linker.outline(path);
  const results: ImportCitation[] = [];
  for (const [i, meant] of toCite(importsOf(path, outline), limits).entries()) {
    const imported = outline.imports[i]!;
    const resolved = await filesImported(linker, path, meant);
    const reason = describe(resolved) || (outside(imported.module) ? "external" : "not found");
    results.push(
      citeImport(snapshot, path, imported, resolved, { reason, score: resolved.length > 0 ? 1 : 0.5 }),
    );
  }
  const isCode = rulesOf(path).family !== "";
  const notes = outlineNotes({ path, outline }, isCode, results.length === 0 ? "imports nothing" : undefined);
  return { results, total: outline.imports.length, notes: [...notes, ...linker.budget.notes()] };
}
