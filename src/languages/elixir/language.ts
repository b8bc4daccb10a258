/** Elixir. */
import type { Language } from "../language.ts";
import { HASH_COMMENTS, partnerOfLastMark } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const elixir: Language = {
  name: "elixir",
  files: ".ex .exs",
  interpreters: "elixir",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "elixir",
    // A question mark gives the code of the character after it.
    strings: /(?<!\w)\?\\?["'#]/,
    stringForms: [
      { start: /~H"""/, end: /"""/, code: /\{/ },
      { start: /~[A-Z]+"""/, end: /"""/ },
      { start: /(?:~[a-z])?"""/, end: /"""/, code: /#\{/ },
      { start: /~[A-Z]+[/|"'([{<]/, end: partnerOfLastMark },
      { start: /~[a-z][/|"'([{<]|["']/, end: partnerOfLastMark, code: /#\{/ },
    ],
    // The code of a HEEx template.
    interpolation: /^~H[^]*(?:<%[^%]*|<\/?[\w.]*)$/,
    comments: HASH_COMMENTS,
    implementationHeader: /\bdefimpl (?<bases>[\w.]+),\s+for: (?<type>[\w.]+)/gm,
    reach: "everywhere",
    separateVariables: true,
    capitalsAreTypes: true,
    // A definition can look just like a call.
    mayDefine: () => true,
    selfNames: ["__MODULE__"],
    importTarget: "declaration",
    packagesAreModules: true,
    usableWithoutImport: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["mix.exs", /\bdefp? deps\b/]],
  },
};
