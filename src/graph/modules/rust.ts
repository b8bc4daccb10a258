/** Rust's `use` and `mod`. A path leads to the file of the last module in it that has a file of its own. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Definition, Import, Outline } from "../../syntax/facts.ts";
import { libraryNamed, namesOfLibrary } from "./cargo.ts";
import type { Resolver } from "./files.ts";
import { childModules, crateRoot, declarationsAbove, type Module, parentFile } from "./rust_files.ts";

function moduleOfFile(file: string | undefined): Module[] {
  return file === undefined ? [] : [{ file, inline: [] }];
}

/** Where one part of a path leads from a module. */
function step(snapshot: Snapshot, module: Module, part: string): Module[] {
  if (part !== "super") return childModules(snapshot, module, part);
  const { file, inline } = module;
  return inline.length > 0 ? [{ file, inline: inline.slice(0, -1) }] : moduleOfFile(parentFile(snapshot, file));
}

function startOf(snapshot: Snapshot, from: string, name: string): Module[] {
  if (name === "crate" || name === "$crate") return moduleOfFile(crateRoot(snapshot, from));
  if (name === "self") return moduleOfFile(from);
  const own = step(snapshot, { file: from, inline: [] }, name);
  return own.length > 0 ? own : moduleOfFile(libraryNamed(snapshot, from, name));
}

export const resolveRust: Resolver = (snapshot, from, { module, names }) => {
  const [first = "", ...rest] = module.split("::").filter(Boolean);
  const follow = (modules: Module[], parts: string[]): string[] => {
    for (const part of parts) {
      const next = modules.flatMap((one) => step(snapshot, one, part));
      if (next.length === 0) break;
      modules = [...new Map(next.map((one) => [[one.file, ...one.inline].join("\n"), one])).values()];
    }
    return modules.map(({ file }) => file);
  };
  const start = startOf(snapshot, from, first);
  const paths = names.length === 0 ? [rest] : names.map(({ name }) => [...rest, name]);
  return [...new Set(paths.flatMap((parts) => follow(start, parts)))];
};

/** The names that paths have for a file, which need not be its own: that of its `mod`, or those of its library. */
export function rustNamesOf(snapshot: Snapshot, file: string): string[] {
  return [...declarationsAbove(snapshot, file).slice(0, 1).map(({ name }) => name), ...namesOfLibrary(snapshot, file)];
}

/** An import as it would be written outside the `mod name { … }` blocks around it, where `super` is still the file. */
export function outsideInlineModules({ definitions }: Outline, imported: Import): Import {
  const { module, startLine } = imported;
  if (!/^(?:super|self)\b/.test(module)) return imported;
  const isAround = (block: Definition) =>
    block.kind === "module" && block.startLine < startLine && startLine <= block.endLine;
  const blocks = definitions.filter(isAround).map(({ name }) => name);
  if (blocks.length === 0) return imported;
  const parts = module.split("::").filter((part) => part !== "self");
  while (parts[0] === "super" && blocks.pop() !== undefined) parts.shift();
  return { ...imported, module: (parts[0] === "super" ? parts : ["self", ...blocks, ...parts]).join("::") };
}
