/** Markdown, whose sections are its definitions. */
import type { Language } from "../language.ts";
import { NOT_CODE } from "../rules.ts";

export const markdown: Language = {
  name: "markdown",
  files: ".md .markdown .mdx",
  syntax: () => import("./syntax.ts"),
  hasScanner: true,
  rules: NOT_CODE,
};
