/** The patterns of one ignore file. */
import ignore, { type Ignore } from "ignore";

/** What a pattern matches more than one way. All from its first bracket to its last counts as one. */
const WILDCARDS = /\[.*\]|[*?[\\]/;

/** A regular expression that finds at least the names that the pattern's last part matches, by its longest literal. */
function hintOf(pattern: string): string {
  if (/\\|\[.*\//.test(pattern)) return "";
  const name = pattern.replace(/^!/, "").trimEnd().replace(/\/$/, "").split("/").at(-1)!;
  const literals = name.split(WILDCARDS);
  const longest = literals.reduce((best, literal) => literal.length > best.length ? literal : best);
  const start = literals[0] === longest ? "^" : "";
  return start + longest.replace(/[$()+.\]^{|}]/g, "\\$&");
}

export class IgnoreFile {
  /** The absolute path that the patterns are relative to, with a final `/`. */
  readonly #prefix: string;
  readonly #text: string;
  readonly #ignoresCase: boolean;
  /** Few names match any pattern, and one quick test tells most of the others apart. */
  readonly #hints: RegExp;
  #patterns?: Ignore;

  constructor(prefix: string, text: string, ignoresCase: boolean) {
    const patterns = text.split("\n").filter((line) => line.trim() !== "" && !line.startsWith("#"));
    this.#prefix = prefix;
    this.#text = text;
    this.#ignoresCase = ignoresCase;
    this.#hints = new RegExp(
      patterns.map(hintOf).join("|") || (patterns.length > 0 ? "" : "^$"),
      ignoresCase ? "i" : "",
    );
  }

  /** True if it ignores the entry, false if it brings it back, undefined if it is silent. */
  opinionOf(path: string, name: string, isFolder: boolean): boolean | undefined {
    if (!this.#hints.test(name)) return undefined;
    this.#patterns ??= ignore({ ignoreCase: this.#ignoresCase, allowRelativePaths: true }).add(this.#text);
    const { ignored, unignored } = this.#patterns.test(path.slice(this.#prefix.length) + (isFolder ? "/" : ""));
    return ignored || unignored ? ignored : undefined;
  }

  /** The same, for use inside a folder that is entered. If it ignores the folder, it must not ignore all in it too. */
  entering(folder: string, name: string): IgnoreFile {
    if (!this.opinionOf(folder, name, true)) return this;
    const path = folder.slice(this.#prefix.length).replace(/[\\*?[\]]/g, "\\$&");
    return new IgnoreFile(this.#prefix, `${this.#text}\n!/${path}/`, this.#ignoresCase);
  }
}
