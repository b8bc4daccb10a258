/** Finds the files that an import loads, from paths and manifests alone, so that no file is parsed. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Import, Outline } from "../../syntax/facts.ts";
import { dialectOf } from "../../graph/dialects.ts";
import { resolveEcmascript } from "../../graph/modules/ecmascript.ts";
import type { Resolver } from "../../graph/modules/files.ts";
import { resolveGo } from "../../graph/modules/go.ts";
import * as includes from "../../graph/modules/includes.ts";
import * as packages from "../../graph/modules/packages.ts";
import { resolvePython } from "../../graph/modules/python.ts";
import { outsideInlineModules, resolveRust } from "../../graph/modules/rust.ts";

const RESOLVERS: Record<string, Resolver> = {
  python: resolvePython,
  ecmascript: resolveEcmascript,
  go: resolveGo,
  rust: resolveRust,
  jvm: packages.resolveJvm,
  csharp: packages.resolveCSharp,
  elixir: packages.resolveElixir,
  haskell: packages.resolveHaskell,
  swift: packages.resolveSwift,
  c: includes.resolveC,
  ruby: includes.resolveRuby,
  php: includes.resolvePhp,
  dart: includes.resolveDart,
  lua: includes.resolveLua,
  bash: includes.resolveBash,
  zig: includes.resolveZig,
  bsl: includes.resolveOneScript,
};

/** Empty for what lies outside the repository. An import of a whole package gives all of its files. */
export function resolveImport(snapshot: Snapshot, fromPath: string, imported: Import): string[] {
  return RESOLVERS[dialectOf(fromPath).family]?.(snapshot, fromPath, imported) ?? [];
}

/** A file's imports, in order, as `resolveImport` should get them. */
export function importsOf(path: string, outline: Outline): Import[] {
  return path.endsWith(".rs")
    ? outline.imports.map((imported) => outsideInlineModules(outline, imported))
    : outline.imports;
}
