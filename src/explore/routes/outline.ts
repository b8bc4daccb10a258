/** What a file defines, or what a folder or the whole repository holds. */
import { outline as outlineOfFile } from "../../operations/def.ts";
import { filesNamed, folderNamed, otherFilesNote } from "../../rank/query/locate.ts";
import type { Route } from "./route.ts";

export const overview: Route = async (linker, form, options) => {
  const { snapshot } = linker;
  const folder = folderNamed(snapshot, form.subject);
  if (folder === undefined) return outline(linker, form, options);
  const { mapOf } = await import("../../operations/map/map.ts");
  return mapOf(snapshot, folder, options.maxTokens);
};

export const outline: Route = async (linker, form, options) => {
  const { snapshot } = linker;
  const { subject, isCode } = form;
  if (isCode && folderNamed(snapshot, subject) !== undefined) return overview(linker, form, options);
  const paths = filesNamed(snapshot, subject);
  if (paths.length === 0) return undefined;
  const found = await outlineOfFile(snapshot, paths[0]!);
  // `maxResults` cuts an answer at its end, so the outer definitions go before the members of any of them.
  const results = found.results.toSorted((a, b) => a.depth! - b.depth!);
  return { ...found, results, notes: [...found.notes, ...otherFilesNote(subject, paths)] };
};
