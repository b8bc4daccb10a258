/** Reads a question as a type that the user chose, whatever its words say. */
import { selectRules, topicWords } from "../../operations/audit/topics.ts";
import { MAX_QUESTION_CHARS } from "../../rank/query/report.ts";
import type { QueryType } from "../../result/answer.ts";
import { type Intent, isFiller } from "./intent.ts";
import { type Question, typeOfIntent } from "./question.ts";
import { splitWords } from "./words.ts";

/** The name that a question is about: its intent's, or its only word that is spelled as code. */
function subjectOf({ topic, intents: [first] }: Question): string {
  if (first?.subject && first.route !== "audit") return first.subject;
  const words = splitWords(topic.slice(0, MAX_QUESTION_CHARS));
  const names = words.filter((word, i) =>
    words.length === 1 || (word.isCode && !isFiller(word) && (i > 0 || !/^\p{Lu}\p{Ll}+$/u.test(word.text)))
  );
  return names.length === 1 ? names[0]!.text : "";
}

/** Empty where the ranked search is to answer. */
export function forcedIntents(question: Question, type: QueryType): Intent[] {
  if (type === "PATTERN") return [];
  const fitting = question.intents.filter((intent) => typeOfIntent(intent) === type);
  if (fitting.length > 0) return fitting;
  if (type === "SECURITY") {
    const head = question.topic.slice(0, MAX_QUESTION_CHARS);
    const { unknown } = selectRules(head);
    const topics = topicWords(head).filter((word) => !unknown.includes(word));
    return [{ route: "audit", subject: ["audit", ...topics].join(" "), isCode: false }];
  }
  const subject = subjectOf(question);
  const route = ({ FUNCTION: "understand", TESTS: "tests", IMPORTS: "imports" } as const)[type];
  return subject ? [{ route, subject, isCode: true }] : [];
}
