/** Finds the tests that reach a definition or a file, by walking calls backwards. */
import { rulesOf } from "../../languages/table.ts";
import { type Subject, subjectOf } from "../../resolve/definitions/subject.ts";
import { codeFiles } from "../../resolve/files/candidates.ts";
import { mentionFilter } from "../../resolve/files/text_filters.ts";
import { findImporters, publicNamesOf } from "../../resolve/imports/importers.ts";
import type { CallReference } from "../../resolve/references/call_search.ts";
import { type CallSite, resolveCall } from "../../resolve/references/calls.ts";
import { Confidence } from "../../resolve/references/classify.ts";
import { findReferences } from "../../resolve/references/find.ts";
import { definedBy, type Resolver } from "../../resolve/resolver.ts";
import {
  definesCallable,
  definitionAt,
  type DefinitionSite,
  definitionsOfFile,
  isCallable,
  keyOf,
  namedIn,
  type ParsedFile,
  parseFiles,
  parseWithCalls,
  scopesOf,
} from "../../resolve/symbols.ts";
import { USUAL_NAMES } from "../usual_names.ts";
import { requestsReaching } from "./requests.ts";
import { testsNamedAfter } from "./test_files.ts";
import { isTest, testAt } from "./test_functions.ts";
import { isTrusted } from "./trust.ts";

export interface CoveringTest {
  test: DefinitionSite;
  /** The line of the test that leads to the subject. */
  line: number;
  /** The name or the route that the line holds. */
  name: string;
  /** The functions between the test and the subject, the test's callee first. */
  through: string[];
  /** The least certain step between the test and the subject. */
  link: "resolved" | "name" | "mention" | "request" | "fileName";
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
  readonly #followed = new Map<string, IndirectCaller>();
  readonly #leads: IndirectCaller[] = [];

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  async ofSubject(subject: Subject): Promise<void> {
    const resolver = this.#resolver;
    const [best] = subject.definitions;
    const namesakes = best ? testsNamedAfter(resolver.snapshot, best.path) : [];
    const isFunction = subject.definitions.every(definesCallable);
    const { found } = await findReferences(resolver, subject, isFunction ? "uses" : "all");
    for (const reference of found) {
      const { kind, path, line, name, confidence, proof } = reference;
      if (kind === "definition" || confidence === Confidence.UNLIKELY || !rulesOf(path).family) continue;
      if (!namesakes.includes(path) && !await isTrusted(resolver, reference, best!, subject.definitions)) continue;
      const site = { path, outline: await resolver.outline(path), line, name };
      if (kind === "call" || isFunction) {
        this.#reach(site, [], kind !== "call" ? "mention" : proof ? "resolved" : "name");
      } else if (this.#isTestFile(path)) await this.#addMentions(name, [reference]);
    }
    await this.#followLeads();
    await this.#addRequests(subject.definitions);
    if (best && this.covers.size === 0) await this.#addNamesakes(best.path);
  }

  async ofFile(subject: string): Promise<void> {
    const resolver = this.#resolver;
    const own = await resolver.outline(subject);
    const names = publicNamesOf(own).filter((name) => name.length > 1);
    const members = new Set(own.definitions.filter(({ kind }) => kind === "method").map(({ name }) => name));
    const importing = (await findImporters(resolver, subject)).filter(({ path, isOfPackageOnly }) =>
      this.#isTestFile(path) && !isOfPackageOnly
    );
    for (const { path, imported } of importing) this.#addFile(path, imported.startLine);
    const namesakes = testsNamedAfter(resolver.snapshot, subject).filter((path) => rulesOf(path).family);
    const paths = [
      ...new Set([subject, ...this.files.keys(), ...namesakes, ...this.#usingWithoutImport(subject, names)]),
    ];

    const known = new Set([...names, ...members]);
    for (const { path, outline, calls } of await parseWithCalls(resolver.snapshot, paths)) {
      const aliases = new Set(outline.imports.flatMap((one) => [one.alias, ...one.names.map(({ alias }) => alias)]));
      const isOwnTest = (line: number) => path !== subject || testAt(resolver.snapshot, path, outline, line);
      const isRelated = this.files.has(path) || namesakes.includes(path);
      const unresolved: CallSite[] = [];
      for (const call of calls.filter(({ name, line }) => (known.has(name) || aliases.has(name)) && isOwnTest(line))) {
        const resolution = await resolveCall(resolver, { path, outline, call });
        const isOurs = definedBy(resolution).some((found) => found.path === subject);
        if (isOurs) this.#reach({ path, outline, ...call }, [], "resolved");
        else if (!resolution && isRelated && members.has(call.name)) unresolved.push({ path, outline, call });
      }
      for (const { call } of unresolved) {
        const reference = { path, line: call.line, kind: "call", confidence: Confidence.POSSIBLE } as const;
        const [method] = namedIn(subject, own, call.name);
        if (await isTrusted(resolver, reference, method!)) this.#reach({ path, outline, ...call }, [], "name");
      }
      if (path === subject || !isRelated) continue;
      for (const name of names.filter((name) => !members.has(name)).slice(0, MAX_NAMES)) {
        const named = { name, owners: [], definitions: [] };
        const { found } = await findReferences(resolver, named, "text", { filesFor: () => [path] });
        await this.#addMentions(name, found);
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
    await this.#addRequests(definitionsOfFile({ path: subject, outline: own }));
    await this.#addNamesakes(subject);
  }

  /** Adds the tests that request an endpoint whose handler is one of these definitions, or leads to one. */
  async #addRequests(own: DefinitionSite[]): Promise<void> {
    const resolver = this.#resolver;
    const callers = [...this.#followed.values()].map(({ found }) => found);
    for (const { path, line, route, handler } of await requestsReaching(resolver, [...own, ...callers])) {
      const through = own.includes(handler) ? [] : this.#followed.get(keyOf(handler))!.through;
      await this.#addLine(path, { line, name: route, through, link: "request" });
    }
  }

  /** Adds the tests of the files that are named after a source file, which may reach it in ways that no call shows. */
  async #addNamesakes(source: string): Promise<void> {
    const { snapshot } = this.#resolver;
    const reached = new Set([...this.covers.values()].map(({ test }) => test.path));
    const paths = testsNamedAfter(snapshot, source).filter((path) => !reached.has(path));
    for (const file of await parseFiles(snapshot, paths)) {
      const tests = definitionsOfFile(file).filter((one) => isTest(snapshot, one));
      if (tests.length === 0) this.#addFile(file.path, 1);
      for (const test of tests) {
        this.#add({ test, line: test.definition.nameLine, name: source, through: [], link: "fileName" });
      }
    }
  }

  #isTestFile(path: string): boolean {
    return this.#resolver.snapshot.roleOf(path) === "test";
  }

  #usingWithoutImport(subject: string, names: string[]): string[] {
    const { snapshot, budget } = this.#resolver;
    const mayUseIt = (path: string) => this.#isTestFile(path) && rulesOf(path).family === rulesOf(subject).family;
    if (rulesOf(subject).reach === "file" && !rulesOf(subject).ignoresCase) return [];
    return names.slice(0, MAX_NAMES).flatMap((name) =>
      budget.select(codeFiles(snapshot, name).filter(mayUseIt), mentionFilter(name))
    );
  }

  #add(cover: CoveringTest): void {
    if (!this.covers.has(keyOf(cover.test))) this.covers.set(keyOf(cover.test), cover);
  }

  #addFile(path: string, line: number): void {
    if (!this.files.has(path)) this.files.set(path, line);
  }

  /** Adds the test that holds a line or, if there is none, the file. */
  async #addLine(path: string, cover: Omit<CoveringTest, "test">): Promise<void> {
    const test = testAt(this.#resolver.snapshot, path, await this.#resolver.outline(path), cover.line);
    if (test) this.#add({ test, ...cover });
    else this.#addFile(path, cover.line);
  }

  async #addMentions(name: string, references: { path: string; line: number }[]): Promise<void> {
    for (const { path, line } of references) {
      await this.#addLine(path, { line, name, through: [], link: "mention" });
    }
  }

  #reach(
    { path, outline, line, name }: ParsedFile & { line: number; name: string },
    through: string[],
    link: CoveringTest["link"],
  ): void {
    const test = testAt(this.#resolver.snapshot, path, outline, line);
    if (test) return this.#add({ test, line, name, through, link });
    if (through.length === 0 && this.#isTestFile(path)) this.#addFile(path, line);
    const inner = definitionAt(outline, line);
    const definition = inner && [inner, ...scopesOf(outline, inner.parent)].findLast(isCallable);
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
        this.#followed.set(key, lead);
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
    const { found: sites } = await findReferences(resolver, { ...subjectOf(found), name }, "calls", { filesFor });
    const isUnique = !isCommon && !USUAL_NAMES.has(name) && (await resolver.definitions(path, name)).length === 1;
    const isSure = ({ confidence }: CallReference) =>
      confidence <= (isUnique ? Confidence.POSSIBLE : Confidence.LIKELY);
    for (const site of sites.filter(isSure)) this.#reach(site, through, site.proof ? link : "name");
  }
}
