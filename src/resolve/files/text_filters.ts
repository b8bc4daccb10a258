/**
 * Cheap tests of a file's text that rule out files before they are parsed. None rejects a file in which the parser
 * would find the name.
 */
import { LruCache } from "../../workspace/lru_cache.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { rulesOf } from "../../languages/table.ts";
import { around, holdsWord, occurrences, REACH } from "./word_search.ts";

/** A test of a file's text. Results are cached by `key`, so different tests need different keys. */
export interface TextFilter {
  key: string;
  test(text: string, path: string): boolean;
}

type Outcome = { digest: number; passes: boolean };

/**
 * The results of each filter by file, valid while the file's digest is the same. They outlive a query, so that a
 * resident process reads each file once for a name.
 */
const outcomes = new LruCache<string, Map<string, Outcome>>(8 * 2 ** 20);
/** The assumed size of one filter's results, which lets the cache keep about 500 filters. */
const FILTER_BYTES = 2 ** 14;

export function passes(snapshot: Snapshot, filter: TextFilter, path: string): boolean {
  const known = outcomes.get(filter.key) ?? new Map<string, Outcome>();
  if (known.size === 0) outcomes.set(filter.key, known, FILTER_BYTES);
  let outcome = known.get(path);
  if (!outcome || outcome.digest !== snapshot.digestOf(path)) {
    const { source, digest } = snapshot.read(path);
    known.set(path, outcome = { digest, passes: filter.test(source.text, path) });
  }
  return outcome.passes;
}

export function mentionFilter(name: string): TextFilter {
  return { key: `word ${name}`, test: (text, path) => holdsWord(text, name, rulesOf(path).ignoresCase) };
}

const IN_EXPRESSION = /(?:[=(!+|[]|\b(?:return|await|new|throw|if|else)) ?$/;
const AFTER_OBJECT = /(?:\.|->)$/;
const DEFINING_WORD = /\b(?:def|fun|function|func)\b/;

/**
 * Whether the text around a name allows it to be a definition. This is the default for languages with no rule of their
 * own.
 */
function usuallyMayDefine(before: string, after: string): boolean {
  if (!after.startsWith("(") || DEFINING_WORD.test(before)) return true;
  return !IN_EXPRESSION.test(before) && !AFTER_OBJECT.test(before);
}

export function definitionFilter(name: string): TextFilter {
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

export function importFilter(word: string): TextFilter {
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
export function anyNameFilter(names: readonly string[], prefix = ""): TextFilter {
  return {
    key: `any ${prefix} ${names.join(" ")}`,
    test: (text) => text.includes(prefix) && names.some((name) => holdsWord(text, prefix + name)),
  };
}
