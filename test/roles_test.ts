import assert from "node:assert/strict";
import { roleOfPath } from "../src/workspace/roles.ts";

const PATHS = {
  source: [
    "src/lang/ts.ts",
    "src/i18n/index.ts",
    "src/latest.py",
    "shop/task_spec.py",
    "shop/test/client.py",
    "src/main/java/com/example/App.java",
  ],
  test: ["tests/util.py", "a/test_b.py", "a/b_test.go", "a/b.spec.ts", "src/test/java/A.java", "lib/test/a.c"],
  docs: ["README.md", "docs/conf.py"],
  example: ["examples/hello.rs"],
  changelog: ["CHANGELOG.md"],
  translation: ["locale/de/app.po", "i18n/de.json", "lang/pt_BR/auth.php", "src/locales/fr.ts", "lang/de.json"],
  config: ["Makefile", "pyproject.toml"],
  vendored: ["vendor/lib/a.go"],
  generated: ["app.min.js", "package-lock.json", "api_pb2.py"],
};

Deno.test("a path tells a file's role", () => {
  for (const [role, paths] of Object.entries(PATHS)) {
    for (const path of paths) assert.equal(roleOfPath(path), role, path);
  }
});
