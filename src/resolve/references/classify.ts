/** Decides whether a call reaches one of the target definitions, and how certain that is. */
import { rulesOf } from "../../languages/table.ts";
import { newMemory } from "../../workspace/memory.ts";
import { fitOfOwners, type WrittenName } from "../definitions/written_name.ts";
import { importsByDeclaredName } from "../imports/bindings.ts";
import { fullNameOf } from "../imports/exports.ts";
import { ancestorsOf, positionOf, typeAround } from "../names/scope.ts";
import { isPrivate } from "../names/without_import.ts";
import type { Proof, Resolution, Resolver, TypedMember } from "../resolver.ts";
import { type DefinitionSite, isCallable, isType, keyOf, ownerNameOf, packageOf, partsOf } from "../symbols.ts";
import { ownerOf, routeTo } from "../types/dispatch.ts";
import {
  argumentCountOf,
  type CallSite,
  guessTargets,
  isCallOfParameter,
  mayBeDetachedMethod,
  positionOfCall,
  resolveCall,
  resolveDetached,
} from "./calls.ts";

/** A resolved call is proved. The others match by name, and the text around them makes that more or less likely. */
export const Confidence = { RESOLVED: 0, LIKELY: 1, POSSIBLE: 2, UNLIKELY: 3 } as const;

/** Up to this many definitions are each compared with the type of a receiver. */
const MAX_COMPARED_TARGETS = 60;
const MAX_SEARCHED_OWNERS = 4;

/** `x instanceof T`, `x is T` and `isinstance(x, (T, U))`. One of the first two groups is the variable, and the last has the types. */
const TYPE_TEST = /(?:isinstance\((?:\w+\.)*(\w+), \(?| (?:instanceof|!?is) (?<=(\w+) \S+ ))([\w.]+(?:, [\w.]+)*)/g;

/** `isDisk(x)` and `x as Disk`, after which `x` may have the type that they name. */
const GUARD =
  /\b(?:is|assert(?:Is)?)(?<guarded>[A-Z]\w*)\((?:\w+\.)*(?<argument>\w+)\)| as (?<=(?<operand>\w+) as )(?<cast>\w+)/g;
/** `when (x)` and `match x:`, whose branches name only the types. */
const SUBJECT_OF_CASES = /\bwhen ?\((?:\w+\.)*(\w+)\)|\bmatch (?:\w+\.)*(\w+):/g;
const TYPE_OF_CASE = /\bis (\w+) ->|\bcase (\w+)\(/g;

/** The variables that a text tests for being of one of these types. */
function variablesTestedFor(text: string, types: Set<string | undefined>): Set<string | undefined> {
  const tested = new Set<string | undefined>();
  for (const [, argument, operand, named] of text.matchAll(TYPE_TEST)) {
    if (named!.split(/\W+/).some((type) => types.has(type))) tested.add(argument ?? operand);
  }
  for (const { groups } of text.matchAll(GUARD)) {
    if (types.has(groups!.guarded ?? groups!.cast)) tested.add(groups!.argument ?? groups!.operand);
  }
  if ([...text.matchAll(TYPE_OF_CASE)].some(([, first, second]) => types.has(first ?? second))) {
    for (const [, first, second] of text.matchAll(SUBJECT_OF_CASES)) tested.add(first ?? second);
  }
  return tested;
}

export interface Classification {
  confidence: typeof Confidence[keyof typeof Confidence];
  proof?: Proof;
  /** The definition that is called, if the call is resolved. */
  target?: DefinitionSite;
  /** Says how the call reaches a definition that it does not name: `through Store.load`. */
  label?: string;
}

/** The keys of the types that own the methods among `targets`, and of all that those inherit from. */
async function lineageOfTargets(
  resolver: Resolver,
  targets: DefinitionSite[],
): Promise<{ types: Set<string>; ancestors: Set<string> }> {
  const lineage = { types: new Set<string>(), ancestors: new Set<string>() };
  for (const method of targets.filter(({ definition }) => definition.kind === "method")) {
    const type = await typeAround(resolver, positionOf(method));
    if (!type) continue;
    lineage.types.add(keyOf(type));
    for (const base of await ancestorsOf(resolver, type)) lineage.ancestors.add(keyOf(base));
  }
  return lineage;
}

/** A variable may hold any function, so a call of one is never ruled out. */
function areVariables(found: DefinitionSite[]): boolean {
  return found.every(({ definition }) => !isCallable(definition) && !isType(definition));
}

/**
 * Classifies calls against one set of targets. A name may have thousands of definitions and calls, so whatever depends
 * only on the targets is computed once.
 */
export class CallClassifier {
  readonly #resolver: Resolver;
  readonly #wanted: WrittenName;
  readonly #targets: DefinitionSite[];
  readonly #keys: Set<string>;
  readonly #remember = newMemory();

  constructor(resolver: Resolver, wanted: WrittenName, targets: DefinitionSite[]) {
    this.#resolver = resolver;
    this.#wanted = wanted;
    this.#targets = targets;
    this.#keys = new Set(targets.map(keyOf));
  }

  /** Undefined for a call that provably goes elsewhere. */
  async classify(site: CallSite): Promise<Classification | undefined> {
    const resolution = await resolveCall(this.#resolver, site);
    if (this.#targets.length === 0) {
      return this.#withoutTargets(site, resolution ?? await resolveDetached(this.#resolver, site));
    }
    if (resolution?.kind === "external") {
      if (resolution.typed) return this.#indirect(site, resolution.typed);
      return await this.#mayBeOwnCode(site, resolution.name) ? { confidence: Confidence.UNLIKELY } : undefined;
    }
    if (resolution?.kind !== "defined") {
      if (await this.#isImpossible(site)) return undefined;
      return await this.#isTakenFromOtherType(site) ? undefined : { confidence: await this.#likelihood(site) };
    }
    const target = resolution.found.find((found) => this.#keys.has(keyOf(found)));
    if (target && resolution.typed?.isUncertain) return { confidence: Confidence.LIKELY };
    if (target) return { confidence: Confidence.RESOLVED, proof: resolution.proof, target };
    const indirect = resolution.typed && await this.#indirect(site, resolution.typed);
    if (indirect) return indirect;
    if (areVariables(resolution.found) && !resolution.typed?.isField) return { confidence: Confidence.POSSIBLE };
    if (this.#mayBeDeclaredByTarget(resolution.found)) return { confidence: Confidence.POSSIBLE };
    if (this.#isOverloaded(resolution.found)) return { confidence: Confidence.POSSIBLE };
    const isOnSelf = resolution.proof === "self" && !resolution.typed;
    return isOnSelf && await this.#mayDispatch(site) ? { confidence: Confidence.LIKELY } : undefined;
  }

  /** Classifies a call whose receiver has a known type, and whose method is no target. */
  async #indirect(site: CallSite, typed: TypedMember): Promise<Classification | undefined> {
    if (this.#mayBeNarrowed(site)) return { confidence: Confidence.POSSIBLE };
    const count = argumentCountOf(this.#resolver, site);
    const { types, found, ...others } = typed;
    const key = [count, JSON.stringify(others), ...[...types, ...found].map(keyOf)].join("\n");
    return await this.#remember(`indirect ${key}`, async () => {
      if (this.#targets.length > MAX_COMPARED_TARGETS) return this.#indirectAmongMany(site, typed);
      for (const target of this.#targets) {
        const route = await routeTo(this.#resolver, typed, target, count);
        if (route?.through) return { confidence: Confidence.LIKELY, label: `through ${route.through}` };
        if (route) return { confidence: Confidence.POSSIBLE };
      }
    });
  }

  /** Whether the file tests the receiver for being of a target's type, after which its declared type no longer holds. */
  #mayBeNarrowed({ path, call: { receiver } }: CallSite): boolean {
    const tested = this.#remember(`type tests ${path}`, () => {
      const owners = this.#remember(
        "owners",
        () => new Set(this.#targets.map(({ definition }) => ownerNameOf(definition))),
      );
      const { text } = this.#resolver.snapshot.source(path);
      // A search for the few owners is much quicker than one for the tests.
      const namesOwner = owners.size > MAX_SEARCHED_OWNERS ||
        [...owners].some((owner) => owner && text.includes(owner));
      return variablesTestedFor(namesOwner ? text : "", owners);
    });
    return tested.has(receiver.replace(/^.*\W/, ""));
  }

  /** Whether a method of an object literal may be known to its callers as a target, which is a method of an interface. */
  #mayBeDeclaredByTarget([found]: DefinitionSite[]): boolean {
    const parent = found!.outline.definitions[found!.definition.parent];
    if (found!.definition.kind !== "method" || (parent?.kind !== "constant" && parent?.kind !== "variable")) {
      return false;
    }
    return this.#remember("has declaration", () => this.#targets.some(({ definition }) => definition.declaration));
  }

  /** A rougher test than `routeTo`, which takes no longer for more targets. */
  async #indirectAmongMany(
    { path }: CallSite,
    { types, found, isField }: TypedMember,
  ): Promise<Classification | undefined> {
    const { ancestors } = await this.#remember("lineage", () => lineageOfTargets(this.#resolver, this.#targets));
    if (types.some((type) => ancestors.has(keyOf(type)))) return { confidence: Confidence.LIKELY };
    const isOpen = found.length === 0 || isField || rulesOf(path).overloadsInherited ||
      types.some(({ definition }) => definition.kind === "type");
    return isOpen ? { confidence: Confidence.UNLIKELY } : undefined;
  }

  /** Whether an unresolved call is that of a parameter, or has no receiver although every target needs one. */
  async #isImpossible(site: CallSite): Promise<boolean> {
    const resolver = this.#resolver;
    if (site.call.receiver !== "" || rulesOf(site.path).implicitSelf) return false;
    if (await isCallOfParameter(resolver, site)) return true;
    const areMethods = await this.#remember("are methods", async () => {
      for (const target of this.#targets) if (!await ownerOf(resolver, target)) return false;
      return true;
    });
    return areMethods && !await mayBeDetachedMethod(resolver, site);
  }

  /** Whether a bare call is that of a member which was taken from an object that cannot have a target. */
  async #isTakenFromOtherType(site: CallSite): Promise<boolean> {
    const resolution = await resolveDetached(this.#resolver, site);
    const typed = resolution?.kind === "module" ? undefined : resolution?.typed;
    if (!typed || typed.found.some((found) => this.#keys.has(keyOf(found)))) return false;
    return !await this.#indirect(site, typed);
  }

  /**
   * Whether an import that leads to no file may still refer to a target. Its search path or its bundler's `@alias` may
   * be configured where we do not look, or its module may be generated or have been renamed.
   */
  async #mayBeOwnCode({ path }: CallSite, importedName: string): Promise<boolean> {
    const owners = importedName.replace(/^@/, "").split(/::|[./\\]/).slice(0, -1);
    const fits = (target: DefinitionSite): boolean => {
      const parts = partsOf(packageOf(target));
      const isInItsPackage = importsByDeclaredName(target.path) && parts.length > 0 &&
        parts.every((part, i) => part === owners[i]);
      return isInItsPackage || fitOfOwners(target, owners) > 0;
    };
    if (this.#remember(`external ${importedName}`, () => this.#targets.some(fits))) return true;
    // The first part of a declared package, such as `java` or `org`, is shared by everyone.
    const start = rulesOf(path).packagesDoNotNest ? owners.slice(0, 2).join(".") : owners[0]!;
    return owners.length > 1 && (await this.#resolver.filesOf(path, start)).length > 0;
  }

  /**
   * Whether a target in another file has the same qualified name, so that only the types of the arguments could tell
   * them apart.
   */
  #isOverloaded([found]: DefinitionSite[]): boolean {
    if (!rulesOf(found!.path).overloadsAcrossFiles?.(found!.path) || isPrivate(this.#resolver, found!)) return false;
    const wholeName = (one: DefinitionSite) => fullNameOf(one).join(".");
    const byName = this.#remember("whole names", () => Map.groupBy(this.#targets, wholeName));
    return byName.get(wholeName(found!))?.some((target) => !isPrivate(this.#resolver, target)) ?? false;
  }

  /**
   * Classifies a call when the name has no definition in the repository: it is external, like `pickle.loads`, or
   * generated, or being renamed. A call that omits the owners still counts, unless it resolves to something else.
   */
  async #withoutTargets(site: CallSite, resolution: Resolution | undefined): Promise<Classification | undefined> {
    const { call } = site;
    const { name, owners } = this.#wanted;
    const ending = `.${[...owners, name].join(".")}`;
    if (resolution?.kind === "external" && `.${resolution.name.split(/::|[/\\]/).join(".")}`.endsWith(ending)) {
      return { confidence: Confidence.RESOLVED, proof: "import" };
    }
    const isWritten = `.${call.receiver}.${call.name}`.toLowerCase().endsWith(ending.toLowerCase());
    if (isWritten) return { confidence: Confidence.POSSIBLE };
    if (!resolution && owners.length > 0 && await isCallOfParameter(this.#resolver, site)) return undefined;
    if (resolution?.kind === "external" && resolution.typed?.isAnonymous) return { confidence: Confidence.UNLIKELY };
    const goesElsewhere = resolution?.kind === "defined"
      ? !areVariables(resolution.found) || resolution.typed?.isField
      : resolution?.kind === "external" && !partsOf(resolution.name).includes(owners.at(-1) ?? "");
    return goesElsewhere ? undefined : { confidence: Confidence.UNLIKELY };
  }

  /**
   * Whether a call on `self` may reach a target at run time, because the target overrides or overloads the resolved
   * method.
   */
  async #mayDispatch(site: CallSite): Promise<boolean> {
    const own = await typeAround(this.#resolver, positionOfCall(site));
    const { staticDispatch, overloadsInherited } = rulesOf(site.path);
    if (!own || staticDispatch) return false;
    const { types, ancestors } = await this.#remember("lineage", () => lineageOfTargets(this.#resolver, this.#targets));
    if (ancestors.has(keyOf(own))) return true;
    return overloadsInherited === true &&
      (await ancestorsOf(this.#resolver, own)).some((base) => types.has(keyOf(base)));
  }

  async #likelihood(site: CallSite): Promise<Classification["confidence"]> {
    // Where typings are recorded, they have already said all that the nearby lines could.
    const guessed = rulesOf(site.path).typing ? [] : await guessTargets(this.#resolver, site);
    if (guessed.length > 0) {
      return guessed.some((found) => this.#keys.has(keyOf(found))) ? Confidence.LIKELY : Confidence.UNLIKELY;
    }
    const { receiver } = site.call;
    const { family, implicitSelf, reach, receiverMeansMember, capitalsAreTypes } = rulesOf(site.path);
    const { hasFunction, owners } = this.#kindsIn(family);
    const mayBeMember = owners !== "" && (receiver !== "" || implicitSelf === true);
    const mayBeFunction = hasFunction && (receiver === "" ? reach !== "file" : !receiverMeansMember);
    if (!mayBeMember && !mayBeFunction) return Confidence.UNLIKELY;
    const last = receiver.slice(receiver.lastIndexOf(".") + 1).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const isNamedAfterOwner = last.length > 2 && owners.includes(`${last}\n`);
    if (isNamedAfterOwner) return Confidence.LIKELY;
    const isOtherType = capitalsAreTypes && /^[A-Z]+[a-z]\w*$/.test(receiver);
    return isOtherType ? Confidence.UNLIKELY : Confidence.POSSIBLE;
  }

  /**
   * Of the targets in one family of languages: whether any is a free function, and the owners of the others, in lower
   * case and one to a line.
   */
  #kindsIn(family: string): { hasFunction: boolean; owners: string } {
    return this.#remember(`kinds ${family}`, () => {
      const owners = this.#targets.filter(({ path }) => rulesOf(path).family === family)
        .map(({ definition }) => ownerNameOf(definition));
      const lines = owners.map((owner) => owner === undefined ? "" : `${owner.toLowerCase()}\n`);
      return { hasFunction: owners.includes(undefined), owners: lines.join("") };
    });
  }
}
