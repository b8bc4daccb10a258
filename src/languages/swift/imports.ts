/** Finds the files of a module. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { cachedByPaths, firstFound, manifestReader } from "../shared/files.ts";

const readSwiftTargets = manifestReader((text) =>
  new Map(
    text.split(/\.\w*[tT]arget\(/).slice(1).map((target) => {
      const field = (name: string) => new RegExp(`\\b${name}:\\s*"([^"]*)"`).exec(target)?.[1];
      return [field("name"), field("path")];
    }),
  )
);

const swiftFilesBelow = cachedByPaths(({ paths }, folder) =>
  paths.filter((path) => path.endsWith(".swift") && `/${path}`.includes(folder))
);

/** A module is a target of a Swift package, or a folder beside an Xcode project. */
export function resolveImport(repo: Repository, _from: string, { module }: Import): string[] {
  const name = module.split(".")[0]!;

  const declared = readSwiftTargets(repo, "Package.swift")?.get(name);
  return firstFound(
    [declared === undefined ? `/Sources/${name}/` : `/${declared}/`, `/${name}/${name}/`],
    (folder) => swiftFilesBelow(repo, folder),
  );
}

/** An import never holds the name of a file, so importers are found by the keyword itself. */
export function otherNamesOf(): string[] {
  return ["import"];
}
