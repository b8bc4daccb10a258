/** Git's wildcards for paths: `*`, `?` and `[…]` stay within a name, and `**` between slashes spans folders. */

/** An escaped character, a class, a run of stars, or one character. */
const TOKEN = /\\[^]|\[[!^]?\]?(?:\[:\w+:\]|\\[^]|[^\]\\])*\]|\*+|[^]/gu;
const CLASS_PART = /\[:(\w+):\]|\\?([^])(?:-\\?([^]))?/gu;
const NAMED_CLASSES: Record<string, RegExp> = {
  alnum: /[a-z\d]/i,
  alpha: /[a-z]/i,
  blank: /[ \t]/,
  cntrl: /\p{Cc}/u,
  digit: /\d/,
  graph: /[!-~]/,
  lower: /[a-z]/,
  print: /[ -~]/,
  punct: /[!-/:-@[-`{-~]/,
  space: /\s/,
  upper: /[A-Z]/,
  xdigit: /[a-f\d]/i,
};

function matchesOne(token: string, character: string): boolean {
  if (token !== "?" && token[0] !== "[") return token.replace(/^\\/, "") === character;
  if (character === "/" || token === "[") return false;
  if (token === "?") return true;
  const isNegated = /^\[[!^]/.test(token);
  const isListed = [...token.slice(isNegated ? 2 : 1, -1).matchAll(CLASS_PART)].some(([, name, low, high = low]) =>
    name ? NAMED_CLASSES[name]?.test(character) : low! <= character && character <= high!
  );
  return isListed !== isNegated;
}

/**
 * Whether the pattern matches the text. It tracks all possible matches at once instead of backtracking, so no pattern
 * takes exponential time.
 */
export function wildmatch(pattern: string, text: string): boolean {
  const tokens = pattern.match(TOKEN) ?? [];
  const characters = [...text];
  /** `matched[n]` is whether the tokens so far match the first `n` characters. */
  let matched = [true, ...characters.map(() => false)];
  for (let i = 0; i < tokens.length; i++) {
    const token = tokens[i]!;
    const before = matched;
    const spansFolders = token.startsWith("**") && (tokens[i - 1] ?? "/") === "/" && (tokens[i + 1] ?? "/") === "/";
    if (spansFolders) {
      // `**` also consumes the slash after it, since `a/**/b` matches `a/b` too.
      const isLast = ++i === tokens.length;
      const first = before.indexOf(true);
      matched = before.map((was, at) => was || (first >= 0 && at > first && (isLast || characters[at - 1] === "/")));
    } else if (token[0] === "*") {
      let isOpen = false;
      matched = before.map((was, at) => isOpen = was || (isOpen && characters[at - 1] !== "/"));
    } else matched = before.map((_, at) => at > 0 && before[at - 1]! && matchesOne(token, characters[at - 1]!));
  }
  return matched.at(-1)!;
}
