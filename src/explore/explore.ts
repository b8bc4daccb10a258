import type { Snapshot } from "../index/snapshot.ts";
import { type Answer, cite } from "../workspace/answer.ts";
export async function explore(snapshot: Snapshot, query: string, _options: object): Promise<Answer> {
  const paths = snapshot.mentions(query).map((m) => m.path).slice(0, 10);
  await snapshot.outlines(paths);
  const results = paths.map((path) =>
    cite(snapshot.source(path), { path, startLine: 1, type: "match", reason: "", primary: true })
  );
  return { query, queryType: "PATTERN", results, notes: [] };
}
