/** "Understand X": its body, and a few of its callers, callees and tests, chosen to fit the budget together. */
import { callees } from "../../operations/callees.ts";
import { callers } from "../../operations/callers.ts";
import { testsOfName } from "../../operations/tests/tests.ts";
import { nameInFile } from "../../resolve/definitions/written_name.ts";
import type { Citation } from "../../result/answer.ts";
import { hasNote } from "../../result/notes.ts";
import { holdsLine } from "../../workspace/lines.ts";
import { firstOfEach } from "../../workspace/lists.ts";
import { counted } from "../../workspace/text.ts";
import { outline } from "./outline.ts";
import { joinResults, type Route, secondary } from "./route.ts";
import { setting } from "./setting.ts";
import { definitionsOf, qualifiedName, uses, VALUES } from "./symbol.ts";

/** The bytes for each token of the budget that related places may take. The body gets the rest. */
const RELATED_BYTES_PER_TOKEN = 0.8;
/** What a result's line takes besides its path, symbol and reason. */
const LINE_BYTES = 14;
/**
 * One result is cited for this many tokens of budget, which is enough to find distinct callers among the call sites.
 */
const TOKENS_PER_CITED = 8;

/** Takes results from the lists in turn while there is room, and at least one from each. */
function fairShares(lists: Citation[][], room: number): Citation[] {
  const taken = new Set<Citation>();
  for (let turn = 0; lists.some((list) => turn < list.length); turn++) {
    for (const result of lists.flatMap((list) => list[turn] ?? [])) {
      room -= result.path.length + result.symbol.length + result.reason.length + LINE_BYTES;
      if (turn === 0 || room >= 0) taken.add(result);
    }
  }
  return lists.flat().filter((result) => taken.has(result));
}

export const understand: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const ofFile = intent.isCode && /[./]/.test(intent.subject) && await outline(resolver, intent, options);
  if (ofFile) return ofFile;
  const defined = await definitionsOf(resolver, intent, options.scope);
  const [best, ...others] = defined.results;
  if (!best) return defined;
  if (VALUES.has(best.type)) return /\p{Ll}/u.test(intent.subject) ? defined : setting(resolver, intent, options);

  const name = others.length > 0 ? nameInFile(best.path, best.symbol) : qualifiedName(intent);
  const limits = { maxCited: Math.ceil(options.maxTokens / TOKENS_PER_CITED) };
  const calling = await callers(resolver, name, { ...limits, scope: options.scope });
  const called = await callees(resolver, name, limits);
  const covering = await testsOfName(resolver, name, limits);

  const isOutside = ({ path, startLine }: Citation): boolean => path !== best.path || !holdsLine(best, startLine);
  const tested = covering.results.map((test) => secondary(test, "tests it"));
  const isTest = ({ path }: Citation): boolean => snapshot.roleOf(path) === "test";
  const outsiders = calling.results.filter((call) => isOutside(call) && !(isTest(call) && tested.length > 0));
  const callersShown = firstOfEach(outsiders, ({ path, symbol }) => `${path} ${symbol}`)
    .map((call) =>
      secondary(call, "confidence" in call && call.confidence === "name" ? "calls it, by name" : "calls it")
    );
  // A type is used in many ways besides being constructed.
  const used = best.type === "class" || best.type === "type" ? await uses(resolver, intent, options) : undefined;
  const users = (used?.results ?? []).filter((use) => use.type === "reference" && isOutside(use))
    .map((use) => secondary({ ...use, type: "use" }));
  const ownCallees = called.results.filter(({ target }) => target);
  const calleesShown = firstOfEach(ownCallees, ({ target }) => target!).map((call) => secondary(call));
  const rivals = others.filter(({ score }) => score === best.score);

  const totals = [counted(calling.total ?? 0, "call site"), counted(covering.total ?? covering.results.length, "test")];
  if (others.length > 0) totals.push(counted(others.length, "other definition"));
  const isPartial = hasNote(calling.notes, "unexaminedFiles");
  const lists = [
    firstOfEach([...callersShown, ...users], ({ file }) => file),
    calleesShown,
    tested,
    rivals.map((one) => secondary(one, "has the same name")),
  ];
  const related = fairShares(lists, options.maxTokens * RELATED_BYTES_PER_TOKEN);
  return {
    results: joinResults([best], related.map((one) => ({ ...one, score: Math.min(one.score, 0.6) }))),
    notes: [
      `${isPartial ? "at least " : ""}${totals.join(", ")} in all; callers and tests list them`,
      ...defined.notes,
    ],
  };
};
