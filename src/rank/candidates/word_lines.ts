/**
 * Finds the lines of a file on which a word stands, in any of its inflections and inside any identifier. The runtime's
 * own search finds the start of the word, and only the identifiers that hold it are taken apart.
 */
import { classOf, FOLDED, isIdeograph, SEPARATOR } from "../../index/tokens/characters.ts";
import { identifiersOf } from "../../index/tokens/identifier.ts";
import { MAX_PIECE_LENGTH, stemOfWord } from "../../index/tokens/terms.ts";
import { LruCache } from "../../workspace/lru_cache.ts";
import { SourceText } from "../../workspace/text.ts";

const BEYOND_ASCII = /[^\0-\x7f]/;
/** Outside English, the forms of a word are sure to share only this many letters. */
const SHARED_LETTERS = 3;

const formsOfIdentifiers = new LruCache<string, string[]>(4 * 2 ** 20);

/** What the index files an identifier under, as text: its words, its pieces, all of it, and its pairs of ideographs. */
function formsOf(written: string): string[] {
  let forms = formsOfIdentifiers.get(written);
  if (!forms) {
    const { words = [], pieces = [] } = identifiersOf(written)[0] ?? {};
    const pairs = pieces.flatMap((piece, i) => i > 0 && isIdeograph(piece.charCodeAt(0)) ? pieces[i - 1] + piece : []);
    forms = words.length === 1 ? words : [...words, ...pieces, pieces.join(""), ...pairs];
    formsOfIdentifiers.set(written, forms, 8 * written.length);
  }
  return forms;
}

function isSmallLetter(unit: number): boolean {
  return unit >= 97 && unit <= 122;
}

/** The text in lower case and without accents, with the same offsets. */
function folded(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  const units = new Uint16Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    units[at] = unit >= 128 && classOf(unit) === SEPARATOR ? 32 : FOLDED[unit]!;
  }
  return new TextDecoder("utf-16le").decode(units);
}

/** A folded word to look for. It remembers which words it has found to be its forms. */
export class SoughtWord {
  /** What every form starts with. A stemmer may have put the last letter of a stem there. */
  readonly start: string;
  readonly #word: string;
  readonly #stem: string;
  readonly #isForm = new Map<string, boolean>();

  constructor(word: string) {
    this.#word = word;
    this.#stem = stemOfWord(word);
    this.start = BEYOND_ASCII.test(word) ? word.slice(0, SHARED_LETTERS) : this.#stem.replace(/(?<=...)[eil]$/, "");
  }

  isIn(identifier: string): boolean {
    return identifier === this.#word ||
      formsOf(identifier).some((form) => form === this.#word || (form.startsWith(this.start) && this.#hasStem(form)));
  }

  #hasStem(form: string): boolean {
    let isForm = this.#isForm.get(form);
    if (isForm === undefined) this.#isForm.set(form, isForm = [this.#stem, this.#word].includes(stemOfWord(form)));
    return isForm;
  }
}

export class WordLines {
  /** A query is composed (NFC), so the text is searched in that form. It has the same lines. */
  readonly #source: SourceText;
  readonly #folded: string;

  constructor(source: SourceText) {
    const composed = source.text.normalize();
    this.#source = composed === source.text ? source : new SourceText(composed);
    this.#folded = folded(composed);
  }

  /** Ascending, each once. Call it for a word that the index says is in the file. */
  linesOf(word: SoughtWord): number[] {
    const lines = this.#search(word, word.start);
    // Then underscores must be breaking up its start, as in `web_socket` for `websocket`.
    return lines.length > 0 ? lines : this.#search(word, word.start[0]!);
  }

  #search(word: SoughtWord, start: string): number[] {
    const { text } = this.#source;
    const isInIdentifier = (at: number): boolean =>
      at >= 0 && at < text.length && classOf(text.charCodeAt(at)) !== SEPARATOR;
    const lines: number[] = [];
    for (let at = this.#folded.indexOf(start); at >= 0; at = this.#folded.indexOf(start, at)) {
      // No word starts between two small letters, as `port` would in `import`.
      if (isSmallLetter(text.charCodeAt(at - 1)) && isSmallLetter(text.charCodeAt(at))) {
        at++;
        continue;
      }
      let first = at;
      while (isInIdentifier(first - 1)) first--;
      do at++; while (isInIdentifier(at));
      // A longer run of ASCII is encoded data. Scripts without spaces have long runs of real words.
      const identifier = text.slice(first, at);
      if ((identifier.length > MAX_PIECE_LENGTH && !BEYOND_ASCII.test(identifier)) || !word.isIn(identifier)) continue;
      const line = this.#source.lineAt(first);
      if (line !== lines.at(-1)) lines.push(line);
    }
    return lines;
  }
}
