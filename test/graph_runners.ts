/** Projects in which one test calls `due`, which fails, and the command that must run that test. */

const JS = { "due.mjs": "export function due() { throw new Error('due' + ' ran'); }\n" };
const NODE = "import { describe, it, test } from 'node:test';\nimport { due } from './due.mjs';\n";
const PYTHON = "def due(): raise Exception('due' + ' ran')\n";
const PYTEST = "from shop.tax import due\ndef test_due(): due()\n";
const UNITTEST =
  "import unittest\nfrom shop.tax import due\nclass Tax(unittest.TestCase):\n    def test_due(self): due()\n";
const GO = { "go.mod": "module shop\n", "a.go": 'package shop\nfunc due() { panic("due" + " ran") }\n' };
const GO_TEST = '\npackage shop\nimport "testing"\nfunc TestDue(t *testing.T) { due() }\n';
const CARGO = '[package]\nname = "shop"\nedition = "2021"\n[features]\nslow = []\n';
const RUST = 'pub fn due() { panic!("{} ran", "due") }\n';
/** Like the standard library's, this `describe` makes one test of a group, whose own tests cannot be filtered. */
const BDD = {
  "deno.json": '{ "imports": { "@std/testing/bdd": "./bdd.js" } }',
  "bdd.js": "export const describe = (name, body) => Deno.test(name, body);\nexport const it = (_, body) => body();\n",
};
const DENO = "import { describe, it } from '@std/testing/bdd';\nimport { due } from './due.mjs';\n";
const COMMON_JS = { "due.js": "exports.due = function () { throw new Error('due' + ' ran'); };" };
const REQUIRE = "const { due } = require('../due');\n";
const withScripts = (runner, scripts) => ({
  ...COMMON_JS,
  "package.json": JSON.stringify({ scripts, devDependencies: { [runner]: "*" } }),
});

// deno-fmt-ignore
export const RUNS = [
  ["node --test --test-name-pattern cart a.test.mjs", { ...JS, "a.test.mjs": `${NODE}test('cart', async (t) => {\n  await t.test('adds', () => due());\n});` }],
  ["node --test --test-name-pattern adds a.test.mjs", { ...JS, "a.test.mjs": `${NODE}describe('cart', () => {\n  it('adds', () => due());\n});` }],
  ["node --test a.test.mjs", { ...JS, "a.test.mjs": `${NODE}test(String(1), async (t) => {\n  await t.test('adds', () => due());\n});` }],
  ["node --test --test-name-pattern 'all it' a.test.mjs", { ...JS, "a.test.mjs": `${NODE}test('--all it\\'s', () => due());` }],
  ["node --test-name-pattern adds '[id].test.mjs'", { ...JS, "[id].test.mjs": `${NODE}test('adds', () => due());` }],
  ["deno test -A --filter cart a.test.js", { ...JS, ...BDD, "a.test.js": `${DENO}describe('cart', () => {\n  it('adds', () => due());\n});` }],
  ["deno test -A a.test.js", { ...JS, ...BDD, "a.test.js": `${DENO}describe(due.name, () => {\n  it('adds', () => due());\n});` }],
  ["cd web && deno test -A --filter 'adds ' a.test.js", { "web/deno.json": '{ "imports": { "tax": "../due.mjs" } }', ...JS, "web/a.test.js": "import { due } from 'tax';\nDeno.test(`adds ${1}`, () => due());" }],
  ["npx jest -t adds --runTestsByPath 'app/(shop)/[id]/a.test.js'", { "package.json": '{"devDependencies":{"jest":"*"}}', "due.js": "exports.due = function () { throw new Error('due' + ' ran'); };", "app/(shop)/[id]/a.test.js": "const { due } = require('../../../due');\ntest('adds', () => due());" }],
  ["npx vitest run -t 'adds ' '[id].test.js'", { ...JS, "package.json": "{}", "[id].test.js": "import { test } from 'vitest';\nimport { due } from './due.mjs';\ntest.each([1])('adds %i', () => due());" }],
  ["npx mocha -g 'adds \\(tax\\)' test/a.js", { ...withScripts("mocha", {}), "test/a.js": `${REQUIRE}it('adds (tax)', () => due());` }],
  ["READY=1 npx mocha --ui tdd -g adds test/a.js", { ...withScripts("mocha", { test: "eslint -c a.js && READY=1 mocha --ui tdd --reporter dot test" }), "test/a.js": `${REQUIRE}test('adds', () => process.env.READY && due());` }],
  ["npx jest --config test/e2e.json -t adds test/a.e2e-spec.js", { ...withScripts("jest", { test: "jest", "test:e2e": "jest --config test/e2e.json" }), "test/e2e.json": '{ "testRegex": "e2e-spec" }', "test/a.e2e-spec.js": `${REQUIRE}it('adds', () => due());` }],
  ["node --require ./ready.js --test --test-name-pattern adds test/a.js", { ...withScripts("none", { test: "node --require ./ready.js --test" }), "ready.js": "globalThis.ready = true;", "test/a.js": `${REQUIRE}const { test } = require('node:test');\ntest('adds', () => ready && due());` }],
  ["ruby -Ilib:test test/a_test.rb -n /adds./", { "lib/due.rb": "def due; raise 'due' + ' ran'; end", "test/a_test.rb": "require 'minitest/autorun'\nrequire 'due'\ndescribe 'Cart' do\n  it \"adds #{1}\" do\n    due\n  end\nend\n" }],
  ["python -m pytest tests/test_a.py::test_due", { "shop/tax.py": PYTHON, "tests/test_a.py": PYTEST }],
  ["cd api && PYTHONPATH=src python -m pytest tests/test_a.py::test_due", { "api/pyproject.toml": "", "api/src/shop/tax.py": PYTHON, "api/tests/test_a.py": PYTEST }],
  ["python -m pytest tests/test_a.py::Tax::test_due", { "manage.py": "", "pyproject.toml": "[tool.pytest.ini_options]\n", "shop/tax.py": PYTHON, "tests/test_a.py": UNITTEST }],
  ["python -m pytest tests/test_b.py::test_due", { "manage.py": "", "shop/tax.py": PYTHON, "tests/test_b.py": PYTEST }],
  ["go test -tags db,slow . -run '^TestDue$'", { ...GO, "a_test.go": `//go:build (db || e2e) && slow && !short && go1.18 && unix\n${GO_TEST}` }],
  ["go test -tags db,e2e . -run '^TestDue$'", { ...GO, "a_test.go": `// +build db,!short\n// +build e2e\n${GO_TEST}` }],
  ["go test . -run '^TestDue$'", { ...GO, "a_test.go": `//go:build !windows && !short\n${GO_TEST}` }],
  ["GOOS=linux go test . -run '^TestDue$'", { ...GO, "a_linux_test.go": GO_TEST }],
  ["go test . -run '^TestAll$'", { ...GO, "a_test.go": 'package shop\nimport "testing"\nfunc testDue() { due() }\nfunc TestAll(t *testing.T) { testDue() }\n' }],
  ["cd k && cargo test -p shop adds -- --include-ignored", { "k/Cargo.toml": CARGO, "k/src/lib.rs": `${RUST}#[test]\n#[ignore]\nfn adds() { due() }` }],
  ["cargo test -p shop --features slow adds", { "Cargo.toml": CARGO, "src/lib.rs": `${RUST}#[cfg(all(test, feature = "slow"))]\nmod checks;`, "src/checks.rs": "#[test]\nfn adds() { crate::due() }" }],
  ["cargo test -p shop --features slow --example demo adds", { "Cargo.toml": `${CARGO}[[example]]\nname = "demo"\nrequired-features = ["slow"]`, "src/lib.rs": RUST, "examples/demo.rs": "fn main() {}\n#[test]\nfn adds() { shop::due() }" }],
];
