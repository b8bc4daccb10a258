/** What `impact` starts from, whether that was a diff, git's index, or names and paths. */
import type { DefinitionSite } from "../../resolve/symbols.ts";
import type { Note } from "../../result/notes.ts";

export interface ChangedFile {
  path: string;
  /** The lines that were added or rewritten, in order. Missing if all of the file counts as changed. */
  lines?: number[];
  /** The text of the lines that a diff added, and of those that it removed. */
  addedText?: string;
  removedText?: string;
}

export interface Change {
  files: ChangedFile[];
  definitions: DefinitionSite[];
  /** Definitions that are gone, each as it was in its old file. */
  removedDefinitions: DefinitionSite[];
  /** Files that are gone, or have another name now. */
  removedPaths: string[];
  notes: Note[];
}

export function emptyChange(): Change {
  return { files: [], definitions: [], removedDefinitions: [], removedPaths: [], notes: [] };
}
