/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  bareCalls: true,
  rules: [
    { kind: "code-evaluation", calls: "load loadstring" },
    { kind: "shell-command", calls: "os.execute io.popen fn.system" },
    SQL_METHODS,
  ],
};
