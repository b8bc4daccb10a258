/** Zig. */
import type { Language } from "../language.ts";

export const zig: Language = {
  name: "zig",
  files: ".zig",
  rules: {
    family: "zig",
    reach: "file",
    selfNames: ["self", "Self"],
    implicitSelf: true,
    importsAreExports: true,
    entryStems: ["root"],
  },
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
