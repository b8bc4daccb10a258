/** `trace`: the surest short chain of calls from one definition to another. */
import { isSameName } from "../languages/rules.ts";
import { rulesOf } from "../languages/table.ts";
import { unknownNameNote } from "../resolve/definitions/near_names.ts";
import { findSubject, subjectOf } from "../resolve/definitions/targets.ts";
import { membersOf } from "../resolve/names/scope.ts";
import { callsIn, resolveCall, seemingTargets, type Site } from "../resolve/references/calls.ts";
import { Confidence } from "../resolve/references/classify.ts";
import { findReferences, listOf } from "../resolve/references/find.ts";
import type { Linker } from "../resolve/resolver.ts";
import { type Found, isCallable, isType, keyOf, ownersOf, scopesOf } from "../resolve/symbols.ts";
import type { Findings } from "../result/answer.ts";
import { citeCall, citeDefinition } from "./citations.ts";

/** What each kind of step adds to the length of a chain. */
const COST = { resolved: 1, seeming: 2, nameOfGoal: 3, name: 5, usualName: 12 };
/** On a value of unknown type, these are far more often methods of a built-in collection or string. */
const USUAL_NAMES = new Set(
  ("add append clear clone contains copy count delete extend filter find format get has index insert items join keys len length map next pop push put remove replace reverse set size sort split toString update values")
    .split(" "),
);
const NEAR_VISITS = 150;
const MAX_VISITS = 1000;
const MAX_APPROACHES = 40;
/** A name with more definitions than this says too little to be followed. */
const MAX_NAMESAKES = 32;
const MAX_QUOTED_STEPS = 8;

interface Step {
  previous?: Step;
  site?: Site;
  isResolved: boolean;
  /** Missing until the definitions of the name that `site` calls are looked up. */
  reached?: Found;
}

function chainTo(last: Step): Step[] {
  const steps: Step[] = [];
  for (let step = last; step.site; step = step.previous!) steps.unshift(step);
  return steps;
}

/** The functions that are a few calls from a goal, each with its step towards it. */
async function approachesTo(linker: Linker, goals: Found[]): Promise<Map<string, { caller: Found; step: Step }>> {
  const approaches = new Map<string, { caller: Found; step: Step }>();
  const known = new Map(goals.map((goal) => [keyOf(goal), goal]));
  let followed = 0;
  for (const reached of known.values()) {
    const { name } = reached.definition;
    if (followed++ >= MAX_APPROACHES) break;
    if (!goals.includes(reached) && (USUAL_NAMES.has(name) || linker.isCommon(reached.path, name))) continue;
    for (const site of listOf(await findReferences(linker, subjectOf(reached), "calls"))) {
      const definition = scopesOf(site.outline, site.call.caller).find(isCallable);
      if (!definition || site.confidence === Confidence.UNLIKELY || linker.snapshot.roleOf(site.path) === "test") {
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
  readonly #linker: Linker;
  readonly #goals: Found[];
  readonly #goalKeys: Set<string>;
  readonly #seen = new Set<string>();
  /** The steps to take, by the length of their chain. */
  readonly #queue: (Step[] | undefined)[] = [];

  constructor(linker: Linker, goals: Found[]) {
    this.#linker = linker;
    this.#goals = goals;
    this.#goalKeys = new Set(goals.map(keyOf));
  }

  async run(starts: Found[], maxVisits: number): Promise<Step[] | undefined> {
    this.#queue[0] = starts.map((reached) => ({ reached, isResolved: true }));
    for (const [cost, steps = []] of this.#queue.entries()) {
      for (const step of steps) {
        if (step.site && step.reached && this.#goalKeys.has(keyOf(step.reached))) return chainTo(step);
        const key = step.reached ? keyOf(step.reached) : step.site!.call.name;
        if (this.#seen.has(key) || this.visits >= maxVisits) continue;
        this.#seen.add(key);
        this.visits++;
        this.#linker.snapshot.task.signal?.throwIfAborted();
        await (step.reached ? this.#followCalls(step, step.reached, cost) : this.#followName(step, step.site!, cost));
      }
    }
  }

  #add(cost: number, step: Step, targets: (Found | undefined)[]): void {
    (this.#queue[cost] ??= []).push(...targets.map((reached) => ({ ...step, reached })));
  }

  /** A call of a type runs its constructors, not all of its methods. */
  async #bodiesOf(step: Step, found: Found): Promise<Found[]> {
    if (!step.site || !isType(found.definition)) return [found];
    const bodies: Found[] = [];
    for (const name of rulesOf(found.path).constructorNames ?? [found.definition.name]) {
      bodies.push(...await membersOf(this.#linker, found, name));
    }
    return bodies;
  }

  async #followCalls(previous: Step, found: Found, cost: number): Promise<void> {
    const linker = this.#linker;
    const bodies = await this.#bodiesOf(previous, found);
    if (bodies[0] !== found) return this.#add(cost, previous, bodies);
    for (const site of await callsIn(linker.snapshot, found)) {
      const meaning = await resolveCall(linker, site);
      const guess = { previous, site, isResolved: false };
      if (meaning?.kind === "defined") this.#add(cost + COST.resolved, { ...guess, isResolved: true }, meaning.found);
      // A call on `self` may reach a method of a subclass.
      if (meaning && !(meaning.kind === "defined" && meaning.proof === "self")) continue;
      const seeming = meaning ? [] : await seemingTargets(linker, site);
      this.#add(cost + COST.seeming, guess, seeming);
      if (seeming.length > 0) continue;
      const isUsual = USUAL_NAMES.has(site.call.name);
      const nameCost = meaning ? COST.name : COST.nameOfGoal;
      const goalCost = isUsual ? COST.usualName : nameCost;
      this.#add(cost + goalCost, guess, this.#goals.filter((goal) => mayCall(site, goal)));
      const mayBeOurs = site.call.receiver !== "" || rulesOf(site.path).reach !== "file";
      if (mayBeOurs && !isUsual) this.#add(cost + COST.name, guess, [undefined]);
    }
  }

  async #followName(step: Step, site: Site, cost: number): Promise<void> {
    const { snapshot } = this.#linker;
    const { path, call: { name } } = site;
    const isFollowed = (other: string) => [snapshot.roleOf(path), "source"].includes(snapshot.roleOf(other));
    const declaring = this.#linker.mentions(path, name).filter((mention) =>
      mention.looksDeclared && isFollowed(mention.path)
    );
    if (declaring.length > MAX_NAMESAKES) return;
    const namesakes = (await this.#linker.definitions(path, name))
      .filter((found) => isCallable(found.definition) && isFollowed(found.path) && mayCall(site, found));
    if (namesakes.length <= MAX_NAMESAKES) this.#add(cost + (namesakes.length >> 3), step, namesakes);
  }
}

function mayCall({ path, call }: Site, { path: home, definition }: Found): boolean {
  const rules = rulesOf(path);
  const { family, reach, ignoresCase, modulesNeedImport } = rules;
  if (!isSameName(rules, call.name, definition.name)) return false;
  const fits = call.receiver === ""
    ? reach !== "file" || ignoresCase === true
    : ownersOf(definition).length > 0 || !modulesNeedImport;
  return fits && rulesOf(home).family === family;
}

export async function trace(linker: Linker, from: string, to: string): Promise<Findings> {
  const { snapshot } = linker;
  const [starts, goals] = [await findSubject(linker, from), await findSubject(linker, to)];
  const notes = [...starts.notes, ...goals.notes];
  if (starts.definitions.length === 0) notes.push(await unknownNameNote(linker, from));
  if (goals.definitions.length === 0) notes.push(await unknownNameNote(linker, to));
  if (starts.definitions.length === 0 || goals.definitions.length === 0) {
    return { results: [], notes: [...notes, ...linker.budget.takeNotes()] };
  }

  const maxVisits = MAX_VISITS * linker.budget.scale;
  let search = new Search(linker, goals.definitions);
  let steps = await search.run(starts.definitions, NEAR_VISITS);
  if (!steps && search.visits >= NEAR_VISITS) {
    // The far end is easier to hit once it is widened by its callers.
    const approaches = await approachesTo(linker, goals.definitions);
    search = new Search(linker, [...goals.definitions, ...[...approaches.values()].map(({ caller }) => caller)]);
    steps = await search.run(starts.definitions, maxVisits);
    while (steps) {
      const next = approaches.get(keyOf(steps.at(-1)!.reached!));
      if (!next) break;
      steps.push(next.step);
    }
  }
  if (!steps) {
    const isCut = search.visits >= maxVisits || linker.budget.hasRefusedLookup;
    const cutBy = isCut ? { maxResults: linker.budget.maxResults } : undefined;
    notes.push({ kind: "noChain", from, to, visited: search.visits, cutBy }, { kind: "valuesNotFollowed" });
    return { results: [], notes: [...notes, ...linker.budget.takeNotes()] };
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
  return { results: [...calls, end], notes: [...notes, ...linker.budget.takeNotes()] };
}
