/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { HASH_BY_NAME, SQL_FUNCTIONS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  bareCalls: true,
  rules: [
    { kind: "code-evaluation", calls: "Code.eval_string Code.eval_quoted Code.eval_file EEx.eval_string" },
    { kind: "shell-command", calls: "System.shell System.cmd os.cmd" },
    { kind: "unsafe-deserialization", calls: "erlang.binary_to_term", unless: /:safe\b/ },
    SQL_FUNCTIONS,
    { kind: "disabled-tls-check", code: /\bverify: :verify_none\b/, clues: "verify_none" },
    { kind: "raw-html", calls: "HTML.raw" },
    HASH_BY_NAME,
  ],
};
