/** The path guard, credential files and encodings, through every operation that they concern. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { OPERATIONS } from "../src/core/table.ts";
import { inFileName, termOf } from "../src/index/tokens/terms.ts";
import { answerOf, openIndex } from "./support/index.ts";
import { Project, utf16 } from "./support/project.ts";

/** A request that names `path`, for each operation that takes one. */
function requestsNaming(path) {
  const naming = OPERATIONS.filter(({ parameters }) => parameters.some(({ name }) => name === "path"));
  return [...naming.map(({ name }) => [name, name === "explore" ? { query: "a", path } : { path }]), ["grep", {
    pattern: "a",
    paths: [path],
  }]];
}

Deno.test("every operation takes a path as it is printed, and refuses an endless one", async () => {
  using project = new Project({ "a\u200e.py": "import os\ndef a(): pass\n" });
  using index = openIndex(project);
  for (const [operation, args] of requestsNaming("a\\u200e.py")) {
    assert.doesNotMatch(await answerOf(index, operation, args), /does not exist/, operation);
  }
  for (const [operation, args] of requestsNaming("a/".repeat(100_000))) {
    assert.match(await answerOf(index, operation, args), /^refused: a path is longer than 4096/, operation);
  }
});

Deno.test("no operation reaches outside the work dir", async () => {
  using project = new Project({ "a.py": "", "../other/n.txt": "far away", "../repo2/n.txt": "far away" });
  symlinkSync("../other/n.txt", project.path("n.txt"));
  symlinkSync("../other", project.path("out"));
  using index = openIndex(project);
  const paths = ["n.txt", "out/n.txt", "../repo2/n.txt", `${project.root}2/n.txt`, "none/../out/n.txt", "out/../other"];
  for (const [operation, args] of paths.flatMap(requestsNaming)) {
    assert.match(
      await answerOf(index, operation, args),
      /^refused: .*(outside the work dir|does not exist)/,
      operation,
    );
  }
  assert.doesNotMatch(await answerOf(index, "grep", { pattern: "far", noIgnore: true }), /away/);
});

Deno.test("a symlink that stays inside works, as does a work dir that is reached through one", async () => {
  using project = new Project({ "real/a.txt": "near\n" });
  symlinkSync("real", project.path("link"));
  symlinkSync("repo", `${project.scratch}/door`);
  using index = openIndex(project, { root: `${project.scratch}/door` });
  for (const path of ["link/a.txt", `${project.scratch}/door/real/a.txt`]) {
    assert.match(await answerOf(index, "read", { path }), /near/);
  }
});

Deno.test("a pipe or a path with a NUL is refused", async () => {
  using project = new Project();
  execFileSync("mkfifo", [project.path("pipe")]);
  using index = openIndex(project);
  assert.match(await answerOf(index, "read", { path: "pipe" }), /^refused: .*not a regular file/);
  assert.match(await answerOf(index, "read", { path: "a\0b" }), /^refused: .*does not exist/);
});

Deno.test("a folder that becomes a symlink to the outside leaves the index", async () => {
  using project = new Project({ "lib/deep/a.txt": "near", "../other/deep/a.txt": "far away" });
  using index = openIndex(project);
  await index.use(() => {});
  project.remove("lib");
  symlinkSync("../other", project.path("lib"));
  assert.deepEqual(await index.use(({ paths }) => paths), []);
});

Deno.test("credentials are in no answer and not in the index, and a note counts them", async () => {
  const key = "-----BEGIN RSA PRIVATE KEY-----\nzzdummyzz\n-----END RSA PRIVATE KEY-----\n";
  const secrets = {
    ".env": "TOKEN=zzdummyzz\n",
    "app/.env.production": "TOKEN=zzdummyzz\n",
    ".npmrc": "token=zzdummyzz\n",
    "conf/deploy.pem": key,
    "conf/notes.py": key,
    "conf/wide.txt": utf16(key),
    "conf/account.json": JSON.stringify({ type: "service_account", private_key: key }),
  };
  using project = new Project({ ...secrets, ".env.example": "TOKEN=sample\n", "a.py": "def token():\n  pass\n" });
  symlinkSync(".env", project.path("innocent.txt"));
  using index = openIndex(project);
  const requests = [
    ["index", {}],
    ["explore", { query: "TOKEN in .env and conf/deploy.pem" }],
    ["explore", { query: "zzdummyzy" }],
    ["grep", { pattern: "." }],
    ["grep", { pattern: ".", noIgnore: true }],
    ["grep", { pattern: ".", paths: ["conf"] }],
    ...[...Object.keys(secrets), "innocent.txt"].flatMap(requestsNaming),
  ];
  for (const request of requests) assert.doesNotMatch(await answerOf(index, ...request), /zzdummyzz/);
  assert.ok(!readFileSync(index.file).includes("zzdummyzz"));
  assert.deepEqual(await index.use((snapshot) => snapshot.mentions("zzdummyzz")), []);
  assert.match(await answerOf(index, "grep", { pattern: "TOKEN" }), /TOKEN=sample[^]*7 credential files withheld/);
});

Deno.test("a file gives the same answers however it is saved", async () => {
  const code = "def rate():\n    return 1\n\ndef расчётНалога():\n    return rate()\n";
  const answersFor = async (content) => {
    using project = new Project({ "заказы/счёт.py": content });
    using index = openIndex(project);
    const answers = [];
    for (const query of ["налога", "understand function: rate"]) {
      answers.push(await answerOf(index, "explore", { query, json: true }));
    }
    answers.push(await answerOf(index, "callers", { name: "rate" }));
    answers.push(await answerOf(index, "grep", { pattern: "^def .*:$" }));
    return answers;
  };
  const clean = await answersFor(code);
  for (const answer of clean) assert.match(answer, /заказы\/счёт\.py/);
  const windows = code.replaceAll("\n", "\r\n");
  const bigEndian = utf16(code).map((_, i, bytes) => bytes[i ^ 1]);
  for (const saved of [windows, `\ufeff${code}`, utf16(windows), bigEndian]) {
    assert.deepEqual(await answersFor(saved), clean);
  }
});

Deno.test("a name is found on its line below a comment in Windows-1251", async () => {
  const ascii = (text) => [...new TextEncoder().encode(text)];
  using project = new Project({ "a.c": Uint8Array.of(...ascii("// "), 0xd1, 0xf2, 0xe0, ...ascii("\nint rate;\n")) });
  using index = openIndex(project);
  assert.match(await answerOf(index, "explore", { query: "rate" }), /a\.c:[12]/);
  assert.equal(await answerOf(index, "grep", { pattern: "rate" }), "a.c:2:int rate;\n");
});

Deno.test("a file is indexed under the ideographs of its name", async () => {
  using project = new Project({ "订单服务.ts": "export const a = 1;\n", "b.ts": "export const b = 2;\n" });
  using index = openIndex(project);
  await index.use(({ catalog }) => {
    const postings = catalog.postings([inFileName(termOf("订单"))]);
    assert.deepEqual([postings.length, catalog.paths[postings.file(0)]], [1, "订单服务.ts"]);
  });
});
