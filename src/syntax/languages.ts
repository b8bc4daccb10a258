/** The table of languages. Importing it loads nothing else: grammars, queries and scanners come when first used. */

import type { Facts } from "./facts.ts";

export interface Extractor {
  extract(text: string): Facts | Promise<Facts>;
  mask(text: string): string | Promise<string>;
}

/** What a module in `queries/` exports. `captures.ts` lists the captures. */
export interface Patterns {
  /** For the facts. */
  default: string;
  /** For the mask. */
  STRINGS: string;
  /** For both. */
  COMMENTS?: string;
}

export interface Syntax {
  /** A name in `wasm/manifest.json`. */
  grammar: string;
  query: () => Promise<Patterns>;
  /** Joins a symbol to its owners. The default is `.`. */
  symbolSeparator?: string;
  /** Joins the parts of an imported path. The default is `.`. */
  importSeparator?: string;
  /** Macros may stand among the declarations, so text there that does not parse is no sign of an error. */
  hasPreprocessor?: true;
  /** A closing keyword that the grammar takes for a name, and no error, where there is nothing to close. */
  closerReadAsName?: string;
}

/** Text with the same offsets and lines as the file, and the name of the language whose syntax reads it. */
export interface Prepared {
  text: string;
  language: string;
}

export interface Language extends Partial<Syntax> {
  name: string;
  /** File endings, which start with a dot, and whole file names; in lower case and separated by spaces. */
  files: string;
  /** Blanks what the grammar cannot read. */
  prepare?: () => Promise<{ default: (text: string, path: string) => Prepared }>;
  /** Stands in for a grammar. */
  scanner?: () => Promise<Extractor>;
  /** The largest file that is read, in Mi characters. The default is 1. */
  limit?: number;
}

const macros = () => import("./c_macros.ts");
const signatures = () => import("./call_signatures.ts");
const repairs = () => import("./repairs.ts");
const scripts = () => import("./script_blocks.ts");

// deno-fmt-ignore
export const LANGUAGES: readonly Language[] = [
  { name: "python", files: ".py .pyi .pyw sconstruct sconscript", grammar: "python", query: () => import("./queries/python.ts") },
  { name: "javascript", files: ".js .jsx .mjs .cjs", grammar: "javascript", query: () => import("./queries/javascript.ts") },
  { name: "typescript", files: ".ts .mts .cts", grammar: "typescript", query: () => import("./queries/typescript.ts"), prepare: signatures },
  { name: "tsx", files: ".tsx", grammar: "tsx", query: () => import("./queries/tsx.ts"), prepare: signatures },
  { name: "go", files: ".go", grammar: "go", query: () => import("./queries/go.ts") },
  { name: "rust", files: ".rs", grammar: "rust", query: () => import("./queries/rust.ts"), prepare: () => import("./rust_macros.ts"), importSeparator: "::" },
  { name: "java", files: ".java", grammar: "java", query: () => import("./queries/java.ts") },
  { name: "c", files: ".c .h", grammar: "c", query: () => import("./queries/c.ts"), prepare: macros, hasPreprocessor: true },
  { name: "cpp", files: ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl .cppm .ixx .cu .cuh .ino", grammar: "cpp", query: () => import("./queries/cpp.ts"), prepare: macros, hasPreprocessor: true, symbolSeparator: "::" },
  { name: "csharp", files: ".cs .csx", grammar: "c_sharp", query: () => import("./queries/csharp.ts"), prepare: repairs },
  { name: "ruby", files: ".rb .rake .gemspec .ru rakefile gemfile podfile vagrantfile", grammar: "ruby", query: () => import("./queries/ruby.ts"), closerReadAsName: "end" },
  { name: "php", files: ".php .phtml", grammar: "php", query: () => import("./queries/php.ts"), importSeparator: "\\" },
  { name: "kotlin", files: ".kt .kts", grammar: "kotlin", query: () => import("./queries/kotlin.ts"), prepare: repairs },
  { name: "swift", files: ".swift", grammar: "swift", query: () => import("./queries/swift.ts"), prepare: repairs },
  { name: "scala", files: ".scala .sc .sbt", grammar: "scala", query: () => import("./queries/scala.ts") },
  { name: "dart", files: ".dart", grammar: "dart", query: () => import("./queries/dart.ts") },
  { name: "lua", files: ".lua", grammar: "lua", query: () => import("./queries/lua.ts") },
  { name: "bash", files: ".sh .bash .bats .bashrc .bash_profile .profile", grammar: "bash", query: () => import("./queries/bash.ts"), prepare: repairs },
  { name: "elixir", files: ".ex .exs", grammar: "elixir", query: () => import("./queries/elixir.ts"), closerReadAsName: "end" },
  { name: "haskell", files: ".hs", grammar: "haskell", query: () => import("./queries/haskell.ts"), prepare: repairs },
  { name: "zig", files: ".zig", grammar: "zig", query: () => import("./queries/zig.ts") },
  { name: "vue", files: ".vue", prepare: scripts },
  { name: "svelte", files: ".svelte", prepare: scripts },
  { name: "bsl", files: ".bsl .os", limit: 16, scanner: () => import("./bsl.ts").then((bsl) => ({ extract: bsl.extractBsl, mask: bsl.maskBsl })) },
  { name: "markdown", files: ".md .markdown .mdx", scanner: () => import("./markdown.ts") },
];

const BY_FILE = new Map(LANGUAGES.flatMap((language) => language.files.split(" ").map((file) => [file, language])));

/** The most characters of a file that is parsed. */
export function parseLimitOf({ limit = 1 }: Language): number {
  return limit * 2 ** 20;
}

export function languageOf(path: string): Language | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  return BY_FILE.get(name.slice(Math.max(0, name.lastIndexOf("."))));
}
