/** Finds the source of an error message whose format string has been filled in, by the runs of words that they share. */
import type { Snapshot } from "../../index/snapshot.ts";
import { identifiersOf } from "../../index/tokens/identifier.ts";
import { termsOfSpelling } from "../../index/tokens/terms.ts";
import { ALLOWANCES, filesWithin } from "../../resolve/budget.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { addTo, sortedBy } from "../../workspace/lists.ts";
import { SourceText } from "../../workspace/text.ts";

export interface Origin {
  path: string;
  /** From the statement that raises it, if there is one, to the end of the message. */
  startLine: number;
  endLine: number;
  isRaised: boolean;
  /** How many of the message's words are there. */
  words: number;
  /**
   * The share of the message's fixed words that were found. Quoted text, numbers and paths count as filled in, not
   * fixed.
   */
  coverage: number;
}

export const RAISES =
  /\b(?:raise|throw|panic!?|bail!|ensure!|anyhow!|assert\w*!?|expect|Errorf?|errors\.New|Fatal\w*|die|abort|warn|failf|(?:pr|dev)_(?:err|warn|crit)|WARN\w*|BUG\w*|ВызватьИсключение)(?![\w=])|new \w*(?:Error|Exception)\b|\bErr\(/;

const WORD = /[\p{L}\p{N}_]+/gu;
const FILLED_IN = /(?<![\p{L}\p{N}])(["'`])[^"'`]{0,200}\1|\S{0,200}[\d/\\]\S*/gu;
const MAX_WORDS = 48;
const MAX_FILES = 40;
/** Between two words of a message the source may close a string, break the line and open another. */
const GAP = String.raw`(?:[^\w\u00c0-\uffff\\]|\\[^\w]|\\[nt]|\bf(?=["'])){1,80}`;
/** Two pieces of one message are at most this many characters apart. */
const REACH = 160;
const MAX_PIECES = 2000;
const RAISE_REACH_LINES = 5;

/** The files that hold the most of the message's rare words. */
function likelyFiles(snapshot: Snapshot, words: string[]): string[] {
  const { catalog } = snapshot;
  const scores = new Map<number, number>();
  const spellings = new Set(identifiersOf(words.join(" ")).map(({ pieces }) => pieces.join("")));
  const lists = [...spellings].map((spelling) => catalog.postings(termsOfSpelling(spelling)))
    .filter(({ length }) => length > 0).sort((a, b) => a.length - b.length);
  for (const postings of lists.slice(0, 16)) {
    const weight = 1 + Math.clz32(postings.length) - Math.clz32(catalog.counts.text);
    for (let i = 0; i < postings.length; i++) {
      addTo(scores, postings.file(i), weight);
    }
  }
  // A large file holds many words by chance.
  const scoreOf = (file: number) => scores.get(file)! - (32 - Math.clz32(catalog.sizes[file]!)) / 2;
  const sources = scores.keys().filter((file) => catalog.roleOf(file) === "source");
  return sortedBy(sources, (file) => [-scoreOf(file), catalog.paths[file]!]).slice(0, MAX_FILES).map((file) =>
    catalog.paths[file]!
  );
}

interface Run {
  start: number;
  end: number;
  /** The positions in the message of the words found. */
  found: Set<number>;
}

/** The places where pairs of the message's words follow one another in the message's order. */
function runsIn(text: string, pairs: RegExp[]): Run[] {
  const pieces = pairs.flatMap((pair, position) =>
    Array.from(text.matchAll(pair).take(MAX_PIECES), ({ index, 0: { length } }) => ({ index, length, position }))
  ).sort((a, b) => a.index - b.index || a.position - b.position);
  const runs: (Run & { last: number })[] = [];
  for (const { index, length, position } of pieces) {
    let run = runs.slice(-4).findLast(({ end, last }) => position > last && index - end <= REACH);
    if (!run) runs.push(run = { start: index, end: 0, last: 0, found: new Set() });
    Object.assign(run, { end: index + length, last: position });
    run.found.add(position).add(position + 1);
  }
  return runs;
}

function originOf(path: string, source: SourceText, run: Run, fixedWords: number): Origin | undefined {
  const first = source.lineAt(run.start);
  if (/^\s*(?:\/\/|\/?\*|#(?!\s*define)|--|>>>)/.test(source.line(first)!)) return undefined;
  let line = first;
  const isUnfinished = (text = ""): boolean => /[(,+\\%{=]\s*$|["'`]$/.test(text);
  while (line > first - RAISE_REACH_LINES && !RAISES.test(source.line(line)!) && isUnfinished(source.line(line - 1))) {
    line--;
  }
  const isRaised = RAISES.test(source.line(line)!);
  const { size } = run.found;
  const coverage = Math.min(1, size / Math.max(1, fixedWords));
  return {
    path,
    startLine: isRaised ? line : first,
    endLine: source.lineAt(run.end - 1),
    isRaised,
    words: size,
    coverage,
  };
}

/** The likeliest first. `paths` are searched in place of the files that the index suggests. */
export function findOrigins(snapshot: Snapshot, message: string, paths?: string[]): Origin[] {
  const head = message.slice(0, 1000);
  const words = (head.match(WORD) ?? []).slice(0, MAX_WORDS);
  if (words.length < 2) return [];
  const fixedWords = Math.min(MAX_WORDS, head.replace(FILLED_IN, " ").match(WORD)?.length ?? 0);
  const pairs = words.slice(1).map((word, i) => new RegExp(`${words[i]}${GAP}${word}(?!\\w)`, "g"));
  const origins: Origin[] = [];
  for (const path of filesWithin(snapshot, paths ?? likelyFiles(snapshot, words), ALLOWANCES.text).chosen) {
    const source = new SourceText(snapshot.workspace.text(path));
    const best = runsIn(source.text, pairs).sort((a, b) => b.found.size - a.found.size).slice(0, 4);
    origins.push(...best.flatMap((run) => originOf(path, source, run, fixedWords) ?? []));
  }
  const scoreOf = ({ words, isRaised, path }: Origin): number =>
    words + (isRaised ? 1.5 : 0) - roleRank(snapshot, path);
  return sortedBy(origins, (origin) => -scoreOf(origin));
}
