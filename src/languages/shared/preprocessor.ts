/**
 * Splits C and C++ into tokens, and takes conditional compilation out of the grammar's way. The grammar accepts `#if`
 * only between whole statements, so the directives are blanked. A later branch is kept only if the one before it was
 * made of whole statements; otherwise the two are different starts of one statement. A syntax error in a branch, or a
 * missing `#endif`, hides nothing.
 */

import { blank } from "../../syntax/names.ts";
import type { Rewriter, Token } from "./rewriter.ts";

interface Conditional {
  /** The number of tokens, of open braces and of open parentheses where the branch began. */
  tokenCount: number;
  braces: number;
  parentheses: number;
  /** `#if 0`: only this branch is dropped. */
  isDisabled: boolean;
  dropsRest: boolean;
}

/** Every closing delimiter is optional, so no alternative can fail after a long scan. */
const TOKEN = new RegExp(
  [
    /\/\*[^]*?(?:\*\/|$)|\/\/.*/,
    /(?:u8|[uUL])?R"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)/,
    /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/,
    /\d[\w.']*|[\w$\x80-\uffff]+|::|->|\\\n|[^ \t\r\f\v]/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const ENDS_STATEMENT = new Set([";", "}", ","]);

class Scanner {
  readonly #kept: Token[] = [];
  readonly #dropped: Token[] = [];
  readonly #conditionals: Conditional[] = [];
  #braces = 0;
  #parentheses = 0;
  /** How many of the open conditionals drop their current branch. */
  #dropping = 0;

  constructor(private rewriter: Rewriter) {}

  code(token: Token): void {
    if (this.#dropping > 0) return void this.#dropped.push(token);
    if (token.text === "{") this.#braces++;
    else if (token.text === "}") this.#braces--;
    else if (token.text === "(") this.#parentheses++;
    else if (token.text === ")") this.#parentheses--;
    this.#kept.push(token);
  }

  /** Blanks the branches that are dropped, and returns the other tokens. */
  finish(): Token[] {
    // Without its `#endif`, nothing tells where a branch ends.
    if (this.#conditionals.length > 0) return this.#kept.concat(this.#dropped).sort((a, b) => a.start - b.start);
    for (const token of this.#dropped) this.rewriter.blank(token);
    return this.#kept;
  }

  directive(tokens: Token[]): void {
    const name = tokens[1]?.text ?? "";
    if (name === "define" || name === "include") return;
    this.rewriter.blank(tokens[0]!, tokens.at(-1));
    const opens = name.startsWith("if");
    if (!opens && name !== "endif" && !name.startsWith("el")) return;

    const previous = opens ? undefined : this.#conditionals.pop();
    if (previous?.isDisabled || previous?.dropsRest) this.#dropping--;
    if (name === "endif") return;
    const isDisabled = name.endsWith("if") && tokens.length === 3 && tokens[2]!.text === "0";
    const dropsRest = previous !== undefined && (previous.dropsRest || !this.#isWhole(previous));
    if (isDisabled || dropsRest) this.#dropping++;
    this.#conditionals.push({
      tokenCount: this.#kept.length,
      braces: this.#braces,
      parentheses: this.#parentheses,
      isDisabled,
      dropsRest,
    });
  }

  #isWhole({ tokenCount, braces, parentheses }: Conditional): boolean {
    if (this.#kept.length === tokenCount) return true;
    const last = this.#kept.at(-1)!;
    // A brace that is not indented ends a function, even if a syntax error in that function has left a bracket unpaired.
    const endsFunction = last.text === "}" && this.rewriter.source[last.start - 1] === "\n";
    if (endsFunction && (braces <= 0 || this.#braces >= braces)) return true;
    return this.#braces === braces && this.#parentheses === parentheses && ENDS_STATEMENT.has(last.text);
  }
}

/** The tokens of the code that is kept, without comments and directives. */
export function tokensWithoutDirectives(rewriter: Rewriter): Token[] {
  const scanner = new Scanner(rewriter);
  let directive: Token[] | undefined;
  let startsLine = true;
  for (const { 0: text, index: start } of rewriter.source.matchAll(TOKEN)) {
    if (text === "\n") {
      if (directive) scanner.directive(directive);
      directive = undefined;
      startsLine = true;
    } else if (text[0] === "/" && text.length > 1) {
      // The grammar ends a macro at its first comment, and at a line end that no backslash precedes.
      if (directive) rewriter.blank({ text, start }, undefined, blank(text).replaceAll(" \n", "\\\n"));
    } else if (text !== "\\\n") {
      if (text === "#" && startsLine) directive = [];
      startsLine = false;
      if (directive) directive.push({ text, start });
      else scanner.code({ text, start });
    }
  }
  if (directive) scanner.directive(directive);
  return scanner.finish();
}

/** Blanks only the lines of `#if`, `#else` and their like, so that every branch is read. */
export function blankConditionals(text: string): string {
  return text.replace(/^[ \t]*#[ \t]*(?:if|ifdef|ifndef|elif|elseif|else|endif)\b.*/gm, blank);
}
