/** Elixir. */
import type { Language } from "../language.ts";

export const elixir: Language = {
  name: "elixir",
  files: ".ex .exs",
  rules: {
    family: "elixir",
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
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
