/** Finds the file of an `include`, or of a `use` by Composer's PSR-4 rules. */
import type { Repository } from "../language.ts";
import { parse } from "jsonc-parser";
import type { Import } from "../../syntax/facts.ts";
import { parentOf } from "../../workspace/paths.ts";
import { closestNamed, firstFile, joinPath, manifestReader, nearestFile, stringsOf, tableOf } from "../shared/files.ts";
import { onSearchPath } from "../shared/search_path.ts";

const readAutoloads = manifestReader((text) => {
  const manifest = tableOf(parse(text));
  return [manifest.autoload, manifest["autoload-dev"]].flatMap((rules) =>
    Object.entries(tableOf(tableOf(rules)["psr-4"]))
  );
});

function filesOfClass(repo: Repository, from: string, { module, names }: Import): string[] {
  const manifest = nearestFile(repo, from, "composer.json");
  const autoloads = readAutoloads(repo, manifest) ?? [];
  return (names.length > 0 ? names.map(({ name }) => `${module}\\${name}`) : [module]).flatMap((written) => {
    const full = written.replace(/^\\/, "");
    const below = (prefix: string) => full.slice(prefix.length).replaceAll("\\", "/");
    const paths = autoloads.filter(([prefix]) => full.startsWith(prefix)).flatMap(([prefix, folders]) =>
      stringsOf(folders).map((folder) => joinPath(parentOf(manifest!), `./${folder}/${below(prefix)}.php`))
    );
    const loaded = firstFile(repo, paths);
    return loaded.length > 0 || !full.includes("\\") ? loaded : closestNamed(repo, from, below(""), [".php"]);
  });
}

export function resolveImport(repo: Repository, from: string, imported: Import): string[] {
  return /[./]/.test(imported.module)
    ? onSearchPath(repo, from, ["."], [imported.module])
    : filesOfClass(repo, from, imported);
}
