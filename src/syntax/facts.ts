/**
 * What a parser knows about one file. Facts are plain JSON values that depend only on the file's name and text.
 * Lines start at 1 and are inclusive. Offsets count UTF-16 units in text whose lines end in `\n`.
 */

/** In place of the index of a definition. */
export const NONE = -1;

export type DefinitionKind =
  | "function"
  | "method"
  | "class"
  | "type"
  | "constant"
  | "variable"
  | "macro"
  | "module"
  | "test"
  | "handler"
  | "section";

/** What a definition in metadata has besides. Such a file is never quoted, so its facts must describe it. */
interface MetadataFields {
  /** What the platform calls such a thing: `catalog`, `tabular section`. */
  noun?: string;
  /** The one line that is shown in place of its source. */
  summary?: string;
  /** The names that users see. */
  titles?: string[];
  /** It is defined elsewhere, and is repeated here so that an extension can add to it. */
  adopted?: true;
  /** The procedure that the platform calls for it, after its module if that is not its own. */
  handler?: string;
  /** The line that names the handler, where that is a small part of the definition. */
  handlerLine?: number;
}

/** A place where metadata names an object. */
export interface Link {
  /** The object's key, which is the same for every way to write its name. */
  target: string;
  /** How the object is referred to: `posts to`. */
  label: string;
  line: number;
  /** The line that is shown for it. It is missing if the summary of the definition around it says enough. */
  summary?: string;
}

export interface Definition extends MetadataFields {
  /** The bare name: `seal`. A `test` or `handler` is named by its string, a `section` by its heading. */
  name: string;
  /** The name with its owners, joined by `.` (`::` in C++): `Sensor.calibrate`. */
  symbol: string;
  kind: DefinitionKind;
  /** The first line, decorators and attributes included, comments above it not. */
  startLine: number;
  endLine: number;
  /** The line that holds the name. */
  nameLine: number;
  /** The last line of the signature, which starts at `nameLine`. */
  signatureEnd: number;
  /** The index of the enclosing definition, or -1. */
  parent: number;
  /** The first and last line of the doc comment or docstring. */
  doc?: [number, number];
  /** What it extends or implements, as written, without type arguments: `models.Model`. */
  bases?: string[];
  /** A prototype, overload signature or abstract member: the body is elsewhere. */
  declaration?: true;
  /** Its namespace, where that is not the file's `package`, as in a file that declares several. It may be empty. */
  package?: string;
  /** The module's default export. */
  defaultExport?: true;
  /** The other name that a separate statement exports it under: `export { load as open }`. */
  exportedAs?: string;
  /** The procedure of the base configuration that a 1C extension intercepts, and the directive that says so. */
  intercepts?: { name: string; directive: string };
}

export interface Call {
  /** The bare name of what is called or constructed: `loads`. */
  name: string;
  /** The names before it, joined by `.`: `pickle`, `self.cache`, `super`. Empty if none; `?` if an expression. */
  receiver: string;
  /** The line that holds the name. */
  line: number;
  /** The index of the innermost enclosing definition, or -1. */
  caller: number;
  /** The offsets of what follows the name up to the end of the call: its arguments. */
  argumentsStart: number;
  argumentsEnd: number;
}

/** The offsets at which a piece of the source starts and ends. */
export type Stretch = [start: number, end: number];

/** A step from a value to a part of it: a position in a tuple, the name of a member, or `EACH`. */
export type Part = number | string;
/** The step from a collection to each of its elements. */
export const EACH = "*";
/** A step that cannot be followed, as to the rest of a list. */
export const UNKNOWN_PART = "?";

export const TYPING_ROLES = [
  "variable",
  "assigned",
  "field",
  "result",
  "generic",
  "alias",
  "signature",
  "property",
] as const;

/**
 * What the source says about the type of one name. Types and values are kept as offsets, and are read only when a query
 * needs them. A variable with neither is recorded too, because it hides other things of its name.
 */
export interface Typing {
  /** Empty for a function's result and for a call signature. */
  name: string;
  /** `captures.ts` describes the roles. */
  role: typeof TYPING_ROLES[number];
  /** The offset of the name. */
  start: number;
  /** The innermost block around the name, or the whole file. */
  scope: Stretch;
  /** The index of the innermost enclosing definition, or -1. For a field, that of its type, or -1 if that has no name. */
  owner: number;
  type?: Stretch;
  value?: Stretch;
  /** Where the name stands for only a part of that type or value, the way to that part. */
  parts?: Part[];
}

export interface ImportedName {
  /** The name in the imported module; `*` for all of them, `default` for its default export. */
  name: string;
  /** The name that it has here, where that differs. */
  alias?: string;
}

export interface Import {
  /** The module as written, without quotes: `..models`, `./util.ts`, `crate::io`, `java.util`, `<stdio.h>`. */
  module: string;
  startLine: number;
  endLine: number;
  /** The names taken from it. Empty when the module itself is imported. */
  names: ImportedName[];
  /** The local name that the source gives to the module itself: `np`. */
  alias?: string;
  /** The namespace that it stands in, in a file that has several. */
  package?: string;
  /** The names are exported again: `export … from`, `pub use`. */
  reexport?: true;
}

/** Something wrong with a file that was worked around, so that the facts from that line on are a best guess. */
interface Flaw {
  /** `unknown syntax` has all of its brackets and quotes paired, so it may be valid code that the grammar lacks. */
  cause: "syntax error" | "unknown syntax" | "merge conflict" | "line ends";
  line: number;
}

/** The part of the facts that describes a file from outside. */
export interface Outline {
  /** In source order, parents before their children. */
  definitions: Definition[];
  imports: Import[];
  /** In source order. Only metadata has them. */
  links?: Link[];
  /** The package or namespace that the file declares, or the first of several. */
  package?: string;
  hasSeveralPackages?: true;
  /** Why the facts are incomplete, if they are: `larger than the parse limit of 1 Mi characters`. */
  skipped?: string;
  flaw?: Flaw;
}

export interface Facts extends Outline {
  /** In source order. */
  calls: Call[];
  /** In source order. Left out for a language whose types are not read. */
  typings?: Typing[];
}

/** A definition at the top level that takes one line, for what no grammar has read. */
export function oneLineDefinition(name: string, kind: DefinitionKind, line: number): Definition {
  return { name, symbol: name, kind, startLine: line, endLine: line, nameLine: line, signatureEnd: line, parent: NONE };
}

/** The facts, marked with a syntax error if there is a line for it. */
export function withSyntaxError(facts: Facts, line: number | undefined): Facts {
  return line === undefined ? facts : { ...facts, flaw: { cause: "syntax error", line } };
}
