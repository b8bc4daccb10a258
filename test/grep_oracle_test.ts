/** grep and glob against ripgrep and GNU grep, over random patterns, options and files. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadEngine } from "../src/search/patterns/engine.ts";
import { InputError } from "../src/workspace/errors.ts";
import { Project, utf16 } from "./support/project.ts";
import { searcherOf } from "./support/search.ts";

const SEED = Number(Deno.env.get("FASTCONTEXT_TEST_SEED") ?? 1);

function ripgrep(cwd, args) {
  const fixed = ["--no-config", "--hidden", "--no-ignore", "--no-heading", "-H", "-n", "--sort", "path"];
  const { code, stdout } = new Deno.Command("rg", { cwd, args: [...fixed, ...args], stdin: "null" }).outputSync();
  return { status: code, stdout: new TextDecoder().decode(stdout) };
}

function hasRipgrep() {
  try {
    return ripgrep(".", ["--version"]).status === 0;
  } catch {
    console.warn("ripgrep (rg) is not installed, so grep is not compared with it");
    return false;
  }
}

const ignore = !hasRipgrep();

const WORDS = ("get_or_create getOrCreate GET foo Foo foobar bar_2 a b ab aab 12 007 x² mask MASK maſK straße ΟΔΟΣ " +
  "οδος Налог расчётНалога налога 订单服务 订单 café cafe\u0301 😀 𐐀𐐨 _ __init__ running").split(" ");
const MARKS = [" ", " ", " ", "", "\t", "(", ")", ".", "-", " = ", ";", "|", "*"];
const oneOf = (items) => fc.constantFrom(...items);
const joined = (part, maxLength, between = "", minLength = 0) =>
  fc.array(part, { minLength, maxLength, size: "max" }).map((parts) => parts.join(between));

const line = joined(fc.tuple(oneOf(WORDS), oneOf(MARKS)).map((pair) => pair.join("")), 4);
const text = fc.tuple(joined(line, 14, "\n"), oneOf(["\n", "\n", ""])).map((pair) => pair.join(""));

/** Part of a word, cut between code points. */
const fragment = fc.tuple(oneOf(WORDS), fc.nat(2), fc.nat(2)).map(([word, head, tail]) => {
  return [...word].slice(head, [...word].length - tail).join("") || word;
});
const ATOMS = String.raw`. \w \W \s \S \d [a-f] [^a-z] [A-Zа-я] \p{Han} \pL \p{Lu} [[:upper:]] \( \. \| \x41 \t [😀b]`;
const LOOKS = String.raw`^ $ \b \B \< \> (?-u:\b) (?i) (?-i)`;
const { regex } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    { weight: 4, arbitrary: fragment },
    { weight: 4, arbitrary: oneOf([...ATOMS.split(" "), " "]) },
    { weight: 1, arbitrary: tie("regex").map((inner) => `(${inner})`) },
  ),
  piece: fc.oneof(
    { weight: 4, arbitrary: tie("atom") },
    {
      weight: 3,
      arbitrary: joined(tie("atom"), 1, "", 1).chain((atom) =>
        oneOf("* + ? {2} {1,3} +?".split(" ").map((by) => atom + by))
      ),
    },
    { weight: 1, arbitrary: oneOf(LOOKS.split(" ")) },
  ),
  regex: fc.oneof(joined(tie("piece"), 3, "", 1), joined(joined(tie("piece"), 2, "", 1), 2, "|", 1)),
}));
const literal = fc.oneof(fragment, joined(fragment, 3, "|", 1), joined(oneOf([...WORDS, ...MARKS]), 2));
const acrossLines = fc.tuple(regex, oneOf(["\\n", "\\s+", "\\n\\n?", "(?s:.{1,9})"]), regex)
  .map((parts) => parts.join(""))
  // After a match across lines, ripgrep's assertions do not see the text before.
  .filter((pattern) => !/\\[bB<>]|(?<!\[)\^/.test(pattern));
const OPTIONS = "-i -S -w -F -v -l -c -o -m1 -m2 -A1 -B2 -C1 -tpy -g*.rs -g!sub".split(" ");
const options = fc.subarray(OPTIONS, { maxLength: 3 })
  // With -v and context, ripgrep may go on past the limit of -m.
  .filter((chosen) => !/-v -m. -[AC]/.test(chosen.join(" ")))
  // Between -i and -S, and between -l and -c, it takes the last.
  .map((chosen) => chosen.toReversed());

/** The same texts twice: clean for ripgrep, and as people save them for fastcontext. */
function projectsOf(texts) {
  const savers = [(clean) => clean, (clean) => clean.replaceAll("\n", "\r\n"), utf16, (clean) => `\ufeff${clean}`];
  const pathOf = (i) => `${["", "sub/"][i % 2]}f${i + 10}.${["py", "rs", "txt"][i % 3]}`;
  const filesOf = (save) => Object.fromEntries(texts.map((clean, i) => [pathOf(i), save(clean, i)]));
  return [filesOf((clean) => clean), filesOf((clean, i) => savers[i % 5 % 4](clean))].map((all) => new Project(all));
}

async function assertAgrees(search, root, args) {
  const { status, stdout } = await search("grep", ...args).catch((error) => {
    if (error instanceof InputError) return { status: 2, stdout: "" };
    throw error;
  });
  const expected = ripgrep(root, args);
  // ripgrep finds an empty match between the bytes of one character too.
  if (args.some((arg) => /^(?:-o|--replace.*|--count-matches|--column|--vimgrep)$/.test(arg))) {
    const matching = args.filter((arg, i) => /^-[eiSswxFU]$/.test(arg) || args[i - 1] === "-e");
    if (/:\d+:$/m.test(ripgrep(root, ["-o", ...matching]).stdout)) return;
  }
  // ripgrep also takes it for an error when its filters leave no file.
  assert.deepEqual({ isFound: status === 0, stdout }, { isFound: expected.status === 0, stdout: expected.stdout });
}

async function checkGrep(args, numRuns, texts = text) {
  const [clean, saved] = projectsOf(await fc.sample(texts, { seed: SEED, numRuns: 12 }));
  using _ = clean, __ = saved;
  const search = await searcherOf(saved);
  const property = fc.asyncProperty(args, (args) => assertAgrees(search, clean.root, args));
  await fc.assert(property, { seed: SEED, numRuns, endOnFailure: true });
}

const argsOf = (pattern, options) =>
  fc.tuple(options, fc.array(pattern, { minLength: 1, maxLength: 2 }))
    .map(([options, patterns]) => [...options, ...patterns.flatMap((pattern) => ["-e", pattern])]);

Deno.test("grep agrees with ripgrep on literal text", { ignore }, () => checkGrep(argsOf(literal, options), 150));

Deno.test("grep agrees with ripgrep on regexes", { ignore }, () => checkGrep(argsOf(regex, options), 200));

function isEmptyMatch(compile, pattern) {
  try {
    return compile(pattern).firstEnd("") >= 0;
  } catch {
    return false;
  }
}

Deno.test("grep agrees with ripgrep across lines", { ignore }, async () => {
  const options = fc.subarray(["-i", "-c", "-l", "-o", "-A1", "-B1", "--multiline-dotall"], { maxLength: 2 })
    .map((chosen) => ["-U", ...chosen])
    // With -o, an empty line inside a match ends a group here, and not in ripgrep.
    .filter((chosen) => !/-o -[AB]/.test(chosen.join(" ")));
  // ripgrep counts empty matches by bytes, and misses one at the end of a file.
  const compile = await loadEngine();
  const neverEmpty = acrossLines.filter((pattern) => !isEmptyMatch(compile, pattern));
  return checkGrep(argsOf(neverEmpty, options), 60);
});

/** Patterns of each kind of plan, which match often: plain, flat, and for the engine. */
const COMMON_PATTERNS = String.raw`foo a|b \bab \w+_\w+ a+b\s [a-z]\w*\( ^\w+ \w+$ .*a.* (get|foo)\w* [а-я]+ M\w+|x²`;
/** Each inner list holds the flags of one kind, of which a call gets some. */
const FLAG_KINDS = [
  "-i -S -s -w -x -F -v",
  "-l -c -o -o --count-matches --files-without-match --include-zero -q -m1 -m=2 --max-count=0 --replace=<$0|$1>",
  "--heading --no-heading -N -n -I -H --column --vimgrep --trim -M12 --max-columns=20 --max-columns-preview -0",
  "-A1 -B=2 -C1 --context=2",
  "-tpy -t=rust -Ttxt --type-not=py -g=*.rs -g!sub --iglob=*.PY --iglob=!SUB/ -d1 --sortr=path",
].map((flags) => flags.split(" "));
/** The combinations in which the two differ, on purpose or by a quirk of ripgrep's. */
const DIFFERENT = [
  /-i .*-S|-l .*-c\b/,
  // With -v, ripgrep looks for matches in the lines of context, and may go on past the limit of -m.
  /-v (?=.*(?:-o|--column|--vimgrep|-m))(?=.*(?:-[ABC]|--context))/,
  // Each of these undoes a part of --vimgrep, or of the -n that the oracle is given.
  /(?=.*--vimgrep)(?=.*(?:--heading|-o))/,
  // It counts the matches in the context after the limit, though it prints no context.
  /(?=.*-m)(?=.*(?:-c\b|--count))(?=.*(?:-[AC]|--context))/,
  // It words the remarks on long lines differently after a replacement, and with -v replaces in the context.
  /(?=.*--replace)(?=.*(?:-M|--max-columns|-v ))/,
  // With a limit of 0, it does not open the files.
  /(?=.*count=0)(?=.*(?:without-match|include-zero))/,
];
const flags = fc.tuple(...FLAG_KINDS.map((kind, i) => fc.shuffledSubarray(kind, { maxLength: i < 3 ? 3 : 1 })))
  .map((chosen) => chosen.flat()).filter((chosen) => !DIFFERENT.some((pattern) => pattern.test(chosen.join(" "))));

Deno.test("grep agrees with ripgrep on combinations of flags", { ignore }, () => {
  // ripgrep's --max-columns counts the line end, which a last line may lack.
  const wholeLines = text.map((text) => text.replace(/[^\n]$/u, "$&\n"));
  return checkGrep(argsOf(oneOf(COMMON_PATTERNS.split(" ")), flags), 300, wholeLines);
});

Deno.test("every file type of ripgrep's is known, with the same globs", { ignore }, async () => {
  using project = new Project({});
  const own = (await (await searcherOf(project))("grep", "--type-list")).stdout.split("\n");
  const nameOf = (line) => line.split(":")[0];
  const theirs = ripgrep(".", ["--type-list"]).stdout.split("\n");
  const isSameRelease = ripgrep(".", ["--version"]).stdout.startsWith("ripgrep 15.");
  const expected = isSameRelease ? theirs : theirs.filter((line) => /^(?:py|go|rust|ts):/.test(line));
  assert.deepEqual(expected.map(nameOf).filter((name) => !own.map(nameOf).includes(name)), []);
  for (const type of ["py", "go", "rust", "ts"]) {
    assert.equal(own.find((line) => nameOf(line) === type), theirs.find((line) => nameOf(line) === type));
  }
});

function gnuGrep(cwd, args) {
  const options = { cwd, args, env: { LC_ALL: "C" }, stdin: "null" };
  const { code, stdout } = new Deno.Command("grep", options).outputSync();
  return { status: code, stdout: new TextDecoder().decode(stdout) };
}

Deno.test("grep agrees with GNU grep on its flags and its two syntaxes", {
  ignore: !gnuGrep(".", ["--version"]).stdout.includes("(GNU grep)"),
}, async () => {
  const lines = String.raw`a ab aab A(b) a|b a+b a{2} b? *a a^b a$b a\b [a] a.b a-b a&b`.split(" ");
  const paths = ["a.py", "b.txt", "test_c.py", "sub/d.py", "test_e/f.txt"];
  using project = new Project(Object.fromEntries(paths.map((path, i) => [path, `${lines.slice(3 * i).join("\n")}\n`])));
  const search = await searcherOf(project);
  const shared = String.raw`a a b . a* \. [a\] []a] [[] [^a] [a&&b] [[:upper:]] \w \<a`.split(" ");
  const basic = [...shared, ...String.raw`( ) | + ? { {2} a\|b a\+ b\? a\{2\} \(a\|b\) a^b a$b`.split(" ")];
  const extended = [...shared, ...String.raw`\( \| \+ a{ a|b a+ b? a{2} a{,2} (a|b)`.split(" ")];
  const patternOf = (parts) =>
    fc.tuple(oneOf(["", "", "^"]), joined(oneOf(parts), 3, "", 1), oneOf(["", "", "$"])).map((all) => all.join(""));
  const call = fc.oneof(fc.tuple(oneOf(["-G"]), patternOf(basic)), fc.tuple(oneOf(["-E"]), patternOf(extended)));
  const flags = fc.subarray("-i -h -s -I -v -x -l --include=*.py --exclude-dir=sub".split(" "), { maxLength: 3 });
  const excludes = oneOf([[], [], ["--exclude=test*"]]);
  const sorted = (stdout) => stdout.split("\n").sort();
  const property = fc.asyncProperty(call, flags, excludes, async ([syntax, pattern], flags, excludes) => {
    const args = ["-rn", syntax, ...flags, ...excludes, "-e", pattern, "a.py", "b.txt", "test_c.py", "sub", "test_e"];
    assert.deepEqual(sorted((await search("grep", ...args)).stdout), sorted(gnuGrep(project.root, args).stdout));
  });
  await fc.assert(property, { seed: SEED, numRuns: 200, endOnFailure: true });
});

Deno.test("globs agree with ripgrep", { ignore }, async () => {
  const folders = ["", "a/", "a/a/", "a/b/a/", "ab/", "(b)/", "я/"];
  const names = ["aa", "a.b", ".a", "aba.ab", "b-b", "[a]"];
  using project = new Project(Object.fromEntries(folders.flatMap((at) => names.map((name) => [at + name, "x\n"]))));
  const search = await searcherOf(project);
  const part = oneOf(String.raw`a a b * * ? . [ab] [!a] [a-b] {a,b} {a,*.b} (b) я \[`.split(" "));
  const name = fc.oneof(joined(part, 3, "", 1).filter((name) => !/\*\*|^\.+$/.test(name)), oneOf(["**", "*", "a"]));
  // In ripgrep a negated class also matches a `/`.
  const glob = joined(name, 4, "/", 1).filter((glob) => !glob.includes("[!") || /^[^*/]*$/.test(glob));
  const rule = fc.tuple(oneOf(["", "", "!"]), oneOf(["", "", "/"]), glob, oneOf(["", "", "", "/"]));
  const sorted = (stdout) => stdout.split("\n").sort();
  const property = fc.asyncProperty(glob, fc.array(rule, { minLength: 1, maxLength: 2 }), async (glob, rules) => {
    const listed = await search("glob", glob);
    assert.deepEqual(sorted(listed.stdout), sorted(ripgrep(project.root, ["--files", "-g", glob]).stdout));
    const args = ["-l", "x", ...rules.flatMap((rule) => ["-g", rule.join("")])];
    assert.deepEqual(sorted((await search("grep", ...args)).stdout), sorted(ripgrep(project.root, args).stdout));
  });
  await fc.assert(property, { seed: SEED, numRuns: 80, endOnFailure: true });
});
