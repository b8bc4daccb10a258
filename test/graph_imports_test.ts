import assert from "node:assert/strict";
import { GraphProject } from "./support/graph.ts";

Deno.test("importers finds every way that Python imports a module", async () => {
  using project = new GraphProject({
    "web/__init__.py": "from .guard.csrf import token\nVERSION = 1\n",
    "web/guard/__init__.py": "",
    "web/guard/csrf.py": "def token(): pass\n",
    "web/guard/a.py": "from . import csrf\n",
    "web/views/csrf.py": "def view():\n    from ..guard.csrf import token\n",
    "b.py": "import web.guard.csrf\n",
    "c.py": "from web.guard import (\n    a,\n    csrf,\n)\n",
    "d.py": "from web import token\n",
    "e.py": "import web\nweb.token()\n",
    "not_a.py": "from web import VERSION\nfrom web.views import csrf\n# import web.guard.csrf\n",
  });
  const { results } = await project.ask("importers", { path: "web/guard/csrf.py" });
  assert.deepEqual(results.map(({ file, reason }) => `${file} ${reason}`), [
    "web/guard/a.py:1 direct",
    "web/__init__.py:1 direct",
    "web/views/csrf.py:2 direct",
    "b.py:1 direct",
    "c.py:1 direct",
    "d.py:1 through web/__init__.py",
    "e.py:1 through web/__init__.py",
  ]);
});

Deno.test("imports marks what is external, and a package's own folder hides no standard module", async () => {
  using project = new GraphProject({
    "app/__init__.py": "",
    "app/json.py": "",
    "app/a.py": "import json\nfrom . import json\nfrom .gone import x\n",
  });
  const { results } = await project.ask("imports", { path: "app/a.py" });
  assert.deepEqual(results.map(({ resolved, external, reason }) => [resolved, external, reason]), [
    [[], true, "external"],
    [["app/json.py"], false, "app/json.py"],
    [[], false, "not found"],
  ]);
});

Deno.test("an entry file is imported without its name", async () => {
  using project = new GraphProject({
    "package.json": '{ "name": "shop", "main": "lib/start.js" }',
    "lib/start.js": "module.exports = 1;\n",
    "lib/ui/index.js": "module.exports = 2;\n",
    "lib/ui/deep/a.js": "require('..');\nrequire('shop');\n",
  });
  assert.deepEqual(await project.files("importers", { path: "lib/ui/index.js" }), ["lib/ui/deep/a.js:1"]);
  assert.deepEqual(await project.files("importers", { path: "lib/start.js" }), ["lib/ui/deep/a.js:2"]);
});

Deno.test("malformed manifests leave imports unresolved", async () => {
  using project = new GraphProject({
    "tsconfig.json": '{ "extends": "./tsconfig.json", "compilerOptions": { "paths": [1, null], "baseUrl": 3 }',
    "package.json": "null",
    "Cargo.toml": "[package",
    "a.ts": "import 'constructor';\n",
    "src/a.rs": "use other::thing;\n",
  });
  for (const path of ["a.ts", "src/a.rs"]) {
    assert.equal((await project.ask("imports", { path })).results[0].external, true);
  }
});

Deno.test("a path outside the work dir is refused", async () => {
  using project = new GraphProject({ "a.py": "", "../out.py": "import os\n" });
  for (const operation of ["outline", "imports", "importers"]) {
    await assert.rejects(project.ask(operation, { path: "../out.py" }), /outside the work dir/);
  }
  await assert.rejects(project.ask("tests", { subject: "../out.py" }), /outside the work dir/);
});

Deno.test("a list of imported names may be in any script", async () => {
  using project = new GraphProject({
    "shop/__init__.py": "",
    "shop/счёт.py": "",
    "main.py": "from shop import (\n    счёт, налог,\n)\n",
  });
  assert.deepEqual(await project.files("importers", { path: "shop/счёт.py" }), ["main.py:1"]);
});

Deno.test("importers says so when it stops following re-exports", async () => {
  const barrels = Array.from({ length: 30 }, (_, i) => [`barrel${i}.ts`, 'export * from "./core.ts";\n']);
  using project = new GraphProject({ "core.ts": "export const one = 1;\n", ...Object.fromEntries(barrels) });
  const { results, notes } = await project.ask("importers", { path: "core.ts" });
  assert.equal(results.length, 30);
  assert.deepEqual(notes, ["only the first 24 files that export it again were followed"]);
});
