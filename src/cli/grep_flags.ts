/** The flags of ripgrep and GNU grep that are not simply parameters of `grep`, and the habits of those who type them. */
import type { Arguments } from "../core/parameters.ts";
import { InputError } from "../workspace/errors.ts";
import { argumentsOf, type Flag, type Meaning } from "./flags.ts";

/** Sets one of several arguments that exclude each other, or none of them. */
function oneOf(names: string): (chosen?: string) => Arguments {
  return (chosen) => Object.fromEntries(names.split(" ").map((name) => [name, name === chosen || undefined]));
}

const boundary = oneOf("wordRegexp lineRegexp");
const syntax = oneOf("basicRegexp extendedRegexp");
const output = oneOf("filesWithMatches filesWithoutMatch count countMatches");
const ignoringValue = (): Arguments => ({});
const SKIPS_BINARY = { binaryFiles: "without-match" };

/** The spellings of a flag, and what it means. */
const TABLE: [string, Meaning][] = [
  // These undo or replace an earlier flag.
  ["-s --case-sensitive --no-ignore-case", { ignoreCase: undefined, smartCase: undefined }],
  ["-i --ignore-case", { ignoreCase: true, smartCase: undefined }],
  ["-S --smart-case", { smartCase: true, ignoreCase: undefined }],
  ["-w --word-regexp", boundary("wordRegexp")],
  ["-x --line-regexp", boundary("lineRegexp")],
  ["-G --basic-regexp", syntax("basicRegexp")],
  ["-E --extended-regexp", syntax("extendedRegexp")],
  ["-P --pcre2 --perl-regexp", syntax()],
  ["-l --files-with-matches", output("filesWithMatches")],
  ["--files-without-match", output("filesWithoutMatch")],
  ["--count-matches", output("countMatches")],
  ["-c --count", output("count")],
  ["-n --line-number", { noLineNumber: undefined }],
  ["-H --with-filename", { noFilename: undefined }],
  ["--no-heading", { heading: undefined }],
  ["--no-column", { column: undefined }],
  ["--no-fixed-strings", { fixedStrings: undefined }],
  ["--no-multiline", { multiline: undefined }],
  ["--sort", (sort) => ({ sort, sortr: undefined })],
  ["--sortr", (sortr) => ({ sortr, sort: undefined })],

  // These are other names for arguments.
  ["-h", { noFilename: true }],
  ["-p --pretty", { heading: true }],
  ["-Z", { null: true }],
  ["--silent", { quiet: true }],
  ["--sort-files", { sort: "path" }],
  ["--maxdepth", (maxDepth) => ({ maxDepth })],
  ["-a --text", { binaryFiles: "text" }],
  ["--binary", { binaryFiles: "binary" }],
  ["--no-hidden", { glob: ["!.*"] }],
  ["-u --unrestricted --no-ignore-vcs", { noIgnore: true }],

  // These ask for what is done anyway, or change nothing in the output.
  ["-r -R --recursive --dereference-recursive --hidden -. --no-follow --crlf --no-messages --no-config", {}],
  ["--no-require-git --no-ignore-messages --no-pcre2 --line-buffered --block-buffered --mmap --no-mmap", {}],
  ["--color --colour --colors -j --threads --engine", ignoringValue],

  // `argumentsOfGrep` settles this one.
  ["-L", {}],

  ["--follow", "symlinks are not followed, so name the link or its target as a path"],
  ["-f --file", "give each pattern with -e"],
  ["-b --byte-offset", "--column gives the offset in the line"],
  ["--passthru --passthrough", "-C N shows lines around a match, and fastcontext read a whole file"],
  ["--stats", "-c and --count-matches give counts"],
  ["--type-add --type-clear", "--glob chooses files by name"],
  ["--ignore-file --exclude-from", "give each glob with --exclude or --exclude-dir"],
  ["--glob-case-insensitive", "use --iglob"],
  ["--no-ignore-dot --no-ignore-exclude --no-ignore-global --no-ignore-parent", "--no-ignore lifts all ignore rules"],
  ["-z --null-data --search-zip", "-U matches across lines, and the path - searches what zcat unpacks"],
  ["--encoding --pre", "UTF-8 and UTF-16 are read, and the path - searches what another program converts"],
  ["--context-separator --no-context-separator --group-separator --no-group-separator", "--json has no separators"],
  ["--field-match-separator --field-context-separator --path-separator", "--json gives the fields apart"],
];

export const GREP_FLAGS: ReadonlyMap<string, Meaning> = new Map(
  TABLE.flatMap(([spellings, meaning]) => spellings.split(" ").map((spelling) => [spelling, meaning] as const)),
);

/** A call with one of these is GNU grep's, since ripgrep lacks them or means something rare by them. */
const GNU_ONLY = /^(?:-[rREGh]|--(?:(?:dereference-)?recursive|(?:basic|extended)-regexp|include|exclude(?:-dir)?))$/;
/** With one of these, the syntax of the pattern is not in doubt. */
const NAMES_SYNTAX = /^(?:-[EGFPU]|--(?:(?:basic|extended|perl)-regexp|pcre2|fixed-strings|multiline))$/;
/** What the flags that both programs have mean in such a call. */
const GNU_MEANINGS: Record<string, Arguments> = {
  "-I": SKIPS_BINARY,
  "-s": {},
  "-c": { count: true },
  "-L": output("filesWithoutMatch"),
};
/** What `-u`, `-uu` and `-uuu` add to `--no-ignore`. */
const UNRESTRICTED: Arguments[] = [{ ...SKIPS_BINARY, glob: ["!.git/"] }, SKIPS_BINARY, {}];

/** The flags whose value may look like a flag, so that it must be left as it is. */
const TAKES_ANY_VALUE = /^(?:-[a-zA-Z]*[eABCmMdg]|--regexp|--input|--replace|--max-\S+|--(?:after-|before-)?context)$/;
const COLOR_MODE = /^(?:never|auto|always|ansi)$/;
const GROUP_REFERENCE = /^[^\\]*\$\{?\d/;

/**
 * Rewrites the words that the common reading of options would get wrong: GNU grep's `-3` and its `--color` with no
 * value, and ripgrep's `-r '$1'`, which is told from GNU grep's `-r` by the reference and a group for it to refer to.
 */
export function withPlainGrepWords(words: string[]): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.flatMap((word, i) => {
    const next = words[i + 1] ?? "";
    if (i >= end || TAKES_ANY_VALUE.test(words[i - 1] ?? "")) return word;
    if (/^-[1-9]\d*$/.test(word)) return `-C${word.slice(1)}`;
    if (/^--colou?r$/.test(word) && !COLOR_MODE.test(next)) return "--color=auto";
    const isReplacement = /^-[a-zA-Z]*r$/.test(word) && GROUP_REFERENCE.test(next) &&
      (next.includes("$0") ? words.includes("-o") : words.some((other) => other !== next && other.includes("(")));
    if (!isReplacement) return word;
    return word === "-r" ? "--replace" : [word.slice(0, -1), "--replace"];
  });
}

/**
 * GNU grep reads a pattern in the basic syntax, but people add `-r` to patterns of either kind. This tells the ones
 * that would be pointless or broken in the basic syntax: `a|b`, `\w+`, `\d`, `(?i)`, `call\(` and `call\(\)`.
 */
function isSurelyExtended(pattern: string): boolean {
  const tokens: string[] = pattern.match(/\\[^]|[^]/g) ?? [];
  if (tokens.includes("\\|")) return false;
  const count = (token: string): number => tokens.filter((each) => each === token).length;
  return count("\\(") !== count("\\)") ||
    /[^\s|]\|[^\s|]|(?:\\[wsWS]|[.\]])(?:\+|\{\d)|\\d|\(\?|\\\(\\\)/.test(pattern);
}

export function argumentsOfGrep(flags: Flag[], positionals: string[]): Arguments {
  const count = (spelling: RegExp): number => flags.filter(({ written }) => spelling.test(written)).length;
  const isGnu = count(GNU_ONLY) > 0;
  if (!isGnu && count(/^-L$/) > 0) {
    throw new InputError(
      "-L is ambiguous: use --files-without-match, or for ripgrep's --follow name the link as a path",
    );
  }
  const unrestricted = Math.min(count(/^(?:-u|--unrestricted|--no-ignore-vcs)$/), UNRESTRICTED.length);
  const given = argumentsOf([
    { sets: UNRESTRICTED[unrestricted - 1] ?? {} },
    ...flags.map((flag) => isGnu ? { sets: GNU_MEANINGS[flag.written] ?? flag.sets } : flag),
  ]);

  const patterns = given.regexp as string[] | undefined ?? positionals.slice(0, 1);
  if (patterns.length === 0 && count(/^-h$/) > 0) return { help: true };
  const namesSyntax = count(NAMES_SYNTAX) > 0;
  return isGnu && !namesSyntax && !patterns.some(isSurelyExtended) ? { ...given, basicRegexp: true } : given;
}
