/**
 * What the rest of the program knows about a language. Each folder here exports one or more of these from its
 * `language.ts`, which holds only data and small functions. The larger parts are modules that load on first use.
 */
import type { Definition, Import } from "../syntax/facts.ts";
import type { Extractor, Syntax } from "../syntax/syntax.ts";
import type { SourceText } from "../workspace/text.ts";
import type { AuditRules } from "./audit.ts";
import type { Framework } from "./routes.ts";
import type { Rules } from "./rules.ts";

export interface Language {
  name: string;
  /** File endings, which start with a dot, and whole file names. They are in lower case, separated by spaces. */
  files: string;
  /** Matches the paths of further files, whose ending is shared with other formats. */
  paths?: RegExp;
  /** The programs that run it, as a shebang names them but without a version. They are separated by spaces. */
  interpreters?: string;
  /** Loads what turns a file into facts. */
  syntax: () => Promise<{ syntax: Syntax | Extractor | SyntaxChooser }>;
  /** The language is read by a scanner of its own, which is many times faster than a grammar. */
  hasScanner?: true;
  /** The most characters of a file that is parsed. The default is 1 Mi. */
  parseLimit?: number;
  rules: Rules;
  /** What `audit` looks for. Only a language that holds no code may lack it. */
  audit?: AuditRules;
  /** Where the manifests at the top of a repository list its dependencies, and say how its tests are run. */
  manifests?: { dependencies?: ManifestSection[]; tests?: ManifestSection[] };
  /** Loads the code that finds the files of an import. Only a language that holds no code may lack it. */
  imports?: () => Promise<ImportResolver>;
  /** Loads the code that writes the command for a test. It is missing if the language has no usual test runner. */
  tests?: () => Promise<TestRunner>;
  /** Loads the rules by which its web frameworks declare routes. Languages that share rules share this function. */
  routes?: () => Promise<{ frameworks: Framework[] }>;
}

/** For files whose text decides which grammar reads them, such as a `.h` file or a Vue component. */
type SyntaxChooser = (text: string, path: string) => ChosenSyntax;

export interface ChosenSyntax {
  syntax: Syntax;
  /** What to parse. It has the same offsets and lines as the file. */
  text: string;
}

/** The paths are separated by spaces. */
export type ManifestSection = [paths: string, firstLine: RegExp];

/** The files of the work dir, as far as a language needs them to follow an import or to run a test. */
export interface Repository {
  readonly workspace: { root: string };
  /** All text files, in order. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  hasFolder(path: string): boolean;
  source(path: string): SourceText;
  /** The files that have this name before their ending, in order. */
  filesWithStem(stem: string): string[];
  /** The files that may hold a word. */
  mentions(word: string): { path: string }[];
  /** Computes a value that depends only on `paths`, and keeps it until they change. */
  derived<Value>(compute: (repo: Repository) => Value): Value;
}

/** What a folder's `imports.ts` exports. It works from paths and manifests, and parses no source file. */
export interface ImportResolver {
  /** The files that an import in the file `from` loads. Empty if they lie outside the repository. */
  resolveImport(repo: Repository, from: string, imported: Import): string[];
  /** Words other than its own name that an import of the file may hold, such as the name of its package. */
  otherNamesOf?(repo: Repository, path: string): string[];
  /** The files that can import this one without naming it. The default is the files below an entry file's folder. */
  filesInside?(repo: Repository, path: string): string[];
}

/** What a folder's `tests.ts` exports. */
interface TestRunner {
  /** Undefined if no command would run the test. */
  testCommand(test: Test): Command | undefined;
  /** Whether the command for a whole file also runs other files if their commands' last words are added to it. */
  takesSeveral?(words: string[]): boolean;
}

/** One test to run, or a whole file of them. */
export interface Test {
  repo: Repository;
  path: string;
  /** The package that the test's file declares. It is missing if the whole file is to run. */
  package?: string;
  /** Missing if the whole file is to run. */
  definition?: Definition;
  /** The definitions around the test, from the outside in, and then the test itself. */
  scopes: Definition[];
  /** The names of the test's classes or groups, and then its own. */
  names: string[];
}

/** A folder to run in, and the words of a command. The first words may set variables: `GOOS=linux`. */
export interface Command {
  folder?: string;
  words: string[];
}
