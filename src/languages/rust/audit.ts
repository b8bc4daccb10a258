/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { SQL_FUNCTIONS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "shell-command", calls: "process.Command.new", isBuilder: true },
    { kind: "shell-command", calls: "libc.system" },
    SQL_FUNCTIONS,
    { kind: "disabled-tls-check", calls: "*.danger_accept_invalid_certs *.danger_accept_invalid_hostnames", unless: /false/ },
    { kind: "raw-html", calls: "*.PreEscaped *.set_inner_html" },
    { kind: "weak-hash", calls: "md5.compute Md5.new Md5.digest Sha1.new Sha1.digest" },
  ],
};
