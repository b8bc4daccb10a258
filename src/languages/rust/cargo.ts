/** What `Cargo.toml` files say: where crates start, and by which names they know each other. */
import type { Repository } from "../language.ts";
import { parse } from "smol-toml";
import { childOf, parentOf } from "../../workspace/paths.ts";
import {
  closestTo,
  filesEndingIn,
  firstFile,
  foldersAround,
  joinPath,
  manifestReader,
  nearestFile,
  perQuery,
  stringsOf,
  tableOf,
} from "../shared/files.ts";

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];

/** A crate's name as code writes it. */
function identifierOf(name: string): string {
  return name.replaceAll("-", "_");
}

function dependenciesIn(owner: unknown) {
  return DEPENDENCY_TABLES.flatMap((table) => Object.entries(tableOf(tableOf(owner)[table]))).map(([key, value]) => {
    const { package: renamed, path, workspace } = tableOf(value);
    return { key, renamed: stringsOf(renamed)[0], path: stringsOf(path)[0], isInherited: workspace === true };
  });
}

export const readCargo = manifestReader((text) => {
  const manifest = parse(text);
  const [name] = stringsOf(tableOf(manifest.package).name);
  const [library = name] = stringsOf(tableOf(manifest.lib).name);
  const targets = ["bin", "test", "example", "bench"].flatMap((kind) => Object.values(tableOf(manifest[kind])))
    .map(tableOf).map((target) => ({
      name: stringsOf(target.name)[0],
      path: stringsOf(target.path).map((path) => joinPath("", path))[0],
      requiredFeatures: stringsOf(target["required-features"]),
    }));
  return {
    name,
    library: library && identifierOf(library),
    libraryPath: stringsOf(tableOf(manifest.lib).path)[0] ?? "src/lib.rs",
    buildScript: stringsOf(tableOf(manifest.package).build)[0],
    targets,
    dependencies: [manifest, ...Object.values(tableOf(manifest.target))].flatMap(dependenciesIn),
    workspaceDependencies: manifest.workspace === undefined ? undefined : dependenciesIn(manifest.workspace),
  };
});

const cratesOf = perQuery((repo) =>
  filesEndingIn(repo, "Cargo.toml").flatMap((manifest) => {
    const crate = readCargo(repo, manifest);
    return crate ? [{ ...crate, manifest, libraryFile: joinPath(parentOf(manifest), crate.libraryPath) }] : [];
  })
);

const cratesByPackage = perQuery((repo) => Map.groupBy(cratesOf(repo), ({ name }) => name));
const cratesByLibrary = perQuery((repo) => Map.groupBy(cratesOf(repo), ({ library }) => library));

/** The first files of the crates that manifests give a path for. */
export const declaredRoots = perQuery((repo) =>
  new Set(
    cratesOf(repo).flatMap(({ manifest, libraryPath, buildScript, targets }) =>
      stringsOf([libraryPath, buildScript, ...targets.map(({ path }) => path)])
        .map((path) => joinPath(parentOf(manifest), path))
    ),
  )
);

function libraryFileOf(repo: Repository, manifests: string[]): string | undefined {
  const files = manifests.flatMap((manifest) => {
    const crate = readCargo(repo, manifest);
    return crate ? [joinPath(parentOf(manifest), crate.libraryPath)] : [];
  });
  return firstFile(repo, files)[0];
}

/**
 * For each manifest, the first files of the libraries that it depends on by a path or renames, by their names in code.
 */
const dependenciesByManifest = perQuery((repo) =>
  new Map(
    cratesOf(repo).map(({ manifest, dependencies }) => {
      const workspace = foldersAround(manifest).map((folder) => childOf(folder, "Cargo.toml"))
        .find((path) => readCargo(repo, path)?.workspaceDependencies);
      const inherited = readCargo(repo, workspace)?.workspaceDependencies ?? [];
      const libraries = new Map<string, string | undefined>();
      for (const own of dependencies) {
        const { renamed, path } = (own.isInherited ? inherited.find(({ key }) => key === own.key) : own) ?? {};
        const declaredIn = own.isInherited ? workspace ?? "" : manifest;
        const namesakes = renamed === undefined ? [] : cratesByPackage(repo).get(renamed) ?? [];
        const homes = path === undefined
          ? closestTo(manifest, namesakes.map((crate) => crate.manifest))
          : [joinPath(parentOf(declaredIn), `${path}/Cargo.toml`)];
        const name = renamed === undefined ? readCargo(repo, homes[0])?.library : identifierOf(own.key);
        if (name !== undefined) libraries.set(name, libraryFileOf(repo, homes));
      }
      return [manifest, libraries];
    }),
  )
);

/** The first file of the library that code in `from` calls `name`, if it is in the repository. */
export function libraryNamed(repo: Repository, from: string, name: string): string | undefined {
  const declared = dependenciesByManifest(repo).get(nearestFile(repo, from, "Cargo.toml") ?? "");
  if (declared?.has(name)) return declared.get(name);
  const namesakes = cratesByLibrary(repo).get(name) ?? [];
  return libraryFileOf(repo, closestTo(from, namesakes.map(({ manifest }) => manifest)));
}

/** Every name that code has for the library which starts in this file. */
export function namesOfLibrary(repo: Repository, file: string): string[] {
  const own = cratesOf(repo).filter(({ libraryFile }) => libraryFile === file).map(({ library }) => library);
  const given = [...dependenciesByManifest(repo).values()]
    .flatMap((libraries) => [...libraries].filter(([, root]) => root === file).map(([name]) => name));
  return stringsOf([...own, ...given]);
}
