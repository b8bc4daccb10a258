/**
 * Finds a repository's most-used symbols without parsing all of it. An even sample of the source shows which names many
 * files use. The index suggests where each is declared, and only those files are parsed.
 */
import { wordsOf } from "../../index/tokens/identifier.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { termsOfSpelling } from "../../index/tokens/terms.ts";
import type { Definition } from "../../syntax/facts.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { isWithin, parentOf, stemOf } from "../../workspace/paths.ts";
import { rulesOf } from "../../languages/table.ts";
import { outlineOf } from "../../resolve/symbols.ts";

interface UsedSymbol {
  path: string;
  definition: Definition;
  /** An estimate of how many source files use it. */
  users: number;
}

interface SampledFile {
  path: string;
  /** The words of the lines that look like imports. */
  imported: Set<string>;
}

/** A file that seems to declare a name, according to the index. */
interface Declarer {
  name: string;
  path: string;
  uses: number;
  /** Decides between files with as many uses. */
  fit: number;
}

const SAMPLE_FILES = 400;
const SAMPLE_CHARS = 4 * 2 ** 20;
const NAMES_PER_SYMBOL = 12;
const CLAIMS_PER_NAME = 3;
/** A name that seems to be declared in more files than this stands for many different things, and is skipped. */
const MAX_DECLARERS = 24;
const MAX_PER_FILE = 2;

/** Matches comments and strings too, so that the names inside them are passed over. */
const USE =
  /\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|(?:\/\/|# |-- ).*|"[^"\n]*"?|(?<![\p{L}\w])(?:(\p{Lu}[\p{L}\w]{2,})(?![\p{L}\w\\])|(?<![.>])([\p{L}_][\p{L}\w]{2,})\(|struct (\w+))/gu;
const IMPORT_LINE = /^[ \t]*(?:import|from|(?:pub )?use|using|alias|\} from)\b.*|\brequire\b.*|^\t(?:\w+ )?"\S+"$/gm;

/** The sampled files that use each name, the most used name first. */
function usersByName(snapshot: Snapshot, sample: string[]): [string, SampledFile[]][] {
  const users = new Map<string, SampledFile[]>();
  for (const path of sample) {
    const text = snapshot.workspace.text(path).slice(0, SAMPLE_CHARS / sample.length);
    const file = { path, imported: new Set(text.match(IMPORT_LINE)?.join(" ").match(/[\w-]+/g)) };
    const names = new Set<string | undefined>();
    for (const match of text.matchAll(USE)) names.add(match[1] ?? match[2] ?? match[3]);
    for (const name of names) {
      if (name === undefined) continue;
      if (!users.has(name)) users.set(name, []);
      users.get(name)!.push(file);
    }
  }
  return sortedBy(users, ([name, { length }]) => [-length, name]);
}

/** Whether a file could mean the definition in `path`, rather than a built-in or another of that name. */
function canSee(user: SampledFile, path: string): boolean {
  const { family, reach, headerFiles, importTarget } = rulesOf(path);
  if (user.path === path || family !== rulesOf(user.path).family) return false;
  if (reach === "everywhere") return headerFiles?.test(path) ?? true;
  if (reach !== "file" && parentOf(path) === parentOf(user.path)) return true;
  // The top folder is in nearly every import.
  const folders = parentOf(path).split("/").slice(importTarget === "folder" ? 0 : 1).slice(-2);
  return [stemOf(path), ...folders].some((word) => user.imported.has(word));
}

function declarersOf({ catalog }: Snapshot, name: string, users: SampledFile[], top: string): Declarer[] {
  const whole = wordsOf(name).join("");
  const postings = catalog.postings(termsOfSpelling(whole));
  const declarers: { path: string; isNamesake: boolean; count: number }[] = [];
  for (let i = 0; i < postings.length; i++) {
    if (!postings.looksDeclared(i) || catalog.roleOf(postings.file(i)) !== "source") continue;
    const path = catalog.paths[postings.file(i)]!;
    const isNamesake = stemOf(path).replace(/[_-]/g, "").toLowerCase() === whole;
    if (isWithin(path, top)) declarers.push({ path, isNamesake, count: postings.count(i) });
  }
  const used = declarers.filter(({ isNamesake }) => isNamesake || declarers.length <= MAX_DECLARERS)
    .map(({ path, isNamesake, count }) => ({
      name,
      path,
      uses: users.filter((user) => canSee(user, path)).length,
      fit: (isNamesake ? 100 : 0) + (rulesOf(path).headerFiles?.test(path) ? 40 : 0) + Math.min(count, 20) -
        10 * path.split("/").length,
    })).filter(({ uses }) => uses > 0);
  return sortedBy(used, ({ uses, fit, path }) => [-uses * (200 + fit), path])
    .slice(0, CLAIMS_PER_NAME);
}

/** The first of these files in which the parser finds the definition. */
async function firstConfirmed(
  snapshot: Snapshot,
  candidates: Declarer[],
): Promise<(Declarer & { definition: Definition }) | undefined> {
  for (const candidate of candidates) {
    const { definitions } = await outlineOf(snapshot, candidate.path);
    const named = definitions.filter(({ name, kind, parent }) =>
      name === candidate.name && kind !== "method" && kind !== "variable" &&
      (parent < 0 || definitions[parent]!.kind === "module")
    );
    if (named.length > 0) {
      return {
        ...candidate,
        definition: named.find(({ declaration }) => !declaration) ?? named[0]!,
      };
    }
  }
}

/** Up to `count` symbols that are defined below `top`, the most used by `sources` first. */
export async function mostUsedSymbols(
  snapshot: Snapshot,
  top: string,
  sources: string[],
  count: number,
): Promise<UsedSymbol[]> {
  const length = Math.min(sources.length, SAMPLE_FILES);
  const stride = sources.length / length;
  const sample = Array.from({ length }, (_, i) => sources[Math.floor(i * stride)]!);
  const claimed = usersByName(snapshot, sample).slice(0, NAMES_PER_SYMBOL * count)
    .map(([name, users]) => declarersOf(snapshot, name, users, top)).filter((candidates) => candidates.length > 0)
    .sort((a, b) => b[0]!.uses - a[0]!.uses);
  const symbols: UsedSymbol[] = [];
  for (const candidates of claimed.slice(0, 4 * count)) {
    if (symbols.length === count) break;
    const found = await firstConfirmed(snapshot, candidates);
    if (!found || symbols.filter(({ path }) => path === found.path).length === MAX_PER_FILE) continue;
    symbols.push({ path: found.path, definition: found.definition, users: Math.round(found.uses * stride) });
  }
  return symbols.sort((a, b) => b.users - a.users);
}
