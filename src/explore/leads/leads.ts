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
const CONFIG_ASIDES = "value set control change key flag define read значени* задает*";
const TABLE_CUES = "table schema column migration таблиц* схем* колонк* столбц* миграци*";
const TABLE_ASIDES = "database db sql create define definition declare field index structure store contain exist model";
/** A text with more words than this besides its literal or its cues is about more than those. */
const MAX_OTHER_WORDS = { question: 5, description: 2 };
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

export async function findLeads(
  snapshot: Snapshot,
  { topic, asks, isReport }: Question,
  scope?: Scope,
): Promise<Lead[]> {
  if (isReport) return [];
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
  if (leads.length > 0) return leads;

  // A label or a message is often pasted without quotes.
  if (words.length > 1 && words[0]!.text !== words[0]!.lower) {
    const pasted = (await verbatimLeads(snapshot, topic, false, scope)).filter(({ isWhole }) => isWhole);
    if (pasted.length > 0) return pasted;
  }
  const find = phraseFinder(words);
  /** The words that say what is asked about, if the question has one of the cues and says little else. */
  const besides = (cues: string, asides: string): string[] | undefined => {
    const spans = find(`${cues} ${asides}`);
    const others = content.filter((word) => !spans.some(({ start, end }) => words.slice(start, end).includes(word)));
    return find(cues).length > 0 && others.length > 0 && others.length <= maxOthers
      ? others.map(({ text }) => text)
      : undefined;
  };
  const ofTable = besides(TABLE_CUES, TABLE_ASIDES);
  if (ofTable) leads.push(...(await import("./table.ts")).tableLeads(snapshot, ofTable, scope));
  // `how does a user change their settings` is about a feature.
  const asksHow = words.some(({ lower }) => lower === "how" || lower === "как");
  const ofConfig = leads.length === 0 &&
    besides(asksHow ? CONFIGURED : `${CONFIGURED} ${CONFIG_CUES}`, `${CONFIG_CUES} ${CONFIG_ASIDES}`);
  if (ofConfig) leads.push(...(await import("./config.ts")).configLeads(snapshot, ofConfig, scope));
  return leads;
}
