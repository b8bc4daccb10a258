/**
 * The syntax layer. Each file in `fixtures/languages/` has its expected facts beside it, in a file with `.facts` added
 * to its name, as `scripts/oracles/listing.ts` prints them.
 */

import assert from "node:assert/strict";
import { listing } from "../scripts/oracles/listing.ts";

const folder = new URL("fixtures/languages/", import.meta.url);
const read = (name) => Deno.readTextFileSync(new URL(name, folder));
const fixtures = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => !name.endsWith(".facts"))
  .sort();

for (const name of fixtures) {
  Deno.test(`facts of ${name}`, async () => {
    assert.equal(await listing(name, read(name)), read(`${name}.facts`));
  });
}
