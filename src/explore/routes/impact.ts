/** What a change to a name or a file reaches. */
import { impact as impactOf } from "../../operations/impact/impact.ts";
import { filesNamed, folderNamed } from "../../rank/query/locate.ts";
import { joinResults, limitsOf, type Route } from "./route.ts";
import { definitionsOf, qualifiedName, uses } from "./symbol.ts";

/** For a name, the lines that hold it come first, since those are the ones to edit. Then come the tests to run. */
export const impact: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const { subject, isCode } = intent;
  const path = isCode && (filesNamed(snapshot, subject)[0] ?? folderNamed(snapshot, subject));
  if (path) return impactOf(resolver, { ...limitsOf(options), subjects: [path] });
  const used = await uses(resolver, intent, options);
  if (!used || (await definitionsOf(resolver, intent)).results.length === 0) return used;
  const reached = await impactOf(resolver, { subjects: [qualifiedName(intent)] });
  const results = joinResults(used.results, reached.results.filter(({ group }) => group === "test"));
  const commands = reached.notes.filter((note) => typeof note !== "string" && note.kind === "testCommand");
  return {
    results,
    total: (used.total ?? 0) + results.length - used.results.length,
    notes: [...used.notes, ...commands, `impact ${qualifiedName(intent)} also lists what it reaches indirectly`],
  };
};
