/** Chooses the lines that lead a ranked answer: text that occurs verbatim, a setting's key, or a table's schema. */
import type { Snapshot } from "../../index/snapshot.ts";

import type { Scope } from "../../workspace/scope.ts";
import { isFiller } from "../question/intent.ts";
import type { Question } from "../question/question.ts";
import { phraseFinder, splitWords, type Word } from "../question/words.ts";
import { textRank } from "./keys.ts";
import type { Lead, Occurrence } from "./verbatim.ts";

const CONFIG_CUES = "default config configuration setting option env environment+variable настро* конфиг*";
const CONFIGURED = "configure by+default умолчани* настраива*";
/** After `which` or `what`, these words ask for a key, however long its description is. */
const KEY_NOUN =
  /^(?:which|what) (?:env(?:ironment)?[ -]var(?:iable)?|(?:config(?:uration)? )?(?:setting|option)|config(?:uration)? key)s?\b/i;
const CONFIG_ASIDES = "var variable value set control change key flag define значени* задает*";
const TABLE_CUES = "table schema column migration таблиц* схем* колонк* столбц* миграци*";
const TABLE_ASIDES = "database db sql create define definition declare field index structure store contain exist model";
/** A text with more words than this besides its literal or its cues is about more than those. */
const MAX_OTHER_WORDS = { question: 5, description: 2, afterKeyNoun: 12 };
/** Text with more uses in the source than this points nowhere. */
const MAX_USES = { quoted: 8, unquoted: 3 };
const MAX_LEADS = 3;
const MAX_LITERALS = 3;

/** Quoted text, or a word that is spelled as no ordinary word is: `auth.failed`, `X-Request-Id`, `--dry-run`. */
function isLiteral({ text, isQuoted, shape }: Word): boolean {
  return shape === "text" ||
    (shape === "name" && text.length > 4 &&
      (isQuoted || /\w[._:]\w|^--|[A-Z]\w*-[A-Z]|\w-\w+-\w|[a-z][A-Z]/.test(text)));
}

async function verbatimLeads(
  snapshot: Snapshot,
  text: string,
  isQuoted: boolean,
  scope?: Scope,
): Promise<Occurrence[]> {
  const { uses, entries } = (await import("./verbatim.ts")).findVerbatim(snapshot, text, scope);
  const inCode = uses.filter(({ path, isComment }) => !isComment && textRank(snapshot, path) === 0);
  const whole = inCode.filter(({ isWhole }) => isWhole);
  const best = whole.length > 0 ? whole : inCode.length > 0 || !isQuoted ? inCode : uses;
  if (best.length > MAX_USES[isQuoted ? "quoted" : "unquoted"]) return [];
  return [...best.slice(0, MAX_LEADS), ...entries.slice(0, 1)];
}

export interface Leads {
  leading: Lead[];
  /** What to rank the rest by, if not the whole question. The words `table` and `column` would match widgets. */
  subject?: string;
}

export async function findLeads(
  snapshot: Snapshot,
  { topic, asks, isReport }: Question,
  scope?: Scope,
): Promise<Leads> {
  if (isReport) return { leading: [] };
  const words = splitWords(topic);
  const content = words.filter((word) => !isFiller(word));
  const maxOthers = MAX_OTHER_WORDS[asks ? "question" : "description"];
  const leads: Lead[] = [];
  for (const { text, shape, isQuoted } of content.filter(isLiteral).slice(0, MAX_LITERALS)) {
    // The ranked search leads with the definition of a name by itself.
    if (shape === "name" && !/[.:-]/.test(text) && snapshot.mentions(text).some(({ looksDeclared }) => looksDeclared)) {
      continue;
    }
    if (shape === "text" ? !asks && content.length > 2 * MAX_OTHER_WORDS.question : content.length - 1 > maxOthers) {
      continue;
    }
    leads.push(...await verbatimLeads(snapshot, text, isQuoted, scope));
  }
  if (leads.length > 0) return { leading: leads };

  // A label or a message is often pasted without quotes.
  if (words.length > 1 && words[0]!.text !== words[0]!.lower) {
    const pasted = (await verbatimLeads(snapshot, topic, false, scope)).filter(({ isWhole }) => isWhole);
    if (pasted.length > 0) return { leading: pasted };
  }
  const find = phraseFinder(words);
  /** The words that say what is asked about, if the question has one of the cues and says little else. */
  const besides = (cues: string, asides: string, most = maxOthers): string[] | undefined => {
    const spans = find(`${cues} ${asides}`);
    const others = content.filter((word) => !spans.some(({ start, end }) => words.slice(start, end).includes(word)));
    return find(cues).length > 0 && others.length > 0 && others.length <= most
      ? others.map(({ text }) => text)
      : undefined;
  };
  const ofTable = besides(TABLE_CUES, TABLE_ASIDES);
  const tables = ofTable ? (await import("./table.ts")).tableLeads(snapshot, ofTable, scope) : [];
  if (tables.length > 0) return { leading: tables, subject: ofTable!.join(" ") };
  // `how does a user change their settings` is about a feature.
  const asksForKey = KEY_NOUN.test(topic);
  const asksHow = !asksForKey && words.some(({ lower }) => lower === "how" || lower === "как");
  const ofConfig = besides(
    asksHow ? CONFIGURED : `${CONFIGURED} ${CONFIG_CUES}`,
    // One may ask where a setting is read, but in a setting's description `read` is part of the subject.
    `${CONFIG_CUES} ${CONFIG_ASIDES}${asksForKey ? "" : " read"}`,
    asksForKey ? MAX_OTHER_WORDS.afterKeyNoun : maxOthers,
  );
  if (!ofConfig) return { leading: [] };
  const { configLeads } = await import("./config.ts");
  const wanted = { words: asksForKey ? "two" : "most", isVariable: /^\w+ env/i.test(topic) && asksForKey } as const;
  return { leading: configLeads(snapshot, ofConfig, wanted, scope) };
}
