/** Swift. */
import type { Language } from "../language.ts";

export const swift: Language = {
  name: "swift",
  files: ".swift",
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
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
