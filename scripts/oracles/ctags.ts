/**
 * Compares definitions with those of Universal Ctags. They agree when the names are equal and Ctags' line lies between
 * the definition's first line and the end of its signature. Precision leaves out declarations and what is
 * defined inside a function, which Ctags passes over. Ctags is a heuristic too, so read the disagreements.
 *
 *     deno run -A scripts/oracles/ctags.ts LANGUAGE FOLDER [--verbose]
 */

import { extractFacts } from "../../src/languages/extract.ts";
import type { Definition } from "../../src/syntax/facts.ts";
import { readSource, runOracle, Score, sourceFiles } from "./score.ts";

interface Tag {
  name: string;
  path: string;
  line: number;
  kind: string;
}

/** By language: Ctags' name for it, the kinds of tag that we should find, and our kinds that Ctags should find. */
const COMPARED: Record<string, [string, string, string]> = {
  python: ["Python", "function member class", "function method class"],
  javascript: ["JavaScript", "function method class generator getter setter", "function method class"],
  go: ["Go", "func methodSpec struct interface type talias const var", "function method class type constant variable"],
  rust: [
    "Rust",
    "function method struct enum interface typedef macro",
    "function method class type macro module",
  ],
  java: ["Java", "class interface enum annotation method field enumConstant", "method class type constant variable"],
  c: ["C", "function struct union enum typedef macro", "function class type macro"],
  cpp: ["C++", "function class struct union enum typedef macro", "function method class type macro"],
  csharp: ["C#", "class interface struct enum method", "function method class type"],
  ruby: ["Ruby", "class module method singletonMethod", "function method class module"],
  php: ["PHP", "class interface trait function", "function method class type"],
  kotlin: ["Kotlin", "class interface object method typealias", "function method class type"],
  lua: ["Lua", "function", "function method"],
  bash: ["Sh", "function", "function"],
  elixir: ["Elixir", "function macro module guard protocol delegate", "function method macro module"],
  haskell: ["Haskell", "function type", "function method class type"],
};

function runCtags(language: string, paths: string[]): Tag[] {
  const options = [
    "--output-format=json",
    "--fields=NFnK",
    `--kinds-${language}=*`,
    "--extras=-{anonymous}",
    "--sort=no",
  ];
  const args = ["--quiet", "--options=NONE", `--language-force=${language}`, ...options, "-L", "-", "-f", "-"];
  // Ctags takes a Kotlin lambda and a shell array, `a=()`, for functions.
  return runOracle<Tag>("ctags-universal", args, paths).filter(({ name }) => !/^<lambda>$|^\w+\+?=$/.test(name));
}

/** Ctags names a block such as `TEST(a, b) {}` by its macro, spells operators its own way, and qualifies names. */
function agree(tag: Tag, { name, startLine, endLine, signatureEnd, kind }: Definition): boolean {
  const hasClauses = language === "elixir" || language === "haskell";
  const lastLine = hasClauses || kind === "type" || kind === "class" ? endLine : signatureEnd;
  if (tag.line < startLine || tag.line > lastLine) return false;
  if (tag.kind === "function" && tag.line === startLine && /^[A-Z][A-Z\d_]+$/.test(tag.name)) return true;
  if (tag.name.startsWith("operator ") && name.startsWith("operator")) return true;
  const [theirs, ours] = [tag.name, name].map((text) => text.replaceAll(" ", ""));
  return theirs === ours || theirs!.split(/[.:]/).at(-1) === ours!.split(".").at(-1);
}

const [language = "", folder] = Deno.args;
if (!COMPARED[language] || !folder) {
  console.error(`usage: ctags.ts ${Object.keys(COMPARED).join("|")} FOLDER [--verbose]`);
  Deno.exit(2);
}
const [ctagsName, theirKinds, ourKinds] = COMPARED[language];
// A `.h` file is listed under C, whichever of the two it holds.
const paths = sourceFiles(folder, language === "cpp" ? ["cpp", "c"] : [language]);
const tagsByPath = Map.groupBy(runCtags(ctagsName, paths), ({ path }) => path);
const score = new Score(`${language} definitions in ${paths.length} files`, Deno.args.includes("--verbose"));
for (const path of paths) {
  const { definitions, skipped } = await extractFacts(path, readSource(path));
  if (skipped) console.log(`skipped ${path}: ${skipped}`);
  const tags = tagsByPath.get(path) ?? [];
  const expected = tags.filter(({ kind }) => theirKinds.split(" ").includes(kind));
  const isLocal = ({ parent }: Definition): boolean => {
    const owner = definitions[parent];
    return !!owner && (owner.kind === "function" || owner.kind === "method" || owner.kind === "test" || isLocal(owner));
  };
  const found = definitions.filter((one) =>
    ourKinds.split(" ").includes(one.kind) && !one.declaration && !isLocal(one)
  );
  const missed = expected.filter((tag) => !definitions.some((definition) => agree(tag, definition)));
  const extra = found.filter((definition) => !tags.some((tag) => agree(tag, definition)));
  score.add(
    path,
    [expected.length, missed.map(({ line, kind, name }) => `${line} ${kind} ${name}`)],
    [found.length, extra.map(({ nameLine, kind, symbol }) => `${nameLine} ${kind} ${symbol}`)],
  );
}
score.print();
