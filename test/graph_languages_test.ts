/**
 * One case for each language, in `fixtures/references/`.
 * The first file defines `due` and the second imports it and calls it on its last line.
 * Another file defines a `due` of its own, so a match by name alone would not do.
 */
import assert from "node:assert/strict";
import { LANGUAGES } from "../src/languages/table.ts";
import { GraphProject } from "./support/graph.ts";

for (const { name: language } of LANGUAGES.filter(({ rules }) => rules.family && !rules.isMetadata)) {
  const files = JSON.parse(Deno.readTextFileSync(new URL(`fixtures/references/${language}.json`, import.meta.url)));
  Deno.test(`${language}: an import and a call lead to the right file`, async () => {
    using project = new GraphProject(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text}\n`])),
    );
    const [home, user] = Object.keys(files);

    const imports = (await project.ask("imports", { path: user })).results;
    assert.deepEqual(imports.map(({ resolved }) => resolved), [[home]]);
    assert.deepEqual(await project.files("importers", { path: home }), [imports[0].file]);

    const calls = (await project.ask("callers", { name: "due" })).results;
    const line = files[user].split("\n").length;
    assert.deepEqual(calls.map(({ file, target }) => [file, target?.split(":")[0]]), [[`${user}:${line}`, home]]);
  });
}
