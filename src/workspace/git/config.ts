/** Reads git's configuration files, for the few settings that shape the file set. */
import type { Settings } from "../../host/settings.ts";
import type { IgnoreSources } from "../ignore_sources.ts";
import { absoluteFrom, parentOf, realPathOf } from "../paths.ts";
import { wildmatch } from "./wildmatch.ts";

/** Values by `section.key` or `section.subsection.key`. All but the subsection is in lower case. */
export type GitConfig = Map<string, string>;
type Entry = [key: string, value: string];

/** The repository that conditional includes ask about. */
interface ConfigContext {
  /** Its real path. */
  gitDir: string;
  settings: Settings;
  sources: IgnoreSources;
}

const MAX_INCLUDE_DEPTH = 10;
/** A line, together with any lines that a trailing backslash joins to it. A comment cannot be continued in that way. */
const LINE = /[ \t]*[#;].*|(?:[^\\\n]|\\[^])+/g;
const SECTION = /^\s*\[([\w.-]+)(?:\s+"((?:[^"\\]|\\.)*)")?\]/;
const ENTRY = /^\s*([a-z][\w-]*)\s*(?:=(.*))?/is;
const VALUE_PART = /\\(.)|"((?:[^"\\]|\\.)*)"|[#;].*/gs;
const INCLUDE = /^include(?:if\.(.*))?\.path$/;
const REMOTE_URL = /^remote\..*\.url$/;

export function withHome(path: string, settings: Settings): string {
  return path.startsWith("~/") && settings.home ? settings.home + path.slice(1) : path;
}

function withoutEscapes(text: string): string {
  return text.replace(/\\\n|\\(.)/g, "$1");
}

function unquote(value: string): string {
  const plain = (whole: string, escaped?: string, quoted?: string): string =>
    withoutEscapes(escaped === undefined ? quoted ?? "" : whole);
  return value.replace(VALUE_PART, plain).trim();
}

function* entriesIn(text: string): Generator<Entry> {
  let section = "";
  for (const [line] of text.matchAll(LINE)) {
    const header = SECTION.exec(line);
    if (header) section = header[1]!.toLowerCase() + (header[2] === undefined ? "" : `.${withoutEscapes(header[2])}`);
    const entry = ENTRY.exec(line.slice(header?.[0].length));
    if (entry) yield [`${section}.${entry[1]!.toLowerCase()}`, unquote(entry[2] ?? "true")];
  }
}

/** A pattern that ends in a slash stands for all that lies below. */
function withAllBelow(pattern: string): string {
  return pattern.endsWith("/") ? `${pattern}**` : pattern;
}

/** The condition `gitdir:`, written in the configuration file `file`. */
function matchesGitDir(written: string, file: string, ignoresCase: boolean, context: ConfigContext): boolean {
  const { gitDir, settings } = context;
  const literal = (path: string): string => (realPathOf(path) ?? path).replace(/[\\*?[]/g, "\\$&");
  const fold = (text: string): string => ignoresCase ? text.toLowerCase() : text;
  let pattern = withHome(written, { ...settings, home: settings.home && literal(settings.home) });
  if (pattern.startsWith("./")) pattern = parentOf(literal(file)) + pattern.slice(1);
  return wildmatch(fold(withAllBelow(absoluteFrom("**", pattern))), fold(gitDir));
}

/** `HEAD` is read as an ignore source, so that a change of branch is noticed. */
function matchesBranch(pattern: string, { gitDir, sources }: ConfigContext): boolean {
  const branch = /^ref:\s*refs\/heads\/(\S+)/.exec(sources.text(`${gitDir}/HEAD`) ?? "")?.[1];
  return branch !== undefined && wildmatch(withAllBelow(pattern), branch);
}

/** The entries of the files in order, with those of included files in their places. */
function readEntries(files: string[], context: ConfigContext, hasRemote: (pattern: string) => boolean): Entry[] {
  const isMet = (condition: string, file: string): boolean => {
    const [, keyword, pattern = ""] = /^(gitdir|gitdir\/i|onbranch|hasconfig:remote\.\*\.url):(.*)/.exec(condition) ??
      [];
    if (keyword === undefined) return false;
    if (keyword === "onbranch") return matchesBranch(pattern, context);
    if (keyword.startsWith("gitdir")) return matchesGitDir(pattern, file, keyword === "gitdir/i", context);
    return hasRemote(pattern);
  };
  // Git refuses a file that includes itself. Here it is read once.
  const read = (file: string, including: string[]): Entry[] =>
    [...entriesIn(context.sources.text(file) ?? "")].flatMap(([key, value]): Entry[] => {
      const include = INCLUDE.exec(key);
      if (!include) return [[key, value]];
      if (include[1] !== undefined && !isMet(include[1], file)) return [];
      const path = absoluteFrom(parentOf(file), withHome(value, context.settings));
      const chain = [...including, realPathOf(file) ?? file];
      return chain.length > MAX_INCLUDE_DEPTH || chain.includes(realPathOf(path) ?? path) ? [] : read(path, chain);
    });
  return files.flatMap((file) => read(file, []));
}

/** Later files win. `include` and `includeIf` are followed. */
export function readGitConfig(files: string[], context: ConfigContext): GitConfig {
  let urls: string[] | undefined;
  const hasRemote = (pattern: string): boolean => {
    // A remote counts wherever it is defined, even in a later file, so all files are read for them first.
    urls ??= readEntries(files, context, () => false).filter(([key]) => REMOTE_URL.test(key)).map(([, url]) => url);
    return urls.some((url) => wildmatch(pattern, url));
  };
  return new Map(readEntries(files, context, hasRemote));
}
