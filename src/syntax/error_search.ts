/**
 * Finds the lines that keep a file from parsing, and what to do about each: add what it lacks, or leave it out.
 *
 * Each block is parsed alone, between the headers and closers of the blocks around it, so that an error in one cannot
 * reach the next. A block that fails is searched in the same way. The parser is the only judge of what is valid, which
 * is why one search serves all languages.
 */

import { blocksOf, carriesOn, frameOf, type Line } from "./blocks.ts";
import { balanceOf, bracketsOf } from "./brackets.ts";

export interface Insertion {
  offset: number;
  text: string;
}

/** Lines that do not parse. Either an insertion completes them, or they are left out. */
export interface Fault {
  start: number;
  lines: Line[];
  isLeftOut: boolean;
  insertion?: Insertion;
}

export function leftOut(lines: Line[]): Fault {
  return { start: lines[0]!.start, lines, isLeftOut: true };
}

function completedBy(insertion: Insertion, lines: Line[]): Fault {
  return { ...leftOut(lines), isLeftOut: false, insertion };
}

/** The text before and after a block that it needs in order to parse. */
interface Context {
  before: string;
  after: string;
}

/** The search parses at most this many times the file's length, plus an allowance for small files. */
const MAX_PASSES = 10;
const BASE_CHARACTERS = 400_000;
const MOST_CHARACTERS = 4_000_000;
/** Starting the parser takes as long as parsing this many characters. */
const CHARACTERS_PER_PARSE = 100;
/** Before a failing parse can be stopped, it spends as long on recovery as on parsing this many characters. */
const CHARACTERS_PER_ERROR = 200;
/** Junk fails in every block, and slowly. Code with mistakes, or with macros, fails far less often than this. */
const MOST_ERRORS = 2000;
const DEEPEST_BLOCK = 12;
/** How many neighbouring blocks, or lines of a frame, are tried. */
const MAX_NEIGHBOURS = 3;
const ONLY_TYPES = /^[\w\s*&:<>,]+$/;
const CLOSING_WORDS = ["end", "fi", "done", "esac"];

function textOf(lines: Line[], insertion?: Insertion): string {
  return lines.map(({ start, end, text }) => {
    if (!insertion || insertion.offset <= start || insertion.offset > end) return `${text}\n`;
    return `${text.slice(0, insertion.offset - start)}${insertion.text}${text.slice(insertion.offset - start)}\n`;
  }).join("");
}

/** Ways to finish the header of a block that has a body: `def run(a, b`, `void run(int a {`. */
function headerEndings(frame: Line[]): Insertion[] {
  const header = frame.findLast((line) => !carriesOn(line)) ?? frame[0]!;
  const code = header.text.trimEnd().replace(/[:{]$/, "").trimEnd();
  const { missing } = balanceOf(bracketsOf(code));
  const offset = header.start + code.length;
  const openers = code === header.text.trimEnd() ? [":", " do", ...frame.length > 1 ? [" {"] : []] : [];
  const texts = [missing, "_" + missing, ...openers.flatMap((opener) => [missing + opener, `()${opener}`])];
  return texts.filter((text) => text !== "_" && text !== "").map((text) => ({ offset, text }));
}

/** Ways to close a block after its last line. */
function blockEndings(frame: Line[], offset: number): Insertion[] {
  const { missing } = balanceOf(frame.flatMap(({ brackets }) => brackets));
  const texts = missing ? [`${missing};`, missing, `\n${missing}`] : [];
  const words = missing.includes("}") ? [] : CLOSING_WORDS;
  return [...texts, ...words.map((word) => `\n${word}${missing}`)].map((text) => ({ offset, text }));
}

export class ErrorSearch {
  readonly #accepts: (text: string) => boolean;
  #charactersLeft: number;
  #errorsLeft = MOST_ERRORS;
  /** A failed parse is slow, and about a quarter of them would repeat an earlier one. */
  readonly #rejected = new Set<string>();
  #faults: Fault[] = [];

  /** `accepts` tells whether a text parses without an error. All searches of one file share the bound on the work. */
  constructor(accepts: (text: string) => boolean, fileLength: number) {
    this.#accepts = accepts;
    this.#charactersLeft = BASE_CHARACTERS + Math.min(MAX_PASSES * fileLength, MOST_CHARACTERS);
  }

  /** Returns the faults in source order. If the budget runs out, it returns those that were found so far. */
  faultsIn(lines: Line[]): Fault[] {
    this.#faults = [];
    // Code that is embedded in a page is code only after its opening tag.
    const tag = lines.findIndex(({ text }) => /^\s*<\?\w+/.test(text));
    const before = tag < 0 ? "" : `${/<\?\w+/.exec(lines[tag]!.text)![0]}\n`;
    this.#searchBody(lines.slice(tag + 1), { before, after: "" }, 0);
    return this.#faults.sort((a, b) => a.start - b.start);
  }

  get isOverBudget(): boolean {
    return this.#charactersLeft < 0 || this.#errorsLeft < 0;
  }

  #parses(lines: Line[], { before, after }: Context, insertion?: Insertion): boolean {
    if (this.isOverBudget) return false;
    const text = before + textOf(lines, insertion) + after;
    this.#charactersLeft -= text.length + CHARACTERS_PER_PARSE;
    if (!this.#rejected.has(text) && this.#accepts(text)) return true;
    this.#rejected.add(text);
    this.#charactersLeft -= CHARACTERS_PER_ERROR;
    this.#errorsLeft--;
    return false;
  }

  #searchBody(lines: Line[], outer: Context, depth: number): void {
    const blocks = blocksOf(lines);
    const isValid = blocks.map((block) => this.#parses(block, outer));
    const context = depth > 0 ? this.#withOpeningList(blocks, isValid, outer) : outer;
    for (let index = 0; index < blocks.length && !this.isOverBudget; index++) {
      if (isValid[index]) continue;
      let block = blocks[index]!;
      const previous = isValid[index - 1] ? blocks[index - 1] : undefined;
      const last = this.#lastOfStatement(blocks, isValid, index, context);
      if (last !== undefined) index = last;
      else if (!previous || !this.#parses([...previous, ...block], context)) {
        const isReturnType = block.length === 1 && ONLY_TYPES.test(block[0]!.text) && isValid[index + 1] === false;
        if (isReturnType) block = [...block, ...blocks[++index]!];
        this.#searchBlock(block, previous, context, depth);
      }
    }
    // If the last line of a block without a closer is left out, something must replace it, or the block ends early.
    const fault = this.#faults.at(-1);
    if (depth > 0 && context.after === "" && fault?.isLeftOut && fault.lines.at(-1) === lines.at(-1)) {
      const insertion = { offset: lines.at(-1)!.end, text: "0" };
      const standIn = { ...fault.lines[0]!, text: fault.lines[0]!.text.replace(/\S[^]*/, insertion.text) };
      if (this.#parses([standIn], context)) fault.insertion = insertion;
    }
  }

  /** The members of an enum parse only after its constants. Gives the context that they need, and updates `isValid`. */
  #withOpeningList(blocks: Line[][], isValid: boolean[], outer: Context): Context {
    const first = isValid.indexOf(false);
    const list = blocks[first - 1];
    if (!list || !list.at(-1)!.text.trimEnd().endsWith(";")) return outer;
    const context = { ...outer, before: outer.before + textOf(list) };
    let isNeeded = false;
    for (let index = first; index < blocks.length; index++) {
      if (!isValid[index] && this.#parses(blocks[index]!, context)) isNeeded = isValid[index] = true;
    }
    return isNeeded ? context : outer;
  }

  /** Odd indentation or a stray line can split one statement into several blocks. Returns the index of the last. */
  #lastOfStatement(blocks: Line[][], isValid: boolean[], first: number, context: Context): number | undefined {
    const nextInvalid = isValid.indexOf(false, first + 1);
    const lasts = new Set([first + 1, nextInvalid]);
    for (let last = nextInvalid; last > 0 && lasts.size <= MAX_NEIGHBOURS; lasts.add(last)) {
      last = isValid.indexOf(false, last + 1);
    }
    for (const last of lasts) {
      if (blocks[last] && this.#parses(blocks.slice(first, last + 1).flat(), context)) return last;
    }
    if (nextInvalid !== first + 1) return undefined;
    const [stray, ...rest] = blocks[nextInvalid]!;
    if (rest.length === 0 || !this.#parses([...blocks[first]!, ...rest], context)) return undefined;
    this.#faults.push(leftOut([stray!]));
    return nextInvalid;
  }

  #searchBlock(block: Line[], previous: Line[] | undefined, context: Context, depth: number): void {
    const frame = frameOf(block);
    const hasBody = frame.length < block.length;
    const descend = (lines: Line[], frame: Line[], fault?: Fault): void => {
      const known = this.#faults.length;
      if (fault) this.#faults.push(fault);
      if (depth < DEEPEST_BLOCK) this.#searchBodies(lines, frame, context, depth + 1, fault?.insertion);
      // Each part may be valid alone, as when the comma between two is missing.
      if (this.#faults.length === known && !this.isOverBudget) this.#faults.push(leftOut(block));
    };
    const completed = (insertions: Insertion[]): Fault | undefined => {
      const insertion = insertions.find((insertion) => this.#parses(frame, context, insertion));
      return insertion && completedBy(insertion, frame);
    };

    if (hasBody) {
      // A wrapped header may be indented like the body.
      const body = [...new Set(block).difference(new Set(frame))];
      const longest = frame.some(({ text }) => /\{\s*$/.test(text)) ? 0 : Math.min(MAX_NEIGHBOURS, body.length);
      for (let count = 0; count <= longest; count++) {
        const longer = [...frame, ...body.slice(0, count)].sort((a, b) => a.start - b.start);
        if (this.#parses(longer, context)) return descend(block, longer);
      }
      const fault = completed(headerEndings(frame).filter(({ text }) => frame.length > 1 || !/[)\]}]$/.test(text)));
      if (fault) return descend(block, frame, fault);
    }

    // One line too many, such as a stray closer.
    for (const stray of frame.length > 1 ? [...frame.slice(1, MAX_NEIGHBOURS + 1), frame[0]!] : []) {
      const rest = block.filter((line) => line !== stray);
      if (this.#parses(rest, context)) return void this.#faults.push(leftOut([stray]));
    }
    // Where blocks have no closer, a stray line that is not indented takes over the rest of the block above it.
    const mayBeStray = hasBody && previous && previous.at(-1)!.indent > block[0]!.indent &&
      !/[:{]\s*$/.test(block[0]!.text);
    if (mayBeStray && this.#parses([...previous, ...block.slice(1)], context)) {
      return void this.#faults.push(leftOut([block[0]!]));
    }

    const endings = blockEndings(frame, block.at(-1)!.end);
    if (hasBody) {
      // The closer goes after the body, which the frame does not hold.
      const closedBy = ({ text }: Insertion): Context => ({ ...context, after: `${text}\n${context.after}` });
      const ending = endings.find((one) => this.#parses(frame, closedBy(one)));
      if (ending) {
        this.#faults.push(completedBy(ending, frame));
        if (depth < DEEPEST_BLOCK) this.#searchBodies(block, frame, closedBy(ending), depth + 1);
        return;
      }
    }
    const fault = completed(hasBody ? headerEndings(frame) : endings.filter(({ text }) => !/\w/.test(text)));
    if (fault) descend(block, frame, fault);
    else if (!this.isOverBudget) this.#faults.push(leftOut(block));
  }

  /** Searches each run of a block's lines that lies between two lines of its frame, which is known to parse. */
  #searchBodies(block: Line[], frame: Line[], outer: Context, depth: number, insertion?: Insertion): void {
    let body: Line[] = [];
    let passed = 0;
    for (const line of [...block, undefined]) {
      if (line && line !== frame[passed]) {
        body.push(line);
        continue;
      }
      if (body.length > 0 && !this.isOverBudget) {
        const before = outer.before + textOf(frame.slice(0, passed), insertion);
        this.#searchBody(body, { before, after: textOf(frame.slice(passed), insertion) + outer.after }, depth);
      }
      body = [];
      passed++;
    }
  }
}
