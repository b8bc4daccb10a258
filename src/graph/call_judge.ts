/** Says how sure it is that a call reaches one of some definitions. */
import { placeOfCall, resolveCall, seemingTargets, type Site } from "./calls.ts";
import { dialectOf } from "./dialects.ts";
import { fullNameOf } from "./exports.ts";
import type { Linker, Meaning, Proof } from "./linker.ts";
import { ancestorsOf, isPrivate, placeOf, typeAround } from "./scope.ts";
import { type Found, isCallable, isType, keyOf, ownersOf } from "./symbols.ts";
import { fitOfOwners, type WrittenName } from "./written_name.ts";

/** A resolved call is proved. The others match by name, and the text around them makes that more or less likely. */
export const Confidence = { RESOLVED: 0, LIKELY: 1, POSSIBLE: 2, UNLIKELY: 3 } as const;

export interface Verdict {
  confidence: typeof Confidence[keyof typeof Confidence];
  proof?: Proof;
  /** The definition that is called, if the call is resolved. */
  target?: Found;
}

const OVERLOADED_ACROSS_FILES = /\.(?:kts?|swift|scala|cs|cc|cpp|cxx|hh|hpp|h)$/;
/** Where only types start with a capital, a receiver that does so names its type. */
const CAPITALS_ARE_TYPES = new Set(["python", "ecmascript", "rust", "jvm", "ruby", "swift", "dart", "elixir"]);

export class Judge {
  readonly #linker: Linker;
  readonly #wanted: WrittenName;
  readonly #targets: Found[];
  readonly #keys: Set<string>;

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
      // The import may be of the repository's own code, by a path that is set up outside it.
      const owners = meaning.name.split(/::|[./\\]/).slice(0, -1);
      return this.#targets.some((target) => fitOfOwners(target, owners) > 0)
        ? { confidence: Confidence.UNLIKELY }
        : undefined;
    }
    if (meaning?.kind !== "defined") return { confidence: await this.#likelihood(site) };
    const target = meaning.found.find((found) => this.#keys.has(keyOf(found)));
    if (target) return { confidence: Confidence.RESOLVED, proof: meaning.proof, target };
    // A variable may hold any function.
    if (meaning.found.every(({ definition }) => !isCallable(definition) && !isType(definition))) {
      return { confidence: Confidence.POSSIBLE };
    }
    if (this.#isOverloaded(meaning.found)) return { confidence: Confidence.POSSIBLE };
    return meaning.proof === "self" && await this.#mayDispatch(site) ? { confidence: Confidence.LIKELY } : undefined;
  }

  /** Whether a target in another file has the same whole name, so that only the arguments' types choose. */
  #isOverloaded([found]: Found[]): boolean {
    if (!OVERLOADED_ACROSS_FILES.test(found!.path) || isPrivate(this.#linker, found!)) return false;
    const name = fullNameOf(found!).join(".");
    return this.#targets.some((target) => fullNameOf(target).join(".") === name && !isPrivate(this.#linker, target));
  }

  /** A name from outside the repository, such as `pickle.loads`. */
  #withoutTargets({ call }: Site, meaning: Meaning | undefined): Verdict | undefined {
    const { name, owners } = this.#wanted;
    const ending = `.${[...owners, name].join(".")}`;
    if (meaning?.kind === "external" && `.${meaning.name.split(/::|[/\\]/).join(".")}`.endsWith(ending)) {
      return { confidence: Confidence.RESOLVED, proof: "import" };
    }
    const isWritten = `.${call.receiver}.${call.name}`.toLowerCase().endsWith(ending.toLowerCase());
    return isWritten ? { confidence: Confidence.POSSIBLE } : undefined;
  }

  /** Whether a call on `self` may reach a target that overrides what it resolves to, or that this overloads. */
  async #mayDispatch(site: Site): Promise<boolean> {
    const linker = this.#linker;
    const own = await typeAround(linker, placeOfCall(site));
    const { family } = dialectOf(site.path);
    if (!own || family === "go") return false;
    const inherits = async (type: Found, base: Found) =>
      (await ancestorsOf(linker, type)).some((one) => keyOf(one) === keyOf(base));
    for (const target of this.#targets) {
      const type = target.definition.kind === "method" ? await typeAround(linker, placeOf(target)) : undefined;
      if (type && await inherits(type, own)) return true;
      if (type && ["jvm", "csharp", "swift"].includes(family) && await inherits(own, type)) return true;
    }
    return false;
  }

  async #likelihood(site: Site): Promise<Verdict["confidence"]> {
    const seeming = await seemingTargets(this.#linker, site);
    if (seeming.length > 0) {
      return seeming.some((found) => this.#keys.has(keyOf(found))) ? Confidence.LIKELY : Confidence.UNLIKELY;
    }
    const { receiver } = site.call;
    const { family, implicitSelf, reach } = dialectOf(site.path);
    const last = receiver.slice(receiver.lastIndexOf(".") + 1).toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
    const reachable = this.#targets.filter(({ path, definition }) => {
      const isMember = ownersOf(definition).length > 0;
      const fits = receiver === "" ? (isMember ? implicitSelf : reach !== "file") : isMember || family !== "c";
      return fits && dialectOf(path).family === family;
    });
    if (reachable.length === 0) return Confidence.UNLIKELY;
    const isNamedAfter = ({ definition }: Found) =>
      last.length > 2 && ownersOf(definition).at(-1)?.toLowerCase().endsWith(last);
    if (reachable.some(isNamedAfter)) return Confidence.LIKELY;
    const isOtherType = CAPITALS_ARE_TYPES.has(family) && /^[A-Z]+[a-z]\w*$/.test(receiver);
    return isOtherType ? Confidence.UNLIKELY : Confidence.POSSIBLE;
  }
}
