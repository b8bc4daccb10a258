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
