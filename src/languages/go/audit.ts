/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { CAPITALISED_SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "shell-command", calls: "exec.Command exec.CommandContext syscall.Exec os.StartProcess" },
    CAPITALISED_SQL_METHODS,
    { kind: "disabled-tls-check", code: /\bInsecureSkipVerify *[:=] *true\b/, clues: "InsecureSkipVerify" },
    { kind: "raw-html", calls: "template.HTML template.JS template.HTMLAttr" },
    { kind: "weak-hash", calls: "md5.New md5.Sum sha1.New sha1.Sum" },
  ],
};
