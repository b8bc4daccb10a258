/** Finds text as it was typed, and follows it between a translation, its key and the code that shows it. */
import { filesThatMayHold } from "../../index/prefilter.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { ALLOWANCES, filesWithin } from "../../resolve/budget.ts";

import { around } from "../../resolve/files/word_search.ts";
import { locationOf } from "../../workspace/lines.ts";
import { firstOfEach, sortedBy } from "../../workspace/lists.ts";
import { isInScope, keptTo, type Scope } from "../../workspace/scope.ts";
import { escaped } from "../../workspace/text.ts";
import { isConfigFile, isLocaleFile, keyOn, keyPathAt, textRank } from "./keys.ts";

/** A line that is known to bear on a question. */
export interface Lead {
  path: string;
  line: number;
  reason: string;
}

export interface Occurrence extends Lead {
  /** The text on the line that was found: the literal, or its key. */
  text: string;
  /** It is a whole string, or the whole text of an element. */
  isWhole: boolean;
  isComment: boolean;
}

interface Verbatim {
  /** Outside translation files, the likeliest first. */
  uses: Occurrence[];
  /** Where the text is a translation in one locale, or where a dotted key is given its value. */
  entries: Occurrence[];
  /** Whether every file that may hold the text was read. */
  isComplete: boolean;
}

const ENGLISH = /(?:^|[/._-])en(?:[_-]US)?[/.]|\/values\//i;
const COMMENT = /^\s*(?:\/\/|\/?\*|# |-- |<!--)/;
const MAX_ENTRIES = 3;
/** The last part of a key is looked for alone only if it has no more uses than this. */
const MAX_USES_OF_LAST_PART = 5;

/** The files that may hold the text: source first, and English before other locales. */
export function filesWithText(snapshot: Snapshot, text: string, isWanted: (path: string) => boolean): string[] {
  const { catalog } = snapshot;
  const paths = (filesThatMayHold(catalog, text) ?? catalog.filesOfKind("text")).map((file) => catalog.paths[file]!)
    .filter((path) => snapshot.has(path) && isWanted(path));
  return sortedBy(paths, (path) => [textRank(snapshot, path), !ENGLISH.test(path), path]);
}

function occurrencesIn(snapshot: Snapshot, path: string, pattern: RegExp, reason: string): Occurrence[] {
  const source = snapshot.source(path);
  const found = new Map<number, Occurrence>();
  for (const { index, 0: text } of source.text.matchAll(pattern)) {
    const line = source.lineAt(index);
    if (found.get(line)?.isWhole) continue;
    const [before, after] = around(source.text, index, index + text.length);
    const isWhole = /(?:["'`>]|^\s+)$/.test(before) && /^[.!?:…]*(?:["'`<]|\s*$)/.test(after);
    found.set(line, { path, line, reason, text, isWhole, isComment: COMMENT.test(before) });
  }
  return [...found.values()];
}

/** A file may write a quote in the text with a backslash before it. */
function patternOf(text: string, flags: string): RegExp {
  return new RegExp(escaped(text).replace(/['"]/g, "\\\\?$&"), flags);
}

function search(
  snapshot: Snapshot,
  pattern: RegExp,
  paths: string[],
  reason: string,
): Pick<Verbatim, "uses" | "isComplete"> {
  const { chosen, unexamined } = filesWithin(snapshot, paths, ALLOWANCES.text);
  const rankOf = ({ path, isWhole, isComment }: Occurrence) => [textRank(snapshot, path), isComment, !isWhole];
  const uses = chosen.flatMap((path) => occurrencesIn(snapshot, path, pattern, reason));
  return { uses: sortedBy(uses, rankOf), isComplete: unexamined.length === 0 };
}

/** What the first of the files that has any holds. */
function firstFileWith(snapshot: Snapshot, paths: string[], find: (path: string) => Occurrence[]): Occurrence[] {
  for (const path of filesWithin(snapshot, paths, ALLOWANCES.text).chosen) {
    const found = find(path);
    if (found.length > 0) return found;
  }
  return [];
}

/** The code that names a translation's key. Code may leave out the start of the key, so ever shorter ends are tried. */
function usesOfEntry(snapshot: Snapshot, { path, line }: Lead, isCode: (path: string) => boolean): Occurrence[] {
  const keys = keyPathAt(path, snapshot.source(path), line);
  for (let first = 0; first < keys.length && keys.length > 1; first++) {
    const key = keys.slice(first).join(".");
    const pattern = new RegExp(
      `(?<=["'\`:/]|\\b(?:string|m|t|l10n|Strings|Resources)\\.)${escaped(key)}(?![\\w. -])`,
      "g",
    );
    const { uses } = search(snapshot, pattern, filesWithText(snapshot, key, isCode), `shows it, by the key ${key}`);
    const isAmbiguous = first > 1 && first === keys.length - 1 && uses.length > MAX_USES_OF_LAST_PART;
    if (uses.length > 0 && !isAmbiguous) return uses;
  }
  return [];
}

/** Where a dotted key is given its value, in a file that nests its parts. */
function entriesOfKey(snapshot: Snapshot, key: string, scope?: Scope): Occurrence[] {
  const last = key.split(".").at(-1)!;
  const mayNest = (path: string) =>
    isInScope(path, scope) && (isConfigFile(snapshot, path) || isLocaleFile(snapshot, path));
  return firstFileWith(snapshot, filesWithText(snapshot, last, mayNest), (path) => {
    const source = snapshot.source(path);
    return occurrencesIn(snapshot, path, patternOf(last, "g"), "gives the key its value").filter(({ line }) =>
      keyOn(source.line(line)!)?.endsWith(last) && `.${keyPathAt(path, source, line).join(".")}`.endsWith(`.${key}`)
    );
  });
}

export function isDottedKey(text: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_-]*(?:\.[\p{L}\p{N}_-]+)+$/u.test(text);
}

/** Letter case is ignored only if the text occurs nowhere as it was typed. */
export function findVerbatim(snapshot: Snapshot, text: string, scope?: Scope): Verbatim {
  const isCode = (path: string): boolean => isInScope(path, scope) && !isLocaleFile(snapshot, path);
  const paths = filesWithText(snapshot, text, () => true);
  const locales = paths.filter((path) => isLocaleFile(snapshot, path));
  const keyed = isDottedKey(text) ? entriesOfKey(snapshot, text, scope) : [];
  const find = (flags: string): Verbatim => {
    const pattern = patternOf(text, flags);
    const direct = search(snapshot, pattern, paths.filter(isCode), "holds the text");
    const translated = firstFileWith(
      snapshot,
      locales,
      (path) => occurrencesIn(snapshot, path, pattern, "translation"),
    );
    const whole = translated.filter(({ isWhole }) => isWhole);
    const entries = (whole.length > 0 ? whole : translated).slice(0, MAX_ENTRIES);
    const isShown = ({ path, isWhole, isComment }: Occurrence) =>
      isWhole && !isComment && textRank(snapshot, path) === 0;
    const followed = keyed.length > 0
      ? []
      : sortedBy(entries.flatMap((entry) => usesOfEntry(snapshot, entry, isCode)), ({ path }) =>
        textRank(snapshot, path));
    const isEntry = (use: Lead): boolean => keyed.some(({ path, line }) => path === use.path && line === use.line);
    const all = [...direct.uses.filter(isShown), ...followed, ...direct.uses].filter((use) => !isEntry(use));
    return {
      uses: firstOfEach(all, locationOf),
      entries: keyed.length > 0 ? keyed : keptTo(scope, entries),
      isComplete: direct.isComplete,
    };
  };
  const exact = find("g");
  return exact.uses.length + exact.entries.length > 0 ? exact : find("gi");
}
