/** Decides whether a definition or an import of the subject's name refers to the subject. */
import { rulesOf } from "../../languages/table.ts";
import { holdsLine } from "../../workspace/lines.ts";
import { localNameOf } from "../imports/bindings.ts";
import { importedName, resolveImported } from "../imports/exports.ts";
import { importsOf } from "../imports/modules.ts";
import type { Resolution, Resolver } from "../resolver.ts";
import { type DefinitionSite, isMember, type ParsedFile, partsOf } from "../symbols.ts";
import { overrideRelation } from "../types/hierarchy.ts";
import type { CallSearch } from "./call_search.ts";
import { Confidence } from "./classify.ts";
import type { Verdict } from "./reference.ts";

export async function classifyDefinition(
  resolver: Resolver,
  { targets, subject }: CallSearch,
  found: DefinitionSite,
): Promise<Verdict> {
  const resolved = { confidence: Confidence.RESOLVED, proof: "same file" } as const;
  if (targets.has(found)) return { kind: "definition", ...resolved, target: found };
  for (
    const target of isMember(found) || found.definition.kind === "method" ? subject.definitions.filter(isMember) : []
  ) {
    const below = await overrideRelation(resolver, found, target);
    const relation = below ?? await overrideRelation(resolver, target, found);
    const label = below ? "overrides it" : "overridden by it";
    if (relation === "resolved") return { kind: "override", label, ...resolved, target };
    if (relation === "name") return { kind: "override", label, confidence: Confidence.POSSIBLE };
  }
  return "otherDefinition";
}

export async function classifyImport(
  resolver: Resolver,
  { targets }: CallSearch,
  file: ParsedFile,
  { line, name }: { line: number; name: string },
): Promise<Verdict> {
  const { path, outline } = file;
  const resolutions: (Resolution | null | undefined)[] = [];
  for (const imported of importsOf(path, outline).filter((one) => holdsLine(one, line))) {
    for (const taken of imported.names.filter((one) => one.name === name || one.alias === name)) {
      resolutions.push(await importedName(resolver, path, imported.module, taken.name));
    }
    const local = localNameOf(path, imported);
    if (local === name || (local !== undefined && partsOf(imported.module).at(-1) === name)) {
      const whole = await resolveImported(resolver, path, [imported], local);
      const isModule = whole?.kind === "module" && rulesOf(path).defaultExports;
      resolutions.push(isModule ? await importedName(resolver, path, imported.module, "default") : whole);
    }
  }
  const target = resolutions.map((one) => targets.among(one)).find(Boolean) ?? await targets.wrappedBy(file, name);
  if (target) return { kind: "import", confidence: Confidence.RESOLVED, proof: "import", target };
  // The name may be only a part of the module's path.
  if (resolutions.length === 0) return { kind: "import", confidence: Confidence.UNLIKELY };
  const goesElsewhere = (one: Resolution | null | undefined) =>
    one && (one.kind !== "external" || targets.all.length > 0);
  return resolutions.every(goesElsewhere) ? "otherDefinition" : { kind: "import", confidence: Confidence.POSSIBLE };
}
