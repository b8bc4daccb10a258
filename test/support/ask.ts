/** Runs an operation in this process, on a project's files. */
import { execute } from "../../src/core/table.ts";
import { openIndex } from "./index.ts";

/** `text` gives what an operation prints, `json` its result, and `places` the `path:line` of each citation. */
export function asker(project) {
  const index = openIndex(project, { cache: false });
  async function text(operation, args) {
    let printed = "";
    await execute(index, { operation, args }, { write: (part) => void (printed += part), note() {} });
    return printed;
  }
  const json = async (operation, args) => JSON.parse(await text(operation, { ...args, json: true }));
  const places = async (operation, args) => (await json(operation, args)).results.map(({ file }) => file);
  return { text, json, places, [Symbol.dispose]: () => index.close() };
}
