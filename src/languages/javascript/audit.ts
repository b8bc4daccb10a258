/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { RAW_SQL_METHODS, SQL_METHODS, WEAK_ALGORITHM } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "code-evaluation", calls: "eval Function window.eval globalThis.eval vm.runInContext vm.runInNewContext vm.runInThisContext vm.Script vm.compileFunction" },
    { kind: "code-evaluation", calls: "setTimeout setInterval", when: /set(?:Timeout|Interval)\(["'`]/ },
    { kind: "shell-command", calls: "child_process.exec child_process.execSync shelljs.exec" },
    { kind: "shell-command", calls: "child_process.spawn child_process.spawnSync child_process.execFile child_process.execFileSync Deno.Command Bun.spawn", when: /\bshell: ?(?! |false)|["']-c["']/ },
    { kind: "unsafe-deserialization", calls: "*.unserialize" },
    SQL_METHODS,
    RAW_SQL_METHODS,
    { kind: "disabled-tls-check", code: /\b(?:rejectUnauthorized|strictSSL) ?[:=] ?false\b|\bNODE_TLS_REJECT_UNAUTHORIZED ?= ?["']?0/, clues: "rejectUnauthorized strictSSL NODE_TLS_REJECT_UNAUTHORIZED" },
    { kind: "raw-html", code: /\.(?:inner|outer)HTML ?\+?=(?!=)|\bdangerouslySetInnerHTML ?[=:] ?\{/, clues: "innerHTML outerHTML dangerouslySetInnerHTML" },
    { kind: "raw-html", calls: "document.write document.writeln *.insertAdjacentHTML *.bypassSecurityTrustHtml" },
    { kind: "weak-hash", calls: "*.createHash subtle.digest", when: WEAK_ALGORITHM },
  ],
};

// deno-fmt-ignore
export const componentAudit: AuditRules = {
  rules: [
    ...audit.rules,
    { kind: "raw-html", code: /\bv-html="|\{@html /, clues: "html", inMarkup: true },
  ],
};
