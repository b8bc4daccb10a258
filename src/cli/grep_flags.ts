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
  ["-w --word-regexp", boundary("wordRegexp")],
  ["-x --line-regexp", boundary("lineRegexp")],
  ["-G --basic-regexp", syntax("basicRegexp")],
  ["-E --extended-regexp", syntax("extendedRegexp")],
  ["-P --pcre2 --perl-regexp", syntax()],
  ["-l --files-with-matches", output("filesWithMatches")],
  ["--files-without-match", output("filesWithoutMatch")],
  ["--count-matches", output("countMatches")],
  ["-c --count", { count: true, countMatches: undefined, filesWithoutMatch: undefined }],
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
  ["--no-hidden", { exclude: [".*"], excludeDir: [".*"] }],
  ["-u --unrestricted --no-ignore-vcs", { noIgnore: true }],

  // These ask for what is done anyway, or change nothing in the output.
  ["-r -R --recursive --dereference-recursive --hidden -. --no-follow --crlf --no-messages --no-config", {}],
  ["--no-require-git --no-ignore-messages --no-pcre2 --line-buffered --block-buffered --mmap --no-mmap", {}],
  ["--color --colour --colors -j --threads --engine", ignoringValue],

  // `argumentsOfGrep` settles this one.
  ["-L", {}],

  ["--follow", "symlinks are not followed, so name the link or its target as a path"],
  ["--replace", "-o prints each match, which sed can rewrite"],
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
/** What the flags that both programs have mean in such a call. */
const GNU_MEANINGS: Record<string, Arguments> = { "-I": SKIPS_BINARY, "-s": {}, "-L": output("filesWithoutMatch") };
/** What `-u`, `-uu` and `-uuu` add to `--no-ignore`. */
const UNRESTRICTED: Arguments[] = [{ ...SKIPS_BINARY, glob: ["!.git/"] }, SKIPS_BINARY, {}];

/** Rewrites the words that the common reading of options would get wrong: `-3`, and `--color` with no value. */
export function withPlainGrepWords(words: string[]): string[] {
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  return words.map((word, i) => {
    if (i >= end || /^(?:-[a-zA-Z]*[eABCmMdg]|--regexp|--input|--m\S+|--\S*context)$/.test(words[i - 1] ?? "")) {
      return word;
    }
    if (/^-[1-9]\d*$/.test(word)) return `-C${word.slice(1)}`;
    if (/^--colou?r$/.test(word) && !/^(?:never|auto|always|ansi)$/.test(words[i + 1] ?? "")) return "--color=auto";
    // In ripgrep, `-r` takes a replacement.
    return /^-[a-zA-Z]*r$/.test(word) && /^[^\\]*\$\{?\d/.test(words[i + 1] ?? "") &&
        words.some((each) => /^-[a-zA-Z]*o/.test(each))
      ? "--replace"
      : word;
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
  const namesSyntax =
    count(/^(?:-[EGFPU]|--(?:\w+-regexp(?<!(?:word|line)-regexp)|pcre2|fixed-strings|multiline))$/) > 0;
  return isGnu && !namesSyntax && !patterns.some(isSurelyExtended) ? { ...given, basicRegexp: true } : given;
}
