/** The commands of the test runners of JavaScript and TypeScript. Most of them pass when a filter selects nothing. */
import type { Command, Test } from "../language.ts";
import { escaped } from "../../workspace/text.ts";
import type { Definition } from "../../syntax/facts.ts";
import { childOf, parentOf } from "../../workspace/paths.ts";
import { foldersAround, nearestFile } from "../shared/files.ts";
import { atManifest, option, relativeTo } from "../shared/command.ts";
import { settingsFor } from "./test_scripts.ts";

interface Runner {
  /** Matches a test file or a `package.json` that uses this runner. */
  sign: RegExp;
  words(test: Test, file: string): string[];
}

/** Characters in a path that a runner may read as a pattern, as in `app/(shop)/[id]/page.test.ts`. */
const PATTERN_SIGN = /[\\^$*+?()[\]{}|]/;
const DENO_SIGN = /\bDeno\.test\b|["'](?:jsr:)?@std\/testing|\/testing\/bdd\.ts["']/;
const DENO_MANIFESTS = ["deno.json", "deno.jsonc"];
/** Placeholders, escapes and line ends. */
const NOT_LITERAL = /%\S|\$[{#\w]|\\|\n/;

/**
 * The start of a title that the runner sees as it is written. A first `-` or `/` would make it an option or a regex.
 */
function literalStartOf(title = ""): string {
  return title.split(NOT_LITERAL)[0]!.replace(/^[-/]+/, "");
}

function byTitle(flag: string, title: string | undefined): string[] {
  return option(flag, escaped(literalStartOf(title)));
}

/** The line on which a test or a group is declared. */
function firstLineOf({ repo, path }: Test, { startLine }: Definition): string {
  return repo.source(path).line(startLine) ?? "";
}

function titledScopesOf(test: Test): Definition[] {
  return test.scopes.filter(({ kind }) => kind === "test");
}

/** Node finds a subtest only by running the test around it, so that is the one to name. */
function nodeWords(test: Test, file: string): string[] {
  const outermost = titledScopesOf(test).find((scope) => !/^\s*(?:describe|suite)\b/.test(firstLineOf(test, scope)));
  // The test around it may have a computed title.
  const isSubtest = outermost && /\w\.test\(/.test(firstLineOf(test, outermost));
  const filter = byTitle("--test-name-pattern", isSubtest ? undefined : outermost?.name);
  // From Node 21 on, `--test` takes globs. Without it, Node runs the one file and reports in the same way.
  return ["node", ...PATTERN_SIGN.test(file) ? [] : ["--test"], ...filter, file];
}

/** Deno filters only the tests at the top level, of which `describe` makes one. */
function denoWords(test: Test, file: string): string[] {
  const [outermost] = titledScopesOf(test);
  const line = outermost ? firstLineOf(test, outermost) : "";
  // A hook outside any group puts all of a file's groups into one more.
  const hasGlobalHook = /^(?:before|after)(?:All|Each)?\(/m.test(test.repo.source(test.path).text);
  const isTopLevel = line.includes("Deno.test") || (/^\S/.test(line) && !hasGlobalHook);
  return ["deno", "test", "-A", ...option("--filter", isTopLevel ? literalStartOf(outermost?.name) : ""), file];
}

/** The usual form of a command. `literally` names a file whose path the runner would take for a pattern. */
function withTitle(command: string, flag: string, literally = (file: string) => [file]): Runner["words"] {
  return (
    { names },
    file,
  ) => [...command.split(" "), ...byTitle(flag, names.at(-1)), ...PATTERN_SIGN.test(file) ? literally(file) : [file]];
}

const PLAYWRIGHT: Runner = {
  sign: /["']@playwright\/test["']/,
  words: withTitle("npx playwright test", "-g", (file) => [escaped(file)]),
};

const RUNNERS: Runner[] = [
  { sign: /["']node:test["']|\bnode --test/, words: nodeWords },
  { sign: /["']bun:test["']/, words: withTitle("bun test", "-t") },
  PLAYWRIGHT,
  {
    sign: /["']vitest["']/,
    words: withTitle("npx vitest run", "-t"),
  },
  {
    sign: /["'](?:ts-)?jest["']|@jest\/globals/,
    words: withTitle("npx jest", "-t", (file) => ["--runTestsByPath", file]),
  },
  {
    sign: /["']mocha["']/,
    words: withTitle("npx mocha", "-g"),
  },
];

/** A project that has Playwright beside another runner runs most of its tests with the other. */
const MANIFEST_RUNNERS = [...RUNNERS.filter((runner) => runner !== PLAYWRIGHT), PLAYWRIGHT];

/** The runner's command in the folder of a `package.json`, with the settings that the package's own script gives it. */
function commandIn(test: Test, runner: Runner, manifest: string | undefined): Command {
  const folder = parentOf(manifest ?? "");
  const file = relativeTo(folder, test.path);
  const words = runner.words(test, file);
  const { variables, options } = settingsFor(test.repo, manifest, words[words[0] === "npx" ? 1 : 0]!, file);
  const afterCommand = words.findIndex((word) => word.startsWith("-") || word === words.at(-1));
  return { folder, words: [...variables, ...words.toSpliced(afterCommand, 0, ...options)] };
}

export function testCommand(test: Test): Command {
  const { repo, path } = test;
  const nearest = nearestFile(repo, path, "package.json", ...DENO_MANIFESTS);
  const isOfDeno = nearest !== undefined && !nearest.endsWith("package.json");
  const { text } = repo.source(path);
  const imported = RUNNERS.find(({ sign }) => sign.test(text));
  if (DENO_SIGN.test(text) || (isOfDeno && (!imported || imported.words === nodeWords))) {
    return atManifest(test, DENO_MANIFESTS, (file) => denoWords(test, file));
  }
  if (imported) return commandIn(test, imported, nearestFile(repo, path, "package.json"));
  for (const folder of foldersAround(path)) {
    const manifest = childOf(folder, "package.json");
    const runner = repo.has(manifest) &&
      MANIFEST_RUNNERS.find(({ sign }) => sign.test(repo.source(manifest).text));
    if (runner) return commandIn(test, runner, manifest);
  }
  return atManifest(test, ["package.json"], (file) => ["npm", "test", "--", file]);
}

export function takesSeveral(words: string[]): boolean {
  return !words.includes("node") || words.includes("--test");
}
