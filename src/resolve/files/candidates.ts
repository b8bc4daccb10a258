/** The files of code that may hold a name, according to the index. */
import type { Mention, Snapshot } from "../../index/snapshot.ts";
import { rulesOf } from "../../languages/table.ts";
import { pathsOf } from "../../workspace/paths.ts";

/** The code files that may hold the name. */
export function codeMentions(snapshot: Snapshot, name: string, family?: string): Mention[] {
  return snapshot.mentions(name).filter(({ path }) =>
    family ? rulesOf(path).family === family : rulesOf(path).family !== ""
  );
}

/** The paths of `codeMentions`. */
export function codeFiles(snapshot: Snapshot, name: string, family?: string): string[] {
  return pathsOf(codeMentions(snapshot, name, family));
}
