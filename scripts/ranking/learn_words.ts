/**
 * Learns from the histories of public repositories how much each everyday word tells about where a change falls, and
 * which words of code go with it. It writes `src/rank/model/words.json`.
 *
 *     deno run -A scripts/ranking/learn_words.ts CLONES OWNER/NAME…
 *
 * Name no repository that is evaluated on. Every figure needs the support of several repositories, so none of them is
 * learned by heart. The table in the source comes from:
 *
 *     usememos/memos syncthing/syncthing excalidraw/excalidraw louislam/uptime-kuma paperless-ngx/paperless-ngx
 *     jellyfin/jellyfin-web advplyr/audiobookshelf helix-editor/helix cli/cli FreshRSS/FreshRSS caddyserver/caddy
 *     netbox-community/netbox dani-garcia/vaultwarden hoppscotch/hoppscotch wagtail/wagtail Sonarr/Sonarr
 *     rclone/rclone go-vikunja/vikunja umami-software/umami atuinsh/atuin AntennaPod/AntennaPod documenso/documenso
 */
import { writeFileSync } from "node:fs";
import process from "node:process";
import { gitDirOf } from "./cases.ts";
import { type CommitWords, readCommits } from "./commits.ts";

const MIN_REPOSITORIES = 4;
const MIN_SUBJECTS = 12;
/** A word is taken to be like all others until it has stood in about this many subjects. */
const PRIOR_SUBJECTS = 6;
/** In one repository a word counts as at most this many subjects. */
const MAX_SUBJECTS_OF_REPOSITORY = 25;
/** An associated word stands at the changed place at least this much more often than by chance, and this many times as often. */
const MIN_EXCESS = 0.08;
const MIN_LIFT = 3;
const MAX_ASSOCIATES = 6;

/** Of the subjects with one word: at how many changed places another word stood, and at how many it would by chance. */
interface Tally {
  seen: number;
  expected: number;
  repositories: number;
}

interface WordTallies {
  subjects: number;
  repositories: number;
  others: Map<string, Tally>;
}

function countsOf(commits: CommitWords[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { place } of commits) for (const stem of place) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  return counts;
}

const [clones, ...repositories] = process.argv.slice(2);
if (!clones || repositories.length === 0) throw new Error("usage: learn_words.ts CLONES OWNER/NAME…");
const tallies = new Map<string, WordTallies>();
const chances: { counts: Map<string, number>; size: number; weights: Map<string, number> }[] = [];
for (const repository of repositories) {
  const commits = readCommits(gitDirOf(clones, repository));
  const chance = { counts: countsOf(commits), size: commits.length, weights: new Map<string, number>() };
  chances.push(chance);
  const pairs = commits.flatMap((commit) => commit.subject.map((word) => ({ word, commit })));
  for (const [word, uses] of Map.groupBy(pairs, ({ word }) => word)) {
    const tally = tallies.getOrInsertComputed(word, () => ({ subjects: 0, repositories: 0, others: new Map() }));
    const subjects = Math.min(uses.length, MAX_SUBJECTS_OF_REPOSITORY);
    tally.subjects += subjects;
    tally.repositories++;
    chance.weights.set(word, subjects);
    for (const [other, count] of countsOf(uses.map(({ commit }) => commit))) {
      const pair = tally.others.getOrInsertComputed(other, () => ({ seen: 0, expected: 0, repositories: 0 }));
      pair.seen += count * subjects / uses.length;
      if (count / uses.length >= MIN_LIFT * chance.counts.get(other)! / commits.length) pair.repositories++;
    }
  }
}

function expectedOf(word: string, other: string): number {
  return chances.reduce(
    (sum, { counts, size, weights }) => sum + (weights.get(word) ?? 0) * (counts.get(other) ?? 0) / size,
    0,
  );
}

const supported = [...tallies].filter(([, tally]) =>
  tally.repositories >= MIN_REPOSITORIES && tally.subjects >= MIN_SUBJECTS
);
/** How often a word stands at the changed place, of the times that it would not by chance. */
const presence = supported.map(([word, { subjects, others }]) => {
  const expected = expectedOf(word, word);
  return { beyondChance: (others.get(word)?.seen ?? 0) - expected, room: subjects - expected };
});
const usual = presence.reduce((sum, { beyondChance, room }) => sum + beyondChance / room, 0) / presence.length;

const entries = supported.map(([word, { subjects, others }], i): [string, string] => {
  const { beyondChance, room } = presence[i]!;
  const weight = Math.max(0, (beyondChance + PRIOR_SUBJECTS * usual) / (room + PRIOR_SUBJECTS) / usual);
  const associates = [...others].filter(([other, pair]) => other !== word && pair.repositories >= MIN_REPOSITORIES)
    .map(([other, { seen }]) => ({ other, seen, expected: expectedOf(word, other) }))
    .map(({ other, seen, expected }) => ({
      other,
      lift: seen / (expected + 1),
      excess: (seen - expected) / (subjects + PRIOR_SUBJECTS),
    }))
    .filter(({ lift, excess }) => lift >= MIN_LIFT && excess >= MIN_EXCESS)
    .sort((a, b) => b.excess - a.excess).slice(0, MAX_ASSOCIATES);
  return [
    word,
    [Math.round(100 * weight), ...associates.flatMap(({ other, excess }) => [other, Math.round(100 * excess)])].join(
      " ",
    ),
  ];
});
const table = entries.sort(([a], [b]) => a < b ? -1 : 1).map((entry) => `\n${entry.join(" ")}`).join("");
writeFileSync(new URL("../../src/rank/model/words.json", import.meta.url), `${JSON.stringify(`${table}\n`)}\n`);
console.log(`${entries.length} words; one stands at the changed place in ${Math.round(100 * usual)}% of the cases`);
