/** The rows that answer from definitions, calls and imports. */
import type { GraphLimits } from "../../graph/candidates.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Answer, Findings, QueryType } from "../../workspace/answer.ts";
import { citing, type CitingOptions } from "../citing.ts";
import type { Operation } from "../operation.ts";

type Row<Key extends string> = Operation<Record<Key, string> & CitingOptions, Answer>;

interface GraphRow<Key extends string> {
  name: string;
  summary: string;
  details?: readonly string[];
  /** The description of each positional argument. */
  takes: Record<Key, string>;
  queryType: QueryType;
  maxTokens?: number;
  find(snapshot: Snapshot, args: Record<Key, string> & GraphLimits): Promise<Findings>;
}

/** No printed result takes fewer tokens than this. */
const LEAST_TOKENS = 3;

function graphRow<Key extends string>(
  { takes, queryType, maxTokens = 500, find, ...description }: GraphRow<Key>,
): Row<Key> {
  const keys = Object.keys(takes) as Key[];
  const row = citing<Record<Key, string> & GraphLimits>({
    ...description,
    parameters: keys.map((name) => ({
      name,
      type: "string",
      positional: true,
      required: true,
      description: takes[name],
    })),
    limits: { maxTokens },
    answer: async (snapshot, args) => ({
      query: keys.map((key) => args[key]).join(" "),
      queryType,
      ...await find(snapshot, args),
    }),
  });
  return {
    ...row,
    print: (index, args, task, output) =>
      row.print(index, { ...args, maxCited: Math.ceil((args.maxTokens ?? maxTokens) / LEAST_TOKENS) }, task, output),
  };
}

const NAME = "a function, method, class or constant: load, Store.load, Store::load or shop.store.load";
const PATH = "a file";

export const outline: Row<"path"> = graphRow({
  name: "outline",
  summary: "list the definitions of a file, with their ranges",
  takes: { path: PATH },
  queryType: "FUNCTION",
  maxTokens: 2000,
  find: async (snapshot, args) => (await import("../../graph/def.ts")).outline(snapshot, args.path, args),
});

export const def: Row<"name"> = graphRow({
  name: "def",
  summary: "show the definitions of a name, with their bodies",
  takes: { name: NAME },
  queryType: "FUNCTION",
  find: async (snapshot, args) => (await import("../../graph/def.ts")).def(snapshot, args.name, args),
});

export const callers: Row<"name"> = graphRow({
  name: "callers",
  summary: "list the calls of a name, the resolved ones first",
  details: ['A call marked "by name" has the right name, but what it is called on is not known.'],
  takes: { name: NAME },
  queryType: "FUNCTION",
  find: async (snapshot, args) => (await import("../../graph/callers.ts")).callers(snapshot, args.name, args),
});

export const callees: Row<"name"> = graphRow({
  name: "callees",
  summary: "list the calls that a definition makes, and where each leads",
  takes: { name: NAME },
  queryType: "FUNCTION",
  find: async (snapshot, args) => (await import("../../graph/callees.ts")).callees(snapshot, args.name, args),
});

export const trace: Row<"from" | "to"> = graphRow({
  name: "trace",
  summary: "find a chain of calls from one definition to another",
  takes: { from: "the name that the chain starts at", to: "the name that it ends at" },
  queryType: "FUNCTION",
  find: async (snapshot, args) => (await import("../../graph/trace.ts")).trace(snapshot, args.from, args.to, args),
});

export const imports: Row<"path"> = graphRow({
  name: "imports",
  summary: "list the imports of a file, and the files that they lead to",
  takes: { path: PATH },
  queryType: "IMPORTS",
  maxTokens: 1000,
  find: async (snapshot, args) => (await import("../../graph/imports.ts")).imports(snapshot, args.path, args),
});

export const importers: Row<"path"> = graphRow({
  name: "importers",
  summary: "list the imports that lead to a file, directly or through re-exports",
  takes: { path: PATH },
  queryType: "IMPORTS",
  maxTokens: 600,
  find: async (snapshot, args) => (await import("../../graph/importers.ts")).importers(snapshot, args.path, args),
});

export const tests: Row<"subject"> = graphRow({
  name: "tests",
  summary: "list the tests that cover a name or a file, and the command that runs them",
  takes: { subject: "a name, as for def, or a file" },
  queryType: "TESTS",
  find: async (snapshot, args) => (await import("../../graph/tests.ts")).tests(snapshot, args.subject, args),
});

export const GRAPH_OPERATIONS: readonly Operation[] = [
  outline,
  def,
  callers,
  callees,
  trace,
  imports,
  importers,
  tests,
];
