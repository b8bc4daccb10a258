/**
 * Checks the text of printed test commands, and runs those of Node and Deno. `FASTCONTEXT_TEST_RUNNERS` is a regex for
 * the commands to run instead, for a machine that has the other runners.
 */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { RUNS } from "./graph_runners.ts";
import { GraphProject } from "./support/graph.ts";

const RUNNABLE = new RegExp(Deno.env.get("FASTCONTEXT_TEST_RUNNERS") ?? "\\b(?:node|deno) ");

for (const [command, files] of RUNS) {
  Deno.test(`the command runs its test: ${command}`, async () => {
    using project = new GraphProject(files);
    assert.equal((await project.ask("tests", { subject: "due" })).results[0].command, command);
    if (!RUNNABLE.test(command) || Deno.build.os === "windows") return;
    const env = { ...Deno.env.toObject(), PATH: Deno.env.get("PATH") + delimiter + dirname(Deno.execPath()) };
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd: project.root, env, encoding: "utf8" });
    assert.match(stdout + stderr, /due ran/);
    assert.notEqual(status, 0);
  });
}

Deno.test("a Go example that states no output has no command, since none runs it", async () => {
  using project = new GraphProject({
    "a.go": "package shop\nfunc due() {}\n",
    "a_test.go": "package shop\nfunc Example_a() { due() }\nfunc Example_b() {\n\tdue()\n\t// Output:\n}\n",
  });
  const { results } = await project.ask("tests", { subject: "due" });
  assert.deepEqual(results.map(({ command }) => command), [undefined, "go test . -run '^Example_b$'"]);
});

Deno.test("a pytest fixture is no test, whatever its name", async () => {
  using project = new GraphProject({
    "tax.py": "def due(): pass\n",
    "tests/test_a.py": "from tax import due\n@pytest.fixture\ndef test_cart(): due()\n",
  });
  assert.equal((await project.ask("tests", { subject: "due" })).results[0].command, "python -m pytest tests/test_a.py");
});

const pom = (rest) => `<project><parent><groupId>shop</groupId></parent>${rest}</project>`;
const MAVEN = { "pom.xml": "<modules><module>app</module></modules>", "app/pom.xml": pom("") };
const GRADLE = { "settings.gradle": "", "gradlew": "" };
const JUNIT = "class TaxTest {\n@Test void adds() { Tax.due(); }\n}";

// deno-fmt-ignore
const JVM_COMMANDS = [
  ["cd app && mvn test '-Dtest=shop.TaxTest#adds'", MAVEN, "test", JUNIT],
  ["cd app && mvn test '-Dtest=*#adds'", MAVEN, "test", `abstract ${JUNIT}`],
  ["cd app && mvn test -Dtest=shop.Other", MAVEN, "test", "class Other {\nvoid setUp() { Tax.due(); }\n}"],
  ["./mvnw test -pl app -am -Dsurefire.failIfNoSpecifiedTests=false '-Dtest=shop.TaxTest#adds'", { ...MAVEN, "mvnw": "", "app/pom.xml": pom("<dependency><groupId>shop</groupId></dependency>") }, "test", JUNIT],
  ["cd app && ../gradlew integrationTest --tests shop.TaxTest.adds", GRADLE, "integrationTest", JUNIT],
  ["cd app && ../gradlew testDebugUnitTest --tests shop.TaxTest.adds", { ...GRADLE, "app/build.gradle": "android {\n}" }, "test", JUNIT],
];

for (const [command, files, sourceSet, test] of JVM_COMMANDS) {
  Deno.test(`the command names the module, task and class that hold the test: ${command}`, async () => {
    using project = new GraphProject({
      ...files,
      "core/src/main/java/shop/Tax.java": "package shop;\nclass Tax { static void due() {} }",
      [`app/src/${sourceSet}/java/shop/TaxTest.java`]: `package shop;\n${test}`,
    });
    assert.equal((await project.ask("tests", { subject: "due" })).results[0].command, command);
  });
}
