/** The words that an import of a file must hold, by which the index finds its importers. */
import type { Snapshot } from "../../index/snapshot.ts";
import { nameOf, parentOf, prefixOf, stemOf } from "../../workspace/paths.ts";
import { dialectOf } from "../../graph/dialects.ts";
import { declaredRoots } from "../../graph/modules/cargo.ts";
import { specifiersOf } from "../../graph/modules/ecmascript.ts";
import { importPathsOf } from "../../graph/modules/go.ts";
import { rustNamesOf } from "../../graph/modules/rust.ts";
import { childFiles } from "../../graph/modules/rust_files.ts";

/** The names of files that stand for their folder. */
const ENTRIES: Record<string, RegExp> = {
  python: /^__init__$/,
  ecmascript: /^index(?:\.d)?$/,
  rust: /^(?:mod|lib|main)$/,
  lua: /^init$/,
  zig: /^root$/,
};

export function isEntry(path: string): boolean {
  return ENTRIES[dialectOf(path).family]?.test(stemOf(path)) ?? false;
}

/** The files of the modules within a file's module, which can import it without its name. */
export function filesInside(snapshot: Snapshot, file: string): string[] {
  const { family } = dialectOf(file);
  const below = (folder: string) =>
    snapshot.paths.filter((path) => path.startsWith(prefixOf(folder)) && dialectOf(path).family === family);
  if (family !== "rust") return isEntry(file) ? below(parentOf(file)) : [];
  const ownsFolder = isEntry(file) || declaredRoots(snapshot).has(file);
  const folder = ownsFolder ? parentOf(file) : file.slice(0, -".rs".length);
  return [...new Set([...below(folder), ...childFiles(snapshot, file)])];
}

function packageWords(snapshot: Snapshot, path: string): (string | undefined)[] {
  const folder = parentOf(path);
  switch (dialectOf(path).family) {
    case "python":
      return folder === "" && isEntry(path) ? [nameOf(snapshot.workspace.root)] : [];
    case "ecmascript":
      return specifiersOf(snapshot, path);
    case "go":
      return importPathsOf(snapshot, folder);
    case "rust":
      return rustNamesOf(snapshot, path);
    case "swift":
      return ["import"];
    case "bsl":
      return ["Использовать", "Use"];
    default:
      return [];
  }
}

export function moduleWordsOf(snapshot: Snapshot, path: string): string[] {
  const stem = stemOf(path).replace(/\.d$/, "");
  const own = isEntry(path) ? [nameOf(parentOf(path)), stem === "index" ? stem : ""] : [stem];
  const words = [...dialectOf(path).family === "go" ? [] : own, ...packageWords(snapshot, path)];
  return [...new Set(words)].filter((word) => word !== undefined && word !== "") as string[];
}
