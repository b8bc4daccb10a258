/**
 * Patterns for the comments and strings that many languages share. A closing mark is optional in each, so that no text
 * is scanned twice.
 */
import type { StringForm } from "../rules.ts";

/** The `//` of a URL and the `/*` of a glob start no comment, even in text that is not quoted. */
export const SLASH_COMMENTS = /(?<![:\\])\/\/.*|(?<![\w*/])\/\*[^]*?(?:\*\/|$)/;
export const HASH_COMMENTS = /(?<![^\s;])#(?![{[]).*/;

export const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?/;
export const QUOTED = anyOf(DOUBLE_QUOTED, /'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?/);
export const TRIPLE_QUOTED = anyOf(/"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)/, QUOTED);
/** For languages in which an apostrophe may also stand alone. */
export const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/;

/** Matches nothing. */
export const NEVER = /(?!)/;

/** Directly after a `$`. */
export const DOLLAR_INTERPOLATION = /(?<!\\)\$$/;

/** Strings between three of these quotes, and strings on one line between single ones. Both may hold code. */
export function quotedWithCode(quote: string, code: RegExp): StringForm[] {
  const triple = new RegExp(quote.repeat(3));
  return [{ start: triple, end: triple, code }, { start: new RegExp(quote), end: new RegExp(`${quote}|\\n`), code }];
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The end of a string whose last opening character chooses it, as in `%w[…]` and `~r/…/`. */
export function partnerOfLastMark(before: string): string {
  const mark = before.at(-1)!;
  return `\\${CLOSERS[mark] ?? mark}`;
}

/** The start of a line, up to a place that is in no comment, and in no string unless in its `$(…)`. */
const CODE_ON_LINE = /(?:^|\n)(?:[^#"'\n]|"[^"\n]*"|'[^'\n]*'){0,200}(?:"\$\([^"\n]*)?/;

/**
 * A heredoc. Its text starts on the line after `opener`, whose last word stands again on the line that ends it. The rest
 * of the opener's line is code.
 */
export function heredoc(opener: RegExp, rest: Pick<StringForm, "code" | "escape">): StringForm {
  const lastOpener = new RegExp(`(${opener.source}).*\\n$`);
  return {
    start: new RegExp(`\\n(?<=${CODE_ON_LINE.source}(?:${opener.source}).{0,200}\\n)`),
    end: (before) => `\\n[ \\t]*${/\w+(?=\W*$)/.exec(lastOpener.exec(before)?.[1] ?? "")}(?!\\w| \\w)`,
    ...rest,
  };
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}
