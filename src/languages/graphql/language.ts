/** GraphQL's schemas and operations. */
import type { Language } from "../language.ts";
import { DECLARATIONS_ONLY } from "../rules.ts";

export const graphql: Language = {
  name: "graphql",
  files: ".graphql .graphqls .gql",
  syntax: () => import("./syntax.ts"),
  hasScanner: true,
  rules: DECLARATIONS_ONLY,
};
