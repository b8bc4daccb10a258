/** Finds the key that a question about configuration describes in words: `the default session timeout`. */
import type { Snapshot } from "../../index/snapshot.ts";
import { wordsOf } from "../../index/tokens/identifier.ts";
import { stemOfWord } from "../../index/tokens/terms.ts";
import { ALLOWANCES, filesWithin } from "../../resolve/budget.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { isInScope, type Scope } from "../../workspace/scope.ts";
import { isConfigFile, isNamedAsConfig, keyOn, keyPathAt } from "./keys.ts";
import { filesWithText, type Lead } from "./verbatim.ts";

const BINDING = /^\s*(?:[\w<>]+ )*([\w.]+)(?:: [^=]+)?\s*:?=(?![=>])/;
/** `env("KEY", 3)`, `SetDefault("key", 3)`, or such a key alone on its line inside the call. */
const KEY_ARGUMENT = /(?:\(|^\s*)["']([\w.-]+)["'](?:,|\)\s*(?:\|\||\?[?:]|or ))/;
const PLAIN_VALUE = /(?:[=:,>(|?]\s*)(?:-?\d|["'][^"']*["']\)*[,;]?\s*$|[Tt]rue|[Ff]alse)/;
/** Keys abbreviate these words. */
const ABBREVIATED = /^(?:max|min|dir|auth|conf|temp|env|len)(?=imum|ector|entic|igur|orar|iron|gth)/;
/** These files set values for one installation, and do not give the defaults. */
const DEPLOYMENT = /^(?:contrib|deploy\w*|packaging|docker|charts?|helm|k8s|\.\w+)\//;
const MOST_WORDS = 0.6;
const MAX_LEADS = 2;
const MAX_LINE_CHARS = 300;

/** What a key holds if it has the word in any form. Keys may run their words together, so this is part of a word. */
function rootOf(word: string): string {
  // The stem of `days` is `dai`, and that of `retries` is `retri`.
  return ABBREVIATED.exec(word)?.[0] ?? stemOfWord(word).replace(/(?<=[aeo])i$/, "y").replace(/(?<=...)[ie]$/, "");
}

interface WantedKey {
  /**
   * How many of the words it must have, counting those of the keys around it and of its file's name. With `two`, that
   * many are enough in a file of settings.
   */
  words: "all" | "most" | "two";
  /** It is an environment variable, and so is written in capitals. */
  isVariable?: boolean;
}

export function configLeads(snapshot: Snapshot, words: string[], wanted: WantedKey, scope?: Scope): Lead[] {
  const roots = [...new Set(words.flatMap(wordsOf).map(rootOf))].filter(({ length }) => length > 1);
  const isWanted = (path: string): boolean => isInScope(path, scope) && isConfigFile(snapshot, path);
  const paths = [...new Set(roots.flatMap((root) => filesWithText(snapshot, root, isWanted)))];
  const found: (Lead & { score: number })[] = [];
  for (const path of filesWithin(snapshot, paths, ALLOWANCES.text).chosen) {
    const source = snapshot.source(path);
    for (let line = 1; line <= source.lineCount; line++) {
      const text = source.line(line)!;
      if (text.length > MAX_LINE_CHARS || !roots.some((root) => text.toLowerCase().includes(root))) continue;
      const keys = [keyOn(text) ?? BINDING.exec(text)?.[1] ?? [], KEY_ARGUMENT.exec(text)?.[1] ?? []].flat();
      const own = keys.join(" ").toLowerCase();
      const held = roots.filter((root) => own.includes(root));
      if (held.length === 0 || own.includes("/")) continue;
      if (wanted.isVariable && !keys.some((key) => key === key.toUpperCase())) continue;
      const context = keyPathAt(path, source, line).join(" ").toLowerCase();
      const count = roots.filter((root) => held.includes(root) || context.includes(root)).length;
      const share = count / roots.length;
      // Of two keys that have the words, the one with fewer others is meant.
      const fit = Math.min(1, held.join("").length / keys.at(-1)!.replace(/[^\p{L}]/gu, "").length);
      const isEnough = share >= (wanted.words === "all" ? 1 : MOST_WORDS) ||
        (wanted.words === "two" && count >= 2 && isNamedAsConfig(path));
      if (!isEnough || (roots.length === 1 && fit < 0.5)) continue;
      const hasDefault = /default/i.test(text) || PLAIN_VALUE.test(text);
      const score = 4 * share + fit + Number(hasDefault) + Number(isNamedAsConfig(path)) -
        roleRank(snapshot, path) / 2 - 2 * Number(DEPLOYMENT.test(path));
      found.push({ path, line, reason: "the setting", score });
    }
  }
  found.sort((a, b) => b.score - a.score);
  return found.filter(({ score }) => score > found[0]!.score - 0.25).slice(0, MAX_LEADS);
}
