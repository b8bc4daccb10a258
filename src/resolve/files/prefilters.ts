/** Cheap tests of a file's text that spare parsing it. Each passes every file that a parser could find the name in. */
import { Memo } from "../../workspace/lru_cache.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { digestOf } from "../../workspace/digest.ts";
import { decode } from "../../workspace/text.ts";
import { rulesOf } from "../../languages/table.ts";
import { around, holdsWord, occurrences, REACH } from "./word_search.ts";

/** A test of a file's text. `key` tells it from every other test. */
export interface Look {
  key: string;
  test(text: string, path: string): boolean;
}

type Outcome = { digest: number; passes: boolean };

/** What looks found in files with these digests, so that a resident process reads each file once for a name. */
const outcomes = new Memo<string, Map<string, Outcome>>(8 * 2 ** 20);
/** What the outcomes of one look are taken to weigh, so that about 500 looks are kept. */
const LOOK_BYTES = 2 ** 14;

export function passes(snapshot: Snapshot, look: Look, path: string): boolean {
  const known = outcomes.get(look.key) ?? new Map<string, Outcome>();
  if (known.size === 0) outcomes.set(look.key, known, LOOK_BYTES);
  let outcome = known.get(path);
  if (!outcome || outcome.digest !== snapshot.digestOf(path)) {
    // The file may have changed since the check, so the outcome is kept under the digest of what was read.
    const bytes = snapshot.workspace.bytes(path) ?? new Uint8Array();
    known.set(path, outcome = { digest: digestOf(bytes), passes: look.test(decode(bytes), path) });
  }
  return outcome.passes;
}

export function mentionLook(name: string): Look {
  return { key: `word ${name}`, test: (text, path) => holdsWord(text, name, rulesOf(path).ignoresCase) };
}

const IN_EXPRESSION = /(?:[=(!+|[]|\b(?:return|await|new|throw|if|else)) ?$/;
const AFTER_OBJECT = /(?:\.|->)$/;
const DEFINING_WORD = /\b(?:def|fun|function|func)\b/;

/** Whether a name with this text around it could be one that is being defined. It suits most languages. */
function usuallyMayDefine(before: string, after: string): boolean {
  if (!after.startsWith("(") || DEFINING_WORD.test(before)) return true;
  return !IN_EXPRESSION.test(before) && !AFTER_OBJECT.test(before);
}

export function definitionLook(name: string): Look {
  return {
    key: `definition ${name}`,
    test(text, path): boolean {
      const { mayDefine, ignoresCase } = rulesOf(path);
      return occurrences(text, name, ignoresCase).some((at) => {
        const [before, after] = around(text, at, at + name.length);
        return mayDefine?.(before, after) ?? usuallyMayDefine(before, after);
      });
    },
  };
}

const IMPORT_WORD =
  /\b(?:import|from|export|require\w*|include\w*|use|using|mod|crate|alias|source|\w*load|part)\b|^\s*(?:\. |#)|["'`/]$/;
const LIST_OF_NAMES = /^[\p{L}\w\s,:*{}]*\)?;?\s*(?:#.*|\/\/.*)?$/u;

export function importLook(word: string): Look {
  return {
    key: `import ${word}`,
    test: (text, path) =>
      occurrences(text, word, rulesOf(path).ignoresCase).some((at) => {
        const [before, after] = around(text, at, at + word.length);
        return before.length === REACH || IMPORT_WORD.test(before + word) || IMPORT_WORD.test(before) ||
          LIST_OF_NAMES.test(before + after);
      }),
  };
}

/** Passes a file that holds any of the names right after `prefix`. */
export function anyNameLook(names: readonly string[], prefix = ""): Look {
  return {
    key: `any ${prefix} ${names.join(" ")}`,
    test: (text) => text.includes(prefix) && names.some((name) => holdsWord(text, prefix + name)),
  };
}
