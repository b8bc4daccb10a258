/** Splits 1C:Enterprise BSL into tokens. Keywords are Russian or English, in any letter case. */

/** The part that a token plays. A `name` is any word that is not a keyword; `other` is a literal or an operator. */
export type Role =
  | "name"
  | "async"
  | "begin"
  | "end"
  | "export"
  | "var"
  | "new"
  | "execute"
  | "keyword"
  | "annotation"
  | "directive"
  | "other";

export interface Token {
  text: string;
  role: Role;
  offset: number;
  line: number;
}

const KEYWORDS: [Role, string][] = [
  ["async", "асинх async"],
  ["begin", "процедура procedure функция function"],
  ["end", "конецпроцедуры endprocedure конецфункции endfunction"],
  ["export", "экспорт export"],
  ["var", "перем var"],
  ["new", "новый new"],
  ["execute", "выполнить execute"],
  // Only keywords that a bracket can follow are listed, since no other could be mistaken for a call.
  ["keyword", "если if иначеесли elsif пока while по to из in не not и and или or возврат return ждать await"],
  ["keyword", "вызватьисключение raise добавитьобработчик addhandler удалитьобработчик removehandler"],
];

const ROLES = new Map(KEYWORDS.flatMap(([role, words]) => words.split(" ").map((word) => [word, role] as const)));

// A string never crosses a line end: it goes on after a `|`, which has no other use. So a stray quote spoils one line.
// Some dumps hold modules whose lines end in a lone `\r`. It starts no new line here, but it does end a comment.
const COMMENT_OR_LITERAL = /\/\/[^\r\n]*|["|][^"\r\n]*(?:""[^"\r\n]*)*("?)|'[^'\r\n]*('?)/g;
const DELETION_MARK = /^[ \t]*#[ \t]*(?:(удаление|delete)|конецудаления|enddelete)(?![\p{L}\p{N}_])/gimu;
const TOKEN = /[\p{L}_][\p{L}\p{M}\p{N}_]*|&[ \t]*[\p{L}\p{N}_]+|#[^\r\n]*|\d+(?:\.\d*)?|\n|\S/gu;
const WORD_START = /^[\p{L}_]/u;

function blankLiteral(literal: string, stringEnd?: string, dateEnd?: string): string {
  const opening = literal[0] === '"' || literal[0] === "'" ? literal[0] : "";
  const closing = stringEnd ?? dateEnd ?? "";
  return opening + " ".repeat(literal.length - opening.length - closing.length) + closing;
}

/** An extension repeats the code that it removes between `#Удаление` and `#КонецУдаления`. That code never runs. */
function blankDeletions(code: string): string {
  let kept = "";
  let deletionStart = -1;
  for (const mark of code.matchAll(DELETION_MARK)) {
    if (mark[1] !== undefined) {
      deletionStart = mark.index + mark[0].length;
    } else if (deletionStart >= 0) {
      kept += code.slice(kept.length, deletionStart) + code.slice(deletionStart, mark.index).replace(/[^\n]/g, " ");
      deletionStart = -1;
    }
  }
  return kept + code.slice(kept.length);
}

/** The text with spaces in place of its comments, deleted blocks and what stands between quotes. */
export function maskBsl(text: string): string {
  return blankDeletions(text.replace(COMMENT_OR_LITERAL, blankLiteral));
}

function roleOf(text: string, previous: Token | undefined): Role {
  if (text[0] === "#") return "directive";
  if (text[0] === "&") return "annotation";
  if (!WORD_START.test(text)) return "other";
  // A member may be named like a keyword: `Запрос.Выполнить()`.
  if (previous?.text === "." || previous?.role === "begin") return "name";
  return ROLES.get(text.toLowerCase()) ?? "name";
}

/**
 * The tokens of the code. Preprocessor lines are returned separately, as they may stand in the middle of a statement.
 */
export function tokenizeBsl(text: string): { tokens: Token[]; directives: Token[] } {
  const tokens: Token[] = [];
  const directives: Token[] = [];
  let line = 1;
  for (const match of maskBsl(text).matchAll(TOKEN)) {
    if (match[0] === "\n") {
      line++;
      continue;
    }
    const role = roleOf(match[0], tokens.at(-1));
    (role === "directive" ? directives : tokens).push({ text: match[0], role, offset: match.index, line });
  }
  return { tokens, directives };
}
