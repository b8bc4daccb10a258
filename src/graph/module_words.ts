/** The words that an import of a file must hold, by which the index finds its importers. */
import type { Snapshot } from "../index/snapshot.ts";
import { childOf, nameOf, parentOf, stemOf } from "../workspace/paths.ts";
import { dialectOf } from "./dialects.ts";
import { specifiersOf } from "./modules/ecmascript.ts";
import { nearestFile } from "./modules/files.ts";
import { readModuleName } from "./modules/go.ts";
import { readCargo } from "./modules/rust.ts";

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

function packageWords(snapshot: Snapshot, path: string): (string | undefined)[] {
  const folder = parentOf(path);
  switch (dialectOf(path).family) {
    case "python":
      return folder === "" && isEntry(path) ? [nameOf(snapshot.workspace.root)] : [];
    case "ecmascript":
      return specifiersOf(snapshot, path);
    case "go":
      return [readModuleName(snapshot, childOf(folder, "go.mod")) ?? nameOf(folder)];
    case "rust":
      return isEntry(path) ? [readCargo(snapshot, nearestFile(snapshot, path, "Cargo.toml"))?.library] : [];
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
