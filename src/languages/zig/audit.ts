/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { HASH_OBJECTS, SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "shell-command", calls: "Child.init Child.run process.execv" },
    SQL_METHODS,
    HASH_OBJECTS,
  ],
};
