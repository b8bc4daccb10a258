/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { C_HASH_FUNCTIONS, SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  interpolation: /^".*\\\(/s,
  rules: [
    { kind: "code-evaluation", calls: "*.evaluateJavaScript *.evaluateScript" },
    { kind: "shell-command", calls: "Process NSTask system popen" },
    { kind: "unsafe-deserialization", calls: "NSKeyedUnarchiver.unarchiveObject NSKeyedUnarchiver.unarchiveTopLevelObjectWithData" },
    SQL_METHODS,
    { kind: "disabled-tls-check", calls: "DisabledTrustEvaluator" },
    C_HASH_FUNCTIONS,
  ],
};
