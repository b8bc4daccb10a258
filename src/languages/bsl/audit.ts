/** The risky calls and code that `audit` looks for. */
import type { AuditRules } from "../audit.ts";

// deno-fmt-ignore
export const audit: AuditRules = {
  bareCalls: true,
  rules: [
    { kind: "code-evaluation", calls: "Выполнить Вычислить Execute Eval" },
    { kind: "shell-command", calls: "ЗапуститьПриложение КомандаСистемы НачатьЗапускПриложения RunApp System" },
    { kind: "unsafe-deserialization", calls: "ЗначениеИзСтрокиВнутр ЗначениеИзФайла ValueFromStringInternal ValueFromFile" },
    { kind: "sql-injection", code: /Запрос\.Текст ?= ?[^;]{0,400}\+|Query\.Text ?= ?[^;]{0,400}\+/, clues: "Запрос Query" },
    { kind: "weak-hash", code: /(?:ХешФункция|HashFunction)\.(?:MD5|SHA1)\b/, clues: "ХешФункция HashFunction" },
  ],
};
