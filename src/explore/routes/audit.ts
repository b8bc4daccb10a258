/** Dangerous calls, by topic. */
import { audit as auditOf } from "../../graph/audit.ts";
import { folderNamed } from "./outline.ts";
import { citedCount, filesNamed, type Route } from "./route.ts";

export const audit: Route = async (snapshot, { subject, place }, options) => {
  const folder = folderNamed(snapshot, place ?? "");
  const within = folder === undefined ? filesNamed(snapshot, place!) : [folder];
  return within.length > 0 ? await auditOf(snapshot, subject, { maxResults: citedCount(options), within }) : undefined;
};
