/** Finds the file of a relative import, or of a `package:` import by the `pubspec.yaml` that has the name. */
import type { Repository } from "../language.ts";
import type { Import } from "../../syntax/facts.ts";
import { parentOf } from "../../workspace/paths.ts";
import { closestTo, filesEndingIn, firstFile, joinPath, manifestReader, perQuery } from "../shared/files.ts";
import { fileBeside } from "../shared/search_path.ts";

const readPubName = manifestReader((text) => /^name:[ \t]*["']?(\w+)/m.exec(text)?.[1]);
const pubspecsByName = perQuery((repo) =>
  Map.groupBy(filesEndingIn(repo, "pubspec.yaml"), (path) => readPubName(repo, path))
);

export function resolveImport(repo: Repository, from: string, { module }: Import): string[] {
  const [, name, file] = /^package:(\w+)\/(.*)/.exec(module) ?? [];
  if (!name) return fileBeside(repo, from, module);
  const manifests = closestTo(from, pubspecsByName(repo).get(name) ?? []);
  return firstFile(repo, manifests.map((manifest) => joinPath(parentOf(manifest), `lib/${file}`)));
}
