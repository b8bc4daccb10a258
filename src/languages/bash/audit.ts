/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  bareCalls: true,
  bareWordsAreText: true,
  interpolation: /^".*\$/s,
  rules: [
    { kind: "code-evaluation", calls: "eval" },
    { kind: "shell-command", calls: "sh bash", when: /sh -c / },
    { kind: "disabled-tls-check", calls: "curl wget", when: / (?:-[a-zA-Z]{0,6}k[a-zA-Z]{0,6}|--insecure|--no-check-certificate)(?![\w-])/ },
    { kind: "weak-hash", calls: "md5sum sha1sum" },
  ],
};
