/** The kinds of word in C and C++, and a way to move among a file's tokens by their index. */

import type { Rewriter, Token } from "./rewriter.ts";

const words = (list: string): Set<string> => new Set(list.split(" "));
export const SPECIFIERS = words(
  "static extern inline const volatile constexpr consteval constinit virtual explicit friend typedef mutable " +
    "register thread_local typename struct class union enum restrict noexcept override final",
);
export const RECORDS = words("struct class union enum");
export const SIZES = words("unsigned signed long short");
export const BUILT_IN = words("int char double unsigned signed long short");
export const STARTERS = words(
  "template namespace using public private protected static_assert typedef extern static inline ~ }",
);
export const NOT_TYPES = words(
  "return else do case goto sizeof new delete throw co_return co_await operator using namespace",
);
export const WORD = /^[A-Za-z_$\x80-\uffff][^"]*$/;
export const MACRO = /^(?:_*[A-Z][A-Z0-9_]+$|_{2,}[a-z]|_[A-Z][a-z]\w*_$)/;

export function namesType(text: string): boolean {
  return BUILT_IN.has(text) || text === "void" || text === "bool" || text === "struct";
}

const OPENERS: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

export class Code {
  /** By the index of an opening bracket: the index of its partner. */
  readonly #closers = new Map<number, number>();

  constructor(readonly tokens: Token[], private rewriter: Rewriter) {
    const open: Record<string, number[]> = { "(": [], "[": [], "{": [] };
    tokens.forEach(({ text }, index) => {
      if (text.length > 1) return;
      open[text]?.push(index);
      const opener = text in OPENERS ? open[OPENERS[text]!]!.pop() : undefined;
      if (opener !== undefined) this.#closers.set(opener, index);
    });
  }

  /** Past either end the file reads as closed. */
  text(at: number): string {
    return this.tokens[at]?.text ?? "}";
  }

  /** The index after a token, or after the brackets that it opens. */
  past(at: number): number {
    return (this.#closers.get(at) ?? at) + 1;
  }

  /** The index after the template arguments that `<` opens, or after the `<` alone if it opens none. */
  pastAngles(at: number): number {
    for (let next = at, depth = 0; next < at + 400; next = this.past(next)) {
      const text = this.text(next);
      if (text === ";" || text === "}") break;
      if (text === "<") depth++;
      else if (text === ">" && --depth === 0) return next + 1;
    }
    return at + 1;
  }

  /** Blanks the tokens before `to`, writes `text` at their start, and gives `to`. */
  blank(from: number, to: number, text = ""): number {
    if (to > from) this.rewriter.blank(this.tokens[from]!, this.tokens[to - 1], text);
    return to;
  }

  breaksLine(from: number, to: number): boolean {
    return this.rewriter.source.slice(this.tokens[from]!.start, this.tokens[to]!.start).includes("\n");
  }
}
