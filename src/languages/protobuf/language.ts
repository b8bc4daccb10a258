/** Protocol Buffers. */
import type { Language } from "../language.ts";
import { DECLARATIONS_ONLY } from "../rules.ts";

export const protobuf: Language = {
  name: "protobuf",
  files: ".proto",
  syntax: () => import("./syntax.ts"),
  hasScanner: true,
  rules: DECLARATIONS_ONLY,
};
