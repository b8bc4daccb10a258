/** Elixir. */
import type { Language } from "../language.ts";
import { HASH_COMMENTS, HASH_INTERPOLATION, TRIPLE_QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const elixir: Language = {
  name: "elixir",
  files: ".ex .exs",
  interpreters: "elixir",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "elixir",
    comments: HASH_COMMENTS,
    strings: TRIPLE_QUOTED,
    interpolation: HASH_INTERPOLATION,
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
