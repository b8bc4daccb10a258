/** Decides whether a name in code, which is not a recorded call, refers to the subject, and how it uses it. */
import { rulesOf } from "../../languages/table.ts";
import type { Call } from "../../syntax/facts.ts";
import { newMemory } from "../../workspace/memory.ts";
import { isLocal } from "../names/locals.ts";
import { membersOf, resolveDottedName, typeAround } from "../names/scope.ts";
import { defined, definedBy, type Resolution, type Resolver } from "../resolver.ts";
import {
  definesCallable,
  definesType,
  type DefinitionSite,
  isCallable,
  isMember,
  isType,
  namedIn,
  partsOf,
} from "../symbols.ts";
import { isLocalVariable } from "../types/infer.ts";
import { contextAt, type Offset, resolveMemberAt } from "../types/receivers.ts";
import { ownerOfAssignedField } from "./assigned_fields.ts";
import type { CallSearch } from "./call_search.ts";
import { type CallSite, positionOfCall, resolveCall } from "./calls.ts";
import { Confidence } from "./classify.ts";
import { isCalled, isKey, isKeyword, isPassed, isShorthand, isWritten, type Occurrence } from "./occurrence.ts";
import type { ReferenceKind, Verdict } from "./reference.ts";
import { isDistinctive } from "./unparsed.ts";

/** An occurrence in a parsed file. `call` describes it as if it were called, which lets the rules for calls resolve it. */
export interface Use extends CallSite {
  occurrence: Occurrence;
  /** The innermost call in whose arguments it stands. */
  around?: Call;
}

/** The subject's definitions that one family of languages can reach, and what kinds they are of. */
interface Reachable {
  all: DefinitionSite[];
  members: DefinitionSite[];
  hasType: boolean;
  hasVariable: boolean;
  /** All of them, and at least one, are functions or methods. */
  areFunctions: boolean;
}

/** A decorator or a keyword that makes a method a property. */
const PROPERTY = /@(?:\w+\.)*(?:\w*property|\w+\.setter)\b|\b[gs]et [\w#$]+ ?[({=]/;
const DECLARES_OUTER = /^\s*(?:global|nonlocal) /;

function offsetOf({ path, occurrence, call }: Use): Offset {
  return { path, at: occurrence.offset, owner: call.caller };
}

/** Whether it is the default of a parameter of the same name, as the second `clock` in `def tick(clock=clock)` is. */
function isOwnDefault({ outline, occurrence: { before }, call: { name, line, caller } }: Use): boolean {
  const parameter = /(?:^|[(,])\s*([^\s(,:=]+)(?:: [^=,]+)? ?= ?$/.exec(before)?.[1];
  return parameter === name && line <= (outline.definitions[caller]?.signatureEnd ?? 0);
}

export class UseClassifier {
  readonly #resolver: Resolver;
  readonly #search: CallSearch;
  readonly #remember = newMemory();
  /** The functions that say that a name is not their own variable, each with that name. */
  readonly #declaredOuter = new Set<string>();

  constructor(resolver: Resolver, search: CallSearch) {
    this.#resolver = resolver;
    this.#search = search;
  }

  /** The uses of a file must come in source order. */
  async classify(use: Use): Promise<Verdict> {
    const { path, occurrence, around, call: { receiver } } = use;
    const reachable = this.#reachableFrom(path);
    if (this.#isImpossible(use, reachable)) return "otherDefinition";
    if (receiver === "" && (isKey(occurrence) || isKeyword(occurrence, around !== undefined))) {
      const verdict = await this.#ofLabel(use, reachable);
      const mayBeExpression = rulesOf(path).keysAreExpressions && isKey(occurrence);
      const isFree = reachable.members.length < reachable.all.length;
      if (!mayBeExpression || !isFree || (typeof verdict === "object" && verdict.proof)) return verdict;
    }
    const verdict = await this.#ofExpression(use, reachable);
    const isHandedOn = typeof verdict === "object" && ["value", "type"].includes(verdict.kind) && isPassed(occurrence);
    return isHandedOn && around ? { ...verdict, label: `passed to ${around.name}` } : verdict;
  }

  #reachableFrom(from: string): Reachable {
    const { family } = rulesOf(from);
    return this.#remember(family, () => {
      const all = this.#search.subject.definitions.filter(({ path }) => [family, ""].includes(rulesOf(path).family));
      return {
        all,
        members: all.filter(isMember),
        hasType: all.some(definesType),
        hasVariable: all.some(({ definition }) => !isType(definition) && !isCallable(definition)),
        areFunctions: all.length > 0 && all.every(definesCallable),
      };
    });
  }

  /** Whether the signs around the name alone show that it is something else. */
  #isImpossible({ path, occurrence: { before, after } }: Use, { all, hasVariable, areFunctions }: Reachable): boolean {
    const isVariable = before.endsWith("$") && rulesOf(path).separateVariables === true;
    return (isVariable && all.length > 0 && !hasVariable) || (areFunctions && /^::\w/.test(after));
  }

  /** A label names a field of the type that is constructed around it, or else a parameter. */
  async #ofLabel(
    { path, outline, around, call: { name } }: Use,
    { all, members, hasVariable }: Reachable,
  ): Promise<Verdict> {
    if (members.length === 0 && all.length > 0) return "otherDefinition";
    const called = around && await resolveCall(this.#resolver, { path, outline, call: around });
    const type = definedBy(called).find(definesType);
    const fields = type && defined(await membersOf(this.#resolver, type, name, "owner"), "qualified name");
    const target = this.#search.targets.among(fields);
    if (target) return { kind: "write", confidence: Confidence.RESOLVED, proof: "qualified name", target };
    if (fields) return "otherDefinition";
    return { kind: "write", confidence: hasVariable ? Confidence.POSSIBLE : Confidence.UNLIKELY };
  }

  /** Whether a bare name is a local variable. It is `guessed` in a language whose variables are not recorded. */
  async #isLocal(use: Use): Promise<boolean | "guessed"> {
    const { path, occurrence, call: { name, line, caller } } = use;
    const key = `${path}\n${caller} ${name}`;
    if (DECLARES_OUTER.test(occurrence.before)) this.#declaredOuter.add(key);
    if (this.#declaredOuter.has(key) || isOwnDefault(use)) return false;
    const context = await contextAt(this.#resolver, offsetOf(use));
    if (!context) return isLocal(this.#resolver.snapshot.source(path), positionOfCall(use), line, name) && "guessed";
    const [offset, written] = occurrence.before.endsWith("$")
      ? [occurrence.offset - 1, `$${name}`]
      : [occurrence.offset, name];
    // A variable is in scope only after its declaration, which is an occurrence too.
    return isLocalVariable(context, written, offset) ||
      (caller >= 0 && context.file.declaresVariableAt(written, offset));
  }

  /** Where fields and methods have separate names, what is not called is a field. */
  async #resolveField(use: Use): Promise<Resolution | undefined> {
    const { path, call: { name, receiver } } = use;
    const position = positionOfCall(use);
    const isOwn = receiver === "" || rulesOf(path).selfNames?.includes(receiver);
    const type = isOwn ? await typeAround(this.#resolver, position) : undefined;
    const members = type ? await membersOf(this.#resolver, type, name, "owner") : [];
    return defined(members.filter(({ definition }) => !isCallable(definition)), "self") ??
      await resolveMemberAt(this.#resolver, offsetOf(use), { name, isField: true }) ??
      await resolveDottedName(this.#resolver, position, [...partsOf(receiver), name], "owner");
  }

  async #resolve(use: Use, { hasType }: Reachable): Promise<Resolution | undefined> {
    const { occurrence, call: { name, receiver } } = use;
    if (this.#mustBeField(use)) return this.#resolveField(use);
    const parts = [...partsOf(receiver), name];
    const asType = hasType ? await resolveDottedName(this.#resolver, positionOfCall(use), parts, "owner") : undefined;
    if (definedBy(asType).some(definesType)) return asType;
    // These are known to start at no local variable, which the rules for calls would only guess.
    const isPath = receiver === "" || (/^\p{Lu}/u.test(receiver) && occurrence.before.endsWith("::"));
    const named = isPath ? await resolveDottedName(this.#resolver, positionOfCall(use), parts, "called") : undefined;
    return named?.kind === "defined" ? named : resolveCall(this.#resolver, use);
  }

  #mustBeField({ path, occurrence, call: { receiver } }: Use): boolean {
    const { fieldsAreNotCallable, separateVariables } = rulesOf(path);
    if (!fieldsAreNotCallable || isCalled(occurrence) || occurrence.before.endsWith("::")) return false;
    return receiver !== "" || separateVariables === true;
  }

  async #ofExpression(use: Use, reachable: Reachable): Promise<Verdict> {
    const { path, occurrence, call: { name, receiver } } = use;
    const { all, members, areFunctions } = reachable;
    const { targets, classifier, subject } = this.#search;
    const { implicitSelf, methodsAreFunctions } = rulesOf(path);
    const isBare = receiver === "";
    if (areFunctions && this.#mustBeField(use)) return "otherDefinition";
    const needsReceiver = isBare && members.length === all.length && all.length > 0 && !implicitSelf &&
      !methodsAreFunctions;
    // A bare name that is defined nowhere may be asked about as a variable, but `Cart.total` is never one.
    const local = isBare && (all.length > 0 || subject.owners.length > 0) && await this.#isLocal(use);
    if (needsReceiver && isShorthand(occurrence)) {
      return { kind: "read", confidence: isDistinctive(name) ? Confidence.POSSIBLE : Confidence.UNLIKELY };
    }
    if (local === true) return "otherDefinition";

    const resolution = await this.#resolve(use, reachable);
    const target = targets.among(resolution) ?? (isBare ? await targets.wrappedBy(use, name) : undefined);
    const kind = this.#kindOf(use, target ?? all[0]);
    if (local && target) return { kind, confidence: kind === "value" ? Confidence.UNLIKELY : Confidence.POSSIBLE };
    if (target) {
      return {
        kind,
        confidence: Confidence.RESOLVED,
        proof: resolution?.kind === "defined" ? resolution.proof : "import",
        target,
      };
    }
    // A call of a variable may run any function, but the variable itself is no reference to one.
    const isOtherValue = resolution?.kind === "defined" &&
      resolution.found.every(({ definition }) => !isCallable(definition));
    const isOverridable = definedBy(resolution).some(({ definition }) => definition.declaration);
    if (needsReceiver || (isOtherValue && !isOverridable && all.length > 0)) return "otherDefinition";
    const owner = resolution || isBare
      ? undefined
      : await ownerOfAssignedField(this.#resolver, subject, use, offsetOf(use));
    if (owner === "other") return "otherDefinition";
    if (owner === "subject") return { kind, confidence: Confidence.RESOLVED, proof: "type" };

    const classification = await classifier.classify(use);
    if (!classification) return "otherDefinition";
    const isDoubtful = !classification.proof && !classification.label && kind === "value" &&
      !await this.#mayBeFunction(use, classification.confidence === Confidence.LIKELY);
    return { ...classification, kind, ...isDoubtful && { confidence: Confidence.UNLIKELY } };
  }

  #kindOf({ occurrence, call }: Use, target: DefinitionSite | undefined): ReferenceKind {
    if (isCalled(occurrence)) return "call";
    if (target && isType(target.definition)) return "type";
    if (isWritten(occurrence)) return "write";
    if (!target) return call.receiver === "" ? "value" : "read";
    return isCallable(target.definition) && !this.#isProperty(target) ? "value" : "read";
  }

  /** Whether a method is used as a field is, without a call. */
  #isProperty({ path, definition: { startLine, nameLine } }: DefinitionSite): boolean {
    return this.#resolver.snapshot.source(path).lines(startLine, nameLine).some((line) => PROPERTY.test(line));
  }

  /** Most names that are not called are those of fields and variables, so more than the name must speak for a function. */
  async #mayBeFunction(
    { path, occurrence, call: { name, receiver } }: Use,
    isLikelyOfOwner: boolean,
  ): Promise<boolean> {
    if (occurrence.before.endsWith("::")) return true;
    if (isLikelyOfOwner) {
      const hasField = ({ path, outline, definition: { symbol } }: DefinitionSite) =>
        namedIn(path, outline, name).some(({ definition }) => definition.symbol === symbol && !isCallable(definition));
      return !this.#reachableFrom(path).all.some(hasField);
    }
    if ((rulesOf(path).colonPaths && receiver !== "") || !(isPassed(occurrence) || isDistinctive(name))) return false;
    return (await this.#resolver.definitions(path, name)).every(definesCallable);
  }
}
