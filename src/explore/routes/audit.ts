/** Dangerous calls, by topic. */
import { audit as auditOf } from "../../operations/audit/audit.ts";
import { citedCount, type Route } from "./route.ts";

export const audit: Route = async ({ snapshot }, { subject }, options) => {
  const found = await auditOf(snapshot, subject, { maxResults: citedCount(options), scope: options.scope });
  // An audit with no hits is an answer. The ranked search would only find comments that use the same words.
  return { ...found, isFinal: found.total === 0 && /\baudit\b/i.test(subject) };
};
