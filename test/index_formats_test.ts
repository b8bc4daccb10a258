/** The tokeniser and the stored formats, against plain models of them. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { stemmer } from "stemmer";
import { decodeCalls, decodeOutline, encodeCalls, encodeOutline } from "../src/index/facts/facts_format.ts";
import { identifiersOf } from "../src/index/tokens/identifier.ts";
import { IntList } from "../src/index/tokens/int_list.ts";
import { SoughtWord, WordLines } from "../src/rank/candidates/word_lines.ts";
import { blockOf, decodePostings, encodePostings } from "../src/index/store/postings.ts";
import { mayHaveSuffix, stemOfWord, termOf } from "../src/index/tokens/terms.ts";
import { parseGitIndex } from "../src/workspace/git/index_file.ts";
import { decode, SourceText, splitLines } from "../src/workspace/text.ts";
import { openIndex } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { runs } from "./support/runs.ts";

const PARTS = [
  ..."aZs9_ .(\n",
  "\r\n",
  "get",
  "Users",
  "HTTP",
  "running",
  "Счёт",
  "é",
  "e\u0301",
  "订单",
  "。",
  "—",
  "😀",
];
const text = fc.array(fc.constantFrom(...PARTS), { maxLength: 60, size: "max" }).map((parts) => parts.join(""));

/** The terms that every identifier of the text must yield. */
function termsIn(text) {
  return identifiersOf(text).filter(({ pieces }) => pieces.every((piece) => piece.length <= 100))
    .flatMap(({ words }) => [...words.map(stemOfWord), ...words.length > 1 ? [words.join("")] : []]).map(termOf);
}

Deno.test("identifiers are split at underscores and changes of case, in any script", () => {
  const cases = {
    "parse_HTTPHeader": "parse http header",
    "getURLs": "get urls",
    "__init__": "init",
    "utf8Decoder": "utf8 decoder",
    "расчётНалога": "расчет налога",
    "cafe\u0301 café": "cafe cafe",
    "订单x": "订 单 x",
  };
  for (const [written, words] of Object.entries(cases)) {
    assert.equal(identifiersOf(written).flatMap(({ words }) => words).join(" "), words);
  }
});

Deno.test("a word that is spared the stemmer is its own stem", () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  const stems = "organiz relat ration ration condit gener sensib analog friend critic hope adjustme contro capitali";
  for (const stem of [...stems.split(" "), "operat", "nationa", "adopti", "homolog", "valen", "usef", "possib"]) {
    for (const word of letters.flatMap((first) => letters.flatMap((last) => [stem + first + last, stem + last]))) {
      const units = Uint16Array.from(word, (letter) => letter.charCodeAt(0));
      if (!mayHaveSuffix(units, 0, units.length)) assert.equal(stemmer(word), word);
    }
  }
});

Deno.test("ranking finds a word on just the lines whose identifiers have its term", () => {
  const property = fc.property(text, fc.constantFrom("get", "user", "run", "http", "счет", "e", "订"), (text, word) => {
    const term = termOf(stemOfWord(word));
    const expected = splitLines(text).flatMap((line, i) => termsIn(line).includes(term) ? i + 1 : []);
    const found = new WordLines(new SourceText(text)).linesOf(new SoughtWord(word));
    assert.deepEqual(found, expected);
  });
  fc.assert(property, runs(300));
  assert.deepEqual(new WordLines(new SourceText("a\nweb_socket\n")).linesOf(new SoughtWord("websocket")), [2]);
});

Deno.test("any bytes are indexed as their decoded text is, wherever a stretch ends", async () => {
  const encoder = new TextEncoder();
  const chunk = fc.oneof(text.map((text) => [...encoder.encode(text)]), fc.array(fc.integer({ min: 1, max: 255 })));
  const padding = fc.constantFrom(1, 8180, 8190).map((length) => Array(length).fill(32));
  const file = fc.tuple(padding, chunk, chunk, chunk).map((chunks) => Uint8Array.from(chunks.flat()));
  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 1, maxLength: 8 }), async (files) => {
      using project = new Project(Object.fromEntries(files.entries()));
      using index = openIndex(project, { cache: false });
      await index.use(({ catalog }) =>
        files.forEach((bytes, file) => {
          const words = identifiersOf(decode(bytes)).flatMap(({ words }) => words);
          assert.equal(catalog.wordCounts[file], words.length);
          for (const [term, uses] of Map.groupBy(termsIn(decode(bytes)), (term) => term)) {
            const postings = catalog.postings([term]);
            const at = Array.from({ length: postings.length }, (_, i) => postings.file(i)).indexOf(file);
            assert.ok(at >= 0 && postings.count(at) >= Math.min(uses.length, 127));
          }
        })
      );
    }),
    runs(40),
  );
});

Deno.test("a name looks declared after a keyword or a type, and not in a call or a comment", async () => {
  const declared = ["def x():", "class x:", "static int x(void)", "char *x(int)", "func (s *T) x(a)", "x = 1"]
    .concat("export const x = 1", "struct x {", "type x struct", "struct x\r\n{", "Процедура x()");
  const used = ["  y = x(1)", "  return x(1)", "# def x():", "struct x *p;", "  const x = 1", "x == 1", "a.x(1)"];
  const lines = [...declared, ...used];
  using project = new Project(Object.fromEntries(lines.map((line, i) => [100 + i, `\n${line}\n`])));
  using index = openIndex(project, { cache: false });
  const mentions = await index.use((snapshot) => snapshot.mentions("x"));
  assert.deepEqual(lines.filter((_, i) => mentions[i].looksDeclared), declared);
});

Deno.test("postings read back as they were written", async () => {
  const list = fc.uniqueArray(fc.tuple(fc.nat(16383), fc.integer({ min: 2, max: 255 })), {
    selector: ([file]) => file,
    minLength: 1,
  }).map((postings) => postings.map(([file, weight]) => file * 256 + weight).sort((a, b) => a - b));
  const term = fc.integer({ min: 0, max: 2 ** 32 - 1 });
  const lists = fc.uniqueArray(fc.tuple(term, list), { selector: ([term]) => term, maxLength: 600, size: "max" });
  await fc.assert(
    fc.property(lists, term, (lists, probe) => {
      const terms = Uint32Array.from(lists.sort((a, b) => a[0] - b[0]), ([term]) => term);
      const starts = new Int32Array(terms.length + 1);
      lists.forEach(([, list], i) => starts[i + 1] = starts[i] + list.length);
      const { bits, bytes, ends } = encodePostings(terms, starts, Int32Array.from(lists.flatMap(([, list]) => list)));
      for (const [term, expected] of new Map([[probe, []], ...lists])) {
        const found = new IntList();
        const block = blockOf(term, bits);
        decodePostings(bytes.subarray(ends[block - 1], ends[block]), bits, term, 0, found);
        assert.deepEqual([...found.items.subarray(0, found.length)], expected);
      }
    }),
    runs(30),
  );
});

Deno.test("facts read back as they were written", async () => {
  const name = fc.oneof(fc.string({ unit: "binary", minLength: 1 }), fc.constantFrom("a", "__proto__", "\ud800"));
  const numbers = (...keys) => Object.fromEntries(keys.map((key) => [key, fc.integer({ min: -1, max: 1e7 })]));
  const plain = { noNullPrototype: true };
  const required = { name, symbol: name, kind: fc.constant("class"), ...numbers("startLine", "endLine", "nameLine") };
  const always = { ...required, ...numbers("signatureEnd", "parent") };
  const definition = fc.record({ ...always, bases: fc.array(name) }, { ...plain, requiredKeys: Object.keys(always) });
  const outline = fc.record({ definitions: fc.array(definition), imports: fc.constant([]), package: name }, plain);
  const places = numbers("line", "caller", "argumentsStart", "argumentsEnd");
  const call = fc.record({ name, receiver: fc.string(), ...places }, plain);
  await fc.assert(
    fc.property(outline, fc.array(call), (outline, calls) => {
      assert.deepEqual(decodeOutline(encodeOutline(outline)), outline);
      assert.deepEqual(decodeCalls(encodeCalls(calls)), calls);
    }),
    runs(100),
  );
});

Deno.test("git's index is read in every version, and no damage to it throws", async () => {
  const paths = ["a.c", `deep/${"long".repeat(50)}/b.c`, "deep/é.c", "z"];
  using project = new Project(Object.fromEntries(paths.map((path) => [path, "x"])));
  project.git("init", "-q");
  project.git("add", ".");
  const changes = [["--index-version=2"], ["--skip-worktree", "z"], ["--index-version=4"], ["--split-index"]];
  const versions = changes.map((change) => {
    project.git("update-index", ...change);
    return new Uint8Array(readFileSync(project.path(".git/index")));
  });
  assert.deepEqual(versions.map((bytes) => bytes[7]), [2, 3, 4, 4]);
  for (const bytes of versions.slice(0, 3)) assert.deepEqual(parseGitIndex(bytes, 20).paths, paths);

  const flips = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  await fc.assert(
    fc.property(fc.constantFrom(...versions), flips, fc.nat(800), (whole, flips, length) => {
      const bytes = whole.slice(0, length);
      for (const [offset, value] of flips) bytes[offset % bytes.length] = value;
      const { paths, shared } = parseGitIndex(bytes, 20);
      assert.ok(paths.length <= bytes.length / 62);
      for (const position of [0, 64, 1e6]) assert.equal(typeof (shared?.isDeleted(position) ?? false), "boolean");
    }),
    runs(1000),
  );
});
