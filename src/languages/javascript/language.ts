/** JavaScript and TypeScript, and the scripts in Vue and Svelte components. */
import type { Language } from "../language.ts";
import type { Rules } from "../rules.ts";

const rules: Rules = {
  family: "javascript",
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
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};

export const javascript: Language = {
  ...shared,
  name: "javascript",
  files: ".js .jsx .mjs .cjs",
};

export const typescript: Language = {
  ...shared,
  name: "typescript",
  files: ".ts .mts .cts",
};

export const tsx: Language = {
  ...shared,
  name: "tsx",
  files: ".tsx",
};

export const vue: Language = {
  ...shared,
  name: "vue",
  files: ".vue",
  tests: undefined,
};

export const svelte: Language = {
  ...shared,
  name: "svelte",
  files: ".svelte",
  tests: undefined,
};
