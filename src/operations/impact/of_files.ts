/** The change that names, paths or git's index stand for. */
import type { Snapshot } from "../../index/snapshot.ts";
import { unknownNameNote } from "../../resolve/definitions/near_names.ts";
import { findSubject } from "../../resolve/definitions/subject.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionAt, type DefinitionSite, isCallable, type ParsedFile, scopesOf } from "../../resolve/symbols.ts";
import { rangeOf } from "../../search/read.ts";
import { InputError } from "../../workspace/errors.ts";
import { filesChanged } from "../../workspace/git/changed_files.ts";
import type { GitRepository } from "../../workspace/git/repository.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { isWithin } from "../../workspace/paths.ts";
import { isPath } from "../tests/tests.ts";
import { type Change, emptyChange } from "./change.ts";

/** The definitions that hold these lines. What is nested in a function counts as that function. */
export function definitionsOnLines({ path, outline }: ParsedFile, lines: number[]): DefinitionSite[] {
  const innermost = new Set(lines.flatMap((line) => definitionAt(outline, line) ?? []));
  const owners = [...innermost].map((definition) =>
    scopesOf(outline, definition.parent).findLast((scope) => isCallable(scope) && scope.kind !== "test") ?? definition
  );
  return [...new Set(owners)].map((definition) => ({ path, outline, definition }));
}

export async function changeOfSubjects(resolver: Resolver, subjects: string[]): Promise<Change> {
  const { snapshot } = resolver;
  const change = emptyChange();
  for (const subject of subjects) {
    const { path: named, start, end = start } = rangeOf(snapshot.workspace, subject);
    if (start !== undefined) {
      const path = snapshot.locateFile(named);
      const { lineCount } = snapshot.source(path);
      if (start < 1 || start > Math.min(end!, lineCount)) {
        throw new InputError(`"${subject}" holds none of the file's lines, which are 1-${lineCount}`);
      }
      const lines = lineNumbers(start, Math.min(end!, lineCount));
      const outline = await resolver.outline(path);
      change.files.push({ path, lines });
      change.definitions = change.definitions.concat(definitionsOnLines({ path, outline }, lines));
      continue;
    }
    if (isPath(snapshot, subject) || snapshot.hasFolder(subject) || subject === ".") {
      const { path, kind } = snapshot.workspace.locate(subject);
      const paths = kind === "file"
        ? [snapshot.locateFile(subject)]
        : snapshot.paths.filter((one) => isWithin(one, path));
      change.files = change.files.concat(paths.map((one) => ({ path: one })));
      continue;
    }
    const { definitions, notes } = await findSubject(resolver, subject);
    change.notes.push(...definitions.length > 0 ? notes : [await unknownNameNote(resolver, subject)]);
    change.definitions = change.definitions.concat(definitions);
    for (const [path, found] of Map.groupBy(definitions, (one) => one.path)) {
      change.files.push({ path, lines: found.map(({ definition }) => definition.nameLine) });
    }
  }
  return change;
}

/** The index holds no content, so each of these files counts as changed all through. */
export async function changeOfWorkTree(snapshot: Snapshot, repository: GitRepository | undefined): Promise<Change> {
  if (!repository) {
    throw new InputError("the work dir is in no git repository; give names, paths, or - and a diff on stdin");
  }
  const { changed, deleted } = await filesChanged(snapshot.workspace, repository, snapshot.paths);
  const change = { ...emptyChange(), files: changed.map((path) => ({ path })), removedPaths: deleted };
  change.notes.push({ kind: changed.length + deleted.length > 0 ? "wholeFilesCompared" : "sameAsIndex" });
  return change;
}
