/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { C_HASH_FUNCTIONS, CURL_WITHOUT_TLS_CHECK, WEAK_ALGORITHM } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "code-evaluation", calls: "PyRun_SimpleString PyRun_String luaL_dostring" },
    { kind: "shell-command", calls: "system std.system popen _popen execl execlp execle execv execvp execve WinExec call_usermodehelper" },
    { kind: "sql-injection", calls: "sqlite3_exec sqlite3_prepare_v2 mysql_query PQexec", builtSql: true },
    CURL_WITHOUT_TLS_CHECK,
    { kind: "disabled-tls-check", calls: "SSL_CTX_set_verify SSL_set_verify", when: /SSL_VERIFY_NONE/ },
    { kind: "unsafe-c-string", calls: "gets strcpy strcat stpcpy wcscpy wcscat sprintf vsprintf std.strcpy std.strcat std.sprintf" },
    { kind: "unsafe-c-string", calls: "scanf fscanf sscanf", when: /scanf\([^;]{0,200}%s/ },
    C_HASH_FUNCTIONS,
    { kind: "weak-hash", calls: "crypto_alloc_shash crypto_alloc_ahash", when: WEAK_ALGORITHM },
  ],
};
