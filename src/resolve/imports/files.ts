/** Finds the files that an import loads, also where the folders do not mirror the names of packages. */
import { rulesOf } from "../../languages/table.ts";
import type { Import } from "../../syntax/facts.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { escaped } from "../../workspace/text.ts";
import type { Resolver } from "../resolver.ts";
import { partsOf } from "../symbols.ts";
import { importsByDeclaredName } from "./bindings.ts";
import { byFullName } from "./exports.ts";
import { resolveImport } from "./modules.ts";

function filesOfPackage(resolver: Resolver, from: string, name: string): string[] {
  return resolver.remember(`package ${rulesOf(from).family} ${name}`, () => {
    const declaration = new RegExp(`^[ \\t]*(?:package|namespace) +${escaped(name)}(?![\\w.])`, "m");
    const candidates = pathsOf(resolver.mentions(from, name));
    return resolver.budget.select(candidates, { key: `package ${name}`, test: (text) => declaration.test(text) });
  });
}

/** Like `resolveImport`, but it reads declarations where files are not laid out as their names are. */
export async function filesImported(resolver: Resolver, from: string, imported: Import): Promise<string[]> {
  const byLayout = await resolveImport(resolver.snapshot, from, imported);
  const { module, names } = imported;
  const { packagesIgnoreFolders, packagesAreModules } = rulesOf(from);
  const isLaidOut = byLayout.length >= Math.max(1, names.length) && !packagesIgnoreFolders;
  if (isLaidOut || !importsByDeclaredName(from) || module.includes("/")) return byLayout;
  const declared: string[] = [];
  for (const { name } of names.length > 0 ? names : [{ name: "*" }]) {
    const inPackage = name === "*" ? filesOfPackage(resolver, from, module) : [];
    // A function is taken from the file of its module.
    const isOfModule = name === "*" || (packagesAreModules && !/^[A-Z]/.test(name));
    const parts = isOfModule ? partsOf(module) : [...partsOf(module), name];
    declared.push(
      ...inPackage.length > 0 ? inPackage : (await byFullName(resolver, from, parts)).map(({ path }) => path),
    );
  }
  return declared.length > 0 ? [...new Set(declared)] : byLayout;
}
