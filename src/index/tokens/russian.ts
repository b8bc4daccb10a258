/**
 * Stems Russian words. Snowball's stemmer removes inflections, but code names an action by a verb where a question has
 * a noun (`отправить`, `отправка`), so the commonest suffixes that derive one from the other are removed as well.
 */
import { stemmer as snowball } from "@orama/stemmers/russian";

/** The tokeniser folds `й` to `и`, and Snowball needs it back in endings. There it is the `и` that follows a vowel. */
const FOLDED_SHORT_I = /(?<=[аеиоуыэюя])и(?=(?:те)?(?:с[яь])?$)/;
/** Stems are not cut below this length, since shorter ones join unrelated words. */
const MIN_STEM_LETTERS = 4;

/** Forms whose inserted vowel makes them look like a shorter word with an ending. */
const INSERTED_VOWELS = new Map([["писем", "письм"], ["чисел", "числ"]]);

/** Applied in order to what Snowball leaves. */
const DERIVATIONS: [suffix: RegExp, replacement: string][] = [
  [/(?<=.{3})ир(?:ов)?$/, "ир"], // формировать, формирует
  [/(?<=.{6})ир$/, ""], // контролировать, контроль
  [/(?<=.{4})[ыи]в$/, ""], // записывать, записать
  [/(?<=.{3}[бвмп])л$/, ""], // обновление, обновить
  [/(?<=.{3}о)[еи]к$/, ""], // настройка, настроек, настроить
  [/(?<=.{2}[^аеиоуыэюя])[ое]к$/, "к"], // остаток, остатки
  [/(?<=.{4}[^аеиоуыэюя])к$/, ""], // отправка, отправить
  // Roots that change between the noun and the verb, or between the two aspects of the verb.
  [/^рассч(?:ит)?$/, "расчет"],
  [/(?<=.{2})сч(?:ит)?$/, "счет"],
  [/груж$/, "груз"],
  [/^(про|вы|пере)в(?:ест|од)$/, "$1вед"],
  [/^(вы|от|под)б(?:ир|р)$/, "$1бор"],
  [/рабат$/, "работ"],
  [/^устанав$/, "установ"],
  [/^очищ$/, "очист"],
  [/^(?:с|на|рас)(формир|печат)$/, "$1"],
];

/** The endings of nouns and adjectives. They alone are removed from a word that Snowball would cut too short. */
const PLAIN_ENDING = /(?<=.{3})(?:[аяыи]ми|[ое]го|[ое]му|[ое]в|[аяоеы]м|[аяы]х|[аеиоуыьюя]+)$/;

/** Matches the suffix of any derivation, whatever precedes it. Most stems have none, and this one test shows it. */
const ANY_DERIVATION = new RegExp(DERIVATIONS.map(([{ source }]) => source.replace(/^\(\?<=[^)]*\)/, "")).join("|"));

function withoutDerivations(stem: string): string {
  if (!ANY_DERIVATION.test(stem)) return stem;
  return DERIVATIONS.reduce((rest, [suffix, replacement]) => rest.replace(suffix, replacement), stem);
}

function computeStem(word: string): string {
  let stem = INSERTED_VOWELS.get(word) ?? snowball(word.replace(FOLDED_SHORT_I, "й")).replaceAll("й", "и");
  if (stem.length < MIN_STEM_LETTERS) return word.replace(PLAIN_ENDING, "");
  // Snowball takes the end of `реквизит` for a verb's ending, but not that of `реквизиты`. Repeating it evens that out.
  for (;;) {
    stem = withoutDerivations(stem);
    const shorter = snowball(stem);
    if (shorter === stem || shorter.length < MIN_STEM_LETTERS) return stem;
    stem = shorter;
  }
}

/** Each segment of an index meets much the same words, and stemming one takes several microseconds. */
const known = new Map<string, string>();
const MAX_KNOWN_WORDS = 60_000;

/** Takes a folded word in lower case, and returns a folded stem. */
export function russianStem(word: string): string {
  let stem = known.get(word);
  if (stem !== undefined) return stem;
  if (known.size >= MAX_KNOWN_WORDS) known.clear();
  known.set(word, stem = computeStem(word));
  return stem;
}
