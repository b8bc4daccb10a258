/** The rules by which manifests and attributes move modules from their usual places. */
import assert from "node:assert/strict";
import { GraphProject } from "./support/graph.ts";

const options = (compilerOptions, more = {}) => JSON.stringify({ compilerOptions, ...more });
const crate = (name, rest = "") => `[package]\nname = "${name}"\n${rest}`;

/** The rule, the files, the importing line, and the file that it loads. */
// deno-fmt-ignore
const RULES = [
  ["${configDir} in paths", { "base.json": options({ paths: { "@x/*": ["${configDir}/lib/*"] } }), "p/tsconfig.json": '{"extends":"../base"}', "lib/t.ts": "", "p/m.ts": "import '@x/t';" }, "p/m.ts:1", "p/lib/t.ts"],
  ["${configDir} in baseUrl", { "base.json": options({ baseUrl: "${configDir}/lib" }), "p/tsconfig.json": '{"extends":"../base.json"}', "p/m.ts": "import 't';" }, "p/m.ts:1", "p/lib/t.ts"],
  ["inherited paths start at the inheriting baseUrl", { "base.json": options({ paths: { x: ["t"] } }), "p/tsconfig.json": options({ baseUrl: "lib" }, { extends: "../base.json" }), "t.ts": "", "p/m.ts": "import 'x';" }, "p/m.ts:1", "p/lib/t.ts"],
  ["null unsets baseUrl", { "base.json": options({ baseUrl: "lib" }), "tsconfig.json": options({ baseUrl: null, paths: { x: ["./t"] } }, { extends: "./base.json" }), "lib/t.ts": "", "m.ts": "import 'x';" }, "m.ts:1", "t.ts"],
  ["paths are not merged", { "base.json": options({ paths: { t: ["./old"] } }), "tsconfig.json": options({ baseUrl: ".", paths: {} }, { extends: "./base.json" }), "old.ts": "", "m.ts": "import 't';" }, "m.ts:1", "t.ts"],
  ["the last of several bases wins, with its own bases", { "a.json": options({ baseUrl: "a" }), "b.json": '{"extends":"./c.json"}', "c.json": options({ baseUrl: "c" }), "tsconfig.json": '{"extends":["./a.json","./b.json"]}', "a/t.ts": "", "m.ts": "import 't';" }, "m.ts:1", "c/t.ts"],
  ["extends names a package", { "cfg/package.json": '{"name":"@r/cfg"}', "cfg/index.js": "", "cfg/tsconfig.json": options({ baseUrl: "${configDir}" }), "p/tsconfig.json": '{"extends":"@r/cfg"}', "p/m.ts": "import 'lib/t';" }, "p/m.ts:1", "p/lib/t.ts"],
  ["a referenced project", { "tsconfig.json": '{"references":[{"path":"tsconfig.app.json"}]}', "tsconfig.app.json": options({ paths: { x: ["./lib/t"] } }), "m.ts": "import 'x';" }, "m.ts:1", "lib/t.ts"],
  ["rootDirs", { "tsconfig.json": options({ rootDirs: ["src", "made"] }), "src/v/m.ts": "import './t';" }, "src/v/m.ts:1", "made/v/t.ts"],
  ["moduleSuffixes", { "tsconfig.json": options({ moduleSuffixes: [".ios", ""] }), "t.ts": "", "m.ts": "import './t';" }, "m.ts:1", "t.ios.ts"],
  ["a subpath import of a package", { "package.json": '{"imports":{"#ui":"kit"}}', "k/package.json": '{"name":"kit","main":"t.js"}', "m.js": "import '#ui';" }, "m.js:1", "k/t.js"],
  ["a package under another name", { "package.json": '{"dependencies":{"ui":"workspace:@r/kit@*"}}', "k/package.json": '{"name":"@r/kit","exports":{"./b":"./t.js"}}', "m.js": "import 'ui/b';" }, "m.js:1", "k/t.js"],
  ["a package by its folder", { "package.json": '{"dependencies":{"ui":"file:k"}}', "k/package.json": '{"name":"kit","main":"t.js"}', "m.js": "import 'ui';" }, "m.js:1", "k/t.js"],
  ["Deno's importMap", { "deno.json": '{"importMap":"c/map.json"}', "c/map.json": '{"imports":{"x":"../lib/t.ts"}}', "m.ts": "import 'x';" }, "m.ts:1", "lib/t.ts"],
  ["a renamed crate", { "k/Cargo.toml": crate("kit"), "p/Cargo.toml": crate("p", '[target."cfg(unix)".dev-dependencies]\nmy-ui = { package = "kit", path = "../k" }'), "p/src/main.rs": "use my_ui::a;" }, "p/src/main.rs:1", "k/src/lib.rs"],
  ["a crate that the workspace renames", { "Cargo.toml": '[workspace.dependencies]\nui = { package = "kit", path = "k" }', "k/Cargo.toml": crate("kit", '[lib]\npath = "root.rs"'), "p/Cargo.toml": crate("p", "[dependencies]\nui.workspace = true"), "p/src/main.rs": "use ui::a;" }, "p/src/main.rs:1", "k/root.rs"],
  ...["bin", "test", "example", "bench"].map((kind) => [`the path of a [[${kind}]]`, { "Cargo.toml": crate("p", `[[${kind}]]\nname = "x"\npath = "./x/run.rs"`), "x/run.rs": "mod t;", "x/run/t.rs": "" }, "x/run.rs:1", "x/t.rs"]),
  ["crate:: in a binary beside a library", { "Cargo.toml": crate("p", '[[bin]]\nname = "x"\npath = "src/run.rs"'), "src/lib.rs": "", "src/run.rs": "mod t;", "src/t.rs": "use crate::Options;" }, "src/t.rs:1", "src/run.rs"],
  ["#[path]", { "src/lib.rs": "mod a;", "src/a.rs": '#[path = "os/t.rs"] /* c */ pub(crate) mod sys;', "src/a/sys.rs": "" }, "src/a.rs:1", "src/os/t.rs"],
  ["a use of a #[path] module", { "src/lib.rs": '#[path = "os/t.rs"]\n// why\nmod sys;\nmod a;', "src/a.rs": "use crate::sys::open;" }, "src/a.rs:1", "src/os/t.rs"],
  ["super in a #[path] module", { "src/lib.rs": "mod a;", "src/a.rs": '#[path = "a_tests.rs"]\nmod tests;', "src/a_tests.rs": "use super::*;" }, "src/a_tests.rs:1", "src/a.rs"],
  ["a module of a #[path] module", { "src/lib.rs": '#[path = "os/unix.rs"]\nmod sys;', "src/os/unix.rs": "mod t;" }, "src/os/unix.rs:1", "src/os/t.rs"],
  ["a module in an inline module", { "src/lib.rs": "mod a {\n  mod t;\n}" }, "src/lib.rs:2", "src/a/t.rs"],
  ["replace in go.mod", { "go.mod": "module p\nreplace (\n\tx.test/up v1.0.0 => ./fork // ours\n)", "fork/go.mod": "module x.test/fork", "m.go": 'package p\nimport "x.test/up"' }, "m.go:2", "fork/t.go"],
  ["replace in go.work", { "go.work": "use ./p\nreplace x.test/up => ./b", "p/go.mod": "module p\nreplace x.test/up => ../a", "a/s/t.go": "", "p/m.go": 'package p\nimport "x.test/up/s"' }, "p/m.go:2", "b/s/t.go"],
  ["use in go.work", { "go.work": "use (\n\t./p\n\t./b\n)", "p/go.mod": "module p", "a/go.mod": "module x.test/k", "a/t.go": "", "b/go.mod": "module x.test/k", "p/m.go": 'package p\nimport "x.test/k"' }, "p/m.go:2", "b/t.go"],
];

for (const [rule, files, importer, loaded] of RULES) {
  Deno.test(`imports and importers follow the rule: ${rule}`, async () => {
    using project = new GraphProject({ [loaded]: "\n", ...files });
    const { results } = await project.ask("imports", { path: importer.split(":")[0] });
    assert.deepEqual(results.find(({ file }) => file === importer)?.resolved, [loaded]);
    assert.ok((await project.files("importers", { path: loaded })).includes(importer));
  });
}

Deno.test("calls resolve through a renamed crate and into each file that #[cfg] may choose", async () => {
  using project = new GraphProject({
    "k/Cargo.toml": crate("kit"),
    "k/src/lib.rs": '#[cfg(unix)]\n#[path = "u.rs"]\npub mod sys;\n#[cfg(windows)]\n#[path = "w.rs"]\npub mod sys;\n',
    "k/src/u.rs": "pub fn open() {}\n",
    "k/src/w.rs": "pub fn open() {}\n",
    "p/Cargo.toml": crate("p", '[dependencies]\nui = { package = "kit", path = "../k" }'),
    "p/src/main.rs": "fn main() { ui::sys::open(); }\n",
  });
  for (const file of ["u", "w"]) assert.deepEqual(await project.callers(`k/src/${file}.rs:open`), ["p/src/main.rs:1"]);
});
