/** Reads XML into a tree whose elements know their lines. */
import { Parser } from "htmlparser2";

export interface Element {
  /** Without its namespace, and in lower case, which makes most names the same in Designer's format and EDT's. */
  tag: string;
  attributes: Record<string, string>;
  text: string;
  children: Element[];
  startLine: number;
  endLine: number;
  /** The offset at which its closing tag starts. */
  textEnd: number;
}

export interface Tree {
  root?: Element;
  /** The line of the first element that is never closed. */
  unclosedLine?: number;
  isTooDeep?: true;
}

/** Forms nest a few dozen levels deep. The limit bounds the recursion of everything that walks the tree. */
export const MAX_DEPTH = 400;

export function parseXml(source: string): Tree {
  const tree: Tree = {};
  const open: Element[] = [];
  let line = 1;
  let nextBreak = source.indexOf("\n");
  const lineAt = (offset: number): number => {
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = source.indexOf("\n", nextBreak + 1)) line++;
    return line;
  };
  const parser: Parser = new Parser({
    onopentag(name, attributes): void {
      const tag = name.slice(name.indexOf(":") + 1).toLowerCase();
      const startLine = lineAt(parser.startIndex);
      const element = { tag, attributes, text: "", children: [], startLine, endLine: startLine, textEnd: 0 };
      open.at(-1)?.children.push(element);
      tree.root ??= element;
      if (open.push(element) <= MAX_DEPTH) return;
      tree.isTooDeep = true;
      parser.pause();
    },
    ontext(text): void {
      const element = open.at(-1);
      if (element?.children.length === 0) element.text += text;
    },
    onclosetag(_name, isImplied): void {
      const element = open.pop();
      if (!element) return;
      element.endLine = lineAt(Math.min(parser.endIndex, source.length - 1));
      element.textEnd = parser.startIndex;
      const closesItself = source[parser.endIndex - 1] === "/";
      if (isImplied && !closesItself) tree.unclosedLine ??= element.startLine;
    },
  }, { xmlMode: true });
  parser.end(source);
  return tree;
}

export function childOf(element: Element | undefined, tag: string): Element | undefined {
  return element?.children.find((child) => child.tag === tag);
}

/** The text of the first child with this tag. Empty if there is none. */
export function textOf(element: Element | undefined, tag: string): string {
  return childOf(element, tag)?.text.trim() ?? "";
}

/** The elements at or below this one that hold text and no other element. */
export function leavesOf(element: Element): Element[] {
  if (element.children.length > 0) return element.children.flatMap(leavesOf);
  return element.text.trim() === "" ? [] : [element];
}

/** A text that is given in several languages, such as a synonym: the first of them, on one line. */
export function localText(element: Element | undefined): string {
  const first = element && leavesOf(element).find(({ tag }) => tag === "content" || tag === "value");
  return first?.text.trim().replace(/\s+/g, " ") ?? "";
}
