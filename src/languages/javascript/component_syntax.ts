/**
 * Keeps only the code of a Vue, Svelte or Astro file, in its place, for JavaScript or TypeScript to read: the `<script>`
 * blocks, Astro's front matter, and the expressions and components of the template.
 */

import type { ChosenSyntax } from "../language.ts";
import { syntax as javascript } from "./syntax.ts";
import { bracedExpressions, vueExpressions, writeTemplate } from "./templates.ts";
import { syntax as tsx } from "./tsx_syntax.ts";
import { syntax as typescript } from "./typescript_syntax.ts";
import { blank } from "../../syntax/names.ts";

/** A quoted attribute may hold `>`, as in `generic="T extends List<U>"`. */
const OPENING = /<!--|<(script|style)(?=[\s>])((?:[^<>"']|"[^"]{0,1000}"|'[^']{0,1000}'){0,1000})>/gi;
const LANGUAGE = /\blang\s*=\s*["']?(tsx|ts|typescript)\b/i;
const FRONT_MATTER = /^(\s*---)([^]*?\n)---/;

export function syntax(source: string, path: string): ChosenSyntax {
  const isAstro = /\.astro$/i.test(path);
  const [frontMatter = "", fence = "", code = ""] = isAstro ? FRONT_MATTER.exec(source) ?? [] : [];
  // Astro's expressions may hold JSX.
  let chosen = isAstro ? tsx : javascript;
  let scripts = blank(fence) + code + (frontMatter && ";");
  let markup = blank(frontMatter);
  const opening = new RegExp(OPENING);
  opening.lastIndex = frontMatter.length;
  for (let tag = opening.exec(source); tag; tag = opening.exec(source)) {
    const { 1: element, 2: attributes = "" } = tag;
    if (attributes.endsWith("/")) continue;
    const start = opening.lastIndex;
    const closing = source.indexOf(element === undefined ? "-->" : `</${element.toLowerCase()}`, start);
    const end = opening.lastIndex = closing < 0 ? source.length : closing;
    markup += source.slice(markup.length, tag.index) + blank(source.slice(tag.index, end));
    if (element?.toLowerCase() !== "script" || /\btype\s*=\s*["'][^"']{0,40}json/i.test(attributes)) continue;
    const declared = LANGUAGE.exec(attributes)?.[1]?.toLowerCase();
    if (declared && chosen !== tsx) chosen = declared === "tsx" ? tsx : typescript;
    // Semicolons keep the script apart from the statements that are made of the template.
    scripts += `${blank(source.slice(scripts.length, start - 1))};${source.slice(start, end)}${closing < 0 ? "" : ";"}`;
  }
  markup += source.slice(markup.length);
  const output = (scripts + blank(source.slice(scripts.length))).split("");
  writeTemplate(output, markup, /\.vue$/i.test(path) ? vueExpressions(markup) : bracedExpressions(markup));
  return { text: output.join(""), syntax: chosen };
}
