/** Imports that name a file, to be found beside the importer or on a search path that the repository does not state. */
import type { Snapshot } from "../../index/snapshot.ts";
import { childOf, parentOf } from "../../workspace/paths.ts";
import {
  closestTo,
  filesEndingIn,
  filesIn,
  firstFile,
  firstFound,
  foldersAround,
  joined,
  manifestReader,
  perQuery,
  type Resolver,
} from "./files.ts";
import { resolvePhpClass } from "./packages.ts";

/** Tries each of `roots` in each folder around `from`, the nearest first. */
function onSearchPath(snapshot: Snapshot, from: string, roots: string[], files: string[]): string[] {
  return firstFound(foldersAround(from), (folder) => {
    const folders = roots.map((root) => joined(folder, root)).filter((root) => snapshot.hasFolder(root));
    const paths = folders.flatMap((root) => files.map((file) => joined(root, file)));
    return firstFile(snapshot, paths.filter((path) => path !== from));
  });
}

function beside(snapshot: Snapshot, from: string, ...files: string[]): string[] {
  return firstFile(snapshot, files.map((file) => joined(parentOf(from), file)));
}

/** Tries the search path, and then any file whose path ends so and that lies below a folder that `root` matches. */
function search(snapshot: Snapshot, from: string, roots: string[], files: string[], root?: RegExp): string[] {
  const near = onSearchPath(snapshot, from, roots, files);
  if (near.length > 0) return near;
  return firstFound(files, (file) => {
    const isRooted = (path: string) => path !== from && (!root || root.test(path.slice(0, -file.length)));
    return closestTo(from, filesEndingIn(snapshot, file).filter(isRooted));
  });
}

export const resolveC: Resolver = (snapshot, from, { module }) => {
  if (!module.startsWith("<")) return search(snapshot, from, [".", "include", "src"], [module]);
  const file = module.slice(1, -1);
  if (file.includes("/")) {
    return search(snapshot, from, ["include", ".", "src"], [file], /(?:^|\/)(?:include|inc|src|uapi)\/$/);
  }
  // `<string.h>` is the system's, even beside a file of that name.
  return onSearchPath(snapshot, from, ["include", "inc"], [file]);
};

export const resolveRuby: Resolver = (snapshot, from, { module }) => {
  const file = module.endsWith(".rb") ? module : `${module}.rb`;
  if (module.startsWith(".")) return beside(snapshot, from, file, module);
  const loaded = onSearchPath(snapshot, from, ["lib", "test", "spec"], [file]);
  return loaded.length > 0 ? loaded : search(snapshot, from, [], [file], /^$|(?:^|\/)(?:lib|app\/\w+)\/$/);
};

export const resolveLua: Resolver = (snapshot, from, { module }) => {
  const stem = module.replaceAll(".", "/");
  return search(
    snapshot,
    from,
    ["lua", ".", "src", "lib"],
    [`${stem}.lua`, `${stem}/init.lua`],
    /(?:^|\/)(?:lua|src|lib)\/$/,
  );
};

/** A path that starts with a variable or a command is told by what follows them. */
export const resolveBash: Resolver = (snapshot, from, { module }) => {
  const parts = module.replace(/["']/g, "").split("/");
  const known = parts.slice(parts.findLastIndex((part) => /[$)}`]/.test(part)) + 1).join("/");
  if (known === "" || /^[/~]/.test(known)) return [];
  return search(snapshot, from, ["."], [known, `${known}.bash`, `${known}.sh`]);
};

export const resolvePhp: Resolver = (snapshot, from, imported) =>
  /[./]/.test(imported.module)
    ? onSearchPath(snapshot, from, ["."], [imported.module])
    : resolvePhpClass(snapshot, from, imported);

const readPubName = manifestReader((text) => /^name:[ \t]*["']?(\w+)/m.exec(text)?.[1]);
const pubspecsByName = perQuery((snapshot) =>
  Map.groupBy(filesEndingIn(snapshot, "pubspec.yaml"), (path) => readPubName(snapshot, path))
);

export const resolveDart: Resolver = (snapshot, from, { module }) => {
  const [, name, file] = /^package:(\w+)\/(.*)/.exec(module) ?? [];
  if (!name) return beside(snapshot, from, module);
  const manifests = closestTo(from, pubspecsByName(snapshot).get(name) ?? []);
  return firstFile(snapshot, manifests.map((manifest) => joined(parentOf(manifest), `lib/${file}`)));
};

/** A named module is declared in `build.zig`, which is a program. Its root file usually has the module's name. */
export const resolveZig: Resolver = (snapshot, from, { module }) => {
  if (module.includes(".")) return beside(snapshot, from, module);
  if (["std", "builtin", "root"].includes(module)) return [];
  return onSearchPath(snapshot, from, [".", "src"], [`${module}.zig`, `${module}/src/root.zig`]);
};

/** OneScript's `#Использовать` loads a folder, with its classes and modules. */
export const resolveOneScript: Resolver = (snapshot, from, { module }) => {
  const path = module.replaceAll("\\", "/");
  const roots = /[./]/.test(path) ? [joined(parentOf(from), path)] : [childOf("oscript_modules", path)];
  const folders = roots.flatMap((root) =>
    [".", "Классы", "Модули", "Classes", "Modules"].map((name) => joined(root, name))
  );
  return folders.flatMap((folder) => filesIn(snapshot, folder)).filter((file) => file.endsWith(".os") && file !== from);
};
