/** The calls below a request's handler, a few levels deep. */
import { wordsOf } from "../index/tokens/identifier.ts";
import { guessTargets, resolveCall } from "../resolve/references/calls.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { definesCallable, type DefinitionSite, hasBody, keyOf } from "../resolve/symbols.ts";
import type { Citation } from "../result/answer.ts";
import { firstOfEach, flatMapInTurn, sortedBy } from "../workspace/lists.ts";
import { citeDefinition } from "./citations.ts";

/** How many definitions are listed on each level. */
const LEVEL_SIZES = [8, 5, 3];
/** The code of this many of them is quoted. */
const MAX_WITH_CODE = 2;

interface Step {
  caller: DefinitionSite;
  callee: DefinitionSite;
  isResolved: boolean;
}

/** The calls that the lines of a definition make to functions of the repository. */
async function stepsFrom(resolver: Resolver, caller: DefinitionSite): Promise<Step[]> {
  const { path, outline, definition } = caller;
  const [calls = []] = await resolver.snapshot.calls([path]);
  const steps: Step[] = [];
  // A handler that is written inside its route's declaration may have no definition, so the lines decide.
  for (const call of calls.filter(({ line }) => definition.nameLine <= line && line <= definition.endLine)) {
    const resolution = await resolveCall(resolver, { path, outline, call });
    if (resolution && resolution.kind !== "defined") continue;
    const found = resolution?.found ?? await guessTargets(resolver, { path, outline, call });
    const functions = found.filter(definesCallable);
    const callee = functions.find(hasBody) ?? functions[0];
    if (callee) steps.push({ caller, callee, isResolved: resolution !== undefined });
  }
  return steps;
}

/**
 * The work of a handler such as `updateEntry` is usually done by a function of a like name, and otherwise by a long one.
 * So those come first on each level.
 */
export async function chainBelow(resolver: Resolver, handler: DefinitionSite): Promise<Citation[]> {
  const words = new Set(wordsOf(handler.definition.name));
  const likeness = ({ callee }: Step) => wordsOf(callee.definition.name).filter((word) => words.has(word)).length;
  const length = ({ callee: { definition } }: Step) => definition.endLine - definition.startLine;
  const seen = new Set([keyOf(handler)]);
  const chain: Citation[] = [];
  let callers = [handler];
  for (const [depth, size] of LEVEL_SIZES.entries()) {
    const all = await flatMapInTurn(callers, (caller) => stepsFrom(resolver, caller));
    const steps = firstOfEach(all, ({ callee }) => keyOf(callee)).filter(({ callee }) => !seen.has(keyOf(callee)));
    for (const { callee } of steps) seen.add(keyOf(callee));
    const kept = sortedBy(steps, (step) => [-likeness(step), -length(step)]).slice(0, size);
    for (const { caller, callee, isResolved } of kept) {
      const reason = `called by ${caller === handler ? "the handler" : caller.definition.symbol}${
        isResolved ? "" : ", by name"
      }`;
      const primary = chain.length < MAX_WITH_CODE;
      chain.push(citeDefinition(resolver.snapshot, callee, { reason, primary, score: 0.8 - depth / 5 }));
    }
    callers = kept.map(({ callee }) => callee);
  }
  return chain;
}
