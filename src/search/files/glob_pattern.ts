/**
 * Globs as ripgrep reads them: `*`, `?`, `[a-z]`, `{a,b}`, and `**` for any number of folders. One without a `/`
 * matches a name at any depth.
 *
 * Glob libraries make a `RegExp` that takes exponential time on `*a*a*a*a*b`, and read the brackets in `(auth)/*.tsx`
 * as a group. Here the text between two stars is matched at its first place and never tried at another, which finds
 * the same paths.
 */
import { escaped } from "../../workspace/text.ts";
import { InputError } from "../../workspace/errors.ts";

const MAX_GLOB_CHARS = 4096;
const MAX_EXPANSIONS = 1024;
/** An escaped character, a class, or one character. */
const TOKEN = /\\[^]|\[[!^]?[^][^\]]*\]|[^]/gu;

function refuse(glob: string, cause: string): never {
  throw new InputError(`cannot use the glob "${glob.slice(0, 80)}": ${cause}`);
}

/** The lists of tokens that the braces stand for. */
function expand(glob: string): string[][] {
  const open: { before: string[][]; choices: string[][] }[] = [];
  let current: string[][] = [[]];
  for (const token of glob.match(TOKEN) ?? []) {
    if (token === "[") refuse(glob, 'a "[" is not closed');
    if (token === "{") {
      open.push({ before: current, choices: [] });
      current = [[]];
    } else if (token === "," && open.length > 0) {
      open.at(-1)!.choices.push(...current);
      current = [[]];
    } else if (token === "}") {
      const { before, choices } = open.pop() ?? refuse(glob, 'a "}" has no "{"');
      choices.push(...current);
      if (before.length * choices.length > MAX_EXPANSIONS) refuse(glob, `it has over ${MAX_EXPANSIONS} alternatives`);
      current = before.flatMap((start) => choices.map((choice) => [...start, ...choice]));
    } else for (const tokens of current) tokens.push(token);
  }
  return open.length > 0 ? refuse(glob, 'a "{" is not closed') : current;
}

function split<Item>(items: Item[], isSeparator: (item: Item) => boolean): Item[][] {
  const parts: Item[][] = [[]];
  for (const item of items) {
    if (isSeparator(item)) parts.push([]);
    else parts.at(-1)!.push(item);
  }
  return parts;
}

function sourceOfToken(token: string): string {
  if (token === "?") return "[^/]";
  if (token[0] !== "[") return escaped(token.replace(/^\\(?=[^])/, ""));
  const isNegated = /^\[[!^]./.test(token.slice(0, -1));
  return `(?!/)[${isNegated ? "^" : ""}${token.slice(isNegated ? 2 : 1, -1).replace(/[\\[\]^]/g, "\\$&")}]`;
}

function sourceOfGlob(tokens: string[], newGroup: () => string): string {
  /**
   * Joins the parts with the wildcard `any` between them. Each middle part is matched inside a lookahead, which
   * prevents backtracking.
   */
  const join = ([first, ...middle]: string[], any: string): string => {
    const last = middle.pop();
    const settled = middle.filter(Boolean).map((part) => {
      const group = newGroup();
      return `(?=(?<${group}>${any}?${part}))\\k<${group}>`;
    });
    return first + settled.join("") + (last === undefined ? "" : any + last);
  };
  const sourceOfName = (name: string[]): string =>
    `/${join(split(name, (token) => token === "*").map((part) => part.map(sourceOfToken).join("")), "[^/]*")}(?![^/])`;
  const isAnyFolders = (name: string[]): boolean => name.join("") === "**";
  const names = split(tokens, (token) => token === "/");
  if (isAnyFolders(names.at(-1)!)) names.push(["*"]);
  return join(split(names, isAnyFolders).map((part) => part.map(sourceOfName).join("")), "(?:/[^/]+)*");
}

/** A test of paths that are relative to the folder in which the glob holds. */
export function compileGlob(glob: string): (path: string) => boolean {
  if (glob.length > MAX_GLOB_CHARS) refuse(glob, `it is longer than ${MAX_GLOB_CHARS} characters`);
  const body = glob.replace(/^\.?\//, "");
  const expansions = expand(body);
  let groups = 0;
  const source = expansions.map((tokens) => sourceOfGlob(tokens, () => `g${groups++}`)).join("|");
  let regex: RegExp;
  try {
    regex = new RegExp(`^(?:${source})$`, "u");
  } catch {
    refuse(glob, "a range in it runs backwards");
  }
  // The plain text of a glob rules out most paths far more quickly than its `RegExp` does.
  const plainTexts = expansions.map((tokens) => {
    const runs = split(tokens, (token) => /^[*?[\\/]/.test(token)).map((run) => run.join(""));
    return { ending: runs.at(-1)!, longest: runs.reduce((best, run) => run.length > best.length ? run : best) };
  });
  const isAnchored = glob.includes("/");
  return (path) =>
    plainTexts.some(({ ending, longest }) => path.endsWith(ending) && path.includes(longest)) &&
    regex.test(`/${isAnchored ? path : path.slice(path.lastIndexOf("/") + 1)}`);
}
