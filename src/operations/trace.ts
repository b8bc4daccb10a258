/** `trace`: the surest short chain of calls from one definition to another. */
import { isSameName } from "../languages/rules.ts";
import { rulesOf } from "../languages/table.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject, subjectOf } from "../resolve/definitions/subject.ts";
import { membersOf } from "../resolve/names/scope.ts";
import { callsIn, type CallSite, guessTargets, resolveCall } from "../resolve/references/calls.ts";
import { Confidence } from "../resolve/references/classify.ts";
import { findReferences } from "../resolve/references/find.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { type DefinitionSite, isCallable, isType, keyOf, ownersOf, scopesOf } from "../resolve/symbols.ts";
import type { Findings } from "../result/answer.ts";
import { flatMapInTurn } from "../workspace/lists.ts";
import { citeCall, citeDefinition } from "./citations.ts";
import { USUAL_NAMES } from "./usual_names.ts";

/** What each kind of step adds to the length of a chain. */
const COST = { resolved: 1, guessed: 2, nameOfGoal: 3, name: 5, usualName: 12 };
const NEAR_VISITS = 150;
const MAX_VISITS = 1000;
const MAX_APPROACHES = 40;
/** A call by name is not followed if the name has more definitions than this. */
const MAX_NAMESAKES = 32;
const MAX_QUOTED_STEPS = 8;

interface Step {
  previous?: Step;
  site?: CallSite;
  isResolved: boolean;
  /** Missing until the definitions of the name that `site` calls are looked up. */
  reached?: DefinitionSite;
}

function chainTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step = last; step.site; step = step.previous!) steps.unshift(step);
  return steps;
}

/**
 * Searches backwards from the goals. Returns the functions that are a few calls away, each with its next call towards a
 * goal.
 */
async function approachesTo(
  resolver: Resolver,
  goals: DefinitionSite[],
): Promise<Map<string, { caller: DefinitionSite; step: Step }>> {
  const approaches = new Map<string, { caller: DefinitionSite; step: Step }>();
  const known = new Map(goals.map((goal) => [keyOf(goal), goal]));
  let followed = 0;
  for (const reached of known.values()) {
    const { name } = reached.definition;
    if (followed++ >= MAX_APPROACHES) break;
    if (!goals.includes(reached) && (USUAL_NAMES.has(name) || resolver.isCommon(reached.path, name))) continue;
    for (const site of (await findReferences(resolver, subjectOf(reached), "calls")).found) {
      const definition = scopesOf(site.outline, site.call.caller).find(isCallable);
      if (!definition || site.confidence === Confidence.UNLIKELY || resolver.snapshot.roleOf(site.path) === "test") {
        continue;
      }
      const caller = { path: site.path, outline: site.outline, definition };
      if (known.has(keyOf(caller))) continue;
      known.set(keyOf(caller), caller);
      approaches.set(keyOf(caller), { caller, step: { site, reached, isResolved: site.proof !== undefined } });
    }
  }
  return approaches;
}

class Search {
  visits = 0;
  readonly #resolver: Resolver;
  readonly #goals: DefinitionSite[];
  readonly #goalKeys: Set<string>;
  readonly #seen = new Set<string>();
  /** The steps to take, by the length of their chain. */
  readonly #queue: (Step[] | undefined)[] = [];

  constructor(resolver: Resolver, goals: DefinitionSite[]) {
    this.#resolver = resolver;
    this.#goals = goals;
    this.#goalKeys = new Set(goals.map(keyOf));
  }

  async run(starts: DefinitionSite[], maxVisits: number): Promise<Step[] | undefined> {
    this.#queue[0] = starts.map((reached) => ({ reached, isResolved: true }));
    for (const [cost, steps = []] of this.#queue.entries()) {
      for (const step of steps) {
        if (step.site && step.reached && this.#goalKeys.has(keyOf(step.reached))) return chainTo(step);
        const key = step.reached ? keyOf(step.reached) : step.site!.call.name;
        if (this.#seen.has(key) || this.visits >= maxVisits) continue;
        this.#seen.add(key);
        this.visits++;
        this.#resolver.snapshot.task.signal?.throwIfAborted();
        await (step.reached ? this.#followCalls(step, step.reached, cost) : this.#followName(step, step.site!, cost));
      }
    }
  }

  #add(cost: number, step: Step, targets: (DefinitionSite | undefined)[]): void {
    (this.#queue[cost] ??= []).push(...targets.map((reached) => ({ ...step, reached })));
  }

  /** A call of a type runs its constructors, not all of its methods. */
  async #bodiesOf(step: Step, found: DefinitionSite): Promise<DefinitionSite[]> {
    if (!step.site || !isType(found.definition)) return [found];
    const names = rulesOf(found.path).constructorNames ?? [found.definition.name];
    return await flatMapInTurn(names, (name) => membersOf(this.#resolver, found, name));
  }

  async #followCalls(previous: Step, found: DefinitionSite, cost: number): Promise<void> {
    const resolver = this.#resolver;
    const bodies = await this.#bodiesOf(previous, found);
    if (bodies[0] !== found) return this.#add(cost, previous, bodies);
    for (const site of await callsIn(resolver.snapshot, found)) {
      const resolution = await resolveCall(resolver, site);
      const guess = { previous, site, isResolved: false };
      if (resolution?.kind === "defined") {
        this.#add(cost + COST.resolved, { ...guess, isResolved: true }, resolution.found);
      }
      // A call on `self`, or on a value of a written type, may reach a method of a subtype.
      if (resolution && !(resolution.kind === "defined" && ["self", "type"].includes(resolution.proof))) continue;
      const guessed = resolution ? [] : await guessTargets(resolver, site);
      this.#add(cost + COST.guessed, guess, guessed);
      if (guessed.length > 0) continue;
      const isUsual = USUAL_NAMES.has(site.call.name);
      const nameCost = resolution ? COST.name : COST.nameOfGoal;
      const goalCost = isUsual ? COST.usualName : nameCost;
      this.#add(cost + goalCost, guess, this.#goals.filter((goal) => mayCall(site, goal)));
      const mayBeOurs = site.call.receiver !== "" || rulesOf(site.path).reach !== "file";
      if (mayBeOurs && !isUsual) this.#add(cost + COST.name, guess, [undefined]);
    }
  }

  async #followName(step: Step, site: CallSite, cost: number): Promise<void> {
    const { snapshot } = this.#resolver;
    const { path, call: { name } } = site;
    const isFollowed = (other: string) => [snapshot.roleOf(path), "source"].includes(snapshot.roleOf(other));
    const declaring = this.#resolver.mentions(path, name).filter((mention) =>
      mention.looksDeclared && isFollowed(mention.path)
    );
    if (declaring.length > MAX_NAMESAKES) return;
    const namesakes = (await this.#resolver.definitions(path, name))
      .filter((found) => isCallable(found.definition) && isFollowed(found.path) && mayCall(site, found));
    if (namesakes.length <= MAX_NAMESAKES) this.#add(cost + (namesakes.length >> 3), step, namesakes);
  }
}

function mayCall({ path, call }: CallSite, { path: home, definition }: DefinitionSite): boolean {
  const rules = rulesOf(path);
  const { family, reach, ignoresCase, modulesNeedImport } = rules;
  if (!isSameName(rules, call.name, definition.name)) return false;
  const fits = call.receiver === ""
    ? reach !== "file" || ignoresCase === true
    : ownersOf(definition).length > 0 || !modulesNeedImport;
  return fits && rulesOf(home).family === family;
}

export async function trace(resolver: Resolver, from: string, to: string): Promise<Findings> {
  const { snapshot } = resolver;
  const [starts, goals] = [await findSubject(resolver, from), await findSubject(resolver, to)];
  const notes = [...starts.notes, ...goals.notes];
  if (starts.definitions.length === 0) notes.push(await unknownNameNote(resolver, from));
  if (goals.definitions.length === 0) notes.push(await unknownNameNote(resolver, to));
  if (starts.definitions.length === 0 || goals.definitions.length === 0) {
    return { results: [], notes: resolver.withBudgetNotes(notes) };
  }

  const maxVisits = MAX_VISITS * resolver.budget.scale;
  let search = new Search(resolver, goals.definitions);
  let steps = await search.run(starts.definitions, NEAR_VISITS);
  if (!steps && search.visits >= NEAR_VISITS) {
    // A goal is easier to reach when its callers count as goals too.
    const approaches = await approachesTo(resolver, goals.definitions);
    search = new Search(resolver, [...goals.definitions, ...[...approaches.values()].map(({ caller }) => caller)]);
    steps = await search.run(starts.definitions, maxVisits);
    while (steps) {
      const next = approaches.get(keyOf(steps.at(-1)!.reached!));
      if (!next) break;
      steps.push(next.step);
    }
  }
  if (!steps) {
    const isCut = search.visits >= maxVisits || resolver.budget.hasRefusedLookup;
    const cutBy = isCut ? { maxResults: resolver.budget.maxResults } : undefined;
    notes.push({ kind: "noChain", from, to, visited: search.visits, cutBy }, { kind: "valuesNotFollowed" });
    return { results: [], notes: resolver.withBudgetNotes(notes) };
  }
  const calls = steps.map(({ site, reached, isResolved }) => {
    const reason = `calls ${reached!.definition.symbol}${isResolved ? "" : ", by name"}`;
    return citeCall(snapshot, site!, {
      reason,
      primary: steps.length <= MAX_QUOTED_STEPS,
      score: 1,
      isResolved,
      target: isResolved ? reached : undefined,
    });
  });
  const end = citeDefinition(snapshot, steps.at(-1)!.reached!, { reason: "end of the chain" });
  return { results: [...calls, end], notes: resolver.withBudgetNotes(notes) };
}
