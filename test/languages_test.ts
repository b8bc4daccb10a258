/** Everything particular to a language is in `src/languages/`, and each language there is complete. */
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { languageOf, LANGUAGES } from "../src/languages/table.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const sources = readdirSync(`${root}src`, { recursive: true }).filter((path) => path.endsWith(".ts"));
const parse = (path) =>
  ts.createSourceFile(path, readFileSync(`${root}src/${path}`, "utf8"), ts.ScriptTarget.Latest, true);

/** These are written inside another language's files, or run only inside their platform. */
const WITHOUT_TEST_RUNNER = ["vue", "svelte", "astro", "notebook", "bsl"];

for (const { name, rules, syntax, imports, tests, audit } of LANGUAGES) {
  Deno.test(`${name} has every part`, async () => {
    assert.ok((await syntax()).syntax, "a syntax");
    const samples = readdirSync(`${root}test/fixtures/languages`).filter((file) => languageOf(file)?.name === name);
    assert.ok(
      rules.family === "bsl" || samples.length > 0,
      "a sample in test/fixtures/languages (1C's are in bsl_test.ts and fixtures/onec)",
    );
    if (rules.family === "" || rules.isMetadata) return;
    assert.equal(typeof (await imports?.())?.resolveImport, "function", "an import resolver");
    assert.ok(existsSync(`${root}test/fixtures/references/${name}.json`), "a case in test/fixtures/references");
    assert.ok(audit?.rules.length > 0, "audit rules");
    const runner = typeof (await tests?.())?.testCommand;
    assert.equal(runner, WITHOUT_TEST_RUNNER.includes(name) ? "undefined" : "function", "a test runner");
  });
}

Deno.test("no two languages claim the same files", () => {
  const files = LANGUAGES.flatMap(({ files }) => files.split(" "));
  assert.deepEqual(files, [...new Set(files)]);
});

Deno.test("the table loads only the languages' descriptions", () => {
  const loaded = new Set(["languages/table.ts"]);
  for (const path of loaded) {
    for (const node of parse(path).statements.filter(ts.isImportDeclaration)) {
      if (!node.importClause?.isTypeOnly) {
        loaded.add(new URL(node.moduleSpecifier.text, `file:///${path}`).pathname.slice(1));
      }
    }
  }
  const light =
    /^languages\/(?:table|rules|running_queries|\w+\/(?:language|audit)|bsl\/(?:modules|kinds)|shared\/literals)\.ts$|^workspace\/paths\.ts$|^host\//;
  assert.deepEqual([...loaded].filter((path) => !light.test(path)), []);
});

/** Code that knows kinds of file or of text, whether or not they are parsed, or that uses a word in another sense. */
const EXEMPT = [
  /^workspace\/(?:roles|secrets)\.ts$/, // Tests, documentation, generated files and credentials.
  /^search\/.*types\.ts$/, // ripgrep's table for `--type`.
  /^rank\/query\/(?:traceback|sections)\.ts$/, // Stack traces and web addresses in a bug report.
  /^(?:cli|host|sandbox)\//, // Shells, and the program's own files.
  /^library\/node\/connection\.ts$/, // The name of the program's own server script.
];

Deno.test("no code outside src/languages tests for a language", () => {
  // Markdown is also an output format, and a single letter has too many other uses.
  const names = LANGUAGES.flatMap(({ name, rules }) => [name, rules.family]).filter((name) =>
    name.length > 1 && name !== "markdown"
  );
  const endings = LANGUAGES.filter(({ rules }) => rules.family).flatMap(({ files }) => files.match(/(?<=\.)\w+/g)).join(
    "|",
  );
  const isFileName = new RegExp(`^[\\w/]*\\.(?:${endings})$`);
  const matchesEnding = new RegExp(String.raw`\\\.(?:\(\?:(?:[^()]*\|)?)?(?:${endings})\??[$|)]`);
  const namesLanguage = (node) => {
    if (ts.isRegularExpressionLiteral(node)) return matchesEnding.test(node.text);
    if (!ts.isStringLiteralLike(node)) return false;
    const comparedWith = ts.isBinaryExpression(node.parent) ? node.parent.left.getText() : "";
    const isFamily = node.text !== "" && /\b(?:family|language(?:Of\(.*)?\W*(?:name)?)$/.test(comparedWith);
    const isImportOfFolder = /\/languages\/(?!shared\/)\w+\//.test(node.text);
    return isFamily || isImportOfFolder || names.includes(node.text) || isFileName.test(node.text);
  };
  const found = [];
  for (
    const path of sources.filter((path) => !path.startsWith("languages/") && !EXEMPT.some((one) => one.test(path)))
  ) {
    const visit = (node) => {
      if (namesLanguage(node)) found.push(`${path}: ${node.getText()}`);
      ts.forEachChild(node, visit);
    };
    visit(parse(path));
  }
  assert.deepEqual(found, []);
});
