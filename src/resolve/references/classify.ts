/** Says how sure it is that a call reaches one of some definitions. */
import { placeOfCall, resolveCall, seemingTargets, type Site } from "./calls.ts";
import { rulesOf } from "../../languages/table.ts";
import { fullNameOf, importsByDeclaredName } from "../imports/exports.ts";
import type { Linker, Meaning, Proof } from "../resolver.ts";
import { newMemory } from "../../workspace/memory.ts";
import { ancestorsOf, isPrivate, placeOf, typeAround } from "../names/scope.ts";
import { type Found, isCallable, isType, keyOf, ownersOf, partsOf } from "../symbols.ts";
import { fitOfOwners, type WrittenName } from "../definitions/written_name.ts";

/** A resolved call is proved. The others match by name, and the text around them makes that more or less likely. */
export const Confidence = { RESOLVED: 0, LIKELY: 1, POSSIBLE: 2, UNLIKELY: 3 } as const;

export interface Verdict {
  confidence: typeof Confidence[keyof typeof Confidence];
  proof?: Proof;
  /** The definition that is called, if the call is resolved. */
  target?: Found;
}

/** The keys of the types that own the methods among `targets`, and of all that those inherit from. */
async function lineageOf(linker: Linker, targets: Found[]): Promise<{ types: Set<string>; ancestors: Set<string> }> {
  const lineage = { types: new Set<string>(), ancestors: new Set<string>() };
  for (const method of targets.filter(({ definition }) => definition.kind === "method")) {
    const type = await typeAround(linker, placeOf(method));
    if (!type) continue;
    lineage.types.add(keyOf(type));
    for (const base of await ancestorsOf(linker, type)) lineage.ancestors.add(keyOf(base));
  }
  return lineage;
}

/** A variable may hold any function, so a call of one is never ruled out. */
function areVariables(found: Found[]): boolean {
  return found.every(({ definition }) => !isCallable(definition) && !isType(definition));
}

/** A name may have thousands of definitions and of calls, so what depends only on the targets is worked out once. */
export class Judge {
  readonly #linker: Linker;
  readonly #wanted: WrittenName;
  readonly #targets: Found[];
  readonly #keys: Set<string>;
  readonly #remember = newMemory();

  constructor(linker: Linker, wanted: WrittenName, targets: Found[]) {
    this.#linker = linker;
    this.#wanted = wanted;
    this.#targets = targets;
    this.#keys = new Set(targets.map(keyOf));
  }

  /** Undefined for a call that provably goes elsewhere. */
  async judge(site: Site): Promise<Verdict | undefined> {
    const meaning = await resolveCall(this.#linker, site);
    if (this.#targets.length === 0) return this.#withoutTargets(site, meaning);
    if (meaning?.kind === "external") {
      return await this.#mayBeOwnCode(site, meaning.name) ? { confidence: Confidence.UNLIKELY } : undefined;
    }
    if (meaning?.kind !== "defined") return { confidence: await this.#likelihood(site) };
    const target = meaning.found.find((found) => this.#keys.has(keyOf(found)));
    if (target) return { confidence: Confidence.RESOLVED, proof: meaning.proof, target };
    if (areVariables(meaning.found)) return { confidence: Confidence.POSSIBLE };
    if (this.#isOverloaded(meaning.found)) return { confidence: Confidence.POSSIBLE };
    return meaning.proof === "self" && await this.#mayDispatch(site) ? { confidence: Confidence.LIKELY } : undefined;
  }

  /**
   * Whether an import that leads to no file may still be of the repository's code: by a path or a bundler's `@alias` that
   * is set up elsewhere, or of a module or class in one of its packages that was renamed or is generated.
   */
  async #mayBeOwnCode({ path }: Site, importedName: string): Promise<boolean> {
    const owners = importedName.replace(/^@/, "").split(/::|[./\\]/).slice(0, -1);
    const fits = (target: Found): boolean => {
      const parts = partsOf(target.outline.package ?? "");
      const isInItsPackage = importsByDeclaredName(target.path) && parts.length > 0 &&
        parts.every((part, i) => part === owners[i]);
      return isInItsPackage || fitOfOwners(target, owners) > 0;
    };
    return this.#remember(`external ${importedName}`, () => this.#targets.some(fits)) ||
      (owners.length > 1 && (await this.#linker.filesOf(path, owners[0]!)).length > 0);
  }

  /** Whether a target in another file has the same whole name, so that only the arguments' types choose. */
  #isOverloaded([found]: Found[]): boolean {
    if (!rulesOf(found!.path).overloadsAcrossFiles?.(found!.path) || isPrivate(this.#linker, found!)) return false;
    const wholeName = (one: Found) => fullNameOf(one).join(".");
    const byName = this.#remember("whole names", () => Map.groupBy(this.#targets, wholeName));
    return byName.get(wholeName(found!))?.some((target) => !isPrivate(this.#linker, target)) ?? false;
  }

  /**
   * A name that has no definition here: one from outside such as `pickle.loads`, a generated member, or one that is being
   * renamed. A call that does not spell out the owners may still be of it, unless it is known to go elsewhere.
   */
  #withoutTargets({ call }: Site, meaning: Meaning | undefined): Verdict | undefined {
    const { name, owners } = this.#wanted;
    const ending = `.${[...owners, name].join(".")}`;
    if (meaning?.kind === "external" && `.${meaning.name.split(/::|[/\\]/).join(".")}`.endsWith(ending)) {
      return { confidence: Confidence.RESOLVED, proof: "import" };
    }
    const isWritten = `.${call.receiver}.${call.name}`.toLowerCase().endsWith(ending.toLowerCase());
    if (isWritten) return { confidence: Confidence.POSSIBLE };
    const goesElsewhere = meaning?.kind === "defined"
      ? !areVariables(meaning.found)
      : meaning?.kind === "external" && !partsOf(meaning.name).includes(owners.at(-1) ?? "");
    return goesElsewhere ? undefined : { confidence: Confidence.UNLIKELY };
  }

  /** Whether a call on `self` may reach a target that overrides what it resolves to, or that this overloads. */
  async #mayDispatch(site: Site): Promise<boolean> {
    const own = await typeAround(this.#linker, placeOfCall(site));
    const { staticDispatch, overloadsInherited } = rulesOf(site.path);
    if (!own || staticDispatch) return false;
    const { types, ancestors } = await this.#remember("lineage", () => lineageOf(this.#linker, this.#targets));
    if (ancestors.has(keyOf(own))) return true;
    return overloadsInherited === true &&
      (await ancestorsOf(this.#linker, own)).some((base) => types.has(keyOf(base)));
  }

  async #likelihood(site: Site): Promise<Verdict["confidence"]> {
    const seeming = await seemingTargets(this.#linker, site);
    if (seeming.length > 0) {
      return seeming.some((found) => this.#keys.has(keyOf(found))) ? Confidence.LIKELY : Confidence.UNLIKELY;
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

  /** Whether any target in a family has no owner, and the owners of the others: in lower case, a line each. */
  #kindsIn(family: string): { hasFunction: boolean; owners: string } {
    return this.#remember(`kinds ${family}`, () => {
      const owners = this.#targets.filter(({ path }) => rulesOf(path).family === family)
        .map(({ definition }) => ownersOf(definition).at(-1));
      const lines = owners.map((owner) => owner === undefined ? "" : `${owner.toLowerCase()}\n`);
      return { hasFunction: owners.includes(undefined), owners: lines.join("") };
    });
  }
}
