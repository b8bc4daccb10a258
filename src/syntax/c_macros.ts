/**
 * Blanks the macros of C and C++ that stand where the grammar allows no name: `class GEO_API Ring`,
 * `static int __init start(void) __acquires(lock)`, `FMT_BEGIN_NAMESPACE`. Nothing is expanded. A macro is told by its
 * spelling and by there being a type and a name without it. Also tells whether a `.h` file holds C or C++.
 */

import { Rewriter, scan, type Token } from "./c_tokens.ts";
import { languageOf, type Prepared } from "./languages.ts";

const words = (list: string) => new Set(list.split(" "));
const SPECIFIERS = words(
  "static extern inline const volatile constexpr consteval constinit virtual explicit friend typedef mutable register " +
    "thread_local typename struct class union enum restrict noexcept override final",
);
const RECORDS = words("struct class union enum");
const SIZES = words("unsigned signed long short");
const BUILT_IN = words("int char double unsigned signed long short");
const STARTERS = words(
  "template namespace using public private protected static_assert typedef extern static inline ~ }",
);
const NOT_TYPES = words("return else do case goto sizeof new delete throw co_return co_await operator using namespace");
const WORD = /^[A-Za-z_$\x80-\uffff][^"]*$/;
const MACRO = /^(?:_*[A-Z][A-Z0-9_]+$|_{2,}[a-z]|_[A-Z][a-z]+\w*_$)/;

function namesType(text: string): boolean {
  return BUILT_IN.has(text) || text === "void" || text === "bool" || text === "struct";
}

/** What the declaration in hand has had so far. */
type Stage = "start" | "type" | "name" | "parameters" | "value";

class Declarations {
  /** By the index of an opening bracket: the index of its partner. */
  readonly #closers = new Map<number, number>();
  readonly #classNames = new Set<string>();
  #stage: Stage = "start";
  #holdsDeclarations = false;

  constructor(private tokens: Token[], private rewriter: Rewriter, private isCpp: boolean) {
    const open: Record<string, number[]> = { "(": [], "[": [], "{": [] };
    tokens.forEach(({ text }, index) => {
      if (text.length > 1) return;
      open[text]?.push(index);
      const opener = open["([{"[")]}".indexOf(text)] ?? ""]?.pop();
      if (opener !== undefined) this.#closers.set(opener, index);
    });
  }

  clean(): void {
    for (let at = 0; at < this.tokens.length;) at = this.#step(at);
  }

  #text(at: number): string {
    return this.tokens[at]?.text ?? "}";
  }

  /** The index after a token, or after the brackets that it opens. */
  #past(at: number): number {
    return (this.#closers.get(at) ?? at) + 1;
  }

  #pastAngles(at: number): number {
    for (let next = at, depth = 0; next < at + 400; next = this.#past(next)) {
      const text = this.#text(next);
      if (text === ";" || text === "}") break;
      if (text === "<") depth++;
      else if (text === ">" && --depth === 0) return next + 1;
    }
    return at + 1;
  }

  #blank(from: number, to: number, text = ""): number {
    if (to > from) this.rewriter.blank(this.tokens[from]!, this.tokens[to - 1], text);
    return to;
  }

  /** Reads one piece of a declaration, and gives the index of the next. */
  #step(at: number): number {
    const text = this.#text(at);
    if (text === "template" && this.isCpp && this.#text(at + 1) === "<") {
      // Template parameters hold no facts, and many macros.
      const end = this.#pastAngles(at + 1);
      return Math.max(end, this.#blank(at + 2, end - 1));
    }
    if (text === "extern" && this.#text(at + 1) === "template") return this.#blank(at, at + 2);
    if (text === "noexcept" && this.#text(at + 1) === "(") return this.#blank(at + 1, this.#past(at + 1));
    if (WORD.test(text)) return this.#word(at);
    if (text === "<" && this.#stage !== "value" && this.#stage !== "parameters") return this.#pastAngles(at);
    if (text === "::" && WORD.test(this.#text(at + 1)) && this.#text(at + 1) !== "operator") return at + 2;
    if (text === "(" || text === "[" || (text === "{" && !this.#holdsDeclarations)) {
      this.#cleanInside(at + 1, this.#past(at) - 1);
      if (text === "(") this.#holdsDeclarations = false;
      if (text === "(" && this.#stage !== "value") this.#stage = this.#text(at + 1) === "*" ? "name" : "parameters";
      if (text === "{") this.#stage = "start";
      return this.#past(at);
    }
    const isLabel = text === ":" && /^(?:public|private|protected|slots|signals|Q_\w+)$/.test(this.#text(at - 1));
    if (text === ";" || text === "{" || text === "}" || isLabel) {
      this.#stage = "start";
      this.#holdsDeclarations = false;
    } else if (text === "=" || text === ":" || text === "->") {
      this.#stage = "value";
      this.#holdsDeclarations &&= text === ":";
    } else if (text === "," && this.#stage !== "value") this.#stage = "type";
    else if (text === '"C"' || text === '"C++"') this.#holdsDeclarations = this.#text(at + 1) === "{";
    return at + 1;
  }

  #word(at: number): number {
    const text = this.#text(at);
    if (this.#stage === "value") return at + 1;
    if (text === "operator" && this.isCpp) {
      let next = at + 2;
      while (next < at + 12 && this.#text(next) !== "(" && this.#text(next) !== ";") next++;
      return Math.max(next, this.#text(at + 1) === "(" ? at + 3 : 0);
    }
    if (/^(?:decltype|typeof|__typeof(?:__)?)$/.test(text) && this.#text(at + 1) === "(") {
      if (this.#stage === "start") this.#stage = "type";
      return this.#past(at + 1);
    }
    if (text === "struct" || text === "union" || (this.isCpp && (text === "class" || text === "namespace"))) {
      this.#holdsDeclarations = this.#text(at - 1) !== "enum";
    }
    if (SPECIFIERS.has(text) || (BUILT_IN.has(text) && SIZES.has(this.#text(at - 1)))) return at + 1;

    const end = MACRO.test(text) && this.#text(at + 1) === "(" ? this.#past(at + 1) : at + 1;
    if (this.#isAttribute(at, end)) return this.#blank(at, end);
    if (this.#holdsDeclarations && this.#stage === "start") this.#classNames.add(text);
    const isLabel = this.#text(end) === ":" && !this.#holdsDeclarations && end === at + 1 && MACRO.test(text);
    if (isLabel && this.#stage === "start") return this.#blank(at, end + 1);
    if (end > at + 1 && this.#stage === "start") {
      if (this.#text(end) === "{") return this.#renameBlock(at, end);
      if (this.#text(end) === ";") return this.#makeCall(at, end);
      if (WORD.test(this.#text(end)) || this.#text(end) === "*") {
        // A macro that makes a type: `STACK_OF(X509) *chain`.
        this.#stage = "type";
        return this.#blank(at + 1, end);
      }
    }
    if (this.#stage !== "parameters") this.#stage = this.#stage === "start" ? "type" : "name";
    return at + 1;
  }

  /** Whether the tokens from `at` to `end` are a macro that the declaration can do without. */
  #isAttribute(at: number, end: number): boolean {
    const text = this.#text(at);
    const next = this.#text(end);
    const hasArguments = end > at + 1;
    if (text === "__attribute__" || text === "__declspec") return true;
    if (!MACRO.test(text)) {
      // A lower-case macro such as `asmlinkage` shows only by a built-in type after it, or by a type before it.
      if (this.#stage === "type") return WORD.test(next) && this.#startsFunction(end);
      return namesType(next) && this.#stage === "start" && !BUILT_IN.has(text) && !NOT_TYPES.has(text);
    }
    if (this.#stage === "parameters") return true;
    if (this.#stage === "name") return !hasArguments || next !== "{";
    const following = this.#wordsFrom(end);
    if (RECORDS.has(this.#text(at - 1))) {
      return hasArguments || (following > 0 && /^(?:[{:<]|final|::)$/.test(this.#text(end + 1)));
    }
    if (this.#stage === "type") return hasArguments ? following > 0 && this.#startsFunction(end) : following > 0;
    if (this.#text(at - 1) === "}" && text.startsWith("__") && next === ";") return !/_t$/.test(text);
    return STARTERS.has(next) || following > 1 || (hasArguments && MACRO.test(next));
  }

  /** Whether a function's name follows, and not a trailing macro. */
  #startsFunction(at: number): boolean {
    while (this.#text(at) === "*") at++;
    if (SPECIFIERS.has(this.#text(at)) || this.#text(at + 1) !== "(") return false;
    return !MACRO.test(this.#text(at)) || this.#text(this.#past(at + 1)) === "{";
  }

  /** How many types and names follow before the declarator ends, up to two. Trailing attributes do not count. */
  #wordsFrom(start: number): number {
    let count = 0;
    for (let at = start; count < 2 && at < start + 200; at++) {
      const text = this.#text(at);
      if (text === "::") at += at === start ? 0 : 1;
      else if (text === "<") at = this.#pastAngles(at) - 1;
      else if (text === "[" && this.#text(at + 1) === "[") at = this.#past(at) - 1;
      else if (text === "decltype" || RECORDS.has(text) || text === "template") return 2;
      else if (this.isCpp && this.#text(at + 1) === "(" && this.#classNames.has(text)) return 2;
      else if (WORD.test(text)) {
        const trails = count > 0 && text.startsWith("__") && /^[;=,]$/.test(this.#text(at + 1));
        if (!SPECIFIERS.has(text) && !trails) count++;
        const isPrefix = MACRO.test(text) && this.#text(at + 1) === "(" && WORD.test(this.#text(this.#past(at + 1)));
        if (isPrefix && this.#stage === "start") at = this.#past(at + 1) - 1;
      } else if (text !== "*" && text !== "&") break;
    }
    return count;
  }

  /** `static DEFINE_PER_CPU(int, count);` becomes `DEFINE_PER_CPU( );`. */
  #makeCall(at: number, end: number): number {
    let first = at;
    while (SPECIFIERS.has(this.#text(first - 1))) first--;
    this.#blank(first, at);
    if (this.tokens.slice(at, end).some(({ text }) => namesType(text) || text === "*")) this.#blank(at + 2, end - 1);
    return end;
  }

  /** `SYSCALL_DEFINE1(close, int, fd) {` becomes `int close( ) {`. The C++ query reads test macros as they are. */
  #renameBlock(at: number, end: number): number {
    const macro = this.#text(at);
    const isKept = this.isCpp && (/TEST/.test(macro) || !/^[A-Z0-9]+_/.test(macro));
    const name = this.tokens[at + 2]!;
    if (!isKept && macro.length > 2 && WORD.test(name.text) && /^[,)]$/.test(this.#text(at + 3))) {
      const room = this.tokens[at + 1]!.start + 1 - name.start;
      if (end > at + 4) {
        this.#blank(at, at + 2, "int");
        this.#blank(at + 3, end - 1, "(");
      } else if (
        room === 0 && macro.length > 4 && !this.rewriter.source.slice(this.tokens[at]!.start, name.start).includes("\n")
      ) {
        // With one argument there is no room after the name, so it moves left by one column.
        const width = name.start - this.tokens[at]!.start;
        this.#blank(at, at + 3, `${"int".padEnd(width - 1)}${name.text}(`);
      }
    }
    this.#stage = "parameters";
    return end;
  }

  /** In bodies and parameter lists: `char __user *buffer`, and a macro that stands for `try` or a whole statement. */
  #cleanInside(from: number, to: number): void {
    for (let at = from; at < to; at++) {
      const { text, start } = this.tokens[at]!;
      // The grammar misreads the cast `unsigned(size) << 1`.
      if (text === "unsigned" && this.#text(at + 1) === "(" && this.#text(at + 2) !== "*") this.#blank(at, at + 1);
      if (!MACRO.test(text)) continue;
      const previous = this.#text(at - 1);
      const next = this.tokens[at + 1]!;
      const followsType = WORD.test(previous) && !SPECIFIERS.has(previous) && !NOT_TYPES.has(previous);
      const qualifies = followsType && text.startsWith("__") && (next.text === "*" || WORD.test(next.text));
      const startsStatement = previous === ";" || previous === "{" || previous === "}";
      const endsLine = () => this.rewriter.source.slice(start, next.start).includes("\n");
      const standsAlone = startsStatement &&
        (next.text === "{" ? text.includes("_") : WORD.test(next.text) && endsLine());
      if (qualifies || standsAlone || previous === "if") this.#blank(at, at + 1);
      else if (next.text !== "(") continue;
      else if (previous === "}" && text.includes("CATCH")) this.#blank(at, this.#past(at + 1));
      else if (!startsStatement && WORD.test(this.#text(this.#past(at + 1))) && /^(?:const|[(,])$/.test(previous)) {
        this.#blank(at + 1, this.#past(at + 1));
      }
    }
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

export default function prepare(source: string, path: string): Prepared {
  const rewriter = new Rewriter(source);
  const tokens = scan(rewriter);
  const isCpp = languageOf(path)!.name === "cpp" || (/\.h$/i.test(path) && looksLikeCpp(tokens));
  new Declarations(tokens, rewriter, isCpp).clean();
  return { text: rewriter.toString(), language: isCpp ? "cpp" : "c" };
}
