/** What a file defines, or what a folder or the whole repository holds. */
import { outline as outlineOfFile } from "../../operations/def.ts";
import { folderNamed, otherFilesNote } from "../../rank/query/locate.ts";
import { withNotes } from "../../result/answer.ts";
import { pathsNamed } from "../scope.ts";
import { filesMeant, type Route } from "./route.ts";

export const overview: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const [folder = intent.subject] = pathsNamed(snapshot, intent.subject);
  if (!snapshot.hasFolder(folder)) return outline(resolver, intent, options);
  const { mapOf } = await import("../../operations/map/map.ts");
  return mapOf(snapshot, folder, options.maxTokens);
};

export const outline: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const { subject, isCode } = intent;
  if (isCode && folderNamed(snapshot, subject) !== undefined) return overview(resolver, intent, options);
  const paths = filesMeant(snapshot, subject, options);
  if (paths.length === 0) return undefined;
  const found = await outlineOfFile(snapshot, paths[0]!);
  // `maxResults` cuts an answer at its end, so the outer definitions go before the members of any of them.
  const results = found.results.toSorted((a, b) => a.depth! - b.depth!);
  return withNotes({ ...found, results }, otherFilesNote(subject, paths));
};
