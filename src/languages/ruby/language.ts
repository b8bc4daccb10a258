/** Ruby. */
import type { Language } from "../language.ts";
import { audit } from "./audit.ts";

export const ruby: Language = {
  name: "ruby",
  files: ".rb .rake .gemspec .ru rakefile gemfile podfile vagrantfile",
  syntax: () => import("./syntax.ts"),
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
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["Gemfile", /^gem(?:spec)?\b/m]],
    tests: [["Rakefile", /Rake::TestTask/]],
  },
};
