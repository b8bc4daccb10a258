/** Lua. */
import type { Language } from "../language.ts";
import { NEVER } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const lua: Language = {
  name: "lua",
  files: ".lua",
  interpreters: "lua luajit",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "lua",
    stringForms: [{ start: /\[=*\[/, end: (before) => `\\]${/=*(?=\[$)/.exec(before)}\\]`, escape: NEVER }],
    comments: /--\[=*\[[^]*?(?:\]=*\]|$)|--.*/,
    reach: "everywhere",
    isFilePrivate: ({ startLine }, source) => /^\s*local\b/.test(source.line(startLine) ?? ""),
    selfNames: ["self"],
    modulesAreTables: true,
    entryStems: ["init"],
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
