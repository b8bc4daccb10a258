/** JavaScript and TypeScript, and the code in Vue, Svelte and Astro components. */
import type { Language } from "../language.ts";
import { anyOf, QUOTED, SLASH_COMMENTS } from "../shared/literals.ts";
import type { Rules } from "../rules.ts";
import { audit, componentAudit } from "./audit.ts";

const TEMPLATE = /`[^`\\]*(?:\\[^][^`\\]*)*`?/;
const REGEX = /(?<=[=(,:!&|?] ?|return )\/(?![*/>])(?:\\.|\[[^\]\n]{0,80}\]|[^/\\\n[]){1,200}\//;
/** An attribute of a component's template whose value is code: `@click="save"`. */
const DIRECTIVE = /(?<=\s)(?:[:@]|v-)[\w.:-]+="[^"]*"?/;

const rules: Rules = {
  family: "javascript",
  comments: anyOf(SLASH_COMMENTS, /<!--.*?-->/),
  strings: anyOf(QUOTED, TEMPLATE, REGEX, DIRECTIVE),
  interpolation: /^[:@v]|^`[^]*\$\{[^}]*$/,
  beforeWrappedExport: /\b(?:export default|module\.exports =)\s+(?:[\w$.]+(?:<[^()]*>)?(?:\([^;]*\))?\(\s*){1,4}$/,
  reach: "file",
  capitalsAreTypes: true,
  selfNames: ["this"],
  constructorNames: ["constructor"],
  reexportsBindNothing: true,
  defaultExports: true,
  entryStems: ["index", "index.d"],
  stubFiles: /\.d\.[cm]?ts$/,
};

const shared = {
  rules,
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
};

export const javascript: Language = {
  ...shared,
  name: "javascript",
  files: ".js .jsx .mjs .cjs",
  interpreters: "node nodejs zx",
  syntax: () => import("./syntax.ts"),
  manifests: {
    dependencies: [["package.json", /"(?:d|devD|peerD)ependencies" ?:/], ["deno.json deno.jsonc", /"imports" ?:/]],
    tests: [["package.json deno.json deno.jsonc", /^[ \t]*"test" ?:/m]],
  },
};

export const typescript: Language = {
  ...shared,
  name: "typescript",
  files: ".ts .mts .cts",
  interpreters: "deno bun tsx ts-node",
  syntax: () => import("./typescript_syntax.ts"),
};

export const tsx: Language = {
  ...shared,
  name: "tsx",
  files: ".tsx",
  syntax: () => import("./tsx_syntax.ts"),
};

export const vue: Language = {
  ...shared,
  name: "vue",
  files: ".vue",
  syntax: () => import("./component_syntax.ts"),
  audit: componentAudit,
  tests: undefined,
};

export const svelte: Language = {
  ...shared,
  name: "svelte",
  files: ".svelte",
  syntax: () => import("./component_syntax.ts"),
  audit: componentAudit,
  tests: undefined,
};

export const astro: Language = { ...svelte, name: "astro", files: ".astro" };
