/** Turns the source text of names, qualified names and strings into the plain forms that facts hold. */

const NAME = /^[$@~]*[\p{L}\p{N}\p{M}_$#]*['?!]*$/u;
const SEPARATOR = /::|[?!&]{0,4}(?:\.|->)|[:\\]/;
const SIMPLE_CHAIN = /^[\w$]+(?:\.[\w$]+)*$/;
/** No chain of names is this long. The bound keeps a long chain of calls from taking quadratic time. */
const LONGEST_CHAIN = 300;

export function unquote(text: string): string {
  const quote = text[0];
  if ((quote !== '"' && quote !== "'" && quote !== "`") || text.length < 2 || !text.endsWith(quote)) return text;
  const width = text.length >= 6 && text.startsWith(quote.repeat(3)) ? 3 : 1;
  return text.slice(width, -width);
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Removes everything between the given brackets: `Map<K, V>.Entry` becomes `Map.Entry`. */
function withoutBrackets(text: string, openers: string, closers: string): string {
  let result = "";
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at]!;
    const isArrow = character === ">" && (text[at - 1] === "-" || text[at - 1] === "=");
    if (openers.includes(character)) depth++;
    else if (depth === 0) result += character;
    else if (closers.includes(character) && !isArrow) depth--;
  }
  return result;
}

/** A type as written, without its arguments and without the signs of a pointer or reference. */
export function typeName(text: string): string {
  if (SIMPLE_CHAIN.test(text)) return text;
  const bare = oneLine(withoutBrackets(text, "<[(", ">])")).replace(/^[&*]+(?:'\w+ )?(?:mut |const )?/, "");
  return bare || oneLine(text);
}

/** The parts of a qualified name, without type arguments. A C++ operator is one part, whatever follows the keyword. */
export function pathParts(text: string): string[] {
  if (SIMPLE_CHAIN.test(text)) return text.split(".");
  const operator = text.search(/(?<=^|[:\s])operator(?![\w:.])/);
  const path = operator < 0 ? text : text.slice(0, operator);
  const parts = withoutBrackets(path, "<", ">").split(SEPARATOR).map((part) => part.trim()).filter(Boolean);
  if (operator >= 0) parts.push(oneLine(text.slice(operator)).replace(/ (?=\W)/g, ""));
  return parts;
}

/** The names of a receiver joined by `.`, or `?` if it is any other expression. */
export function receiverOf(text: string): string {
  if (text.length > LONGEST_CHAIN) return "?";
  if (SIMPLE_CHAIN.test(text)) return /^\d/.test(text) ? "?" : text;
  if (text.includes("(")) return "?";
  const parts = pathParts(text);
  return parts.length > 0 && parts.every((part) => NAME.test(part)) ? parts.join(".") : "?";
}

/** Spaces in place of the text, with its line ends kept, so that offsets and lines stay true. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length));
}
