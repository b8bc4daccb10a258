/**
 * Patterns for the comments and strings that many languages share. A closing mark is optional in each, so that no text
 * is scanned twice.
 */

/** The `//` of a URL and the `/*` of a glob start no comment, even in text that is not quoted. */
export const SLASH_COMMENTS = /(?<![:\\])\/\/.*|(?<![\w*/])\/\*[^]*?(?:\*\/|$)/;
export const HASH_COMMENTS = /(?<![^\s;])#(?![{[]).*/;

export const DOUBLE_QUOTED = /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?/;
export const QUOTED = anyOf(DOUBLE_QUOTED, /'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?/);
export const TRIPLE_QUOTED = anyOf(/"""[^]*?(?:"""|$)|'{3}[^]*?(?:'{3}|$)/, QUOTED);
/** For languages in which an apostrophe may also stand alone. */
export const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^'\\\n])'/;

/** After `$`, or inside `${…}`. */
export const DOLLAR_INTERPOLATION = /\$(?:\{[^}]*)?$/;
export const HASH_INTERPOLATION = /#\{[^}]*$/;

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}
