/** The reading of options, against the runtime's `parseArgs`. */
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import * as fc from "fast-check";
import { parseCommandLine } from "../src/cli/parse.ts";

const OPTIONS = {
  "ignore-case": { type: "boolean", short: "i" },
  multiline: { type: "boolean", short: "U" },
  regexp: { type: "string", short: "e", multiple: true },
};
const WORDS = "a - -- -i -iU -e -ie -ex -Uei -y -iy --regexp --regexp= --regexp=a=b --multiline --multiline=1 --nope";

function expectedOf(args) {
  const { values, positionals: [pattern, ...paths] } = parseArgs({ args, options: OPTIONS, strict: false });
  const { "ignore-case": ignoreCase, multiline, regexp, ...unknown } = values;
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  const isWrong = ({ kind, name, value }) => kind === "option" && (name === "regexp") === (value === undefined);
  if (Object.keys(unknown).length > 0 || tokens.some(isWrong)) return undefined;
  const expected = { ignoreCase, multiline, regexp, pattern, paths: paths.length > 0 ? paths : undefined };
  return JSON.parse(JSON.stringify(expected));
}

Deno.test("options are read as parseArgs reads them", async () => {
  const property = fc.asyncProperty(fc.array(fc.constantFrom(...WORDS.split(" ")), { maxLength: 5 }), (args) => {
    const expected = expectedOf(args);
    const parse = () => parseCommandLine(["grep", ...args]).invocation.args;
    if (expected) assert.deepEqual(parse(), expected);
    else assert.throws(parse, /unknown option|needs a value|takes no value/);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
