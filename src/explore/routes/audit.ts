/** Dangerous calls, by topic. */
import { audit as auditOf } from "../../operations/audit/audit.ts";
import { filesNamed, folderNamed } from "../../rank/query/locate.ts";
import { citedCount, type Route } from "./route.ts";

export const audit: Route = async ({ snapshot }, { subject, place }, options) => {
  const folder = folderNamed(snapshot, place ?? "");
  const within = folder === undefined ? filesNamed(snapshot, place!) : [folder];
  if (within.length === 0) return undefined;
  const found = await auditOf(snapshot, subject, { maxResults: citedCount(options), within });
  // An audit with no hits is an answer. The ranked search would only find comments that use the same words.
  return { ...found, isFinal: found.total === 0 && /\baudit\b/i.test(subject) };
};
