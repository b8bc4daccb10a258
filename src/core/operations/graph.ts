/** The rows that answer from definitions, calls and imports. */
import type { ResultLimits } from "../../resolve/budget.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Answer, Findings, QueryType } from "../../result/answer.ts";
import { citing, type CitingOptions } from "../citing.ts";
import type { Operation } from "../operation.ts";
import { option, positional, REQUIRED } from "../parameters.ts";
import { findEach } from "../several.ts";

type Row<Key extends string, Value = string> = Operation<Record<Key, Value> & CitingOptions, Answer>;

interface GraphRow<Key extends string, Value> {
  name: string;
  summary: string;
  details?: readonly string[];
  /** The description of each positional argument. */
  takes: Record<Key, string>;
  /** Its one argument may be repeated. */
  takesSeveral?: true;
  /** The default is `FUNCTION`. */
  queryType?: QueryType;
  maxTokens?: number;
  find(resolver: Resolver, args: Record<Key, Value> & ResultLimits): Promise<Findings>;
}

/** No printed result takes fewer tokens than this. */
const LEAST_TOKENS = 3;

function graphRow<Key extends string, Value extends string | string[] = string>(
  { takes, takesSeveral, queryType = "FUNCTION", maxTokens = 1000, find, ...description }: GraphRow<Key, Value>,
): Row<Key, Value> {
  const keys = Object.keys(takes) as Key[];
  const row = citing<Record<Key, Value> & ResultLimits>({
    ...description,
    parameters: keys.map((name) => positional(name, takesSeveral ? "strings" : "string", takes[name], REQUIRED)),
    limits: { maxTokens },
    async answer(snapshot, args) {
      const { Resolver } = await import("../../resolve/resolver.ts");
      const query = keys.flatMap((key): string | string[] => args[key]).join(" ");
      return { query, queryType, ...await find(new Resolver(snapshot, args), args) };
    },
  });
  return {
    ...row,
    print: (index, args, task, output) =>
      row.print(index, { ...args, maxCited: Math.ceil((args.maxTokens ?? maxTokens) / LEAST_TOKENS) }, task, output),
  };
}

const NAME = "a function, method, class or constant: load, Store.load, Store::load or shop.store.load";
const PATH = "a file";

export const outline: Row<"path", string[]> = graphRow({
  name: "outline",
  summary: "list the definitions of files, with their ranges and signatures",
  takes: { path: "one or more files" },
  takesSeveral: true,
  maxTokens: 2000,
  async find(resolver, args) {
    const { outline } = await import("../../operations/def.ts");
    return findEach(args.path, (path) => outline(resolver.snapshot, path, args));
  },
});

export const def: Row<"name", string[]> = graphRow({
  name: "def",
  summary: "show the definitions of names, with their bodies",
  takes: { name: `one or more names, each of ${NAME}` },
  takesSeveral: true,
  maxTokens: 2000,
  async find(resolver, args) {
    const { def } = await import("../../operations/def.ts");
    return findEach(args.name, (name) => def(resolver, name, args));
  },
});

export const callers: Row<"name"> = graphRow({
  name: "callers",
  summary: "list the calls of a name, the resolved ones first",
  details: [
    'A call marked "by name" has the right name, but what it is called on is not known.',
    "Places that pass a function, read it as a property or name it in a route are listed too, each with a label.",
  ],
  takes: { name: NAME },
  find: async (resolver, args) => (await import("../../operations/callers.ts")).callers(resolver, args.name, args),
});

export const refs: Row<"name"> = graphRow({
  name: "refs",
  summary: "list every reference to a name, by file",
  details: [
    "Calls, values, reads, writes, imports, types, overrides, strings and templates: all that a rename changes.",
  ],
  takes: { name: NAME },
  maxTokens: 2000,
  find: async (resolver, args) => (await import("../../operations/refs.ts")).refs(resolver, args.name, args),
});

export const subtypes: Row<"name"> = graphRow({
  name: "subtypes",
  summary: "list what extends, implements or overrides a name",
  takes: { name: "a class, interface or trait, or one of its methods" },
  find: async (resolver, args) => (await import("../../operations/subtypes.ts")).subtypes(resolver, args.name, args),
});

export const callees: Row<"name"> = graphRow({
  name: "callees",
  summary: "list the calls that a definition makes, and where each leads",
  takes: { name: NAME },
  find: async (resolver, args) => (await import("../../operations/callees.ts")).callees(resolver, args.name, args),
});

export const trace: Row<"from" | "to"> = graphRow({
  name: "trace",
  summary: "find a chain of calls from one definition to another",
  takes: { from: "the name that the chain starts at", to: "the name that it ends at" },
  find: async (resolver, args) => (await import("../../operations/trace.ts")).trace(resolver, args.from, args.to),
});

export const imports: Row<"path"> = graphRow({
  name: "imports",
  summary: "list the imports of a file, and the files that they lead to",
  takes: { path: PATH },
  queryType: "IMPORTS",
  find: async (resolver, args) => (await import("../../operations/imports.ts")).imports(resolver, args.path, args),
});

export const importers: Row<"path"> = graphRow({
  name: "importers",
  summary: "list the imports that lead to a file, directly or through re-exports",
  takes: { path: PATH },
  queryType: "IMPORTS",
  find: async (resolver, args) => (await import("../../operations/importers.ts")).importers(resolver, args.path, args),
});

export const tests: Row<"subject"> = graphRow({
  name: "tests",
  summary: "list the tests that cover a name or a file, and the command that runs them",
  takes: { subject: "a name, as for def, or a file" },
  queryType: "TESTS",
  find: async (resolver, args) => (await import("../../operations/tests/tests.ts")).tests(resolver, args.subject, args),
});

export interface ImpactOptions {
  /** The text of a unified diff that is already applied. */
  diff?: string;
}

export const impact: Operation<ImpactOptions & { subjects?: string[] } & CitingOptions, Answer> = citing({
  name: "impact",
  summary: "list what a change reaches, and the tests to run",
  details: [
    "The change is some names and paths, or - for a unified diff that is already applied: git diff main | fastcontext impact -",
    "With no argument, it is the files that differ from git's index.",
  ],
  parameters: [
    positional("subjects", "strings", "names as for def, files and folders, or -", { placeholder: "NAME|PATH" }),
    option("diff", "string", "the diff that - stands for, in place of stdin", { placeholder: "TEXT" }),
  ],
  limits: { maxTokens: 2000 },
  async answer(snapshot, args) {
    const { Resolver } = await import("../../resolve/resolver.ts");
    const { impact } = await import("../../operations/impact/impact.ts");
    return {
      query: args.subjects?.join(" ") ?? "",
      queryType: "TESTS",
      ...await impact(new Resolver(snapshot, args), args),
    };
  },
});

export const GRAPH_OPERATIONS: readonly Operation[] = [
  outline,
  def,
  callers,
  refs,
  subtypes,
  callees,
  trace,
  imports,
  importers,
  tests,
  impact,
];
