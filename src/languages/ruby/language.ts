/** Ruby. */
import type { Language } from "../language.ts";
import { HASH_COMMENTS, HASH_INTERPOLATION } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const ruby: Language = {
  name: "ruby",
  files: ".rb .rake .gemspec .ru rakefile gemfile podfile vagrantfile",
  interpreters: "ruby jruby",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "ruby",
    comments: HASH_COMMENTS,
    interpolation: HASH_INTERPOLATION,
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
  routes: () => import("./routes.ts"),
  manifests: {
    dependencies: [["Gemfile", /^gem(?:spec)?\b/m]],
    tests: [["Rakefile", /Rake::TestTask/]],
  },
};
