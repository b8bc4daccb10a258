/** Reads a question or a bug report into what can be looked for: concepts, names and phrases. */
import { identifiersOf, type SplitIdentifier } from "../../index/tokens/identifier.ts";
import type { Role } from "../../workspace/roles.ts";
import { type Concept, ConceptReader, type Name, type Phrase } from "./concepts.ts";
import { isReport } from "./report.ts";
import { type Section, sectionsOf } from "./sections.ts";
import { INTENT_WORDS, REPORT_WORDS, STOP_WORDS } from "./words.ts";

export interface Query {
  text: string;
  kind: "question" | "report";
  /** The most stressed first. */
  concepts: Concept[];
  names: Map<string, Name>;
  phrases: Phrase[];
  /** Quoted text and names that are spelled as code, which a file may hold letter for letter. */
  literals: string[];
  /** In lower case. It often names a part of the project, as in `ui: keep the menu open`. */
  firstWord: string;
  /** The kind of file that it asks for. */
  role: Role;
  /** It ends in `patterns`: it wants what is done in several places. */
  asksForPatterns: boolean;
}

/** These bound the work for a report of any length. */
const MAX_CONCEPTS = 140;
const MAX_PHRASES = { titlePair: 30, message: 12, codeLine: 40 };

const MAX_LITERALS = 6;
/** Text in quotes, or a word with a sign or a capital inside it: `max_age`, `auth.failed`, `--dry-run`, `userId`. */
const LITERAL = /(?<!\w)(["`])([^"`]{3,200})\1|(?<![\w-])(?:--[\w-]+|\w+(?:(?:[_./-]|::)\w+)+|\w*[a-z][A-Z]\w*)/g;

const ASKED_ROLES: [RegExp, Role][] = [
  [/^(?:docs?|documentation|documented|readme|guide|manual)$/, "docs"],
  [/^examples?$/, "example"],
  [/^changelog$/, "changelog"],
  [/^tests?$/, "test"],
];

/** A question without the words at its ends that only say what kind of answer it wants. */
function subjectOf(question: string): { subject: string; role: Role } {
  const identifiers = identifiersOf(question);
  const wordAt = (i: number): string => identifiers[i]?.written.toLowerCase() ?? "";
  // In `docs for X` the word asks for a kind of file. In `test file loading` it is part of the subject.
  const roleAt = (i: number): Role | undefined =>
    i === identifiers.length - 1 || STOP_WORDS.has(wordAt(i + 1))
      ? ASKED_ROLES.find(([pattern]) => pattern.test(wordAt(i)))?.[1]
      : undefined;
  const isSubject = ({ start, end }: SplitIdentifier, i: number): boolean => {
    const isCode = /[`.(/]/.test(question[start - 1] ?? "") || /^(?:\(|\.\w)/.test(question.slice(end, end + 2));
    return isCode || !(STOP_WORDS.has(wordAt(i)) || INTENT_WORDS.has(wordAt(i)) || roleAt(i));
  };
  const [first, last] = [identifiers.findIndex(isSubject), identifiers.findLastIndex(isSubject)];
  const role = identifiers.map((_, i) => i < first || i > last ? roleAt(i) : undefined).find(Boolean) ?? "source";
  if (first < 0) return { subject: question, role };
  return { subject: question.slice(identifiers[first - 1]?.end, identifiers[last + 1]?.start), role };
}

export function readQuery(text: string): Query {
  const kind = isReport(text) ? "report" : "question";
  const { subject, role } = kind === "question" ? subjectOf(text) : { subject: text, role: "source" as const };
  const sections: Section[] = kind === "question" ? [{ field: "title", text: subject }] : sectionsOf(text);
  let reader = new ConceptReader(
    sections,
    (word) => STOP_WORDS.has(word) || (kind === "report" && REPORT_WORDS.has(word)),
  );
  if (reader.concepts.size === 0) reader = new ConceptReader(sections, () => false);

  const priority = ({ weights, kind }: Concept): number => weights.all * (kind === "identifier" ? 2 : 1);
  const concepts = [...reader.concepts.values()].sort((a, b) => priority(b) - priority(a)).slice(0, MAX_CONCEPTS);
  const kept = new Set(concepts);
  const room = { ...MAX_PHRASES };
  const phrases = [...reader.phrases.values()]
    .map(({ kind, concepts }) => ({ kind, concepts: concepts.filter((concept) => kept.has(concept)) }))
    .filter(({ kind, concepts }) => concepts.length >= (kind === "titlePair" ? 2 : 3) && room[kind]-- > 0);
  const asksForPatterns = kind === "question" && /\bpatterns\b/i.test(text) && !/\bpatterns\b/i.test(subject);
  const title = sections[0]?.text ?? "";
  const literals = [...new Set([...title.matchAll(LITERAL)].map((match) => match[2] ?? match[0]))].slice(
    0,
    MAX_LITERALS,
  );
  const firstWord = /[\p{L}\p{N}_-]+/u.exec(title)?.[0].toLowerCase() ?? "";
  return { text, kind, literals, firstWord, concepts, names: reader.names, phrases, role, asksForPatterns };
}
