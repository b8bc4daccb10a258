/** Ruby. */
import type { Language } from "../language.ts";

export const ruby: Language = {
  name: "ruby",
  files: ".rb .rake .gemspec .ru rakefile gemfile podfile vagrantfile",
  rules: {
    family: "ruby",
    reach: "everywhere",
    separateVariables: true,
    capitalsAreTypes: true,
    selfNames: ["self"],
    constructorNames: ["initialize"],
    implicitSelf: true,
    openTypes: "reopened",
    usableWithoutImport: true,
  },
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
