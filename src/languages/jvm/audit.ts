/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { DOLLAR_IN_QUOTES, WEAK_ALGORITHM } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "code-evaluation", calls: "engine.eval scriptEngine.eval *.parseExpression *.GroovyShell Ognl.getValue MVEL.eval" },
    { kind: "shell-command", calls: "getRuntime.exec runtime.exec *.ProcessBuilder process.Process" },
    { kind: "unsafe-deserialization", calls: "*.readUnshared *.XMLDecoder *.fromXML *.enableDefaultTyping SerializationUtils.deserialize" },
    { kind: "unsafe-deserialization", calls: "*.readObject", when: /readObject\(\)/ },
    { kind: "sql-injection", calls: "*.execute *.exec *.executeQuery *.executeUpdate *.prepareStatement *.createQuery *.createNativeQuery *.rawQuery *.execSQL", builtSql: true },
    { kind: "disabled-tls-check", code: /\b(?:NoopHostnameVerifier|InsecureTrustManagerFactory|TrustAllStrategy)[.(]/, clues: "NoopHostnameVerifier InsecureTrustManagerFactory TrustAllStrategy" },
    { kind: "weak-hash", calls: "MessageDigest.getInstance", when: WEAK_ALGORITHM },
    { kind: "weak-hash", calls: "DigestUtils.md5 DigestUtils.md5Hex DigestUtils.sha1Hex Hashing.md5 Hashing.sha1" },
  ],
};

/** Kotlin and Scala put values into strings with `$`, and Java does not. */
export const auditWithInterpolation: AuditRules = { ...audit, interpolation: DOLLAR_IN_QUOTES };
