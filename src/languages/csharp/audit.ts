/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";
import { CAPITALISED_SQL_METHODS } from "../shared/audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  rules: [
    { kind: "code-evaluation", calls: "CSharpScript.EvaluateAsync CSharpScript.RunAsync *.CompileAssemblyFromSource" },
    { kind: "shell-command", calls: "Process.Start *.ProcessStartInfo" },
    { kind: "unsafe-deserialization", calls: "*.BinaryFormatter *.SoapFormatter *.NetDataContractSerializer *.LosFormatter" },
    { kind: "unsafe-deserialization", code: /= ?TypeNameHandling\.(?:All|Auto|Objects)\b/, clues: "TypeNameHandling" },
    CAPITALISED_SQL_METHODS,
    { kind: "sql-injection", calls: "*.SqlCommand *.Execute *.FromSqlRaw *.ExecuteSqlRaw", builtSql: true },
    { kind: "disabled-tls-check", code: /ValidationCallback ?\+?= ?[^;]{0,80}(?:=> ?true|DangerousAcceptAny)/, clues: "ServerCertificateValidationCallback ServerCertificateCustomValidationCallback" },
    { kind: "raw-html", calls: "Html.Raw *.HtmlString *.MarkupString" },
    { kind: "weak-hash", calls: "MD5.Create SHA1.Create MD5.HashData SHA1.HashData *.MD5CryptoServiceProvider *.SHA1Managed" },
  ],
};
