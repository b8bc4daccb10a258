/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { CURL_WITHOUT_TLS_CHECK, DOLLAR_IN_QUOTES, HASH_BY_NAME, SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  interpolation: DOLLAR_IN_QUOTES,
  rules: [
    { kind: "code-evaluation", calls: "eval create_function" },
    { kind: "shell-command", calls: "system exec shell_exec passthru popen proc_open pcntl_exec Process.fromShellCommandline" },
    { kind: "unsafe-deserialization", calls: "unserialize", unless: /allowed_classes/ },
    SQL_METHODS,
    { kind: "sql-injection", calls: "mysql_query mysqli_query pg_query *.statement *.unprepared DB.select", builtSql: true },
    CURL_WITHOUT_TLS_CHECK,
    { kind: "raw-html", calls: "*.HtmlString" },
    { kind: "raw-html", code: /\b(?:echo|print) \$_(?:GET|POST|REQUEST|COOKIE)\b/, clues: "echo print" },
    { kind: "weak-hash", calls: "md5 sha1 md5_file sha1_file" },
    HASH_BY_NAME,
  ],
};
