/** Rewrites the regexes of GNU grep, POSIX's basic and extended ones, in the engine's syntax. */

/** A bracket expression, in which a backslash escapes nothing; an escape; an interval; or one character. */
const TOKEN = /\[\^?\]?(?:\[:[a-z]+:\]|[^\]])*\]|\\\{\d*,?\d*\\\}|\\[^]|\{(?:\d+,?\d*|,\d+)\}|[^]/gu;
/** The operators that need a backslash in the basic syntax, where they are literal without one. */
const BACKSLASHED = /^\\?[(){|+?]/;

/** `\w`, `\s`, `\d` and `\t` keep the meaning that whoever types them in brackets has in mind. */
function bracketOf(token: string): string {
  const inner = token.slice(1, -1).replace(
    /\[:[a-z]+:\]|\\[wsdt]|[\\[\]&~]|(?<=-)-/g,
    (part) => part.length > 1 ? part : `\\${part}`,
  );
  return `[${inner}]`;
}

export function fromPosix(pattern: string, syntax: "basic" | "extended"): string {
  const isBasic = syntax === "basic";
  const tokens = pattern.match(TOKEN) ?? [];
  let source = "";
  /** Nothing that could be repeated comes before, in this group or alternative. */
  let isAtStart = true;
  for (const [i, token] of tokens.entries()) {
    const bare = token.replaceAll("\\", "");
    let part = token;
    if (token[0] === "[" && token.length > 1) part = bracketOf(token);
    else if (BACKSLASHED.test(token)) {
      const isOperator = token.startsWith("\\") === isBasic && bare !== "{";
      part = isOperator ? bare.replace("{,", "{0,") : `\\${bare}`;
    } else if (isBasic && token === "^" && !isAtStart) part = "\\^";
    else if (isBasic && token === "$" && !/^(?:\\[)|]|)$/.test(tokens[i + 1] ?? "")) part = "\\$";
    if (isAtStart && /^[*+?]$/.test(part)) part = isBasic ? `\\${part}` : part === "?" && i > 0 ? part : "";
    source += part;
    isAtStart = /^[(|^]?$/.test(part);
  }
  return source;
}
