/** Reads a question as a type that the user chose, whatever its words say. */
import { selectRules, topicWords } from "../operations/audit/topics.ts";
import type { QueryType } from "../result/answer.ts";
import { MAX_QUESTION_CHARS } from "../rank/query/report.ts";
import { type Question, typeOfForm } from "./classify.ts";
import { bareSubject, type Intent, looksLikeCode } from "./forms.ts";

/** The name that a question is about: its form's, its only word, or its only word that is spelled as code. */
function subjectOf({ text, form }: Question): string {
  if (form?.subject && form.route !== "audit") return form.subject;
  const words = text.slice(0, MAX_QUESTION_CHARS).split(/\s+/).map((word) => word.replace(/[?.]$/, ""));
  const names = words.length === 1 ? words : words.filter((word, i) => looksLikeCode(i === 0 ? word.slice(1) : word));
  return names.length === 1 ? bareSubject(names[0]!) : "";
}

/** Undefined where the ranked search is to answer. */
export function forcedForm(question: Question, type: QueryType): Intent | undefined {
  const { text, form } = question;
  if (type === "PATTERN") return undefined;
  if (form && typeOfForm(form) === type) return form;
  if (type === "SECURITY") {
    const head = text.slice(0, MAX_QUESTION_CHARS);
    const { unknown } = selectRules(head);
    const topics = topicWords(head).filter((word) => !unknown.includes(word));
    return { route: "audit", subject: ["audit", ...topics].join(" "), isCode: false };
  }
  const subject = subjectOf(question);
  const route = ({ FUNCTION: "understand", TESTS: "tests", IMPORTS: "imports" } as const)[type];
  return subject ? { route, subject, isCode: true } : undefined;
}
