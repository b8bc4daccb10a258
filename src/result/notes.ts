/**
 * What an answer says besides its results: what was skipped, cut or not found. Notes travel as data, so that code can
 * test for one by its `kind`. They become English only when the answer is complete.
 */
import { printable } from "../workspace/escape.ts";
import { type Scope, whereIn } from "../workspace/scope.ts";
import { andMore, counted } from "../workspace/text.ts";

/** The `--max-results` above which the work budget grows. */
type Raisable = { maxResults: number };

function raising({ maxResults }: Raisable): string {
  return `a --max-results above ${maxResults}`;
}

const MAX_NAMED = 8;

function andOthers(count: number): string {
  return count > 0 ? ` (and ${counted(count, "other file")})` : "";
}

/** The wording of each kind of note. The parameter of each function defines the fields of that kind. */
const WORDING = {
  // Limits of the work budget.
  unexaminedFiles: (note: { count: number } & Raisable): string =>
    `${counted(note.count, "more file")} may hold the name; ${raising(note)} examines more`,
  unresolvedCalls: (note: Raisable): string => `some calls by name were not looked up; ${raising(note)} resolves more`,
  followedOnly: (note: { limit: number; things: string }): string =>
    `only the first ${note.limit} ${note.things} were followed`,
  subtypesCut: (note: { limit: number }): string => `only the subtypes of the first ${note.limit} types were looked up`,

  // Files that the parser could not read in full.
  notParsed: (note: { path: string; why: string }): string => `${note.path} is ${note.why}`,
  searchedAsText: ({ path, others, why }: { path: string; others: number; why: string }): string =>
    `${path}${andOthers(others)} is ${why}, so it was searched as text`,
  flaw: ({ path, cause, line }: { path: string; cause: string; line: number }): string =>
    cause === "line ends"
      ? `${path} mixes line ends: from line ${line} some are a lone \\r, which line numbers do not count`
      : cause === "merge conflict"
      ? `${path} has a merge conflict at line ${line}; the code around it was recovered`
      : `${path} did not parse: syntax error near line ${line}${
        cause === "unknown syntax" ? ", or syntax that the parser lacks" : ""
      }; the code around it was recovered`,
  emptyOutline: (note: { path: string; verb: "defines" | "imports" }): string => `${note.path} ${note.verb} nothing`,

  // What a name turned out to be.
  noDefinition: ({ name, nearNames }: { name: string; nearNames: string[] }): string =>
    `no definition of ${name}${nearNames.length > 0 ? `; near names: ${nearNames.join(", ")}` : ""}`,
  usedWithoutDefinition: (note: { name: string; path: string }): string =>
    `${note.name} occurs in ${note.path}; refs lists all of its lines`,
  onlyAssigned: (note: { name: string }): string =>
    `${note.name} is a field that is only assigned; refs lists the lines that read and write it`,
  definedOutside: (note: { name: string }): string => `${note.name} is not defined in this repository`,
  inherited: (note: { owner: string; symbol: string }): string => `${note.owner} inherits ${note.symbol}`,
  alias: (note: { name: string; symbol: string }): string => `${note.name} is another name for ${note.symbol}`,
  otherDefinitions: (note: { count: number }): string =>
    `left out ${counted(note.count, "other definition")} of the name; put a class or a module before it to choose one`,

  // References.
  callCounts: (note: { name: string; resolved: number; byName: number; ruledOut: number }): string =>
    [
      note.byName > 0 && `${note.resolved} resolved, ${note.byName} matched by name only`,
      note.ruledOut > 0 && `left out ${counted(note.ruledOut, "use")} of another ${note.name}`,
    ].filter(Boolean).join("; "),
  referenceCounts: (note: { files: number; resolved: number; byName: number; kinds: [string, number][] }): string =>
    `${counted(note.resolved + note.byName, "line")} in ${counted(note.files, "file")}: ` +
    `${note.resolved} resolved, ${note.byName} by name; by kind: ${
      note.kinds.map((kind) => kind.join(" ")).join(", ")
    }`,
  ruledOut: (note: { name: string; otherDefinition: number; otherLanguage: number; comment: number }): string =>
    `ruled out ${counted(note.otherDefinition + note.otherLanguage + note.comment, "line")}: ` + [
      note.otherDefinition > 0 && `${note.otherDefinition} of another ${note.name}`,
      note.otherLanguage > 0 && `${note.otherLanguage} in another language`,
      note.comment > 0 && `${note.comment} in comments`,
    ].filter(Boolean).join(", "),
  otherMentions: (note: { name: string; count: number }): string =>
    `refs lists ${counted(note.count, "more line")} that may name ${note.name}`,
  severalDefinitions: (note: { name: string; count: number }): string =>
    `${note.count} definitions are named ${note.name}; put a class, a module or PATH: before it to choose one`,
  noCaller: (note: { name: string; scope?: Scope }): string => `no call of ${note.name}${whereIn(note.scope)}`,
  noSubtype: (note: { name: string; isMember: boolean }): string =>
    `nothing ${note.isMember ? "overrides" : "extends or implements"} ${note.name}`,
  noUse: (note: { name: string; scope?: Scope }): string => `no use of ${note.name}${whereIn(note.scope)}`,
  callersUnknown: (note: { name: string }): string =>
    `calls are not found in a language that has no parser; grep finds the uses of ${note.name}`,
  noCallee: (note: { symbol: string }): string => `${note.symbol} makes no call`,
  calleesUnknown: (note: { symbol: string }): string => `the calls that ${note.symbol} makes are not known`,
  noChain: ({ from, to, visited, cutBy }: { from: string; to: string; visited: number; cutBy?: Raisable }): string =>
    `no chain of calls from ${from} to ${to} in ${counted(visited, "definition")}` +
    (cutBy ? `; ${raising(cutBy)} searches further` : ""),
  valuesNotFollowed: (): string => "a function that is passed as a value is not followed",
  noImporter: (note: { name: string }): string => `no file imports ${note.name}`,
  usableWithoutImport: (): string =>
    "in this language a file can be used without an import; callers NAME finds such uses",

  // Changes.
  emptyDiff: (): string => "the diff is empty",
  diffPathsUnknown: ({ path, others }: { path: string; others: number }): string =>
    `left out ${path}${andOthers(others)} of the diff: not among the text files of the work dir`,
  diffNotApplied: ({ path, others }: { path: string; others: number }): string =>
    `the diff is not applied to ${path}${andOthers(others)}, so all of the file counts as changed`,
  sameAsIndex: (): string =>
    "no file differs from git's index; for staged or committed work, use git diff REV | fastcontext impact -",
  wholeFilesCompared: (): string => "whole files count as changed; git diff | fastcontext impact - goes by their lines",
  removed: ({ names }: { names: string[] }): string => `removed: ${andMore(names, MAX_NAMED)}`,
  impactCounts: (note: { changed: number; dependents: number; tests: number }): string =>
    `${note.changed} changed, ${counted(note.dependents, "dependent line")}, ${counted(note.tests, "test file")}`,
  commandCut: (note: { limit: number }): string => `that command runs only the first ${note.limit} test files`,

  // Routes.
  noRoutes: (): string => "no route is declared outside tests in a way that is known; grep finds a path as text",
  noRoute: ({ request, count, methods }: { request: string; count: number; methods: string[] }): string =>
    `none of the ${counted(count, "route")} serves ${request}; ` +
    (methods.length > 0 ? `that path has ${methods.join(", ")}` : "routes that are built at run time are not known"),
  onlyCatchAll: (note: { request: string }): string => `only a route that takes every path fits ${note.request}`,
  earlierRoute: (note: { pattern: string }): string =>
    `${note.pattern} is declared earlier and fits too, so it may get the request first`,
  routeEndsAlike: (note: { request: string }): string =>
    `only the end of ${note.request} fits; a prefix may be set at run time or by a proxy`,

  // Tests.
  testCommand: (note: { command: string }): string => `run: ${note.command}`,
  noTest: (note: { name: string }): string => `no test reaches ${note.name} within three calls`,
  callersNotFollowed: (): string => "some of its callers were not followed",
};

type Wording = typeof WORDING;
type FieldsOf<Word> = Word extends (note: infer Fields) => string ? Fields : never;

type TypedNote = { [Kind in keyof Wording]: { kind: Kind } & FieldsOf<Wording[Kind]> }[keyof Wording];

/** A string is finished text that only the reader needs, such as an error message or a line of a map's layout. */
export type Note = TypedNote | string;

export function hasNote(notes: Note[], kind: TypedNote["kind"]): boolean {
  return notes.some((note) => typeof note !== "string" && note.kind === kind);
}

/** The notes in English, each once. */
export function wordNotes(notes: Note[]): string[] {
  const word = (note: TypedNote): string => (WORDING[note.kind] as (note: TypedNote) => string)(note);
  return [...new Set(notes.map((note) => typeof note === "string" ? note : word(note)))];
}

/** A note as plain text prints it. */
export function noteLine(text: string): string {
  return `note: ${printable(text)}\n`;
}
