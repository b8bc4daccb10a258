/** Reads a list of plain words, as in `who calls save and load`, as one question about each of them. */
import { CUES, DESCRIBING, OPENINGS, PRONOUNS, QUESTION_WORDS } from "./cues.ts";
import { ARTICLES, type Clause, isFiller, readClause } from "./intent.ts";
import { phraseFinder, type Word } from "./words.ts";

/** Whether the word asks a further question about a name, as `tests` does in `callers of save and tests`. */
function asksFurther(word: Word): boolean {
  const find = phraseFinder([word, { ...word, lower: "of" }]);
  return CUES.some(({ about, strong }) => about.includes("name") && find(strong).length > 0);
}

/** Whether a clause starts with a further name of a list. `words` are those of its words that name no place. */
function continuesList(words: Word[], { lookup }: Clause): boolean {
  const [word, next] = words;
  if (word?.shape !== "name") return false;
  if (word.isCode) return true;
  if (QUESTION_WORDS.has(word.lower) || DESCRIBING.has(word.lower) || asksFurther(word)) return false;
  // The word is a verb in `who calls save and list them`.
  if (next && (isFiller(word) || PRONOUNS.has(next.lower) || ARTICLES.has(next.lower))) return false;
  return (!isFiller(word) || OPENINGS.has(word.lower)) && !!lookup?.declares(word.text);
}

/**
 * One clause for each name of the list that starts at the end of the first clause. Undefined unless the index declares
 * its plain words, and each name alone makes the same exact question.
 */
export function clausesOfList([first = [], ...later]: Word[][], whole: Clause): Word[][] | undefined {
  const { placeWords, lookup } = whole;
  const head = first.at(-1);
  if (!head || placeWords.has(head) || !(head.isCode || lookup?.declares(head.text))) return undefined;
  const names = [head];
  let ending: Word[] = [];
  for (const words of later) {
    if (placeWords.has(words[0]!) || !continuesList(words.filter((word) => !placeWords.has(word)), whole)) break;
    names.push({ ...words[0]!, mayOpen: false });
    ending = words.slice(1);
    if (ending.length > 0) break;
  }
  // A name that is spelled as code can be read as a clause of its own.
  if (names.length < 2 || names.every(({ isCode }) => isCode)) return undefined;

  const clauses = names.map((name) => [...first.slice(0, -1), name, ...ending]);
  const readings = clauses.map((words) => readClause({ ...whole, words }));
  const route = readings[0]?.intent.route;
  const isSameQuestion = readings.every((reading, i) =>
    reading?.hasCue && reading.subject === names[i] && reading.intent.route === route
  );
  // Plain words that are set or read, as in `where are user and password set`, are more often a topic.
  return isSameQuestion && route !== "setting" ? clauses : undefined;
}
