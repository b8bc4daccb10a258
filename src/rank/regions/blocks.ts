/**
 * Cuts source text into nested blocks by its indentation. It knows no language, and is about fifty times as quick as a
 * parser. A block is a line, the lines that are indented below it, and the brackets or keywords that close them.
 */

export interface Block {
  /** Lines start at 1 and are inclusive. */
  firstLine: number;
  lastLine: number;
  /** The index of the enclosing block, or -1. */
  parent: number;
}

/** `ignored` lines say nothing about the structure: they are blank, directives, or the later lines of a string. */
export type LineKind = "code" | "comment" | "ignored";

export interface Blocks {
  /** Each line of the text without the white space around it, and its kind. Item 0 stands for no line. */
  lines: string[];
  kinds: LineKind[];
  /** One for each statement, in order. */
  blocks: Block[];
}

/** Strings, here-documents, comments and regex literals. The bounds keep a stray quote from swallowing the rest of a file, and the search linear. */
const STRING_OR_COMMENT =
  /(?<!\w)<<[<~-]?["']?([A-Z][A-Z_]{1,30})\b[^]{0,6000}?\n[ \t]{0,80}\1(?=[;,)]{0,3}(?:\n|$))|"""[^]{0,30000}?"""|'''[^]{0,30000}?'''|"(?:[^"\\\n]|\\.){0,400}"|'(?:[^'\\\n]|\\.){0,400}'|(?:\/\/|# |-- |---).*|\/\*[^]{0,12000}?\*\/|`[^`]{0,6000}`|[=(,] ?\/(?![*/])(?:[^/\n\\[]|\\.|\[(?:[^\]\n\\]|\\.){0,100}\]){1,200}\//g;
const COMMENT = /^(?:\/\/|\/\*|#(?![[a-z])|--(?![\w>])|;;|<!--)/;
/** Directives of a preprocessor, and labels, which stand further left than the code around them. A `#method() {` is code. */
const OUT_OF_LINE =
  /^(?:#(?!\w+(?:<.{0,100}>)?\(.{0,300}[{(]$)[a-z]|(?:public|private|protected)\s*:\s*$|\w+:$(?<!else:|try:|finally:|except:|default:))/;
/** A line that goes on with the statement above it, although it is indented no further. */
const CONTINUATION = /^(?:[)\]}{>]|(?:end|fi|done|esac|where|rescue|ensure|deriving)\b(?!\s*[=.(:]))/;
const TAB_WIDTH = 4;

function indentOf(line: string, text: string): number {
  let indent = 0;
  for (let at = 0; line[at] !== text[0]; at++) indent += line[at] === "\t" ? TAB_WIDTH : 1;
  return indent;
}

/** Marks the lines that a string or a comment of several lines reaches after its first. */
function markLongTokens(text: string, kinds: LineKind[]): void {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  for (const { 0: token, index } of text.matchAll(STRING_OR_COMMENT)) {
    while (lineEnd >= 0 && lineEnd < index + token.length) {
      line++;
      if (lineEnd >= index) kinds[line] = token.startsWith("/*") ? "comment" : "ignored";
      lineEnd = text.indexOf("\n", lineEnd + 1);
    }
  }
}

export function blocksOf(text: string): Blocks {
  const written = ["", ...text.split("\n")];
  const lines = written.map((line) => line.trim());
  const kinds = lines.map((line): LineKind =>
    line === "" || OUT_OF_LINE.test(line) ? "ignored" : COMMENT.test(line) ? "comment" : "code"
  );
  markLongTokens(text, kinds);

  const blocks: Block[] = [];
  /** The blocks that the next line may belong to, from the outside in. */
  const open: { index: number; indent: number }[] = [];
  let lastText = 0;
  const closeFrom = (indent: number): void => {
    while (open.length > 0 && open.at(-1)!.indent >= indent) blocks[open.pop()!.index]!.lastLine = lastText;
  };
  for (let line = 1; line < lines.length; line++) {
    const trimmed = lines[line]!;
    if (kinds[line] !== "code") {
      // The later lines of a string belong to its statement.
      if (kinds[line] === "ignored" && trimmed !== "" && !OUT_OF_LINE.test(trimmed)) lastText = line;
      continue;
    }
    const indent = indentOf(written[line]!, trimmed);
    const closesTag = trimmed.startsWith("</") &&
      open.some((block) => block.indent === indent && lines[blocks[block.index]!.firstLine]!.startsWith("<"));
    if (closesTag || CONTINUATION.test(trimmed)) closeFrom(indent + 1);
    else {
      closeFrom(indent);
      blocks.push({ firstLine: line, lastLine: line, parent: open.at(-1)?.index ?? -1 });
      open.push({ index: blocks.length - 1, indent });
    }
    lastText = line;
  }
  closeFrom(0);
  return { lines, kinds, blocks };
}
