/** Swift. */
import type { Language } from "../language.ts";
import { audit } from "./audit.ts";

export const swift: Language = {
  name: "swift",
  files: ".swift",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "swift",
    reach: "everywhere",
    capitalsAreTypes: true,
    overloadsAcrossFiles: () => true,
    selfNames: ["self", "Self"],
    constructorNames: ["init"],
    implicitSelf: true,
    openTypes: "extended",
    overloadsInherited: true,
    importTarget: "library",
    usableWithoutImport: true,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  manifests: {
    dependencies: [["Package.swift", /\bdependencies ?[{:]/]],
  },
};
