/**
 * One case for each language. The first file defines `due` and the second imports it and calls it on its last line.
 * Another file defines a `due` of its own, so a match by name alone would not do.
 */
import assert from "node:assert/strict";
import { GraphProject } from "./support/graph.ts";

const SCRIPT = "export function due() {}\n";

// deno-fmt-ignore
const CASES = {
  python: { "src/shop/tax.py": "def due(): pass", "app/main.py": "from shop import tax\ntax.due()", "src/shop/__init__.py": "", "src/shop/fee.py": "def due(): pass" },
  javascript: { "lib/tax.js": "exports.due = () => 1;", "main.js": "const tax = require('./lib/tax');\ntax.due();", "lib/fee.js": "exports.due = () => 2;" },
  typescript: { "packages/core/src/tax.ts": SCRIPT, "apps/web/main.ts": "import { due } from '@shop/core/levy';\ndue();", "packages/core/package.json": '{"name":"@shop/core","exports":{"./levy":{"import":"./dist/tax.js"}}}', "apps/web/fee.ts": SCRIPT },
  tsx: { "src/tax.ts": SCRIPT, "src/ui/Row.tsx": "import * as tax from '../tax.js';\nconst row = <b>{tax.due()}</b>;", "src/fee.ts": SCRIPT },
  vue: { "src/tax.ts": SCRIPT, "src/App.vue": "<script setup>\nimport { due } from '@/tax';\ndue();</script>", "src/fee.ts": SCRIPT },
  svelte: { "src/lib/tax.ts": SCRIPT, "src/routes/+page.svelte": "<script>\nimport { due } from '$lib/tax';\ndue();</script>", "src/fee.ts": SCRIPT },
  go: { "tax/rates.go": "package tax\nfunc due() {}", "main.go": 'package main\nimport "example.com/shop/v2/tax"\nfunc main() { tax.due() }', "go.mod": "module example.com/shop/v2\n", "fee/fee.go": "package fee\nfunc due() {}" },
  rust: { "core/src/money/tax.rs": "pub fn due() {}", "app/src/main.rs": "use shop_core::money::tax;\nfn main() { tax::due(); }", "core/Cargo.toml": '[package]\nname = "shop-core"', "core/src/lib.rs": "pub mod money;\npub fn due() {}", "core/src/money/mod.rs": "" },
  java: { "src/shop/Tax.java": "package shop; class Tax { static void due() {} }", "src/app/Main.java": "package app;\nimport static shop.Tax.due;\nclass Main { void run() { due(); } }", "src/old/Tax.java": "package old; class Tax { static void due() {} }" },
  kotlin: { "lib/Rates.kt": "package com.shop.tax\nfun due() {}", "app/Main.kt": "package com.app\nimport com.shop.tax.due\nfun main() { due() }", "lib/Fee.kt": "package com.shop.fee\nfun due() {}" },
  scala: { "src/shop/Tax.scala": "package shop\nobject Tax { def due() = 1 }", "src/app/Main.scala": "package app\nimport shop.{Tax => Levy}\nobject Main { def run() = Levy.due() }", "src/shop/Fee.scala": "package shop\nobject Fee { def due() = 1 }" },
  c: { "include/shop/tax.h": "static inline int due(void) { return 1; }", "src/main.c": "#include <shop/tax.h>\nint main(void) { return due(); }", "src/fee.c": "static int due(void) { return 2; }" },
  cpp: { "src/tax.hpp": "namespace tax { inline int due() { return 1; } }", "src/ui/main.cpp": '#include "../tax.hpp"\nint main() { return tax::due(); }', "src/fee.hpp": "namespace fee { inline int due() { return 2; } }" },
  csharp: { "Core/Tax.cs": "namespace Shop.Money;\nclass Tax { public static void due() {} }", "App/Main.cs": "using Shop.Money;\nnamespace App;\nclass Main { void Run() { Tax.due(); } }", "Old/Tax.cs": "namespace Old;\nclass Tax { public static void due() {} }" },
  ruby: { "lib/shop/tax.rb": "module Shop\n  module Tax\n    def self.due; end\n  end\nend", "bin/main.rb": "require 'shop/tax'\nShop::Tax.due", "lib/shop/fee.rb": "module Fee\n  def self.due; end\nend" },
  php: { "src/Money/Tax.php": "<?php namespace Shop\\Money;\nclass Tax { static function due() {} }", "web/index.php": "<?php\nuse Shop\\Money\\Tax as Levy;\nLevy::due();", "composer.json": '{"autoload":{"psr-4":{"Shop\\\\":"src/"}}}', "src/Tax.php": "<?php namespace Shop;\nclass Tax { static function due() {} }" },
  swift: { "Sources/Money/Tax.swift": "struct Tax { static func due() {} }", "Sources/App/main.swift": "import Money\nTax.due()", "Sources/App/Fee.swift": "struct Fee { static func due() {} }" },
  dart: { "lib/src/tax.dart": "void due() {}", "bin/main.dart": "import 'package:shop/src/tax.dart' as tax;\nvoid main() { tax.due(); }", "pubspec.yaml": "name: shop\n", "lib/fee.dart": "void due() {}" },
  lua: { "lua/shop/tax/init.lua": "local M = {}\nfunction M.due() end\nreturn M", "plugin/main.lua": "local tax = require('shop.tax')\ntax.due()", "lua/fee.lua": "local M = {}\nfunction M.due() end\nreturn M" },
  bash: { "lib/tax.sh": "due() { :; }", "bin/main.sh": 'source "$ROOT/lib/tax.sh"\ndue', "lib/fee.sh": "due() { :; }" },
  elixir: { "lib/shop/tax_table.ex": "defmodule Shop.TaxTable do\n  def due(), do: 1\nend", "lib/main.exs": "alias Shop.TaxTable\nTaxTable.due()", "lib/fee.ex": "defmodule Fee do\n  def due(), do: 1\nend" },
  haskell: { "src/Shop/Tax.hs": "module Shop.Tax where\ndue x = x", "app/Main.hs": "import qualified Shop.Tax as T\nmain = T.due 1", "src/Shop/Fee.hs": "module Shop.Fee where\ndue x = x" },
  zig: { "src/money/tax.zig": "pub fn due() void {}", "src/main.zig": 'const tax = @import("money/tax.zig");\npub fn main() void { tax.due(); }', "src/fee.zig": "pub fn due() void {}" },
  bsl: { "src/Модули/Налог.os": "Функция due() Экспорт\nКонецФункции", "cmd/main.os": '#Использовать "../src"\nналог.DUE();', "old/Сбор.os": "Функция due() Экспорт\nКонецФункции" },
};

for (const [language, files] of Object.entries(CASES)) {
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
