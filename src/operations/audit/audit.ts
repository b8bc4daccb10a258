/** Finds dangerous calls. The index and then the text rule out most files, so that few are parsed. */
import { filesThatMayHold } from "../../index/prefilter.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import { ALLOWANCES, filesWithin } from "../../resolve/budget.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { definitionAt, outlineOf, parseWithCalls } from "../../resolve/symbols.ts";
import { type Citation, cite, type Findings } from "../../result/answer.ts";
import { languageOf } from "../../languages/table.ts";
import { addTo, flatMapInTurn, mapInTurn, sortedBy } from "../../workspace/lists.ts";
import { memoized } from "../../workspace/memory.ts";
import { comparePaths, isWithin } from "../../workspace/paths.ts";
import { isInScope, type Scope } from "../../workspace/scope.ts";
import { counted } from "../../workspace/text.ts";
import { type Hit, hitsIn, mayMatch, patternsOf, type RulePattern } from "./file.ts";
import { type Kind, type KindName, KINDS, type Rule, RULES } from "./rules.ts";
import { selectRules } from "./topics.ts";

interface Risk extends Citation {
  kind: KindName;
  cwe: string;
}

interface AuditOptions {
  maxResults: number;
  /** Files and folders to keep to. By default, all. */
  within?: string[];
  scope?: Scope;
}

const PRIMARY_COUNT = 3;
/** The score of a hit, by the `roleRank` of its file. */
const ROLE_WEIGHTS = [1, 1, 0.4, 0.3, 0.3, 0.2, 0.2];
const CONSTANT_WEIGHT = 0.6;

function roleWeight(snapshot: Snapshot, path: string): number {
  return ROLE_WEIGHTS[roleRank(snapshot, path)]!;
}

/** The files that the index cannot rule out. Source comes first, and in it the files that hold a rare name. */
function candidatesOf(
  snapshot: Snapshot,
  rules: Rule[],
  isWanted: (path: string) => boolean,
): [string, RulePattern[]][] {
  const { catalog } = snapshot;
  const holding = memoized((word: string) =>
    new Set(filesThatMayHold(catalog, ` ${word} `) ?? catalog.filesOfKind("text"))
  );
  const lists = rules.flatMap(patternsOf).map((target) => {
    const { languages } = target.rule;
    const [fewest, ...others] = target.words.map(holding).sort((a, b) => a.size - b.size);
    const paths = [...fewest!].filter((file) => others.every((files) => files.has(file)))
      .map((file) => catalog.paths[file]!)
      .filter((path) => languages.includes(languageOf(path)!) && isWanted(path));
    return { target, paths: paths.sort(comparePaths) };
  });
  const candidates = new Map<string, RulePattern[]>();
  for (const { target, paths } of lists.sort((a, b) => a.paths.length - b.paths.length)) {
    for (const path of paths) candidates.set(path, [...candidates.get(path) ?? [], target]);
  }
  return sortedBy(candidates, ([path]) => -roleWeight(snapshot, path));
}

async function findHits(
  snapshot: Snapshot,
  rules: Rule[],
  isWanted: (path: string) => boolean,
): Promise<{ hits: Hit[]; skipped: number }> {
  const candidates = new Map(snapshot.catalog.transaction(() => candidatesOf(snapshot, rules, isWanted)));
  const matching = new Map<string, RulePattern[]>();
  const { chosen: paths, unexamined } = filesWithin(snapshot, [...candidates.keys()], ALLOWANCES.audit, (path) => {
    const text = snapshot.workspace.text(path);
    const possible = candidates.get(path)!.filter((target) => mayMatch(target, text, languageOf(path)!));
    matching.set(path, possible);
    return possible.length > 0;
  });
  const files = await parseWithCalls(snapshot, paths);
  const hits = await flatMapInTurn(
    files,
    (file) => hitsIn({ ...file, source: snapshot.source(file.path) }, matching.get(file.path)!),
  );
  const unparsed = files.filter(({ outline }) => outline.skipped).length;
  return { hits, skipped: unexamined.length + unparsed };
}

function isHarmless({ rule, isConstant }: Hit): boolean {
  return isConstant && (KINDS[rule.kind] as Kind).needsInput === true;
}

/**
 * Sorts by score. Among equal scores it alternates between kinds, and between the files of a kind, so that a short list
 * is varied.
 */
function ranked(snapshot: Snapshot, hits: Hit[]): { hit: Hit; score: number }[] {
  const order = Object.keys(KINDS);
  const seen = new Map<string, number>();
  const turnOf = (key: string): number => addTo(seen, key, 1);
  const inOrder = sortedBy(hits, ({ path, line }) => [path, line]);
  const scored = sortedBy(inOrder, ({ rule, path }) => turnOf(`${rule.kind} ${path}`)).map((hit) => ({
    hit,
    score: roleWeight(snapshot, hit.path) * (isHarmless(hit) ? CONSTANT_WEIGHT : 1),
  }));
  return sortedBy(
    scored,
    ({ hit: { rule: { kind } }, score }) => [-score, turnOf(`${score} ${kind}`), order.indexOf(kind)],
  );
}

async function citeHit(snapshot: Snapshot, hit: Hit, score: number, primary: boolean): Promise<Risk> {
  const { path, line, label, rule: { kind } } = hit;
  const { cwe } = KINDS[kind];
  const symbol = definitionAt(await outlineOf(snapshot, path), line)?.symbol;
  const reason = `${kind}, ${cwe}${isHarmless(hit) ? ", constant arguments" : ""}`;
  const focus = label.split(".").at(-1);
  const draft = { path, startLine: line, symbol, type: "risk", reason, score, primary, focus };
  return { ...cite(snapshot.source(path), draft), kind, cwe };
}

function tally(hits: Hit[], rules: Rule[]): string {
  const kinds = Object.keys(KINDS).filter((kind) => rules.some((rule) => rule.kind === kind));
  const counts = kinds.map((kind) => ({ kind, count: hits.filter((hit) => hit.rule.kind === kind).length }));
  const found = counts.filter(({ count }) => count > 0).map(({ kind, count }) => `${count} ${kind}`);
  const absent = counts.filter(({ count }) => count === 0).map(({ kind }) => kind);
  return [found.join(", "), absent.length > 0 && `no hit for ${absent.join(", ")}`].filter(Boolean).join("; ");
}

/** `topic` is plain words. An empty one selects every rule. */
export async function audit(snapshot: Snapshot, topic: string, options: AuditOptions): Promise<Findings> {
  const { rules, unknown } = selectRules(topic);
  const notes = unknown.length > 0 ? [`no audit rule for: ${unknown.slice(0, 8).join(", ")}`] : [];
  if (unknown.length > 0 && rules.length === RULES.length) {
    return { results: [], notes: [...notes, `the kinds are ${Object.keys(KINDS).join(", ")}`] };
  }
  const { within = [], scope } = options;
  const isWanted = (path: string): boolean =>
    (within.length === 0 || within.some((top) => isWithin(path, top))) && isInScope(path, scope);
  const { hits, skipped } = await findHits(snapshot, rules, isWanted);
  const best = ranked(snapshot, hits).slice(0, options.maxResults);
  const results = await mapInTurn(
    best,
    ({ hit, score }, i) => citeHit(snapshot, hit, score, i < PRIMARY_COUNT && score === best[0]!.score),
  );
  notes.push(tally(hits, rules));
  if (skipped > 0) notes.push(`${counted(skipped, "file")} past the work limit not checked; name a topic or a folder`);
  return { results, notes, total: hits.length };
}
