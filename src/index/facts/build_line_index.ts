/** Makes the `LineIndex` of a text. */
import { IntList } from "../tokens/int_list.ts";
import { LineIndex } from "./line_index.ts";
import { LINE_END, Token, Vocabulary } from "../tokens/vocabulary.ts";

/** The files of a repository share most of their words, so the vocabulary is reused until it has this many tokens. */
const MAX_TOKENS = 100_000;
/**
 * A vocabulary keeps a buffer as large as the longest text that it has scanned, so it is dropped after a longer one.
 */
const MAX_KEPT_TEXT = 2 ** 21;

let vocabulary = new Vocabulary();
/** For each term id, the last line that it was seen on and its number of lines. All 0 between calls. */
const lastLines = new IntList();
const counts = new IntList();

export function buildLineIndex(text: string): LineIndex {
  const seen: number[] = [];
  /** Term ids, with `LINE_END` between lines. */
  const sequence = new IntList();
  const words = new IntList();
  let line = 1;
  let wordsOnLine = 0;
  vocabulary.scan(new TextEncoder().encode(text), (occurrences, count) => {
    lastLines.reserve(vocabulary.termCount);
    counts.reserve(vocabulary.termCount);
    const tokens = vocabulary.tokens.items;
    for (let i = 0; i < count; i++) {
      if (occurrences[i] === LINE_END) {
        sequence.push(LINE_END);
        words.push(Math.min(wordsOnLine, 255));
        wordsOnLine = 0;
        line++;
        continue;
      }
      const token = (occurrences[i]! >> 1) * Token.SIZE;
      wordsOnLine += tokens[token + Token.WORDS]!;
      for (let k = tokens[token + Token.START]!; k < tokens[token + Token.JOINTS]!; k++) {
        const id = vocabulary.termIds.items[k]!;
        if (lastLines.items[id] === line) continue;
        if (counts.items[id]!++ === 0) seen.push(id);
        lastLines.items[id] = line;
        sequence.push(id);
      }
    }
  });
  const entries = sequence.length - words.length;
  if (!text.endsWith("\n")) words.push(Math.min(wordsOnLine, 255));

  const index = LineIndex.allocate(seen.length, entries, words.length);
  index.wordsOnLine.set(words.items.subarray(0, words.length));
  index.terms.set(seen.map((id) => vocabulary.termAt(id)));
  // From here on, `counts` is reused to hold the position in `index.lines` at which each term's next line is written.
  const cursors = counts.items;
  let end = 0;
  index.terms.sort().forEach((term, i) => {
    const id = vocabulary.idOfTerm(term);
    const start = end;
    index.ends[i] = end += cursors[id]!;
    cursors[id] = start;
  });
  line = 1;
  for (let i = 0; i < sequence.length; i++) {
    const id = sequence.items[i]!;
    if (id === LINE_END) line++;
    else index.lines[cursors[id]!++] = line;
  }
  for (const id of seen) cursors[id] = lastLines.items[id] = 0;
  if (vocabulary.tokenCount > MAX_TOKENS || text.length > MAX_KEPT_TEXT) vocabulary = new Vocabulary();
  return index;
}
