/** Keeps only the `<script>` blocks of a Vue or Svelte file, in their places, for JavaScript or TypeScript to read. */

import type { ChosenSyntax } from "../language.ts";
import { syntax as javascript } from "./syntax.ts";
import { syntax as tsx } from "./tsx_syntax.ts";
import { syntax as typescript } from "./typescript_syntax.ts";
import { blank } from "../../syntax/names.ts";

/** A quoted attribute may hold `>`, as in `generic="T extends List<U>"`. */
const OPENING = /<!--|<script(?=[\s>])((?:[^<>"']|"[^"]{0,1000}"|'[^']{0,1000}'){0,1000})>/gi;
const LANGUAGE = /\blang\s*=\s*["']?(tsx|ts|typescript)\b/i;

export function syntax(source: string): ChosenSyntax {
  let text = "";
  let chosen = javascript;
  const opening = new RegExp(OPENING);
  for (let tag = opening.exec(source); tag; tag = opening.exec(source)) {
    const attributes = tag[1];
    if (attributes?.endsWith("/")) continue;
    const start = opening.lastIndex;
    const closing = source.indexOf(attributes === undefined ? "-->" : "</script", start);
    const end = opening.lastIndex = closing < 0 ? source.length : closing;
    if (attributes === undefined || /\btype\s*=\s*["'][^"']{0,40}json/i.test(attributes)) continue;
    const declared = LANGUAGE.exec(attributes)?.[1]?.toLowerCase();
    if (declared && chosen !== tsx) chosen = declared === "tsx" ? tsx : typescript;
    text += blank(source.slice(text.length, start)) + source.slice(start, end);
  }
  return { text: text + blank(source.slice(text.length)), syntax: chosen };
}
