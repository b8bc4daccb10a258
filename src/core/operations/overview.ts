/** The rows that look over a whole repository or folder. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Answer } from "../../result/answer.ts";
import { InputError } from "../../workspace/errors.ts";
import { prefixOf } from "../../workspace/paths.ts";
import { citing, type CitingOptions } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { positional } from "../parameters.ts";

/**
 * An audit reads only indexed files. Any other path is refused, since the audit would report no hits without having
 * looked.
 */
function locateIndexed(snapshot: Snapshot, named: string): string {
  const { path } = snapshot.workspace.locate(named);
  const isIndexed = snapshot.has(path) || snapshot.paths.some((other) => other.startsWith(prefixOf(path)));
  if (isIndexed) return path;
  throw new InputError(`"${named}" has no indexed file to audit; to audit an ignored folder, make it the work dir`);
}

export const audit: Operation<{ topic?: string[] } & CitingOptions, Answer> = citing({
  name: "audit",
  summary: "find dangerous calls, each with its kind and CWE",
  details: [
    "Topics: eval, shell, deserialization, sql, tls, html, buffer, hash; a CWE; or a function or module such as pickle.",
    "A TOPIC that holds a / is a file or folder to keep to.",
    "",
    "Examples:",
    "  fastcontext audit",
    "  fastcontext audit sql injection src/",
  ],
  parameters: [positional("topic", "strings", "what to look for, in plain words")],
  limits: { maxTokens: 500 },
  async answer(snapshot, { topic = [], maxResults }) {
    const { audit } = await import("../../operations/audit/audit.ts");
    const isPath = (word: string): boolean => word.includes("/") || word === "." || snapshot.has(word);
    const within = topic.filter(isPath).map((path) => locateIndexed(snapshot, path));
    const found = await audit(snapshot, topic.filter((word) => !isPath(word)).join(" "), { maxResults, within });
    return { query: topic.join(" "), queryType: "SECURITY", ...found };
  },
});

export const map: Operation<{ path?: string } & CitingOptions, Answer> = citing({
  name: "map",
  summary: "show the layout and the most-used symbols of the repository or a folder",
  parameters: [positional("path", "string", "a folder; the default is the work dir")],
  limits: { maxTokens: 500 },
  async answer(snapshot, { path = ".", maxTokens }) {
    const located = snapshot.workspace.locate(path);
    if (located.kind === "file") throw new InputError(`"${path}" is a file, not a folder; outline shows its symbols`);
    const { mapOf } = await import("../../operations/map/map.ts");
    return { query: path, queryType: "PATTERN", ...await mapOf(snapshot, located.path, maxTokens) };
  },
});
