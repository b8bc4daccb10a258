/** Audit rules that hold in several languages, because their libraries use the same names. */
import type { AuditRule } from "../audit.ts";

export const WEAK_ALGORITHM = /["':](?:md[245]|sha-?1|sha)(?![\w-])/i;

/** `"$name"` and `"${value}"`. */
export const DOLLAR_IN_QUOTES = /^".*\$[A-Za-z_{(@]/s;

// deno-fmt-ignore
export const SQL_METHODS: AuditRule = { kind: "sql-injection", calls: "*.query *.execute *.exec *.prepare *.raw", builtSql: true };

// deno-fmt-ignore
export const RAW_SQL_METHODS: AuditRule = { kind: "sql-injection", calls: "*.$queryRawUnsafe *.$executeRawUnsafe *.rawQuery", builtSql: true };

// deno-fmt-ignore
export const CAPITALISED_SQL_METHODS: AuditRule = { kind: "sql-injection", calls: "*.Query *.QueryRow *.QueryContext *.QueryRowContext *.Exec *.ExecContext *.Prepare *.Raw", builtSql: true };

// deno-fmt-ignore
export const SQL_FUNCTIONS: AuditRule = { kind: "sql-injection", calls: "*.query *.query! *.query_ *.execute *.execute_ *.sql_query *.prepare", builtSql: true };

// deno-fmt-ignore
export const CURL_WITHOUT_TLS_CHECK: AuditRule = { kind: "disabled-tls-check", code: /\bCURLOPT_SSL_VERIFY(?:PEER|HOST) ?(?:,|=>) ?(?:0|false)/i, clues: "CURLOPT_SSL_VERIFYPEER CURLOPT_SSL_VERIFYHOST" };

// deno-fmt-ignore
export const C_HASH_FUNCTIONS: AuditRule = { kind: "weak-hash", calls: "MD5 MD5_Init MD4_Init SHA1 SHA1_Init EVP_md5 EVP_sha1 CC_MD5 CC_SHA1 MD5.hash SHA1.hash" };

// deno-fmt-ignore
export const HASH_BY_NAME: AuditRule = { kind: "weak-hash", calls: "hash crypto.hash", when: WEAK_ALGORITHM };

// deno-fmt-ignore
export const HASH_OBJECTS: AuditRule = { kind: "weak-hash", calls: "md5.convert sha1.convert Md5.hash Md5.init Sha1.hash Sha1.init" };
