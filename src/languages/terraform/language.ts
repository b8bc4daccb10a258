/** Terraform and OpenTofu. */
import type { Language } from "../language.ts";
import { DECLARATIONS_ONLY } from "../rules.ts";

export const terraform: Language = {
  name: "terraform",
  files: ".tf .tofu",
  syntax: () => import("./syntax.ts"),
  hasScanner: true,
  rules: DECLARATIONS_ONLY,
};
