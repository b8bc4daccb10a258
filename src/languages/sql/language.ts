/** SQL, in any dialect. What it creates are its definitions. */
import type { Language } from "../language.ts";
import { DECLARATIONS_ONLY } from "../rules.ts";

export const sql: Language = {
  name: "sql",
  files: ".sql .pgsql .psql .ddl",
  syntax: () => import("./syntax.ts"),
  hasScanner: true,
  rules: { ...DECLARATIONS_ONLY, ignoresCase: true },
};
