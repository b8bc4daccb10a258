/** Keeps only the `<script>` blocks of a Vue or Svelte file, in their places, for JavaScript or TypeScript to read. */

import type { Prepared } from "./languages.ts";
import { blank } from "./names.ts";

/** A quoted attribute may hold `>`, as in `generic="T extends List<U>"`. */
const OPENING = /<!--|<script(?=[\s>])((?:[^<>"']|"[^"]{0,1000}"|'[^']{0,1000}'){0,1000})>/gi;
const LANGUAGE = /\blang\s*=\s*["']?(tsx|ts|typescript)\b/i;

export default function scriptBlocks(source: string): Prepared {
  let text = "";
  let language = "javascript";
  const opening = new RegExp(OPENING);
  for (let tag = opening.exec(source); tag; tag = opening.exec(source)) {
    const attributes = tag[1];
    if (attributes?.endsWith("/")) continue;
    const start = opening.lastIndex;
    const closing = source.indexOf(attributes === undefined ? "-->" : "</script", start);
    const end = opening.lastIndex = closing < 0 ? source.length : closing;
    if (attributes === undefined || /\btype\s*=\s*["'][^"']{0,40}json/i.test(attributes)) continue;
    const declared = LANGUAGE.exec(attributes)?.[1]?.toLowerCase();
    if (declared && language !== "tsx") language = declared === "tsx" ? "tsx" : "typescript";
    text += blank(source.slice(text.length, start)) + source.slice(start, end);
  }
  return { text: text + blank(source.slice(text.length)), language };
}
