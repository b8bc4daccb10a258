/** Sorts the occurrences of a name that the parser did not record as calls: values, reads, writes, types, imports. */
import { rulesOf } from "../../languages/table.ts";
import type { Call, Definition, Import } from "../../syntax/facts.ts";
import { definitionsIn } from "../definitions/find.ts";
import { occurrences } from "../files/word_search.ts";
import { importedName, resolveImported } from "../imports/exports.ts";
import { localNameOf } from "../imports/bindings.ts";
import { importsOf } from "../imports/modules.ts";
import { isLocal } from "../names/locals.ts";
import { membersOf, resolveDottedName, typeAround } from "../names/scope.ts";
import { defined, type Resolution, type Resolver } from "../resolver.ts";
import {
  definitionAt,
  type DefinitionSite,
  isCallable,
  isType,
  ownersOf,
  type ParsedFile,
  partsOf,
} from "../symbols.ts";
import { overrideRelation } from "../types/hierarchy.ts";
import type { CallSearch, SearchedFile } from "./call_search.ts";
import { type CallSite, positionOfCall, resolveCall } from "./calls.ts";
import { type Classification, Confidence } from "./classify.ts";
import {
  isCalled,
  isKey,
  isKeyword,
  isPassed,
  isWritten,
  type Occurrence,
  occurrenceAt,
  receiverOf,
} from "./occurrence.ts";
import type { Exclusion, Reference, ReferenceKind, RuledOut } from "./reference.ts";
import { regionReader } from "../files/regions.ts";
import { aliasesIn } from "./targets.ts";
import { isDistinctive, isNamedInString } from "./unparsed.ts";

type Verdict = (Classification & Pick<Reference, "kind" | "label">) | Exclusion;

/** An occurrence in a parsed file. `call` describes it as if it were called, which lets the rules for calls resolve it. */
interface Use extends CallSite {
  occurrence: Occurrence;
  /** The innermost call in whose arguments it stands. */
  around?: Call;
}

const PROPERTY = /@(?:\w+\.)*(?:\w*property|\w+\.setter)\b|^\s*(?:\w+ )*[gs]et \w/;
/** How many calls before an occurrence are examined to find the one around it. */
const MAX_CALLS_BACK = 200;

function isMember({ definition }: DefinitionSite): boolean {
  return ownersOf(definition).length > 0;
}

/** The innermost of these calls, which are in source order, whose arguments hold the offset. */
function callAround(calls: Call[], offset: number): Call | undefined {
  let [low, high] = [0, calls.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (calls[middle]!.argumentsStart <= offset) low = middle + 1;
    else high = middle;
  }
  return calls.slice(Math.max(0, low - MAX_CALLS_BACK), low).findLast(({ argumentsEnd }) => offset < argumentsEnd);
}

export class UseSearch {
  readonly references: Reference[] = [];
  readonly ruledOut: RuledOut[] = [];
  readonly #resolver: Resolver;
  readonly #search: CallSearch;
  readonly #definitions: DefinitionSite[];
  readonly #wantsAll: boolean;

  /** Without `wantsAll`, imports and definitions are passed over. */
  constructor(resolver: Resolver, search: CallSearch, wantsAll: boolean) {
    this.#resolver = resolver;
    this.#search = search;
    this.#wantsAll = wantsAll;
    this.#definitions = search.subject.definitions;
  }

  async addFile(file: SearchedFile): Promise<void> {
    const { path, outline, calls } = file;
    const source = this.#resolver.snapshot.source(path);
    const rules = rulesOf(path);
    const indexes = new Map(outline.definitions.map((definition, i) => [definition, i]));
    const called = new Set(calls.map(({ argumentsStart }) => argumentsStart));
    for (const name of await this.#namesIn(file)) {
      const offsets = [...occurrences(source.text, name)].filter((offset) => !called.has(offset + name.length));
      if (offsets.length === 0) continue;
      const regionAt = regionReader(source.text, rules);
      const unseen = Map.groupBy(
        await definitionsIn(this.#resolver.snapshot, [path], name),
        ({ definition }) => definition.nameLine,
      );
      const isOwnName = name === this.#search.subject.name;
      for (const offset of offsets) {
        const line = source.lineAt(offset);
        const occurrence = occurrenceAt(source.text, offset, name.length);
        const region = regionAt(offset);
        const holder = definitionAt(outline, line);
        const definition = region === "comment" ? undefined : unseen.get(line)?.shift();
        const imported = outline.imports.find(({ startLine, endLine }) => startLine <= line && line <= endLine);
        let verdict: Verdict | undefined;
        if (region === "comment" || (region === "string" && isInDoc(holder, line))) verdict = "comment";
        else if (this.#search.targets.areForeignTo(path)) verdict = "otherLanguage";
        else if (definition) verdict = this.#wantsAll ? await this.#ofDefinition(definition) : undefined;
        // Metadata names a procedure only in a binding, and those are among the calls.
        else if (rules.isMetadata && this.#definitions.some((one) => isCallable(one.definition))) {
          verdict = "otherDefinition";
        } else if (imported && isPartOf(imported, name)) {
          verdict = this.#wantsAll ? await this.#ofImport(file, line, name) : undefined;
        } else if (region === "string") verdict = this.#ofString(occurrence, source.text);
        else {
          const end = offset + name.length;
          const receiver = receiverOf(source.text, occurrence, rules);
          const caller = indexes.get(holder!) ?? -1;
          const call = { name, receiver, line, caller, argumentsStart: end, argumentsEnd: end };
          verdict = await this.#ofCode({ path, outline, call, occurrence, around: callAround(calls, offset) });
        }
        // An alias counts only where it resolves to the subject.
        if (typeof verdict === "string" && isOwnName) this.ruledOut.push({ path, line, why: verdict });
        if (typeof verdict === "object" && (isOwnName || verdict.proof)) {
          this.references.push({ path, line, name, ...verdict });
        }
      }
    }
  }

  /** The names that may stand for the subject in a file. */
  async #namesIn(file: ParsedFile): Promise<Set<string>> {
    const { names, targets, subject } = this.#search;
    const local = new Set([...names].filter((name) => name !== "default" || name === subject.name));
    for (const alias of aliasesIn(file, names).local) if (await targets.areImportedAs(file, alias)) local.add(alias);
    return local;
  }

  async #ofDefinition(found: DefinitionSite): Promise<Verdict> {
    const resolved = { confidence: Confidence.RESOLVED, proof: "same file" } as const;
    if (this.#search.targets.has(found)) return { kind: "definition", ...resolved, target: found };
    for (
      const target of isMember(found) || found.definition.kind === "method" ? this.#definitions.filter(isMember) : []
    ) {
      const below = await overrideRelation(this.#resolver, found, target);
      const relation = below ?? await overrideRelation(this.#resolver, target, found);
      const label = below ? "overrides it" : "overridden by it";
      if (relation === "resolved") return { kind: "override", label, ...resolved, target };
      if (relation === "name") return { kind: "override", label, confidence: Confidence.POSSIBLE };
    }
    return "otherDefinition";
  }

  async #ofImport({ path, outline }: ParsedFile, line: number, name: string): Promise<Verdict> {
    const resolver = this.#resolver;
    const resolutions: (Resolution | null | undefined)[] = [];
    for (const imported of importsOf(path, outline).filter((one) => one.startLine <= line && line <= one.endLine)) {
      for (const taken of imported.names.filter((one) => one.name === name || one.alias === name)) {
        resolutions.push(await importedName(resolver, path, imported.module, taken.name));
      }
      const local = localNameOf(path, imported);
      if (local === name || (local !== undefined && partsOf(imported.module).at(-1) === name)) {
        const whole = await resolveImported(resolver, path, [imported], local);
        const isModule = whole?.kind === "module" && rulesOf(path).defaultExports;
        resolutions.push(isModule ? await importedName(resolver, path, imported.module, "default") : whole);
      }
    }
    const { targets } = this.#search;
    const target = resolutions.map((one) => targets.among(one)).find(Boolean) ??
      await targets.wrappedBy({ path, outline }, name);
    if (target) return { kind: "import", confidence: Confidence.RESOLVED, proof: "import", target };
    // The name may be only a part of the module's path, or the import may lead to no file.
    const isKnown = (one: Resolution | null | undefined) => one && one.kind !== "external";
    const isForeign = (one: Resolution | null | undefined) => one?.kind === "external" && this.#definitions.length > 0;
    if (resolutions.length > 0 && resolutions.every((one) => isKnown(one) || isForeign(one))) return "otherDefinition";
    return { kind: "import", confidence: resolutions.length > 0 ? Confidence.POSSIBLE : Confidence.UNLIKELY };
  }

  #ofString(occurrence: Occurrence, text: string): Verdict {
    const isLikely = isNamedInString(occurrence, text, this.#definitions);
    return { kind: "string", confidence: isLikely ? Confidence.POSSIBLE : Confidence.UNLIKELY };
  }

  /** Whether a method is used as a field is, without a call. */
  #isProperty({ path, definition: { startLine, nameLine } }: DefinitionSite): boolean {
    const source = this.#resolver.snapshot.source(path);
    for (let line = startLine; line <= nameLine; line++) if (PROPERTY.test(source.line(line) ?? "")) return true;
    return false;
  }

  #kindOf({ occurrence, call }: Use, target: DefinitionSite | undefined): ReferenceKind {
    if (isCalled(occurrence)) return "call";
    if (target && isType(target.definition)) return "type";
    if (isWritten(occurrence)) return "write";
    if (!target) return call.receiver === "" ? "value" : "read";
    return isCallable(target.definition) && !this.#isProperty(target) ? "value" : "read";
  }

  /** Resolves a name that is not called. Where fields and methods have separate names, it can only be a field's. */
  async #resolve(use: Use): Promise<Resolution | undefined> {
    const { path, call: { name, receiver }, occurrence } = use;
    const { selfNames = [], fieldsAreNotCallable } = rulesOf(path);
    const isFunction = isCalled(occurrence) || occurrence.before.endsWith("::");
    const position = positionOfCall(use);
    if (fieldsAreNotCallable && !isFunction) {
      const parts = [...partsOf(receiver), name];
      const isOwn = receiver === "" || selfNames.includes(receiver);
      const type = isOwn ? await typeAround(this.#resolver, position) : undefined;
      const members = type ? await membersOf(this.#resolver, type, name, "owner") : [];
      const fields = members.filter(({ definition }) => !isCallable(definition));
      return defined(fields, "self") ?? await resolveDottedName(this.#resolver, position, parts, "owner");
    }
    const wantsType = this.#definitions.some(({ definition }) => isType(definition));
    const asType = wantsType &&
      await resolveDottedName(this.#resolver, position, [...partsOf(receiver), name], "owner");
    const isOfType = asType && asType.kind === "defined" && asType.found.some(({ definition }) => isType(definition));
    return isOfType ? asType : resolveCall(this.#resolver, use);
  }

  /** A label names a field of the type that is constructed around it, or else a parameter. */
  async #ofLabel(use: Use, members: DefinitionSite[]): Promise<Verdict> {
    const { path, outline, around, call: { name } } = use;
    if (members.length === 0 && this.#definitions.length > 0) return "otherDefinition";
    const called = around && await resolveCall(this.#resolver, { path, outline, call: around });
    const type = called?.kind === "defined" ? called.found.find(({ definition }) => isType(definition)) : undefined;
    const fields = type && defined(await membersOf(this.#resolver, type, name, "owner"), "qualified name");
    const target = this.#search.targets.among(fields);
    if (target) return { kind: "write", confidence: Confidence.RESOLVED, proof: "qualified name", target };
    if (fields) return "otherDefinition";
    const mayBeField = members.some(({ definition }) => !isCallable(definition));
    return { kind: "write", confidence: mayBeField ? Confidence.POSSIBLE : Confidence.UNLIKELY };
  }

  async #ofCode(use: Use): Promise<Verdict> {
    const { path, occurrence, call: { name, receiver, line } } = use;
    const rules = rulesOf(path);
    const targets = this.#definitions.filter((one) => [rules.family, ""].includes(rulesOf(one.path).family));
    const members = targets.filter(isMember);
    const isBare = receiver === "";
    // A `$` makes another name, or a variable that is apart from the functions.
    const isVariable = occurrence.before.endsWith("$") && rules.separateVariables;
    if (isVariable && targets.length > 0 && targets.every(({ definition }) => definition.kind !== "variable")) {
      return "otherDefinition";
    }
    const isOwner = /^::\w/.test(occurrence.after);
    if (isOwner && targets.length > 0 && targets.every(({ definition }) => isCallable(definition))) {
      return "otherDefinition";
    }
    const mayBeKey = isKey(occurrence) && (!rules.keysAreExpressions || members.length > 0);
    if (isBare && (mayBeKey || isKeyword(occurrence, use.around !== undefined))) {
      const verdict = await this.#ofLabel(use, members);
      if (!rules.keysAreExpressions || !isKey(occurrence) || typeof verdict === "string" || verdict.proof) {
        return verdict;
      }
    }
    if (isBare && isLocal(this.#resolver.snapshot.source(path), positionOfCall(use), line, name)) {
      if (targets.length > 0 && !targets.some((target) => isDefinedIn(target, use))) return "otherDefinition";
    }

    const resolution = await this.#resolve(use);
    const label = use.around && isPassed(occurrence) ? `passed to ${use.around.name}` : undefined;
    const labelled = (verdict: Verdict): Verdict =>
      typeof verdict !== "string" && ["value", "type"].includes(verdict.kind) ? { ...verdict, label } : verdict;
    const target = this.#search.targets.among(resolution) ??
      (isBare ? await this.#search.targets.wrappedBy(use, name) : undefined);
    if (target) {
      const proof = resolution?.kind === "defined" ? resolution.proof : "import";
      return labelled({ kind: this.#kindOf(use, target), confidence: Confidence.RESOLVED, proof, target });
    }
    const isOtherValue = resolution?.kind === "defined" &&
      resolution.found.every(({ definition }) => !isCallable(definition));
    if (isOtherValue && targets.length > 0) return "otherDefinition";
    const canBeBare = rules.implicitSelf || rules.methodsAreFunctions || members.length < targets.length;
    if (isBare && targets.length > 0 && !canBeBare) {
      // Destructuring reads a member by its bare name.
      const isInPattern = /(?:^|[{,])\s*$/.test(occurrence.before) && /^\s*(?:[,}=]|$)/.test(occurrence.after);
      if (resolution || !isInPattern) return "otherDefinition";
    }
    const classification = await this.#search.classifier.classify(use);
    if (!classification) return "otherDefinition";
    const kind = this.#kindOf(use, classification.target ?? targets[0]);
    const isDoubtful = !classification.proof && kind === "value" && !await this.#mayBeFunction(use);
    return labelled({ ...classification, kind, ...isDoubtful && { confidence: Confidence.UNLIKELY } });
  }

  /** Most names that are not called are those of fields and variables, so more than the name must speak for a function. */
  async #mayBeFunction({ path, occurrence, call: { name, receiver } }: Use): Promise<boolean> {
    const { fieldsAreNotCallable, colonPaths } = rulesOf(path);
    if (occurrence.before.endsWith("::")) return true;
    if (fieldsAreNotCallable || (colonPaths && receiver !== "")) return false;
    const namesakes = await this.#resolver.definitions(path, name);
    return namesakes.every(({ definition }) => isCallable(definition)) && (isPassed(occurrence) || isDistinctive(name));
  }
}

function isInDoc(holder: Definition | undefined, line: number): boolean {
  return holder?.doc !== undefined && holder.doc[0] <= line && line <= holder.doc[1];
}

/** Whether an import holds the name. Other code may share its line. */
function isPartOf({ module, names, alias }: Import, name: string): boolean {
  return alias === name || module.includes(name) || names.some((taken) => taken.name === name || taken.alias === name);
}

/** Whether a definition is itself a local one of a function around the use. */
function isDefinedIn({ path, outline, definition }: DefinitionSite, use: Use): boolean {
  const parent = outline.definitions[definition.parent];
  return path === use.path && parent !== undefined && isCallable(parent) && positionOfCall(use).scopes.includes(parent);
}
