/**
 * A program that uses the library, in a process of its own so that the benchmark's work does not disturb it. For each
 * line of stdin, which is a question as JSON, it prints the time that the answer took and the answer's `parsedFiles`.
 */
import { createInterface } from "node:readline";
import { Repository } from "../../src/mod.ts";

await using repository = new Repository(".", { watch: true });
for await (const line of createInterface({ input: process.stdin })) {
  const [operation, argument] = JSON.parse(line);
  const began = performance.now();
  const { parsedFiles } = await repository[operation as "status"](argument);
  console.log(JSON.stringify({ ms: performance.now() - began, parsedFiles }));
}
