/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  bareCalls: true,
  methodsHideGlobals: true,
  rules: [
    { kind: "code-evaluation", calls: "eval Kernel.eval binding.eval" },
    { kind: "code-evaluation", calls: "*.instance_eval *.class_eval *.module_eval", when: /_eval[( ](?!do\b|[{&)])/ },
    { kind: "shell-command", calls: "system exec spawn Kernel.system Kernel.exec Process.spawn IO.popen Open3.popen3 Open3.capture2 Open3.capture2e Open3.capture3" },
    { kind: "shell-command", code: /(?:(?<=^[ \t]*|[=(] ?|\b(?:return|puts) )`|%x[({[])(?=[^`\n]{0,200}#\{)/m, clues: "#{" },
    { kind: "unsafe-deserialization", calls: "Marshal.load Marshal.restore YAML.load YAML.unsafe_load Psych.unsafe_load" },
    SQL_METHODS,
    { kind: "sql-injection", calls: "*.find_by_sql *.exec_query *.select_all", builtSql: true },
    { kind: "disabled-tls-check", code: /\bOpenSSL::SSL::VERIFY_NONE\b/, clues: "VERIFY_NONE" },
    { kind: "raw-html", code: /\.html_safe\b(?!\?)/, clues: "html_safe" },
    { kind: "weak-hash", calls: "MD5.hexdigest MD5.digest SHA1.hexdigest SHA1.digest Digest.MD5 Digest.SHA1" },
  ],
};
