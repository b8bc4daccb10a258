/** The procedures of 1C:Enterprise extensions that intercept those of the configuration. */
import { rulesOf } from "../../languages/table.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import { codeFiles } from "../files/candidates.ts";
import { platformsIn, repositoryOf } from "../platform.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, definitionsOfFile, distinct, parseFiles } from "../symbols.ts";
import { fitOfOwners, parseName } from "./written_name.ts";

function moduleIdOf(path: string): string {
  return rulesOf(path).globalModules?.idOf(path) ?? path;
}

/** The procedures of extensions that intercept `name`: in the modules of `targets`, or in any if there are none. */
async function interceptorsOf(
  resolver: Resolver,
  name: string,
  targets: DefinitionSite[],
): Promise<DefinitionSite[]> {
  const { snapshot, budget } = resolver;
  const modules = new Set(targets.map(({ path }) => moduleIdOf(path)));
  const folded = name.toLowerCase();
  const candidates = codeFiles(snapshot, name).filter((path) =>
    rulesOf(path).globalModules && (modules.size === 0 || modules.has(moduleIdOf(path)))
  );
  const paths = budget.select(candidates, {
    key: `quoted ${name}`,
    test: (text) => text.toLowerCase().includes(`"${folded}`),
  });
  const annotated = (await parseFiles(snapshot, paths)).flatMap(definitionsOfFile)
    .filter(({ definition }) => definition.intercepts?.name.toLowerCase() === folded);
  const bound = await flatMapInTurn(
    await platformsIn(snapshot),
    (platform) => platform.boundInterceptorsOf(repositoryOf(resolver), name, targets),
  );
  return distinct([...annotated, ...bound]);
}

/** The 1C procedures that intercept the definitions, or that they intercept. */
export async function linkedProcedures(
  resolver: Resolver,
  written: string,
  found: DefinitionSite[],
): Promise<DefinitionSite[]> {
  const { name, owners } = parseName(written);
  // An extension may be a work dir of its own, without the procedure that it intercepts.
  const isInModule = ({ path, outline, definition }: DefinitionSite) =>
    found.length > 0 || owners.length === 0 ||
    fitOfOwners({ path, outline, definition: { ...definition, symbol: definition.name } }, owners) > 0;
  const linked = (await interceptorsOf(resolver, name, found)).filter(isInModule);
  for (const { path, definition: { intercepts } } of found) {
    const bases = intercepts ? await resolver.definitions(path, intercepts.name) : [];
    linked.push(...bases.filter((base) => moduleIdOf(base.path) === moduleIdOf(path)));
  }
  return linked;
}
