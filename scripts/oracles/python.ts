/**
 * Compares Python facts with those of Python's `ast`. Definitions agree on their qualified name, first line and last
 * line; calls on their name and line. Files that `ast` rejects are left out.
 *
 *     deno run -A scripts/oracles/python.ts FOLDER [--verbose]
 */

import { extractFacts } from "../../src/languages/extract.ts";
import { readSource, runOracle, Score, sourceFiles } from "./score.ts";

const verbose = Deno.args.includes("--verbose");
const definitionScore = new Score("definitions", verbose);
const callScore = new Score("calls", verbose);
const script = `${import.meta.dirname}/python_ast.py`;
type Expected = { path: string; definitions: string[]; calls: string[] };

for (const expected of runOracle<Expected>("python3", [script], sourceFiles(Deno.args[0]!, ["python"]))) {
  const { path } = expected;
  const { definitions, calls } = await extractFacts(path, readSource(path));
  const ranges = definitions.map(({ startLine, endLine, symbol }) => `${startLine}-${endLine} ${symbol}`);
  definitionScore.compare(path, expected.definitions, ranges);
  callScore.compare(path, expected.calls, calls.map(({ line, name }) => `${line} ${name}`));
}
definitionScore.print();
callScore.print();
