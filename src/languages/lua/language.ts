/** Lua. */
import type { Language } from "../language.ts";

export const lua: Language = {
  name: "lua",
  files: ".lua",
  rules: {
    family: "lua",
    reach: "everywhere",
    isFilePrivate: ({ startLine }, source) => /^\s*local\b/.test(source.line(startLine) ?? ""),
    selfNames: ["self"],
    modulesAreTables: true,
    entryStems: ["init"],
  },
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
