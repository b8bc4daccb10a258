/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { HASH_OBJECTS, RAW_SQL_METHODS, SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  interpolation: /\$[A-Za-z_{(@]/,
  rules: [
    { kind: "code-evaluation", calls: "Isolate.spawnUri" },
    { kind: "shell-command", calls: "Process.run Process.runSync Process.start" },
    SQL_METHODS,
    RAW_SQL_METHODS,
    { kind: "disabled-tls-check", code: /\bbadCertificateCallback ?=[^;]{0,120}=>\s{0,20}true/, clues: "badCertificateCallback" },
    HASH_OBJECTS,
  ],
};
