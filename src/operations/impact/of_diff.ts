/** Reads a unified diff that is already applied, and finds the definitions that it changed or removed. */
import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import type { Snapshot } from "../../index/snapshot.ts";
import { extractFacts } from "../../languages/extract.ts";
import { rulesOf } from "../../languages/table.ts";
import { definitionsOfFile, outlineOf, type ParsedFile } from "../../resolve/symbols.ts";
import type { Definition } from "../../syntax/facts.ts";
import { InputError, messageOf } from "../../workspace/errors.ts";
import { isWithin, normalize, parentOf, prefixOf } from "../../workspace/paths.ts";
import { isSecretPath } from "../../workspace/secrets.ts";
import { splitLines } from "../../workspace/text.ts";
import { type Change, emptyChange } from "./change.ts";
import { definitionsOnLines } from "./of_files.ts";

/** The old text of this many files is parsed, to find what was removed from them. */
const MAX_OLD_FILES = 100;
/** A hunk is looked for this many lines away from where it says it is, since the file may have been edited again. */
const MAX_DRIFT = 500;
/** `diff -N` gives a missing file the time 0, in the local time zone. */
const EPOCH = /^(?:1970-01-01|1969-12-31) /;
// deno-lint-ignore no-control-regex
const COLOUR = /\x1b\[[\d;]*m/g;

function parse(diff: string): StructuredPatch[] {
  if (/^diff --(?:cc|combined) /m.test(diff)) {
    throw new InputError("the diff is the combined one of a merge; compare with one commit, as git diff HEAD does");
  }
  let patches: StructuredPatch[];
  try {
    patches = parsePatch(diff.replace(COLOUR, "").replace(/\r+$/gm, ""));
  } catch (error) {
    throw new InputError(`the diff is damaged: ${messageOf(error).slice(0, 200)}`);
  }
  patches = patches.filter(({ oldFileName, newFileName }) => oldFileName && newFileName);
  if (patches.length === 0 && diff.trim() !== "") {
    throw new InputError("the input is not a unified diff, such as git diff or diff -u prints");
  }
  return patches;
}

/**
 * The path in the work dir that a diff means by a name. Git puts `a/` before paths from the top of its repository, of
 * which the work dir may be the folder `inRepository`. Other programs put any folders before them.
 */
function pathOf(snapshot: Snapshot, name: string, patch: StructuredPatch, inRepository: string): string | undefined {
  const parts = normalize(name).split("/");
  const hasPrefix = /^[a-z12]\//.test(name) && patch.oldFileName !== patch.newFileName;
  let candidates = parts.map((_, i) => parts.slice(i).join("/"));
  if (patch.isGit) {
    const path = candidates[hasPrefix ? 1 : 0]!;
    if (inRepository === "") return path;
    if (isWithin(path, inRepository)) return path.slice(prefixOf(inRepository).length);
    // `git diff --relative` gives paths from the current folder.
    candidates = [path];
  }
  const hasFolder = (path: string) => !patch.isGit && snapshot.hasFolder(parentOf(path));
  return candidates.find((path) => snapshot.has(path)) ?? candidates.find(hasFolder);
}

function editedText(hunks: StructuredPatchHunk[], sign: "+" | "-"): string {
  return hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === sign)).map((line) => line.slice(1)).join("\n");
}

/** The index in `lines` at which a hunk's new side stands, not before `first`. White space may differ, as after `-w`. */
function locate(lines: string[], hunk: StructuredPatchHunk, first: number): number | undefined {
  const plain = (line: string | undefined) => line?.replace(/[^!-~]/g, "");
  const wanted = hunk.lines.filter((line) => !/^[-\\]/.test(line)).map((line) => plain(line.slice(1)));
  const fits = (at: number) => at >= first && wanted.every((line, i) => line === plain(lines[at + i]));
  for (let drift = 0; drift <= MAX_DRIFT; drift++) {
    const at = [hunk.newStart - 1 + drift, hunk.newStart - 1 - drift].find(fits);
    if (at !== undefined) return at;
  }
}

/** The file as it was, and the numbers of the added and the removed lines. Undefined if the hunks are not applied. */
function undo(lines: string[], hunks: StructuredPatchHunk[]) {
  const undone = { oldLines: [] as string[], added: [] as number[], removed: [] as number[] };
  let next = 0;
  for (const hunk of hunks) {
    const start = locate(lines, hunk, next);
    if (start === undefined) return undefined;
    while (next < Math.min(start, lines.length)) undone.oldLines.push(lines[next++]!);
    for (const line of hunk.lines) {
      if (line[0] === "+") undone.added.push(++next);
      else if (line[0] === "-") undone.removed.push(undone.oldLines.push(line.slice(1)));
      else if (line[0] !== "\\") undone.oldLines.push(lines[next++]!);
    }
  }
  return { ...undone, oldLines: undone.oldLines.concat(lines.slice(next)) };
}

/** A definition that lost lines has changed if the file still has it, and was removed otherwise. */
async function addShortened(change: Change, oldPath: string, oldLines: string[], removed: number[], now?: ParsedFile) {
  const old = { path: oldPath, outline: await extractFacts(oldPath, `${oldLines.join("\n")}\n`) };
  const current = Map.groupBy(now ? definitionsOfFile(now) : [], ({ definition }) => definition.symbol);
  const isGone = (definition: Definition | undefined) => definition !== undefined && !current.has(definition.symbol);
  for (const found of definitionsOnLines(old, removed.filter((line) => oldLines[line - 1]!.trim() !== ""))) {
    const { symbol, parent } = found.definition;
    if (current.has(symbol)) change.definitions.push(...current.get(symbol)!);
    else if (!isGone(old.outline.definitions[parent])) change.removedDefinitions.push(found);
  }
}

export async function changeOfDiff(snapshot: Snapshot, diff: string, inRepository: string): Promise<Change> {
  const change = emptyChange();
  const [unknown, unapplied] = [[] as string[], [] as string[]];
  let oldFiles = 0;
  for (const patch of parse(diff)) {
    const { oldFileName, newFileName, hunks } = patch;
    const isDeleted = patch.isDelete || newFileName === "/dev/null" || EPOCH.test(patch.newHeader ?? "") &&
        hunks.every(({ newLines }) => newLines === 0);
    const oldPath = pathOf(snapshot, oldFileName!, patch, inRepository);
    const named = isDeleted ? oldPath : pathOf(snapshot, newFileName!, patch, inRepository);
    // In `diff -u file file.new`, only the first may be in the work dir.
    const path = patch.isGit || isDeleted || snapshot.has(named ?? "") ? named : oldPath;
    if (path === undefined || isSecretPath(path) || !(isDeleted || snapshot.has(path))) {
      unknown.push(named ?? (isDeleted ? oldFileName! : newFileName!));
      continue;
    }
    if (isDeleted && snapshot.has(path)) {
      unapplied.push(path);
      change.files.push({ path });
      continue;
    }
    if ((isDeleted || patch.isRename) && oldPath) change.removedPaths.push(oldPath);
    const lines = isDeleted ? [] : splitLines(snapshot.source(path).text);
    const undone = undo(lines, hunks);
    if (!undone) unapplied.push(path);
    const edit = { addedText: editedText(hunks, "+"), removedText: editedText(hunks, "-") };
    if (!isDeleted) change.files.push({ path, ...edit, lines: hunks.length > 0 ? undone?.added : undefined });
    if (!undone || !rulesOf(path).family) continue;

    const now = isDeleted ? undefined : { path, outline: await outlineOf(snapshot, path) };
    const added = undone.added.filter((line) => lines[line - 1]!.trim() !== "");
    if (now) change.definitions = change.definitions.concat(definitionsOnLines(now, added));
    if (undone.removed.length > 0 && oldFiles++ < MAX_OLD_FILES) {
      await addShortened(change, path, undone.oldLines, undone.removed, now);
    }
  }
  if (oldFiles > MAX_OLD_FILES) {
    change.notes.push({ kind: "followedOnly", limit: MAX_OLD_FILES, things: "files with removed lines" });
  }
  if (unknown.length > 0) {
    change.notes.push({ kind: "diffPathsUnknown", path: unknown[0]!, others: unknown.length - 1 });
  }
  if (unapplied.length > 0) {
    change.notes.push({ kind: "diffNotApplied", path: unapplied[0]!, others: unapplied.length - 1 });
  }
  return change;
}
