/** Zig. */
import type { Language } from "../language.ts";
import { anyOf, QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

export const zig: Language = {
  name: "zig",
  files: ".zig",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "zig",
    strings: anyOf(QUOTED, /\\\\.*/),
    reach: "file",
    selfNames: ["self", "Self"],
    implicitSelf: true,
    importsAreExports: true,
    entryStems: ["root"],
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};
