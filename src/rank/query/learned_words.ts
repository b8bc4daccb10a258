/**
 * What the histories of public repositories say about everyday words, as `scripts/ranking/learn_words.ts` learned it.
 * The table is one text, so that loading it costs nothing. It has a line for each stem, with figures in per cent:
 *
 *     STEM WEIGHT [ASSOCIATE STRENGTH]…
 */
import table from "../model/words.json" with { type: "json" };

export interface LearnedWord {
  /** It is in the table, since the commits of several repositories use it. */
  isCommon: boolean;
  /** How often the word stands in the code that a request with it is about, where 1 is the usual. `prevent` seldom does. */
  weight: number;
  /** The stems that stand in that code far more often than by chance, and in what share of the cases. */
  associates: { stem: string; strength: number }[];
}

const UNKNOWN: LearnedWord = { isCommon: false, weight: 1, associates: [] };

export function learnedOf(stem: string): LearnedWord {
  const start = table.indexOf(`\n${stem} `);
  if (start < 0) return UNKNOWN;
  const [, weight, ...rest] = table.slice(start + 1, table.indexOf("\n", start + 1)).split(" ");
  const associates = Array.from({ length: rest.length / 2 }, (_, i) => ({
    stem: rest[2 * i]!,
    strength: Number(rest[2 * i + 1]) / 100,
  }));
  return { isCommon: true, weight: Number(weight) / 100, associates };
}
