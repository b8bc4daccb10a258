/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { SQL_FUNCTIONS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  bareCalls: true,
  rules: [
    { kind: "shell-command", calls: "*.callCommand *.spawnCommand *.runCommand system shell Process.system Process.shell" },
    SQL_FUNCTIONS,
    { kind: "raw-html", calls: "*.preEscapedToHtml *.toHtmlRaw" },
  ],
};
