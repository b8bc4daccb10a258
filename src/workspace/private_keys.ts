/**
 * Hides the private keys in a text, and keeps every line where it is.
 *
 * A key starts at a header such as that of PEM, OpenSSH, PGP or PuTTY. Its lines may be real lines, or be joined by
 * `\n` in a string, and may have quotes, comment marks or calls around them. Source also mentions headers with no key
 * behind them, so what follows a header is hidden only if it looks like a key:
 *
 * - a long run of random base64, whatever stands around it, and the short line that ends such runs;
 * - lines of nothing but base64 that lead to a footer, or that follow a header which ends its own line;
 * - a word that has the same code before it as the footer has, as in a run of `pem.append("…")`.
 */

/** What stands for a piece of a key. It has no letters, so it adds no word to the index. */
export const HIDDEN = "████████";

/** Every key holds one of these, and looking for them is far quicker than any pattern. */
const KEY_SIGNS: readonly string[] = [
  "PRIVATE KEY",
  "Private-Lines",
  "Static key V1",
  "SECRET-KEY-",
  "LS0tLS1CRUdJTi",
];

const LABEL = "(?:[A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1)";
const HEADER_SOURCE = String.raw`BEGIN ${LABEL} ?-{3,5}|Private-Lines: \d+`;
const HEADER = new RegExp(HEADER_SOURCE, "g");
/** What ends a line of a key: a footer, another header, or a line end in any spelling. */
const BOUNDARY = new RegExp(
  String.raw`(?<footer>-{3,5} ?END ${LABEL}|Private-MAC:)|(?<header>-{5}BEGIN |${HEADER_SOURCE})|` +
    String.raw`\r?\n|\r|\\{1,8}[nr]|\\u000[aAdD]|&#(?:1[03]|x0?[aAdD]);|<br ?/?>|$`,
  "g",
);

/** JSON writers may escape a slash, a plus or an equals sign. Dashes and underscores are base64's form for URLs. */
const WORD = /(?:[\w+/=-]+|\\\/|\\u00(?:2[bBfF]|3[dD]))+/g;
/** What may stand before and after the base64 on a line that has nothing else. */
const PLAIN_START = /^(?:[\s"'`\\#*>;|.+,-]+|\/\/+\s|\b[bru](?=["']))*/;
const PLAIN_END = /^(?:\\*["'`][\s"'`\\.+,;)&_]*|[\s\\]*)$/;
/** White space, or the end of one string in a list and the start of the next. */
const BETWEEN_WORDS = /^(?:\s+|["'],\s*["'])$/;
/** A line such as `Proc-Type: 4,ENCRYPTED`, which may stand between a header and the key. */
const ATTRIBUTE = /^\W*(?:[bru]["'])?(?:Proc-Type|DEK-Info|Version|Comment|Subject|Charset|Hash|MessageID|x-[\w-]+): /;

const MIN_RANDOM_CHARS = 32;
/** Over half of random base64 is capitals and digits. A long identifier or path has far fewer. */
const MIN_CAPITALS_AND_DIGITS = 0.25;
/** A word that is shorter may be prose or code, as in "between BEGIN and END". */
const MIN_LONE_WORD_CHARS = 7;
/** The search for a key's next line ends after this many lines that are no part of it. */
const MAX_OTHER_LINES = 4;
const MAX_BLANK_LINES = 16;
/** The most that stands before the base64 on a line of a key, as in a log. Minified code has far more. */
const MAX_LEAD_CHARS = 300;

/** Keys that are one word: those of age, and a whole PEM file in base64, as Kubernetes keeps it. */
const AGE_KEY = /(?<=AGE-SECRET-KEY-(?:PQ-)?1)[0-9A-Z]+/g;
const ENCODED_PEM = /LS0tLS1CRUdJTi[\w+/]{22}[\w+/]*=*(?:\n[ \t]*[\w+/]{40}[\w+/]*=*$)*(?:\n[ \t]*[\w+/]+=*$)?/gm;

interface Span {
  start: number;
  end: number;
}

interface Word extends Span {
  text: string;
}

function isLong({ text }: Word): boolean {
  return text.length >= MIN_LONE_WORD_CHARS;
}

function looksRandom({ text }: Word): boolean {
  return text.length >= MIN_RANDOM_CHARS && /[a-z]/.test(text) && /[A-Z]/.test(text) &&
    text.replace(/[^A-Z\d]+/g, "").length >= MIN_CAPITALS_AND_DIGITS * text.length;
}

/** One line of what may be a key. */
class KeyLine {
  readonly words: Word[];
  /** It holds only words, and the marks of a string or a comment around them. */
  readonly isPlain: boolean;
  readonly #text: string;
  readonly #start: number;

  constructor(text: string, start: number) {
    const lead = PLAIN_START.exec(text)![0];
    this.#text = text;
    this.#start = start;
    const words = this.words = [...text.matchAll(WORD)]
      .filter((word) => /[a-z\d]/i.test(word[0]) && word.index + word[0].length > lead.length)
      .map((word) => ({ text: word[0], start: start + word.index, end: start + word.index + word[0].length }));
    // In `" + body + "`, the word is a variable.
    const isVariable = /^\s*["'`]\s*[+.,]\s*$/.test(lead);
    this.isPlain = words.length === 0 || (!isVariable && words[0]!.start - start <= lead.length &&
      PLAIN_END.test(text.slice(words.at(-1)!.end - start)) &&
      words.every((word, i) =>
        i === 0 || BETWEEN_WORDS.test(text.slice(words[i - 1]!.end - start, word.start - start))
      ));
  }

  /**
   * The words that end the line or a string. The short last line of a key is such a word, whatever code is around it.
   */
  get closingWords(): Word[] {
    return this.words.filter(({ end }) => /^(?:["'`\\<]|\s*$)/.test(this.#text.slice(end - this.#start)));
  }

  /** If this line starts with the text of `other`, the word that comes directly after that text. */
  wordsAfter(other: KeyLine): Word[] {
    if (!this.#text.startsWith(other.#text)) return [];
    return this.closingWords.filter(({ start }) => start === this.#start + other.#text.length);
  }
}

/** Finds the pieces of the key whose header ends at `from`, and how far it had to read. */
function keyAt(text: string, from: number): { pieces: Span[]; end: number } {
  const pieces: Span[][] = [];
  /** The words of the plain lines since the header, until another kind of line comes. */
  const plain: Word[][] = [];
  /** The lines since the last one with random base64. */
  let tail: KeyLine[] = [];
  /** The length of the last run of random base64. */
  let width = 0;
  let isAllPlain = true;
  let endsOwnLine = false;
  let hasFooter = false;
  let blankLines = 0;
  let end = from;
  for (let isFirst = true; end < text.length; isFirst = false) {
    BOUNDARY.lastIndex = end;
    const boundary = BOUNDARY.exec(text)!;
    const written = text.slice(end, boundary.index);
    const whole = new KeyLine(written, end);
    const random = whole.words.find(looksRandom);
    const line = !random && ATTRIBUTE.test(written) ? new KeyLine("", end) : whole;
    if (isFirst) endsOwnLine = written.trim() === "" && /^[\r\n]/.test(boundary[0]);
    // Several words on a line are a key only if it was flattened onto the line of its header.
    isAllPlain &&= line.isPlain && (line.words.length <= 1 || isFirst || endsOwnLine);
    if (isAllPlain) plain.push(line.words);
    if (random && random.start - end <= MAX_LEAD_CHARS) {
      // A line of a key can lack capitals, by chance or by being mostly zeros, but it is as long as the others.
      const isPiece = (word: Word): boolean => looksRandom(word) || word.text.length >= random.text.length;
      for (const { words } of [...tail, line]) pieces.push(words.filter(isPiece));
      if (boundary.groups!.footer) pieces.push(line.closingWords);
      tail = [];
      width = random.text.length;
    } else if (line.words.some(({ text }) => text.length === width)) {
      pieces.push(line.words.filter(({ text }) => text.length === width));
    } else if (line.words.length > 0) tail.push(line);
    blankLines = line.words.length > 0 ? 0 : blankLines + 1;

    hasFooter = boundary.groups!.footer !== undefined;
    if (hasFooter && line.words.length > 0) {
      for (const earlier of tail) pieces.push(earlier.wordsAfter(line).filter(isLong));
    }
    end = boundary.groups!.header ? boundary.index : boundary.index + boundary[0].length;
    if (hasFooter || boundary.groups!.header || blankLines > MAX_BLANK_LINES) break;
    if (!isAllPlain && tail.length > MAX_OTHER_LINES) break;
  }

  if (width > 0) {
    // With no footer, the key was cut short, and the lines after it may be anything.
    const rest = hasFooter ? tail : tail.slice(0, 1).filter(({ isPlain, words }) => isPlain && words.length === 1);
    for (const line of rest) pieces.push(line.closingWords);
  }
  const words = plain.flat();
  if (hasFooter && isAllPlain && (endsOwnLine || words.some(isLong))) pieces.push(words);
  else if (endsOwnLine) {
    const firstOther = words.findIndex((word) => !isLong(word) || text[word.end] === " ");
    pieces.push(firstOther < 0 ? words : words.slice(0, firstOther));
  }
  return { pieces: pieces.flat(), end };
}

function withoutEncodedKey(encoded: string): string {
  const start = encoded.match(/^[A-Za-z\d+/]{0,56}/)![0];
  const header = atob(start.slice(0, start.length - start.length % 4));
  return header.includes("PRIVATE KEY") ? encoded.replace(/\S+/g, HIDDEN) : encoded;
}

/**
 * Hides the keys in a text of whole lines. `settled` is where the first line starts that cannot be judged without the
 * text that follows, or the text's length.
 */
function hide(text: string): { hidden: string; settled: number } {
  let hidden = "";
  let copied = 0;
  let read = 0;
  let keyLineStart = 0;
  let settled = text.length;
  for (const header of text.matchAll(HEADER)) {
    const lineStart = read + text.slice(read, Math.max(read, header.index)).lastIndexOf("\n") + 1;
    if (lineStart > read) keyLineStart = lineStart;
    const { pieces, end } = keyAt(text, header.index + header[0].length);
    for (const piece of pieces.sort((a, b) => a.start - b.start)) {
      if (piece.start < copied) continue;
      hidden += text.slice(copied, piece.start) + HIDDEN;
      copied = piece.end;
    }
    read = Math.max(0, end - 1);
    if (end === text.length) settled = keyLineStart;
  }
  hidden += text.slice(copied);
  return { hidden: hidden.replace(AGE_KEY, HIDDEN).replace(ENCODED_PEM, withoutEncodedKey), settled };
}

export function mayHoldPrivateKey(text: string): boolean {
  return KEY_SIGNS.some((sign) => text.includes(sign));
}

export function withoutPrivateKeys(text: string): string {
  return mayHoldPrivateKey(text) ? hide(text).hidden : text;
}

/** Where a key in base64 starts that may go on past the end of the text, or the text's length. */
function startOfOpenEncodedKey(text: string): number {
  const last = [...text.matchAll(ENCODED_PEM)].at(-1);
  return last && last.index + last[0].length >= text.length - 1 ? text.lastIndexOf("\n", last.index) + 1 : text.length;
}

/**
 * Hides the private keys in a text that comes in chunks of whole lines. A key that spans chunks is held back until it
 * is complete.
 */
export function* chunksWithoutPrivateKeys(chunks: Iterable<string>): Generator<string> {
  let held = "";
  let nextTry = 0;
  for (const chunk of chunks) {
    held += chunk;
    if (held.length < nextTry) continue;
    const settled = mayHoldPrivateKey(held) ? Math.min(hide(held).settled, startOfOpenEncodedKey(held)) : undefined;
    if (settled !== 0) yield settled === undefined ? held : withoutPrivateKeys(held.slice(0, settled));
    held = settled === undefined ? "" : held.slice(settled);
    // Reading a very long key again for each chunk would take quadratic time.
    nextTry = 2 * held.length;
  }
  if (held !== "") yield withoutPrivateKeys(held);
}
