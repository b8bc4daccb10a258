/** Finds the files of an import, if folders and files are named after their packages and classes. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { closestNamed, filesOfFolders, foldersEndingIn } from "../shared/files.ts";

const JVM_ENDINGS = [".java", ".kt", ".scala"];

export function resolveImport(repo: Repository, from: string, { module, names }: Import): string[] {
  const found = (names.length > 0 ? names : [{ name: "*" }]).flatMap(({ name }) => {
    const parts = [...module.split("."), name];
    // What follows the outermost class is a member of it.
    const outermost = parts.findIndex((part) => /^\p{Lu}/u.test(part));
    if (outermost >= 0) return closestNamed(repo, from, parts.slice(0, outermost + 1).join("/"), JVM_ENDINGS);
    if (name !== "*") return [];
    return filesOfFolders(repo, foldersEndingIn(repo, module.replaceAll(".", "/")), JVM_ENDINGS);
  });
  return [...new Set(found)];
}
