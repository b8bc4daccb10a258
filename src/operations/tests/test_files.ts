/** Finds the files that hold tests, and pairs them with source files by their names. */
import type { Snapshot } from "../../index/snapshot.ts";
import { wordsOf } from "../../index/tokens/identifier.ts";
import { stemOfWord } from "../../index/tokens/terms.ts";
import { isEntry, rulesOf } from "../../languages/table.ts";
import { extensionOf, nameOf, parentOf, stemOf } from "../../workspace/paths.ts";
import { roleOfPath } from "../../workspace/roles.ts";

const TEST_WORD = /^(?:tests?|specs?|unittest|it|e2e|cy)$/;
/** Folders that say what kind of file is below them, and not what it is about. */
const LAYOUT_WORD = /^(?:src|lib|app|main|internal|pkg|unit|integration|feature)$/;
const SUPPORT_FOLDER = /(?:^|\/)(?:fixtures?|test[_-]?data|_*snapshots_*|_*mocks_*)\//i;

/** Whether a file is likely to hold tests, rather than their fixtures or helpers. */
export function isTestFile(path: string): boolean {
  if (roleOfPath(path) !== "test" || SUPPORT_FOLDER.test(path)) return false;
  const { family, testSupportFiles } = rulesOf(path);
  return (family !== "" || extensionOf(path) === "") && !testSupportFiles?.test(path);
}

function listTestFiles(snapshot: Snapshot): string[] {
  return snapshot.paths.filter((path) => isTestFile(path));
}

export function testFilesOf(snapshot: Snapshot): string[] {
  return snapshot.derived(listTestFiles);
}

/** Whether a file's name ends in a word such as `test` or `spec`. A helper's may start with one, as `test_utils` does. */
export function isNamedAsTest(path: string): boolean {
  return TEST_WORD.test(wordsOf(stemOf(path)).at(-1) ?? "");
}

/** Whether a test file is a script, which is run as a whole. */
export function isTestScript(path: string): boolean {
  // A hidden file, such as `.test-settings`, is a configuration.
  if (nameOf(path).startsWith(".")) return false;
  const isScript = extensionOf(path) === "" || rulesOf(path).testsAreScripts === true;
  return isScript && wordsOf(stemOf(path)).some((word) => TEST_WORD.test(word));
}

function plainWords(text: string): string[] {
  return wordsOf(text).filter((word) => !TEST_WORD.test(word)).map(stemOfWord);
}

/** The words that say what a file is about: those of its name or, for `index.ts` and `tests.py`, of its folder's. */
export function topicOf(path: string): string[] {
  const own = isEntry(path.replace(/[._](?:test|spec)(?=\.)/, "")) ? [] : plainWords(stemOf(path));
  return own.length > 0 ? own : plainWords(nameOf(parentOf(path)));
}

export function folderWordsOf(path: string): string[] {
  return plainWords(parentOf(path)).filter((word) => !LAYOUT_WORD.test(word));
}

/** From 0 to 1: how alike the folders of two files are. */
export function folderLikeness(a: string, b: string): number {
  if (parentOf(a) === parentOf(b)) return 1;
  const [ofA, ofB] = [new Set(folderWordsOf(a)), new Set(folderWordsOf(b))];
  return 0.9 * (1 + ofA.intersection(ofB).size) / (1 + ofA.union(ofB).size);
}

function groupByTopic(snapshot: Snapshot): Map<string, string[]> {
  return Map.groupBy(testFilesOf(snapshot), (path) => topicOf(path).join(""));
}

/**
 * The test files that are named after a source file: `test_cart.py`, `cart.spec.ts`, `CartTests.cs`. Where several
 * source files have the name, a test belongs to the one whose folders are most like its own.
 */
export function testsNamedAfter(snapshot: Snapshot, path: string): string[] {
  const { family } = rulesOf(path);
  const rivals = snapshot.filesWithStem(stemOf(path)).filter((other) =>
    rulesOf(other).family === family && snapshot.roleOf(other) !== "test" &&
    topicOf(other).join() === topicOf(path).join()
  );
  return (snapshot.derived(groupByTopic).get(topicOf(path).join("")) ?? []).filter((test) =>
    test !== path && (rulesOf(test).family === family || extensionOf(test) === "") &&
    rivals.every((rival) => folderLikeness(rival, test) <= folderLikeness(path, test))
  );
}
