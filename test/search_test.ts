/** grep, glob and read on files as people really have them, and on bad input. Each runs with and without an index. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { host } from "../src/host/mod.ts";
import { Index } from "../src/index/index.ts";
import { Grep } from "../src/search/grep.ts";
import { Workspace } from "../src/workspace/workspace.ts";
import { Project, utf16 } from "./support/project.ts";
import { searcherOf } from "./support/search.ts";

/** `check` gets a function that runs a command, and one that gives only its stdout. */
function searchTest(name, files, check, prepare = () => {}) {
  Deno.test(name, async () => {
    using project = new Project(files);
    prepare(project);
    const run = await searcherOf(project);
    await check({ run, out: async (...words) => (await run(...words)).stdout, project });
  });
}

const numbered = (count, text) => Array.from({ length: count }, (_, i) => `${text} ${i + 1}\n`).join("");
const PRIVATE_KEY = "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----\n";

searchTest("every encoding and line end gives the same lines", {
  "bom.c": "\ufeffdone\nint rate;\n",
  "crlf.c": "done\r\nint rate;\r\n",
  "legacy.c": Uint8Array.from([0x2f, 0x2f, 0xf1, 0xf2, 0xe0, 10, ...new TextEncoder().encode("int rate;\n")]),
  "wide.c": utf16("done\r\nint rate;"),
}, async ({ out }) => {
  assert.equal(await out("grep", "^done$"), "bom.c:1:done\ncrlf.c:1:done\nwide.c:1:done\n");
  assert.equal(await out("grep", "-o", "rate"), "bom.c:2:rate\ncrlf.c:2:rate\nlegacy.c:2:rate\nwide.c:2:rate\n");
  assert.equal(await out("grep", "-Ul", "done\\nint"), "bom.c\ncrlf.c\nwide.c\n");
  for (const path of ["bom.c", "crlf.c", "wide.c"]) assert.equal(await out("read", path), "1|done\n2|int rate;\n");
});

searchTest("a lone CR ends a line only in a file without LF", {
  "mac.py": "def one():\r  pass\rdef two():\r  pass\r",
  "mixed.txt": "one\ntwo\rthree",
  "wide.txt": utf16("one\rtwo"),
}, async ({ out }) => {
  assert.equal(await out("grep", "two"), "mac.py:3:def two():\nmixed.txt:2:two\\u000dthree\nwide.txt:2:two\n");
  assert.equal(await out("read", "mac.py:3-4"), "3|def two():\n4|  pass\n");
  assert.equal(await out("read", "mixed.txt:2"), "2|two\\u000dthree\n");
  assert.match(await out("def", "two"), /mac\.py:3-4/);
});

searchTest("any path that is printed can be read", {
  "заказы/счёт.ts": "расчётНалога\n",
  "订单服务.ts": "налога 订单\n",
  "a:1": "налога\n",
  "x\ny:9:\x1b.ts": "\x1b[2Jналога\n",
}, async ({ out }) => {
  const paths = ["a:1", "x\\u000ay:9:\\u001b.ts", "заказы/счёт.ts", "订单服务.ts"];
  assert.equal(await out("glob", "*"), `${paths.join("\n")}\n`);
  for (const path of paths) {
    const text = (await out("read", `${path}:1-1`)).slice(2);
    assert.equal(await out("read", path), `1|${text}`);
    assert.equal(await out("grep", "-i", "налога", path), `${path}:1:${text}`);
  }
  assert.equal(await out("grep", "2J"), `${paths[1]}:1:\\u001b[2Jналога\n`);
  assert.equal(await out("grep", "-l", "订单"), "订单服务.ts\n");
});

searchTest("naming a path lifts the exclusions, but not below a folder of the file set", {
  ".gitignore": "*.log\nbuild/\n",
  ".venv/lib/a.py": "X\n",
  "env/pyvenv.cfg": "X\n",
  "build/out.js": "X\n",
  "node_modules/x/index.d.ts": "X\n",
  "src/a.py": "X\n",
  "src/a.log": "X\n",
  "src/kept.log": "X\n",
}, async ({ out }) => {
  assert.equal(await out("grep", "-l", "X"), "src/a.py\nsrc/kept.log\n");
  assert.equal(await out("grep", "-l", "X", "src", "./src/a.py"), "src/a.py\nsrc/kept.log\n");
  assert.equal(await out("grep", "-l", "X", "src/a.log", "build"), "build/out.js\nsrc/a.log\n");
  assert.equal(await out("grep", "-l", "-e", "X", ".venv", "env"), ".venv/lib/a.py\nenv/pyvenv.cfg\n");
  assert.equal(await out("grep", "-l", "X", "--no-ignore", "-g", "*.log"), "src/a.log\nsrc/kept.log\n");
  assert.equal(await out("read", "node_modules/x/index.d.ts"), "1|X\n");
  assert.equal(await out("glob", "*.ts"), "");
  assert.equal(await out("glob", "node_modules/**/*.ts"), "node_modules/x/index.d.ts\n");
  assert.equal(await out("glob", "*.py", ".venv"), ".venv/lib/a.py\n");
}, (project) => {
  project.git("init");
  project.git("add", "--force", "src/kept.log");
});

searchTest("credential files are counted and never shown", {
  ".env": "KEY=hunter2\n",
  ".env.example": "KEY=\n",
  "conf/deploy.pem": PRIVATE_KEY,
  "conf/notes.txt": PRIVATE_KEY,
}, async ({ run }) => {
  const withheld = (count) => ({ status: 1, stdout: "", stderr: `note: ${count} credential files withheld\n` });
  assert.deepEqual(await run("grep", "hunter2"), withheld(3));
  assert.deepEqual(await run("grep", "hunter2", "--no-ignore"), withheld(3));
  assert.deepEqual(await run("grep", "-v", "x", "conf"), withheld(2));
  assert.deepEqual(await run("glob", "*"), { ...withheld(3), status: 0, stdout: ".env.example\n" });
  for (const path of [".env", "conf/deploy.pem", "conf/notes.txt"]) {
    await assert.rejects(run("grep", ".", path), /credential file/);
    await assert.rejects(run("read", `${path}:1`), /credential file/);
  }
});

searchTest("nothing leads outside the work dir, and loops and pipes are passed over", {
  "a/in.txt": "X\n",
  "b/in.txt": "X\n",
  "../repo2/n.txt": "X\n",
}, async ({ run, out, project }) => {
  assert.equal(await out("grep", "-l", "X"), "a/in.txt\nb/in.txt\n");
  assert.equal(await out("grep", "-l", "X", "--no-ignore"), "a/in.txt\nb/in.txt\n");
  assert.equal(await out("grep", "-l", "X", "a/next"), "b/in.txt\n");
  assert.equal(await out("glob", `${project.root}/a/*`), "a/in.txt\n");
  for (const path of ["n.txt", "away/n.txt", "../repo2/n.txt", `${project.root}2/n.txt`]) {
    await assert.rejects(run("grep", "X", path), /outside the work dir/);
    await assert.rejects(run("read", path), /outside the work dir/);
  }
  for (const glob of ["../repo2/*", "away/*"]) await assert.rejects(run("glob", glob), /outside the work dir/);
  await assert.rejects(run("read", "pipe"), /not a regular file/);
}, (project) => {
  const links = { "a/next": "../b", "b/next": "../a", "n.txt": "../repo2/n.txt", away: "../repo2" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, project.path(path));
  execFileSync("mkfifo", [project.path("pipe")]);
});

searchTest(
  "a binary file is searched only when it is named or exclusions are lifted",
  { "a.bin": "\0X\nX\n" },
  async ({ run, out }) => {
    assert.deepEqual(await run("grep", "X"), { status: 1, stdout: "", stderr: "" });
    assert.equal(await out("grep", "X", "--no-ignore"), "a.bin: binary file matches\n");
    assert.equal(await out("grep", "-c", "X", "--no-ignore"), "a.bin:2\n");
    assert.equal(await out("grep", "Y", "--no-ignore"), "");
    assert.equal(await out("grep", "-C1", "X", "a.bin"), "a.bin: binary file matches\n");
    assert.equal(await out("grep", "-c", "X", "a.bin"), "a.bin:2\n");
    assert.match((await run("glob", "*.bin")).stderr, /1 binary file left out/);
    assert.equal(await out("glob", "*.bin", "--no-ignore"), "a.bin\n");
    await assert.rejects(run("read", "a.bin"), /"a.bin" is binary/);
  },
);

searchTest("a streamed file gives the lines that its text holds", {
  "big.log": numbered(130_000, "строка журнала").replaceAll("\n", "\r\n"),
}, async ({ out }) => {
  const line = (number, mark = "-") => `big.log${mark}${number}${mark}строка журнала ${number}\n`;
  const groups = Array.from({ length: 13_000 }, (_, i) => 10 * i + 5)
    .map((hit) => [-3, -2, -1, 0, 1, 2, 3].map((step) => line(hit + step, step ? "-" : ":")).join(""));
  assert.ok(await out("grep", "-C3", "5$") === groups.join("--\n"));
  assert.equal(await out("grep", "-c", "журнала"), "big.log:130000\n");
  assert.equal(await out("grep", "-U", "129999\\n."), line(129_999, ":") + line(130_000, ":"));
  assert.equal(await out("read", "big.log:129999-"), "129999|строка журнала 129999\n130000|строка журнала 130000\n");
});

searchTest("limits cut the output and say so", {
  "a.txt": numbered(9, "hit"),
  "b.txt": "x\nhit\n",
  "min.js": `${"a".repeat(250_000)}NEEDLE${"b".repeat(250_000)}\n`,
}, async ({ run, out }) => {
  const capped = await run("grep", "hit [15]|^hit$", "-C1", "--max-results", "1");
  assert.equal(capped.stdout, "a.txt:1:hit 1\na.txt-2-hit 2\n");
  assert.match(capped.stderr, /^note: stopped after 1 result; raise/);
  assert.equal((await run("grep", "-l", "hit", "--max-results", "2")).stderr, "");
  assert.equal(await out("grep", "hit", "--max-tokens", "8"), "a.txt:1:hit 1\na.txt:2:hit 2\n");
  assert.equal((await out("grep", "NEEDLE")).length, 500_016);
  for (const pattern of ["NEEDLE", "[A-Z]+", "a*NEEDLE", "NEEDLEb+"]) {
    const { stdout, stderr } = await run("grep", pattern, "--max-tokens", "100");
    assert.match(stdout, /^min\.js:1:…[a-zA-Z]{200}…\n$/);
    assert.match(stdout, /NEEDLE/);
    assert.match(stderr, /1 long line cut/);
  }
  assert.match((await run("glob", "*", "--max-results", "2")).stderr, /2 of 3 shown/);
  assert.match((await run("read", "a.txt:3", "--max-results", "2")).stderr, /read a\.txt:5\n/);
  assert.equal(await out("read", "min.js", "--max-tokens", "5"), `1|${"a".repeat(20)}…\n`);
});

searchTest("JSON has the shared shape", { "a.py": "one\n  hit\nthree\nhit\n" }, async ({ out }) => {
  const json = async (...words) => JSON.parse(await out(...words, "--json"));
  const place = { file: "a.py:2", path: "a.py", startLine: 2, endLine: 2, symbol: "", score: 1, primary: false };
  const lines = [{ line: 2, text: "  hit" }, { line: 1, text: "one" }, { line: 3, text: "three" }];
  const result = { ...place, type: "match", snippet: "hit", reason: "matches", lines };
  const answer = { query: "hit", queryType: "PATTERN", results: [result], notes: [] };
  assert.deepEqual(await json("grep", "-m1", "-C1", "hit"), answer);
  assert.deepEqual((await json("grep", "-c", "hit")).results.map(({ file, count }) => [file, count]), [["a.py:2", 2]]);
  assert.equal((await json("grep", "hit", "--max-results", "1")).results.length, 1);
  assert.equal((await json("glob", "*.py")).results[0].path, "a.py");
  const [range] = (await json("read", "a.py:3-9")).results;
  assert.deepEqual([range.startLine, range.endLine, range.lines[1].text], [3, 4, "hit"]);
});

searchTest("patterns that make a backtracking engine hang are answered", {
  [`${"a".repeat(200)}.txt`]: `${"a".repeat(40)}!\n${"a".repeat(200_000)}!\n`,
}, async ({ run }) => {
  for (const regex of ["^(\\w+\\s?)*;$", "(a|aa)+$", "a*a*a*a*b"]) assert.equal((await run("grep", regex)).status, 1);
  const nested = `${"(xy|z".repeat(40)}${")+".repeat(40)}`;
  for (const regex of [nested, "xyz ".repeat(5000)]) assert.equal((await run("grep", regex)).status, 1);
  assert.equal((await run("glob", `${"*a".repeat(30)}b*`)).status, 1);
});

searchTest("bad input is refused with its cause", { "a.txt": "x\n", "sub/b": "" }, async ({ run }) => {
  const cases = [
    [["grep"], /PATTERN is missing/],
    [["grep", "call("], /regex "call\(": unclosed group; -F/],
    [["grep", "-e", "ok", "-e", "x\\"], /regex "x\\": incomplete escape/],
    [["grep", "(?=x)"], /look-around/],
    [["grep", "(a{999}){999}"], /size limit/],
    [["grep", "(".repeat(999)], /cannot use the regex/],
    [["grep", "a\\nb"], /-U lets a match span lines/],
    [["grep", "x".repeat(100_001)], /longer than 100000/],
    [["grep", "x", "nope"], /"nope" does not exist/],
    [["grep", "x", "-t", "nope"], /unknown file type "nope"/],
    [["grep", "x", "-g", "{a"], /"\{" is not closed/],
    [["glob", "[z-a]"], /runs backwards/],
    [["glob", "{a,b}".repeat(11)], /over 1024 alternatives/],
    [["glob", "*", "a.txt"], /is a file, not a folder/],
    [["read", "sub"], /is a folder/],
    [["read", "nope:3"], /"nope" does not exist/],
    [["read", "a.txt:0"], /lines start at 1/],
    [["read", "a.txt:3-2"], /ends before it starts/],
  ];
  for (const [words, message] of cases) await assert.rejects(run(...words), { name: "InputError", message });
  assert.deepEqual(await run("read", "a.txt:5"), { status: 1, stdout: "", stderr: "note: a.txt has 1 line\n" });
});

Deno.test("a file that goes between the listing and its turn is passed over", async () => {
  using project = new Project({ a: "X\n", b: "X\n", c: "X\n" });
  const grep = new Grep(new Index(Workspace.open(project.root), { settings: project.settings }), { patterns: ["X"] });
  const paths = [];
  for await (const { path } of grep) {
    paths.push(path);
    project.remove("b");
  }
  assert.deepEqual([paths, grep.notes], [["a", "c"], []]);
});

Deno.test("an unreadable folder is noted, with and without an index", async () => {
  using project = new Project({ "a/x.c": "X\n", "a/shut/y.c": "X\n", "b/z.c": "X\n" });
  // Permissions would not stop the superuser.
  const { list } = host;
  host.list = (path) => path.endsWith("/a/shut") ? list(`${path}/missing`) : list(path);
  try {
    const run = await searcherOf(project);
    for (const words of [["grep", "X"], ["grep", "X", "a", "."], ["grep", "X", "--no-ignore"], ["glob", "*.c"]]) {
      assert.equal((await run(...words)).stderr, "note: 1 unreadable path skipped: a/shut\n");
    }
    assert.equal((await run("grep", "X", "b")).stderr, "");
  } finally {
    host.list = list;
  }
});

const CHAIN = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n".repeat(300);
const COPIES = [
  ".env copy",
  ".env (1)",
  "#.env#",
  "#a\nb.pem#",
  "prod.env.bak",
  "prod.env~",
  ".npmrc.bak",
  "id_rsa.old.bak",
];

searchTest("copies of credential files, git's other configurations and late keys are withheld", {
  ...Object.fromEntries(COPIES.map((name) => [name, "hunter2\n"])),
  "sub/.git/modules/a/b/config": "# hunter2\n",
  "sub/.git/config.worktree": "# hunter2\n",
  "chain.crt": CHAIN + PRIVATE_KEY,
  "age.txt": "# public key: age1\nAGE-SECRET-KEY-hunter2\n",
  "notes.txt.bak": "hunter2\n",
}, async ({ run, out }) => {
  assert.equal(await out("grep", "-l", "hunter2"), "notes.txt.bak\n");
  assert.equal(await out("grep", "-l", "--no-ignore", "hunter2"), "notes.txt.bak\n");
  await assert.rejects(run("read", "chain.crt"), /credential file/);
});
