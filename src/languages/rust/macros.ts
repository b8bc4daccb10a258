/**
 * Opens the Rust macro blocks that hold items, such as `cfg_if! { … }` and `lazy_static! { … }`. To the grammar their
 * content is only tokens. With the macro's brackets blanked, it is items of the module or `impl` around it.
 */

import { Rewriter, type Token, TokenList } from "../shared/rewriter.ts";

const ITEM = "pub|fn|struct|enum|union|trait|impl|type|mod|use|const|static|async|unsafe|extern|macro_rules";
const STARTS_ITEM = new RegExp(`^(?:${ITEM})$`);
/** Most files have no such block, and are not split into tokens. */
const MAY_HAVE_BLOCK = new RegExp(String.raw`\w! ?[{(]\s*(?:#|/[/*]|if #|[\w:]+! ?[{(]|(?:${ITEM})\b)`);
/** A comment or string that is never closed matches too, so that no text is scanned twice. */
const TOKEN =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|[bc]?r(#*)"[^]*?(?:"\1|$)|"[^"\\]*(?:\\[^][^"\\]*)*"?|'(?:\\.[^'\n]{0,8}|[^'\\])'|[\p{L}\p{N}_]+|::|\S/gu;
/** The bodies of these macros are templates or text, and define nothing. */
const QUOTES_CODE = /quote|^stringify$|^macro_rules$/;
const DEEPEST_MACRO = 8;

/** The index after the attributes that start at an index. */
function pastAttributes(code: TokenList, at: number): number {
  while (code.text(at) === "#") at = code.past(code.text(at + 1) === "!" ? at + 2 : at + 1);
  return at;
}

function hasBranches(code: TokenList, opener: number): boolean {
  return code.text(opener + 1) === "if" && code.text(opener + 2) === "#";
}

/** Whether a block starts with an item, or with another macro's block that does. */
function holdsItems(code: TokenList, opener: number): boolean {
  for (let depth = 0; depth < DEEPEST_MACRO; depth++) {
    let first = pastAttributes(code, opener + 1);
    // An `async` block is an expression.
    if (code.text(first) === "async" && code.text(first + 1) === "move") return false;
    if (STARTS_ITEM.test(code.text(first))) return /^[\p{L}_(<"!]/u.test(code.text(first + 1));
    while (code.text(first + 1) === "::") first += 2;
    if (code.text(first + 1) !== "!") return false;
    opener = first + 2;
    if (hasBranches(code, opener)) return true;
  }
  return false;
}

/** The last item may lack its semicolon, so one takes the place of the closer. */
function blankBrackets(code: TokenList, opener: number): void {
  const closer = code.past(opener) - 1;
  code.blank(opener, opener + 1);
  code.blank(closer, closer + 1, /^[;}]$/.test(code.text(closer - 1)) ? "" : ";");
}

/** `if #[cfg(…)] { … } else { … }`: every branch is read. */
function openBranches(code: TokenList, opener: number): void {
  for (let at = opener + 1; at < code.past(opener) - 1; at = code.past(at)) {
    if (code.text(at) !== "{") code.blank(at, code.past(at));
    else if (holdsItems(code, at)) blankBrackets(code, at);
  }
}

/** `struct Mode: u8 { const READ = 1; }`, as `bitflags!` has it, becomes a struct with the field `READ`. */
function rewriteFlags(code: TokenList, colon: number, end: number): void {
  let opener = colon;
  while (opener < end && code.text(opener) !== "{") opener++;
  code.blank(colon, opener);
  for (let at = opener + 1; at < code.past(opener); at = code.past(at)) {
    if (code.text(at) !== "const" || code.text(at + 2) !== "=") continue;
    const value = at + 3;
    code.blank(at, at + 1);
    code.blank(at + 2, value, ":");
    while (at < end && code.text(at) !== ";") at = code.past(at);
    code.blank(value, at, "T");
    code.blank(at, at + 1, ",");
  }
}

/** Rewrites what common macros add to the syntax of items. */
function rewriteItems(code: TokenList, opener: number): void {
  const end = code.past(opener) - 1;
  for (let at = opener + 1; at < end; at = code.past(at)) {
    if (code.text(at) === "static" && code.text(at + 1) === "ref") code.blank(at + 1, at + 2);
    if (code.text(at) === "impl" && code.text(at + 1) === "<" && code.text(at + 2) === ">") code.blank(at + 1, at + 3);
    if (code.text(at) === "struct" && code.text(at + 2) === ":") {
      rewriteFlags(code, at + 2, end);
      while (at < end && code.text(at) !== "{") at++;
    }
  }
}

export function openMacroBlocks(source: string): string {
  if (!MAY_HAVE_BLOCK.test(source)) return source;
  const tokens: Token[] = [];
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (!/^\/[/*]/.test(text)) tokens.push({ text, start });
  }
  const rewriter = new Rewriter(source);
  const code = new TokenList(tokens, rewriter);

  for (let bang = 1; bang < tokens.length; bang++) {
    if (code.text(bang) !== "!" || !/^\w/.test(code.text(bang - 1))) continue;
    const name = code.text(bang - 1);
    const opener = name === "macro_rules" ? bang + 2 : bang + 1;
    if (code.past(opener) === opener + 1) continue;
    let first = bang - 1;
    while (code.text(first - 1) === "::") first -= /^\w/.test(code.text(first - 2)) ? 2 : 1;
    const isConditional = hasBranches(code, opener);
    const startsStatement = /^[;{}\]]$/.test(code.text(first - 1));
    if (!startsStatement || QUOTES_CODE.test(name) || !(isConditional || holdsItems(code, opener))) {
      bang = code.past(opener) - 1;
      continue;
    }
    // Where there is room, `name! {` becomes `name!{}`, which is still a call of the macro.
    const hasRoom = source.startsWith("! ", tokens[bang]!.start) && tokens[opener]!.start === tokens[bang]!.start + 2;
    if (hasRoom) code.blank(bang, opener + 1, "!{}");
    else code.blank(first, opener);
    blankBrackets(code, opener);
    if (isConditional) openBranches(code, opener);
    else rewriteItems(code, opener);
  }
  return rewriter.toString();
}
