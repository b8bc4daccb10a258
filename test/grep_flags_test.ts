/** The flags and habits that people bring from ripgrep and GNU grep. The oracle tests cover their combinations. */
import assert from "node:assert/strict";
import { utimesSync } from "node:fs";
import { parseCommandLine } from "../src/cli/parse.ts";
import { Project } from "./support/project.ts";
import { searcherOf } from "./support/search.ts";

/** `check` gets a function that runs grep, and one that gives only its stdout. */
function grepTest(name, files, check) {
  Deno.test(name, async () => {
    using project = new Project(files);
    const search = await searcherOf(project);
    const run = (...words) => search("grep", ...words);
    await check({ run, out: async (...words) => (await run(...words)).stdout, project });
  });
}

grepTest("an option that changes the output does not change what matches", {
  "store.py": "def page_get(key): return page_get(1)\n",
}, async ({ out }) => {
  assert.equal(await out("-lo", "def \\w+_get\\("), "store.py\n");
  assert.equal(await out("-co", "\\w+_get\\("), "store.py:2\n");
  assert.equal(JSON.parse(await out("--count-matches", "\\w+_get\\(", "--json")).results[0].count, 2);
});

grepTest("of two options that exclude each other, the last counts", { "a.py": "Cat\ncat\n" }, async ({ out }) => {
  assert.equal(await out("-i", "-S", "Cat"), "a.py:1:Cat\n");
  assert.equal(await out("-S", "-i", "-l", "-c", "Cat"), "a.py:2\n");
  assert.equal(await out("-c", "-l", "Cat"), "a.py\n");
  // In GNU grep, -l always wins.
  assert.equal(await out("-r", "-l", "-c", "Cat"), "a.py\n");
});

grepTest("a value may be attached in each of ripgrep's ways", { "a.py": "x\ny\n", "b.rs": "x\n" }, async ({ out }) => {
  for (const words of [["-g=*.py"], ["-g*.py"], ["-ig=*.py"], ["--glob=*.py"], ["-t=py"], ["-T", "rs"]]) {
    assert.equal(await out(...words, "-e=x", "-A=1"), "a.py:1:x\na.py-2-y\n");
  }
});

grepTest("GNU grep's habits mean what they do there", {
  "a.py": "get(self)\nCat\ndog\n",
  "b.txt": "bird\n",
  "c.bin": "\0dog\n",
}, async ({ run, out }) => {
  const pets = "a.py:2:Cat\na.py:3:dog\n";
  for (const words of [["-rni", "cat\\|dog"], ["-rniE", "cat|dog"], ["-risI", "cat|dog"], ["-Ri", "^\\w{3}$"]]) {
    assert.equal(await out(...words, "."), pets);
  }
  for (const pattern of ["get(self)", "get(", "get\\("]) assert.equal(await out("-r", pattern), "a.py:1:get(self)\n");
  assert.equal(await out("-h", "--color", "dog"), "3:dog\n");
  assert.equal(await out("--color", "never", "-1", "dog"), "a.py-2-Cat\na.py:3:dog\n");
  assert.equal(await out("-rL", "dog"), "b.txt\n");
  assert.equal(await out("-rI", "dog", "c.bin"), "");
  assert.match((await run("Cat\\|dog")).stderr, /literal bar/);
  assert.equal(parseCommandLine(["grep", "-h"]).kind, "help");
});

grepTest("-r is a replacement only where it refers to a group", { "a.sh": "id=7 id=8 $1\n" }, async ({ out }) => {
  assert.equal(await out("-INor", "<$1>", "id=(\\d)"), "<7>\n<8>\n");
  assert.equal(await out("id=(\\d)", "-r", "$1"), "a.sh:1:7 8 $1\n");
  assert.equal(await out("-r", "$1", "."), "a.sh:1:id=7 id=8 $1\n");
});

grepTest("flags choose the files and their order", {
  ".ignore": "out/\n",
  ".env": "x\n",
  "a.txt": "x\n",
  "a/big.txt": "x\n".repeat(1000),
  "a/pic.png": "\0x\n",
  "out/gen.txt": "x\n",
}, async ({ out, project }) => {
  assert.equal(await out("--files"), ".ignore\na.txt\na/big.txt\na/pic.png\n");
  assert.equal(await out("--files", "--no-hidden", "-d1"), "a.txt\n");
  assert.equal(await out("--files", "a", "-g", "*.txt"), "a/big.txt\n");
  assert.equal(await out("-l", "x", "--hidden", "--max-filesize=1K"), "a.txt\n");
  assert.equal(await out("-l", "x", "--sort", "path"), "a/big.txt\na.txt\n");
  assert.equal(await out("-lu", "x"), "a.txt\na/big.txt\nout/gen.txt\n");
  assert.equal(await out("-a", "x", "-g", "*.png"), "a/pic.png:1:\\u0000x\n");
  utimesSync(project.path("a/big.txt"), 1, 1);
  assert.equal(await out("-l", "x", "--sort=modified"), "a/big.txt\na.txt\n");
  assert.equal(await out("-l", "x", "--sortr=modified"), "a.txt\na/big.txt\n");
});

grepTest("-a shows no private key of a binary file", {
  "dump.bin": "\0\n-----BEGIN PRIVATE KEY-----\nMIIEvhunter2\n-----END PRIVATE KEY-----\n",
}, async ({ out }) => assert.equal(await out("-a", "hunter2"), ""));

grepTest("a flag that cannot be honoured names the nearest thing", { "a.txt": "x\n" }, async ({ run }) => {
  const cases = [
    [["--stats", "x"], /--stats is not supported; -c/],
    [["-U", "(x)", "-r", "$1"], /--replace works within one line/],
    [["-L", "x"], /--files-without-match/],
    [["--follow", "x"], /name the link/],
    [["--exclude-dirs=a", "x"], /the nearest is --exclude-dir$/],
    [["--ignorecase", "x"], /the nearest is --ignore-case$/],
    [["-P", "(?<=a)x"], /look-around.*second search/],
    [["--max-filesize", "big", "x"], /a size such as/],
  ];
  for (const [words, message] of cases) await assert.rejects(run(...words), { name: "InputError", message });
});
