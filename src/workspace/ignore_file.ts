/** The patterns of one ignore file. */
import ignore, { type Ignore } from "ignore";

/** The wildcards of a pattern. Everything from its first `[` to its last `]` is treated as one wildcard. */
const WILDCARDS = /\[.*\]|[*?[\\]/;

/**
 * A regular expression for the longest literal in the pattern's last part. Every name that the pattern matches contains
 * it.
 */
function prefilterOf(pattern: string): string {
  if (/\\|\[.*\//.test(pattern)) return "";
  const name = pattern.replace(/^!/, "").trimEnd().replace(/\/$/, "").split("/").at(-1)!;
  const literals = name.split(WILDCARDS);
  const longest = literals.reduce((best, literal) => literal.length > best.length ? literal : best);
  const start = literals[0] === longest ? "^" : "";
  return start + longest.replace(/[$()+.\]^{|}]/g, "\\$&");
}

/** How names are compared with patterns, after git's `core.ignoreCase` and `core.precomposeUnicode`. */
export interface NameMatching {
  ignoresCase?: boolean;
  precomposes?: boolean;
}

export class IgnoreFile {
  /** The absolute path that the patterns are relative to, with a final `/`. */
  readonly #prefix: string;
  readonly #text: string;
  readonly #matching: NameMatching;
  /** A quick test that rules out most names before the patterns are tried. */
  readonly #prefilter: RegExp;
  #patterns?: Ignore;

  constructor(prefix: string, text: string, matching: NameMatching = {}) {
    const patterns = text.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("#"));
    this.#prefix = prefix;
    this.#text = text;
    this.#matching = matching;
    this.#prefilter = new RegExp(
      patterns.map(prefilterOf).join("|") || (patterns.length > 0 ? "" : "^$"),
      matching.ignoresCase ? "i" : "",
    );
  }

  /**
   * True if a pattern ignores the entry, false if a `!` pattern includes it again, and undefined if no pattern matches.
   */
  ignores(path: string, name: string, isFolder: boolean): boolean | undefined {
    if (!this.#prefilter.test(this.#asGitSees(name))) return undefined;
    this.#patterns ??= ignore({ ignoreCase: this.#matching.ignoresCase ?? false, allowRelativePaths: true }).add(
      this.#text,
    );
    const relative = this.#asGitSees(path.slice(this.#prefix.length));
    const { ignored, unignored } = this.#patterns.test(relative + (isFolder ? "/" : ""));
    return ignored || unignored ? ignored : undefined;
  }

  /**
   * The patterns to use inside a folder that the walk enters. If they ignore that folder, a pattern that includes it
   * again is added, since they would otherwise ignore everything in it.
   */
  entering(folder: string, name: string): IgnoreFile {
    if (!this.ignores(folder, name, true)) return this;
    const path = this.#asGitSees(folder.slice(this.#prefix.length)).replace(/[\\*?[\]]/g, "\\$&");
    return new IgnoreFile(this.#prefix, `${this.#text}\n!/${path}/`, this.#matching);
  }

  #asGitSees(path: string): string {
    return this.#matching.precomposes ? path.normalize("NFC") : path;
  }
}
