/**
 * A program that uses the library, in a process of its own so that the benchmark's work does not disturb it. Each line
 * of stdin is a question as JSON: an operation, the names of its positional parameters, and its arguments. For each, it
 * prints the time that the answer took and the answer's `parsedFiles`, or else the error.
 */
import { createInterface } from "node:readline";
import { Repository } from "../../src/mod.ts";
import { messageOf } from "../../src/workspace/errors.ts";

await using repository = new Repository(".", { watch: true });
for await (const line of createInterface({ input: process.stdin })) {
  const [operation, names, args]: [string, string[], Record<string, unknown>] = JSON.parse(line);
  const method: (...values: never[]) => Promise<{ parsedFiles?: number }> = repository[operation as "status"];
  // A method's last parameter is its options, which hold the other arguments.
  const values = [...names.slice(0, method.length - 1).map((name) => args[name]), args];
  try {
    const began = performance.now();
    const { parsedFiles } = await method.apply(repository, values as never[]);
    console.log(JSON.stringify({ ms: performance.now() - began, parsedFiles }));
  } catch (error) {
    console.log(JSON.stringify({ error: messageOf(error) }));
  }
}
