import type { QueryType } from "../workspace/answer.ts";
export function discoverQueryType(_query: string): QueryType {
  return "PATTERN";
}
