/**
 * Compares `callers` with a compiler, on methods that are called and whose name another type's method has too.
 *
 *     deno run -A scripts/oracles/references.ts typescript|java|go FOLDER [--sample=N] [--saved=FILE] [--verbose]
 *
 * `java` or `go` must be on the path. `--saved` keeps the compiler's findings in a file, for the next run. A listed call
 * that the compiler cannot resolve, as on a value from a dependency that is not installed, counts as wrong.
 * A call that reaches the method through an interface, a base or a destructured name is neither required nor wrong.
 */

import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { Repository } from "../../src/mod.ts";
import { digestOfText } from "../../src/workspace/digest.ts";
import type { Finding } from "./compilers/typescript_calls.ts";
import { runOracle, sourceFiles } from "./score.ts";

const [language, given] = Deno.args;
const folder = realpathSync(given!);
const option = (name: string) => Deno.args.find((one) => one.startsWith(`--${name}=`))?.split("=")[1];
const program = (name: string) => fileURLToPath(new URL(`compilers/${name}`, import.meta.url));

async function compile(): Promise<Finding[]> {
  if (language === "go") return runOracle("go", ["run", program("calls.go"), folder], []);
  if (language === "java") return runOracle("java", [program("Calls.java")], sourceFiles(folder, ["java"]));
  const { typescriptFindings } = await import("./compilers/typescript_calls.ts");
  return typescriptFindings(folder, sourceFiles(folder, ["typescript", "tsx"]));
}

const saved = option("saved");
const json = saved && existsSync(saved) ? readFileSync(saved, "utf8") : JSON.stringify(await compile());
if (saved) writeFileSync(saved, json);
const findings: Finding[] = JSON.parse(json.replaceAll(`${folder}/`, ""));

const compiled = new Set(findings.flatMap((one) => "compiled" in one ? one.compiled : []));
const methods = Map.groupBy(findings.filter((one) => "method" in one), ({ method }) => method);
const allCalls = findings.filter((one) => "target" in one);
const calls = Map.groupBy(allCalls.filter(({ isDetached }) => !isDetached), ({ target }) => target);
const detachedCalls = Map.groupBy(allCalls.filter(({ isDetached }) => isDetached), ({ target }) => target);
const nameOf = (method: string) => method.slice(method.lastIndexOf(".") + 1);
const namesakes = Map.groupBy(methods.keys(), nameOf);
const linesCalling = (method: string) => (calls.get(method) ?? []).map(({ path, line }) => `${path}:${line}`);
// Ordering by a digest gives a sample that is the same on every run. A method of an anonymous class has no name to ask for.
const sample = [...methods.keys()]
  .filter((method) => namesakes.get(nameOf(method))!.length > 1 && calls.has(method) && !method.includes(":."))
  .sort((a, b) => digestOfText(a) - digestOfText(b)).slice(0, Number(option("sample") ?? 200));

const counts = { calls: 0, listed: 0, resolved: 0, allResolved: 0, allListed: 0, wrong: 0 };
const report = (what: string, method: string, place: string) => {
  if (Deno.args.includes("--verbose")) console.log(`${what} ${method.split(":")[1]} ${place}`);
};
await using repository = new Repository(folder);
for (const method of sample) {
  const expected = new Set(linesCalling(method));
  const indirect = new Set(methods.get(method)!.flatMap(({ overrides }) => overrides ?? []).flatMap(linesCalling));
  for (const { path, line } of detachedCalls.get(method) ?? []) indirect.add(`${path}:${line}`);
  const { results } = await repository.callers(method) as {
    results: { path: string; startLine: number; type?: string; confidence?: string }[];
  };
  const byLine = Map.groupBy(results.filter(({ path }) => compiled.has(path)), (one) => `${one.path}:${one.startLine}`);
  counts.calls += expected.size;
  for (const place of expected) if (!byLine.has(place)) report("missed", method, place);
  for (const [place, here] of byLine) {
    const isTrue = expected.has(place);
    // A method that is passed as a value is listed too, but not every compiler's program reports it.
    if (!isTrue && here.every(({ type }) => type !== "call")) continue;
    const isResolved = here.some(({ confidence }) => confidence === "resolved");
    counts.allListed++;
    if (isResolved) counts.allResolved++;
    if (isTrue) counts.listed++;
    if (isTrue && isResolved) counts.resolved++;
    if (!isTrue && !indirect.has(place)) counts.wrong++;
    if (isTrue !== isResolved) report(isTrue ? "unresolved" : "misresolved", method, place);
    else if (!isTrue && !indirect.has(place)) report("wrong", method, place);
  }
}

const share = (part: number, whole: number) => `${(100 * part / whole).toFixed(1)}%`;
console.log(
  `${sample.length} methods, ${counts.calls} calls: listed ${share(counts.listed, counts.calls)}, ` +
    `resolved ${share(counts.resolved, counts.calls)}, precision of resolved ${
      share(counts.resolved, counts.allResolved)
    }, ` +
    `of the list ${share(counts.allListed - counts.wrong, counts.allListed)}`,
);
