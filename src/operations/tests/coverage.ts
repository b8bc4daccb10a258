/** Finds the tests that reach a definition or a file, by walking calls backwards. */
import { rulesOf } from "../../languages/table.ts";
import { type Subject, subjectOf } from "../../resolve/definitions/subject.ts";
import { codeFiles } from "../../resolve/files/candidates.ts";
import { mentionFilter } from "../../resolve/files/text_filters.ts";
import { findImporters, publicNamesOf } from "../../resolve/imports/importers.ts";
import type { CallReference } from "../../resolve/references/call_search.ts";
import { type CallSite, resolveCall } from "../../resolve/references/calls.ts";
import { Confidence } from "../../resolve/references/classify.ts";
import { findReferences, listOf, type References } from "../../resolve/references/find.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type DefinitionSite, isCallable, keyOf, scopesOf } from "../../resolve/symbols.ts";
import { stemOf } from "../../workspace/paths.ts";
import { testAt } from "./test_functions.ts";

export interface CoveringTest {
  test: DefinitionSite;
  /** The line of the test that leads to the subject. */
  line: number;
  /** The name that the line holds. */
  name: string;
  /** The functions between the test and the subject, the test's callee first. */
  through: string[];
  /** The least certain step between the test and the subject. */
  link: "resolved" | "name" | "mention";
}

/** A function that leads to the subject, and whose callers are still to be found. */
interface IndirectCaller extends Pick<CoveringTest, "through" | "link"> {
  found: DefinitionSite;
}

const MAX_CALLS_BETWEEN = 2;
/** Once this many tests are found, indirect callers are no longer followed. */
const ENOUGH_TESTS = 40;
/** If a file has fewer direct tests than this, the callers of its definitions are followed too. */
const FEW_TESTS = 5;
const MAX_LEADS = 16;
const MAX_NAMES = 40;

export class Coverage {
  /** By test. Only the first path to each is kept, which is the shortest and most certain. */
  readonly covers = new Map<string, CoveringTest>();
  /** Test files that use the subject, in a test or not. */
  readonly files = new Map<string, number>();
  /** Whether some callers were not followed. */
  isPartial = false;
  readonly #resolver: Resolver;
  readonly #followed = new Set<string>();
  readonly #leads: IndirectCaller[] = [];

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  async ofSubject(subject: Subject): Promise<void> {
    const resolver = this.#resolver;
    const sites = listOf(await findReferences(resolver, subject, "calls"));
    for (const site of sites) {
      if (site.confidence < Confidence.UNLIKELY) this.#reach(site, [], site.proof ? "resolved" : "name");
    }
    // A class, a constant or a property is used without a call.
    if (sites.length === 0 || subject.definitions.some(({ definition }) => !isCallable(definition))) {
      const filesFor = (word: string) => codeFiles(resolver.snapshot, word).filter((path) => this.#isTestFile(path));
      await this.#addMentions(subject.name, await findReferences(resolver, subject, "all", { filesFor }));
    }
    await this.#followLeads();
  }

  async ofFile(subject: string): Promise<void> {
    const resolver = this.#resolver;
    const own = await resolver.outline(subject);
    const names = publicNamesOf(own).filter((name) => name.length > 1);
    const members = new Set(own.definitions.filter(({ kind }) => kind === "method").map(({ name }) => name));
    const importing = (await findImporters(resolver, subject)).filter(({ path, isOfPackageOnly }) =>
      this.#isTestFile(path) && !isOfPackageOnly
    );
    for (const { path, imported } of importing) if (!this.files.has(path)) this.files.set(path, imported.startLine);
    const paths = [...new Set([subject, ...this.files.keys(), ...this.#usingWithoutImport(subject, names)])];

    const outlines = await resolver.snapshot.outlines(paths);
    const known = new Set([...names, ...members]);
    for (const [i, calls] of (await resolver.snapshot.calls(paths)).entries()) {
      const [path, outline] = [paths[i]!, outlines[i]!];
      const aliases = new Set(outline.imports.flatMap((one) => [one.alias, ...one.names.map(({ alias }) => alias)]));
      const isOwnTest = (line: number) => path !== subject || testAt(resolver.snapshot, path, outline, line);
      const isRelated = this.files.has(path) || isNamedAfter(path, subject);
      const unresolved: CallSite[] = [];
      for (const call of calls.filter(({ name, line }) => (known.has(name) || aliases.has(name)) && isOwnTest(line))) {
        const resolution = await resolveCall(resolver, { path, outline, call });
        const isOurs = resolution?.kind === "defined" && resolution.found.some((found) => found.path === subject);
        if (isOurs) this.#reach({ path, outline, call }, [], "resolved");
        else if (!resolution && isRelated && members.has(call.name)) unresolved.push({ path, outline, call });
      }
      for (const site of unresolved) this.#reach(site, [], "name");
      if (path === subject || !isRelated) continue;
      for (const name of names.filter((name) => !members.has(name)).slice(0, MAX_NAMES)) {
        const named = { name, owners: [], definitions: [] };
        await this.#addMentions(name, await findReferences(resolver, named, "text", { filesFor: () => [path] }));
      }
    }
    if (this.covers.size < FEW_TESTS) {
      const callable = own.definitions.filter(({ name, parent }) =>
        names.includes(name) && !scopesOf(own, parent).some(isCallable)
      );
      for (const definition of callable.slice(0, MAX_LEADS)) {
        await this.#follow({ found: { path: subject, outline: own, definition }, through: [], link: "resolved" });
      }
    }
    await this.#followLeads();
  }

  #isTestFile(path: string): boolean {
    return this.#resolver.snapshot.roleOf(path) === "test";
  }

  #usingWithoutImport(subject: string, names: string[]): string[] {
    const { snapshot, budget } = this.#resolver;
    const isTest = (path: string) => this.#isTestFile(path) && rulesOf(path).family === rulesOf(subject).family;
    const namesakes = snapshot.paths.filter((path) => isNamedAfter(path, subject) && isTest(path));
    if (rulesOf(subject).reach === "file" && !rulesOf(subject).ignoresCase) return namesakes;
    const mentioning = names.slice(0, MAX_NAMES).flatMap((name) =>
      budget.select(codeFiles(snapshot, name).filter(isTest), mentionFilter(name))
    );
    return [...namesakes, ...mentioning];
  }

  #add(cover: CoveringTest): void {
    if (!this.covers.has(keyOf(cover.test))) this.covers.set(keyOf(cover.test), cover);
  }

  async #addMentions(name: string, references: References<{ path: string; line: number }>): Promise<void> {
    for (const { path, line } of listOf(references)) {
      const test = testAt(this.#resolver.snapshot, path, await this.#resolver.outline(path), line);
      if (test) this.#add({ test, line, name, through: [], link: "mention" });
      else if (!this.files.has(path)) this.files.set(path, line);
    }
  }

  #reach(
    { path, outline, call: { line, name, caller } }: CallSite,
    through: string[],
    link: CoveringTest["link"],
  ): void {
    const test = testAt(this.#resolver.snapshot, path, outline, line);
    if (test) return this.#add({ test, line, name, through, link });
    if (through.length === 0 && this.#isTestFile(path) && !this.files.has(path)) this.files.set(path, line);
    const definition = scopesOf(outline, caller).findLast(isCallable);
    if (definition) {
      this.#leads.push({ found: { path, outline, definition }, through: [definition.symbol, ...through], link });
    }
  }

  async #followLeads(): Promise<void> {
    for (let round = 0; round < MAX_CALLS_BETWEEN; round++) {
      const leads: IndirectCaller[] = [];
      for (const lead of this.#leads.splice(0)) {
        const key = keyOf(lead.found);
        if (lead.through.length > MAX_CALLS_BETWEEN || this.#followed.has(key)) continue;
        this.#followed.add(key);
        leads.push(lead);
      }
      const room = this.covers.size < ENOUGH_TESTS ? MAX_LEADS : 0;
      if (leads.length > room) this.isPartial = true;
      for (const lead of leads.slice(0, room)) await this.#follow(lead);
    }
  }

  async #follow({ found, through, link }: IndirectCaller): Promise<void> {
    const resolver = this.#resolver;
    const { path, outline, definition } = found;
    const isConstructor = rulesOf(path).constructorNames?.includes(definition.name);
    const name = (isConstructor && outline.definitions[definition.parent]?.name) || definition.name;
    const isCommon = resolver.isCommon(path, name);
    if (isCommon) this.isPartial = true;
    const filesFor = (word: string) => resolver.isCommon(path, word) ? [path] : codeFiles(resolver.snapshot, word);
    const sites = listOf(await findReferences(resolver, { ...subjectOf(found), name }, "calls", { filesFor }));
    const isUnique = !isCommon && (await resolver.definitions(path, name)).length === 1;
    const isSure = ({ confidence }: CallReference) =>
      confidence <= (isUnique ? Confidence.POSSIBLE : Confidence.LIKELY);
    for (const site of sites.filter(isSure)) this.#reach(site, through, site.proof ? link : "name");
  }
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether a file is named as the tests of another: `test_cart.py`, `cart.spec.ts`, `CartTests.cs`. */
function isNamedAfter(path: string, subject: string): boolean {
  const stem = plain(stemOf(subject));
  return path.length > stem.length &&
    plain(stemOf(path)).replace(/^(?:tests?|spec)|(?:unittest|tests?|spec|suite)$/, "") === stem;
}
