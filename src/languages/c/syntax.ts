/**
 * Blanks the macros of C and C++ that stand where the grammar allows no name: `class GEO_API Ring`,
 * `static int __init start(void) __acquires(lock)`, `FMT_BEGIN_NAMESPACE`. Nothing is expanded. A macro is known by its
 * spelling, and by the declaration having a type and a name without it. Also decides whether a `.h` file is C or C++.
 */

import { cleanInside } from "./macros_in_bodies.ts";
import { BUILT_IN, MACRO, namesType, NOT_TYPES, RECORDS, SIZES, SPECIFIERS, STARTERS, WORD } from "./words.ts";
import { tokensWithoutDirectives } from "../shared/preprocessor.ts";
import type { ChosenSyntax } from "../language.ts";
import { syntax as c } from "./c_syntax.ts";
import { syntax as cpp } from "./cpp_syntax.ts";
import { Rewriter, type Token, TokenList } from "../shared/rewriter.ts";

/** The last part of the current declaration that has been read. */
type Stage = "start" | "type" | "name" | "parameters" | "value";

class Declarations {
  readonly #classNames = new Set<string>();
  #stage: Stage = "start";
  #holdsDeclarations = false;

  constructor(private code: TokenList, private isCpp: boolean) {}

  clean(): void {
    for (let at = 0; at < this.code.tokens.length;) at = this.#step(at);
  }

  /** Reads one piece of a declaration, and gives the index of the next. */
  #step(at: number): number {
    const text = this.code.text(at);
    if (text === "template" && this.isCpp && this.code.text(at + 1) === "<") {
      // Template parameters are blanked, because they hold many macros and no facts.
      const end = this.code.pastAngles(at + 1);
      this.code.blank(at + 2, end - 1);
      return end;
    }
    if (text === "extern" && this.code.text(at + 1) === "template") return this.code.blank(at, at + 2);
    if (text === "noexcept" && this.code.text(at + 1) === "(") return this.code.blank(at + 1, this.code.past(at + 1));
    if (WORD.test(text)) return this.#word(at);
    if (text === "<" && this.#stage !== "value" && this.#stage !== "parameters") return this.code.pastAngles(at);
    if (text === "::" && WORD.test(this.code.text(at + 1)) && this.code.text(at + 1) !== "operator") return at + 2;
    if (text === "(" || text === "[" || (text === "{" && !this.#holdsDeclarations)) {
      cleanInside(this.code, at + 1, this.code.past(at) - 1);
      if (text === "(") this.#holdsDeclarations = false;
      if (text === "(" && this.#stage !== "value") this.#stage = this.code.text(at + 1) === "*" ? "name" : "parameters";
      if (text === "{") this.#stage = "start";
      return this.code.past(at);
    }
    const isLabel = text === ":" && /^(?:public|private|protected|slots|signals|Q_\w+)$/.test(this.code.text(at - 1));
    if (text === ";" || text === "{" || text === "}" || isLabel) {
      this.#stage = "start";
      this.#holdsDeclarations = false;
    } else if (text === "=" || text === ":" || text === "->") {
      this.#stage = "value";
      this.#holdsDeclarations &&= text === ":";
    } else if (text === "," && this.#stage !== "value") this.#stage = "type";
    else if (text === '"C"' || text === '"C++"') this.#holdsDeclarations = this.code.text(at + 1) === "{";
    return at + 1;
  }

  #word(at: number): number {
    const text = this.code.text(at);
    if (this.#stage === "value") return at + 1;
    if (text === "operator" && this.isCpp) {
      let next = at + 2;
      while (next < at + 12 && this.code.text(next) !== "(" && this.code.text(next) !== ";") next++;
      return Math.max(next, this.code.text(at + 1) === "(" ? at + 3 : 0);
    }
    if (/^(?:decltype|typeof|__typeof(?:__)?)$/.test(text) && this.code.text(at + 1) === "(") {
      if (this.#stage === "start") this.#stage = "type";
      return this.code.past(at + 1);
    }
    if (text === "struct" || text === "union" || (this.isCpp && (text === "class" || text === "namespace"))) {
      this.#holdsDeclarations = this.code.text(at - 1) !== "enum";
    }
    if (SPECIFIERS.has(text) || (BUILT_IN.has(text) && SIZES.has(this.code.text(at - 1)))) return at + 1;

    const end = MACRO.test(text) && this.code.text(at + 1) === "(" ? this.code.past(at + 1) : at + 1;
    if (this.#isAttribute(at, end)) return this.code.blank(at, end);
    if (this.#holdsDeclarations && this.#stage === "start") this.#classNames.add(text);
    const isLabel = this.code.text(end) === ":" && !this.#holdsDeclarations && end === at + 1 && MACRO.test(text);
    if (isLabel && this.#stage === "start" && !RECORDS.has(this.code.text(at - 1))) return this.code.blank(at, end + 1);
    if (end > at + 1 && this.#stage === "start") {
      if (this.code.text(end) === "{") return this.#renameBlock(at, end);
      if (this.code.text(end) === ";") return this.#makeCall(at, end);
      if (WORD.test(this.code.text(end)) || this.code.text(end) === "*") {
        // A macro that makes a type: `STACK_OF(X509) *chain`.
        this.#stage = "type";
        return this.code.blank(at + 1, end);
      }
    }
    if (this.#stage !== "parameters") this.#stage = this.#stage === "start" ? "type" : "name";
    return at + 1;
  }

  /** Whether the tokens from `at` to `end` are a macro that the declaration can do without. */
  #isAttribute(at: number, end: number): boolean {
    const text = this.code.text(at);
    const next = this.code.text(end);
    const hasArguments = end > at + 1;
    if (text === "__attribute__" || text === "__declspec") return true;
    if (!MACRO.test(text)) {
      // A lower-case macro such as `asmlinkage` is recognised only before a built-in type, or after a type.
      if (this.#stage === "type") return WORD.test(next) && this.#startsFunction(end);
      return namesType(next) && this.#stage === "start" && !BUILT_IN.has(text) && !NOT_TYPES.has(text);
    }
    if (this.#stage === "parameters") return true;
    if (this.#stage === "name") return !hasArguments || next !== "{";
    const following = this.#wordsFrom(end);
    if (RECORDS.has(this.code.text(at - 1))) {
      return hasArguments || (following > 0 && /^(?:[{:<]|final|::)$/.test(this.code.text(end + 1)));
    }
    if (this.#stage === "type") return hasArguments ? following > 0 && this.#startsFunction(end) : following > 0;
    if (this.code.text(at - 1) === "}" && text.startsWith("__") && next === ";") return !/_t$/.test(text);
    return STARTERS.has(next) || following > 1 || (hasArguments && MACRO.test(next));
  }

  /** Whether a function's name follows, and not a trailing macro. */
  #startsFunction(at: number): boolean {
    while (this.code.text(at) === "*") at++;
    if (SPECIFIERS.has(this.code.text(at)) || this.code.text(at + 1) !== "(") return false;
    return !MACRO.test(this.code.text(at)) || this.code.text(this.code.past(at + 1)) === "{";
  }

  /** How many types and names follow before the declarator ends, up to two. Trailing attributes do not count. */
  #wordsFrom(start: number): number {
    let count = 0;
    for (let at = start; count < 2 && at < start + 200; at++) {
      const text = this.code.text(at);
      if (text === "::") at += at === start ? 0 : 1;
      else if (text === "<") at = this.code.pastAngles(at) - 1;
      else if (text === "[" && this.code.text(at + 1) === "[") at = this.code.past(at) - 1;
      else if (text === "decltype" || RECORDS.has(text) || text === "template") return 2;
      else if (this.isCpp && this.code.text(at + 1) === "(" && this.#classNames.has(text)) return 2;
      else if (WORD.test(text)) {
        const trails = count > 0 && text.startsWith("__") && /^[;=,]$/.test(this.code.text(at + 1));
        if (!SPECIFIERS.has(text) && !trails) count++;
        const isPrefix = MACRO.test(text) && this.code.text(at + 1) === "(" &&
          WORD.test(this.code.text(this.code.past(at + 1)));
        if (isPrefix && this.#stage === "start") at = this.code.past(at + 1) - 1;
      } else if (text !== "*" && text !== "&") break;
    }
    return count;
  }

  /** `static DEFINE_PER_CPU(int, count);` becomes `DEFINE_PER_CPU( );`. */
  #makeCall(at: number, end: number): number {
    let first = at;
    while (SPECIFIERS.has(this.code.text(first - 1))) first--;
    this.code.blank(first, at);
    if (this.code.tokens.slice(at, end).some(({ text }) => namesType(text) || text === "*")) {
      this.code.blank(at + 2, end - 1);
    }
    return end;
  }

  /** `SYSCALL_DEFINE1(close, int, fd) {` becomes `int close( ) {`. The C++ query reads test macros as they are. */
  #renameBlock(at: number, end: number): number {
    const { code } = this;
    const macro = code.text(at);
    const name = code.text(at + 2);
    const isKept = this.isCpp && (macro.includes("TEST") || !/^[A-Z0-9]+_/.test(macro));
    if (!isKept && macro.length > 3 && WORD.test(name) && /^[,)]$/.test(code.text(at + 3))) {
      if (end > at + 4) {
        code.blank(at, at + 2, "int");
        code.blank(at + 3, end - 1, "(");
      } else if (!code.breaksLine(at, at + 2)) {
        // With one argument there is no room after the name, so it moves left.
        code.blank(at, at + 3, `int ${name}(`);
      }
    }
    this.#stage = "parameters";
    return end;
  }
}

function looksLikeCpp(tokens: Token[]): boolean {
  return tokens.some(({ text }, index) => {
    const previous = tokens[index - 1]?.text ?? "";
    const next = tokens[index + 1]?.text ?? "";
    if (text === "template") return next === "<";
    if (text === "::") return WORD.test(previous) && WORD.test(next);
    if (text !== "class" && text !== "namespace" && text !== "virtual") return false;
    return previous !== "struct" && (next === "{" || (WORD.test(next) && !next.startsWith("__")));
  });
}

export function syntax(source: string, path: string): ChosenSyntax {
  const rewriter = new Rewriter(source);
  const tokens = tokensWithoutDirectives(rewriter);
  const isCpp = /\.h$/i.test(path) ? looksLikeCpp(tokens) : !/\.c$/i.test(path);
  new Declarations(new TokenList(tokens, rewriter), isCpp).clean();
  return { text: rewriter.toString(), syntax: isCpp ? cpp : c };
}
