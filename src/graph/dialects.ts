/** How names are looked up in each language. */
import { languageOf } from "../syntax/languages.ts";

export interface Dialect {
  /** Languages of one family can call each other. */
  family: string;
  /** Where a bare name that is neither local nor imported may be defined. */
  reach: "file" | "folder" | "package" | "everywhere";
  /** The receivers that stand for the current object or class. */
  selves?: readonly string[];
  /** The names of constructors, other than the class's own. */
  constructors?: readonly string[];
  /** A bare call in a method may be a call of another method. */
  implicitSelf?: true;
  /** A type may get methods in other files. */
  openTypes?: true;
  /** A name after `.` or `->` belongs to a value; modules and types are followed by `::`. */
  colonPaths?: true;
  /** Variables and functions do not hide each other. */
  separateVariables?: true;
  /** Joins the parts of a module's name where `a.b.f()` can reach into the module `b` of `a`. */
  submodules?: string;
  /** Every import can be imported in turn. */
  importsAreExports?: true;
  /** Letter case does not tell names apart. */
  caseless?: true;
  /**
   * Narrows `caseless`: variables and constants keep their case, and a function never stands for a type. This matches
   * the text before the name in a call that constructs a type.
   */
  beforeConstructed?: RegExp;
  /** Most files have one of a few fixed names, so a file's name does not identify it. */
  fixedFileNames?: true;
}

const ECMASCRIPT: Dialect = { family: "ecmascript", reach: "file", selves: ["this"], constructors: ["constructor"] };
const C: Dialect = {
  family: "c",
  reach: "everywhere",
  selves: ["this"],
  implicitSelf: true,
  openTypes: true,
  colonPaths: true,
};
const JVM: Dialect = { family: "jvm", reach: "package", selves: ["this"], implicitSelf: true };
const UNKNOWN: Dialect = { family: "", reach: "file" };

// deno-fmt-ignore
const DIALECTS: Record<string, Dialect> = {
  python: { family: "python", reach: "file", selves: ["self", "cls"], constructors: ["__init__", "__new__"], submodules: ".", importsAreExports: true },
  javascript: ECMASCRIPT,
  typescript: ECMASCRIPT,
  tsx: ECMASCRIPT,
  vue: ECMASCRIPT,
  svelte: ECMASCRIPT,
  go: { family: "go", reach: "folder", openTypes: true },
  rust: { family: "rust", reach: "file", selves: ["self", "Self"], openTypes: true, colonPaths: true, submodules: "::", importsAreExports: true },
  java: { ...JVM, separateVariables: true },
  kotlin: { ...JVM, constructors: ["constructor"], openTypes: true },
  scala: JVM,
  c: C,
  cpp: C,
  csharp: { family: "csharp", reach: "package", selves: ["this"], implicitSelf: true, openTypes: true },
  ruby: { family: "ruby", reach: "everywhere", selves: ["self"], constructors: ["initialize"], implicitSelf: true, openTypes: true, separateVariables: true },
  php: { family: "php", reach: "package", selves: ["this", "self", "static"], constructors: ["__construct"], colonPaths: true, separateVariables: true, caseless: true, beforeConstructed: /\bnew\s+[\p{L}\p{N}_\\]*$/iu },
  swift: { family: "swift", reach: "everywhere", selves: ["self", "Self"], constructors: ["init"], implicitSelf: true, openTypes: true },
  dart: { family: "dart", reach: "file", selves: ["this"], implicitSelf: true },
  lua: { family: "lua", reach: "everywhere", selves: ["self"] },
  bash: { family: "bash", reach: "everywhere", separateVariables: true },
  elixir: { family: "elixir", reach: "everywhere", selves: ["__MODULE__"], separateVariables: true },
  haskell: { family: "haskell", reach: "file", importsAreExports: true },
  zig: { family: "zig", reach: "file", selves: ["self", "Self"], implicitSelf: true, importsAreExports: true },
  bsl: { family: "bsl", reach: "file", selves: ["ЭтотОбъект", "ThisObject"], separateVariables: true, caseless: true, fixedFileNames: true },
};

/** The family is empty for a file that holds no code. */
export function dialectOf(path: string): Dialect {
  return DIALECTS[languageOf(path)?.name ?? ""] ?? UNKNOWN;
}

export function isSameName(dialect: Dialect, a: string, b: string): boolean {
  return a === b || (dialect.caseless === true && a.length === b.length && a.toLowerCase() === b.toLowerCase());
}
