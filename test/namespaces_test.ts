/** Files of C# and PHP that declare several namespaces. */
import assert from "node:assert/strict";
import { GraphProject } from "./support/graph.ts";

const CSHARP = `namespace Shop {
  class Tax { public static void Due() {} }
  class Till { void Run() { Tax.Due(); } }
}
namespace Bank {
  class Tax { public static void Due() {} }
  class Desk { void Run() { Tax.Due(); } }
  namespace Loans {
    class Rate { public static void Fix() { Tax.Due(); } }
  }
}`;

Deno.test("each class of a C# file is in its own namespace, and namespaces nest", async () => {
  using project = new GraphProject({
    "All.cs": CSHARP,
    "Use.cs": "using Bank;\nusing Bank.Loans;\nclass Use { void Run() {\nTax.Due();\nRate.Fix();\nShop.Tax.Due();\n} }",
  });
  assert.deepEqual(await project.files("def", { name: "Bank.Tax" }), ["All.cs:6"]);
  assert.deepEqual(await project.callers("Shop.Tax.Due"), ["All.cs:3", "Use.cs:6"]);
  assert.deepEqual(await project.callers("Bank.Tax.Due"), ["All.cs:7", "All.cs:9", "Use.cs:4"]);
  assert.deepEqual(await project.callers("Bank.Loans.Rate.Fix"), ["Use.cs:5"]);
});

for (const [open, close] of [[";", ""], [" {", "}"]]) {
  Deno.test(`each part of a PHP file has its own names and imports: namespace A${open}`, async () => {
    const part = (name) =>
      `namespace ${name}${open}\nuse Lib${name}\\Log;\nfunction due() {}\nfunction run() { due(); Log::put(); }\n${close}\n`;
    const log = (name) => `<?php\nnamespace Lib${name};\nclass Log { static function put() {} }\n`;
    using project = new GraphProject({
      "all.php": `<?php\n${part("A")}${part("B")}`,
      "a.php": log("A"),
      "b.php": log("B"),
      "use.php": "<?php\nuse function B\\due;\ndue();\n",
    });
    assert.deepEqual(await project.callers("A\\due"), ["all.php:5"]);
    assert.deepEqual(await project.callers("B\\due"), ["all.php:10", "use.php:3"]);
    assert.deepEqual(await project.callers("LibB\\Log::put"), ["all.php:10"]);
  });
}

Deno.test("a call outside any definition is listed by name if its file has several namespaces", async () => {
  using project = new GraphProject({
    "a.php": "<?php\nnamespace A {\nfunction due() {}\n}\nnamespace {\nfunction due() {}\ndue();\n}\n",
  });
  assert.deepEqual(await project.callers("A\\due"), ["a.php:7?"]);
});

Deno.test("a PHP name may start at an imported namespace, or at one inside the current namespace", async () => {
  const pages = (namespace) =>
    `<?php\nnamespace ${namespace};\nclass Pages { static function make() {} function save() {} }\nfunction help() {}\n`;
  using project = new GraphProject({
    "http.php": pages("App\\Http"),
    "admin.php": pages("App\\Http\\Admin"),
    "class.php": "<?php\nnamespace App;\nclass Http {}\n",
    "inside.php": "<?php\nnamespace App\\Http;\nAdmin\\Pages::make();\n",
    "use.php": String.raw`<?php
use App\Http as Web, App\Http\Admin;
class Drafts extends Web\Pages {}
function run(Web\Pages $web, Admin\Pages $admin) {
  Web\Pages::make();
  Admin\Pages::make();
  Web\Admin\Pages::make();
  $web->save();
  $admin->save();
  Admin\help();
  Drafts::make();
}`,
  });
  assert.deepEqual(await project.callers("App\\Http\\Pages::make"), ["use.php:5", "use.php:11"]);
  assert.deepEqual(await project.callers("App\\Http\\Admin\\Pages::make"), ["inside.php:3", "use.php:6", "use.php:7"]);
  assert.deepEqual(await project.callers("App\\Http\\Pages::save"), ["use.php:8"]);
  assert.deepEqual(await project.callers("App\\Http\\Admin\\help"), ["use.php:10"]);
  const uses = await project.files("refs", { name: "App\\Http\\Pages" });
  assert.deepEqual(uses, ["http.php:3", "use.php:3", "use.php:4", "use.php:5"]);
});
