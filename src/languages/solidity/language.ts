/** Solidity. */
import type { Language } from "../language.ts";
import { audit } from "./audit.ts";

export const solidity: Language = {
  name: "solidity",
  files: ".sol",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "solidity",
    reach: "file",
    capitalsAreTypes: true,
    selfNames: ["this"],
    constructorNames: ["constructor"],
    implicitSelf: true,
    overloadsInherited: true,
    importsAreExports: true,
    testNames: /^(?:test|invariant)/,
    testMarks: "nowhere",
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["foundry.toml", /^\[dependencies\]/m]],
  },
};
