/** Rust's tree of modules: which files a `mod` declaration loads, and which declaration loads a file. */
import { sortedBy } from "../../workspace/lists.ts";
import type { Repository } from "../language.ts";
import { childOf, nameOf, parentOf, pathsOf, stemOf } from "../../workspace/paths.ts";
import { newMemory } from "../../workspace/memory.ts";
import { declaredRoots } from "./cargo.ts";
import {
  closeness,
  firstFile,
  firstFound,
  foldersAround,
  joinPath,
  manifestReader,
  perQuery,
} from "../shared/files.ts";

interface Declaration {
  name: string;
  attributes: string;
  /** What its `#[path]` attributes give. */
  paths: string[];
  /** `mod name { … }`, which has no file. */
  isInline: boolean;
}

/** A module: its file, and the folders that the inline modules around it in that file stand for. */
export interface Module {
  file: string;
  inline: string[];
}

const USUAL_ROOT = /(?:^|\/)(?:lib|main|build)\.rs$/;
/** Cargo compiles each file directly in these folders as a crate of its own. */
const TARGET = /(?:^|\/)(?:tests|examples|benches|src\/bin)\/[^/]+\.rs$/;
/** A comment, an attribute, a declaration, or a sign that ends the item which attributes belong to. */
const TOKEN = /\/\/.*|(#\[[^\]#]*\])|\bmod\s+(?:r#)?([\p{L}\p{N}_]+)\s*([;{])|[;{}]/gu;
const MAX_DEPTH = 32;
/** The declaration of a file in an unusual place is looked for in this many of the nearest files that name it. */
const MAX_SEARCHED = 64;

/** Read from the text, since resolving an import parses no file. */
const readDeclarations = manifestReader((text) => {
  const declarations: Declaration[] = [];
  let attributes = "";
  for (const [token, attribute, name, end] of text.matchAll(TOKEN)) {
    if (name !== undefined) {
      const paths = [...attributes.matchAll(/\bpath\s*=\s*r?"([^"]+)"/g)].map(([, path]) => path!);
      declarations.push({ name, attributes, paths, isInline: end === "{" });
    }
    if (attribute !== undefined) attributes += attribute;
    else if (!token.startsWith("//")) attributes = "";
  }
  return Map.groupBy(declarations, ({ name }) => name);
});

const memoryOf = perQuery(newMemory);

function isNamedRoot(repo: Repository, file: string): boolean {
  return USUAL_ROOT.test(file) || declaredRoots(repo).has(file);
}

/** The modules that `name` is in `parent`. There are several where `#[cfg]` chooses between paths. */
export function childModules(repo: Repository, { file, inline }: Module, name: string): Module[] {
  const declarations = readDeclarations(repo, file)?.get(name) ?? [];
  const [beside, below] = [parentOf(file), file.slice(0, -".rs".length)];
  const ownsFolder = nameOf(file) === "mod.rs" || isNamedRoot(repo, file) || TARGET.test(file);
  // A file that `#[path]` loads keeps its modules beside it, so that place is tried if none is found below it.
  const homes = ownsFolder ? [beside, below] : declarations.length > 0 ? [below, beside] : [below];
  const folders = homes.map((home) => inline.reduce(joinPath, home));
  const usual = folders.flatMap((folder) => [`${name}.rs`, `${name}/mod.rs`].map((path) => childOf(folder, path)));
  const inFile = (paths: string[]): Module[] =>
    firstFile(repo, paths.filter((path) => path !== file)).map((path) => ({ file: path, inline: [] }));
  if (declarations.length === 0) return inFile(usual);
  return declarations.flatMap(({ paths, attributes, isInline }) => {
    if (isInline) return [{ file, inline: [...inline, paths[0] ?? name] }];
    const given = paths.flatMap((path) =>
      inFile((inline.length > 0 ? folders : [beside]).map((at) => joinPath(at, path)))
    );
    return paths.length === 0 || attributes.includes("cfg_attr") ? [...given, ...inFile(usual)] : given;
  });
}

/** The files of the modules that a file declares, wherever they lie. */
export function childFiles(repo: Repository, file: string): string[] {
  return [...readDeclarations(repo, file)?.keys() ?? []]
    .flatMap((name) => childModules(repo, { file, inline: [] }, name)).map((child) => child.file);
}

function rootsIn(repo: Repository, folder: string): string[] {
  return ["lib.rs", "main.rs"].map((name) => childOf(folder, name)).filter((path) => repo.has(path));
}

/** The files that would hold a file's parent module under the usual layout of folders. */
function usualParents(repo: Repository, file: string): string[] {
  const folder = parentOf(nameOf(file) === "mod.rs" ? parentOf(file) : file);
  return [childOf(folder, "mod.rs"), `${folder}.rs`, ...rootsIn(repo, folder)].filter((path) => repo.has(path));
}

/** The declaration that loads a file, and the file that it stands in. */
function declarationOf(repo: Repository, file: string): (Declaration & { parent: string }) | undefined {
  return memoryOf(repo)(file, () => {
    if (isNamedRoot(repo, file)) return undefined;
    const word = nameOf(file) === "mod.rs" ? nameOf(parentOf(file)) : stemOf(file);
    const firstIn = (parents: string[]) => {
      for (const parent of parents.filter((path) => path !== file)) {
        const declaration = [...readDeclarations(repo, parent)?.values() ?? []].flat().find(({ name, paths }) =>
          (name === word || paths.length > 0) &&
          childModules(repo, { file: parent, inline: [] }, name).some((child) => child.file === file)
        );
        if (declaration) return { ...declaration, parent };
      }
    };
    const mentioning = () =>
      sortedBy(
        pathsOf(repo.mentions(word)).filter((path) => path.endsWith(".rs")),
        (path) => -closeness(file, path),
      ).slice(0, MAX_SEARCHED);
    return firstIn(usualParents(repo, file)) ?? (TARGET.test(file) ? undefined : firstIn(mentioning()));
  });
}

/** The `mod` declarations that link a file to its crate, starting with the file's own. */
export function declarationsAbove(repo: Repository, file: string): (Declaration & { parent: string })[] {
  const chain = [];
  for (let next = declarationOf(repo, file); next && chain.length < MAX_DEPTH;) {
    chain.push(next);
    next = declarationOf(repo, next.parent);
  }
  return chain;
}

export function parentFile(repo: Repository, file: string): string | undefined {
  return declarationOf(repo, file)?.parent ?? usualParents(repo, file)[0];
}

export function crateRoot(repo: Repository, from: string): string | undefined {
  const file = declarationsAbove(repo, from).at(-1)?.parent ?? from;
  if (/(?:^|\/)(?:lib|main)\.rs$/.test(file) || declaredRoots(repo).has(file)) return file;
  const [root] = firstFound(foldersAround(file), (folder) => rootsIn(repo, folder));
  const isOwnCrate = TARGET.test(file) && (root === undefined || file.includes("src/bin/"));
  return isOwnCrate ? file : root;
}
