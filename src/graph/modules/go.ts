/** Go's imports. One names a package, so it leads to every file of a folder but its tests. */
import { childOf, parentOf } from "../../workspace/paths.ts";
import {
  closeness,
  filesEndingIn,
  filesIn,
  firstFound,
  foldersAround,
  joined,
  manifestReader,
  perQuery,
  type Resolver,
} from "./files.ts";

export const readModuleName = manifestReader((text) => /^[ \t]*module[ \t]+"?([^\s"]+)/m.exec(text)?.[1]);

const modulesOf = perQuery((snapshot) =>
  filesEndingIn(snapshot, "go.mod").flatMap((path) => {
    const name = readModuleName(snapshot, path);
    return name ? { name, path } : [];
  })
);

export const resolveGo: Resolver = (snapshot, from, { module }) => {
  const owners = modulesOf(snapshot).filter(({ name }) => `${module}/`.startsWith(`${name}/`))
    .sort((a, b) => b.name.length - a.name.length || closeness(from, b.path) - closeness(from, a.path));
  const folders = module.startsWith(".") ? [joined(parentOf(from), module)] : [
    ...owners.map(({ name, path }) => joined(parentOf(path), `.${module.slice(name.length)}`)),
    ...foldersAround(from).map((folder) => childOf(folder, `vendor/${module}`)),
  ];
  return firstFound(
    folders.filter((folder) => snapshot.hasFolder(folder)),
    (folder) => filesIn(snapshot, folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go")),
  );
};
