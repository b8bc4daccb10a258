/** OneScript's `#Использовать` loads a folder, with its classes and modules. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { childOf, parentOf } from "../../workspace/paths.ts";
import { filesIn, joinPath } from "../shared/files.ts";

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const path = module.replaceAll("\\", "/");
  const roots = /[./]/.test(path) ? [joinPath(parentOf(from), path)] : [childOf("oscript_modules", path)];
  const folders = roots.flatMap((root) =>
    [".", "Классы", "Модули", "Classes", "Modules"].map((name) => joinPath(root, name))
  );
  return folders.flatMap((folder) => filesIn(repo, folder)).filter((file) => file.endsWith(".os") && file !== from);
}

/** An import need not hold the name of a file, so importers are found by the directive itself. */
export function otherNamesOf(): string[] {
  return ["Использовать", "Use"];
}
