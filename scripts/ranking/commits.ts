/** Reads a repository's small commits as pairs: the words of the subject, and the words at the place that was changed. */
import { wordsOf } from "../../src/index/tokens/identifier.ts";
import { stemOfWord } from "../../src/index/tokens/terms.ts";
import { STOP_WORDS } from "../../src/rank/query/words.ts";
import { roleOfPath } from "../../src/workspace/roles.ts";
import { git } from "./cases.ts";

export interface CommitWords {
  /** Stems, each once. Those of the place come from the old file's path, the replaced lines and the lines around them. */
  subject: string[];
  place: string[];
}

const COMMITS_READ = 4000;
/** The evaluation's fixes are newer than this. */
const BEFORE = "2026-01-01";
export const SOURCES = "go ts tsx js jsx vue svelte py rs php rb java kt cs swift c h cc cpp hpp".split(" ").map((
  end,
) => `*.${end}`);
const MAX_FILES = 3;
const MAX_DIFF_CHARS = 8000;
const CHORE = /^(?:chore|docs?|tests?|ci|build|style|bump|merge|revert|release|lint|wip)\b|\btypos?\b|\blint/i;
/** The `fix` of `fix(scope):`. */
const TYPE = /^(?:fix|feat|refactor|perf)(?=[(:!])/i;

const stems = new Map<string, string>();

function stemsIn(text: string): string[] {
  const words = new Set(wordsOf(text).filter((word) => /^[a-z]{2,20}$/.test(word) && !STOP_WORDS.has(word)));
  return [...new Set([...words].map((word) => stems.get(word) ?? stems.set(word, stemOfWord(word)).get(word)!))];
}

export function readCommits(gitDir: string): CommitWords[] {
  const options = ["--no-merges", "--no-renames", "--diff-filter=M", "--unified=6", "--format=%x01%s"];
  const newest = git(gitDir, ["rev-list", "--all", "--max-count=1", `--before=${BEFORE}`]).toString().trim();
  const log = git(gitDir, ["log", `--max-count=${COMMITS_READ}`, ...options, newest, "--", ...SOURCES]).toString();
  return log.split("\x01").slice(1).flatMap((entry) => {
    const [subject = "", ...diffs] = entry.split("\ndiff --git a/");
    const sources = diffs.filter((diff) => roleOfPath(diff.slice(0, diff.indexOf(" "))) === "source");
    const text = sources.join("\n");
    if (CHORE.test(subject) || sources.length === 0 || sources.length > MAX_FILES || text.length > MAX_DIFF_CHARS) {
      return [];
    }
    const oldText = text.replace(/^(?:\+|index |--- a\/).*/gm, "");
    return { subject: stemsIn(subject.replace(TYPE, "")), place: stemsIn(oldText) };
  }).filter(({ subject }) => subject.length >= 2);
}
