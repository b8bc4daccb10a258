/** Finds the tests that reach a definition or a file, by walking calls backwards. */
import { rulesOf } from "../../languages/table.ts";
import { type Subject, subjectOf } from "../../resolve/definitions/targets.ts";
import { codeFiles } from "../../resolve/files/candidates.ts";
import { mentionLook } from "../../resolve/files/prefilters.ts";
import { findImporters, publicNamesOf } from "../../resolve/imports/importers.ts";
import type { CallReference } from "../../resolve/references/call_search.ts";
import { resolveCall, type Site } from "../../resolve/references/calls.ts";
import { Confidence } from "../../resolve/references/classify.ts";
import { findReferences, listOf, type References } from "../../resolve/references/find.ts";
import type { Linker } from "../../resolve/resolver.ts";
import { type Found, isCallable, keyOf, scopesOf } from "../../resolve/symbols.ts";
import { stemOf } from "../../workspace/paths.ts";
import { testAt } from "./test_functions.ts";

export interface Cover {
  test: Found;
  /** The line of the test that leads to the subject. */
  line: number;
  /** The name that the line holds. */
  name: string;
  /** The functions between the test and the subject, the test's callee first. */
  through: string[];
  /** The weakest link on the way. */
  link: "resolved" | "name" | "mention";
}

/** A function that leads to the subject, and whose callers are still to be found. */
interface Lead extends Pick<Cover, "through" | "link"> {
  found: Found;
}

const MAX_CALLS_BETWEEN = 2;
/** With this many tests in hand, those further away add nothing. */
const ENOUGH_TESTS = 40;
/** A file with fewer tests of its own is also searched for through the callers of its definitions. */
const FEW_TESTS = 5;
const MAX_LEADS = 16;
const MAX_NAMES = 40;

export class Coverage {
  /** The first way that each test was reached is the shortest and surest. */
  readonly covers = new Map<string, Cover>();
  /** Test files that use the subject, in a test or not. */
  readonly files = new Map<string, number>();
  /** Whether some callers were not followed. */
  isPartial = false;
  readonly #linker: Linker;
  readonly #followed = new Set<string>();
  readonly #leads: Lead[] = [];

  constructor(linker: Linker) {
    this.#linker = linker;
  }

  async ofSubject(subject: Subject): Promise<void> {
    const linker = this.#linker;
    const sites = listOf(await findReferences(linker, subject, "calls"));
    for (const site of sites) {
      if (site.confidence < Confidence.UNLIKELY) this.#reach(site, [], site.proof ? "resolved" : "name");
    }
    // A class, a constant or a property is used without a call.
    if (sites.length === 0 || subject.definitions.some(({ definition }) => !isCallable(definition))) {
      const filesFor = (word: string) => codeFiles(linker.snapshot, word).filter((path) => this.#isTestFile(path));
      await this.#addMentions(subject.name, await findReferences(linker, subject, "all", { filesFor }));
    }
    await this.#followLeads();
  }

  async ofFile(subject: string): Promise<void> {
    const linker = this.#linker;
    const own = await linker.outline(subject);
    const names = publicNamesOf(own).filter((name) => name.length > 1);
    const members = new Set(own.definitions.filter(({ kind }) => kind === "method").map(({ name }) => name));
    const importing = (await findImporters(linker, subject)).filter(({ path, isOfPackageOnly }) =>
      this.#isTestFile(path) && !isOfPackageOnly
    );
    for (const { path, imported } of importing) if (!this.files.has(path)) this.files.set(path, imported.startLine);
    const paths = [...new Set([subject, ...this.files.keys(), ...this.#usingWithoutImport(subject, names)])];

    const outlines = await linker.snapshot.outlines(paths);
    const known = new Set([...names, ...members]);
    for (const [i, calls] of (await linker.snapshot.calls(paths)).entries()) {
      const [path, outline] = [paths[i]!, outlines[i]!];
      const aliases = new Set(outline.imports.flatMap((one) => [one.alias, ...one.names.map(({ alias }) => alias)]));
      const isOwnTest = (line: number) => path !== subject || testAt(linker.snapshot, path, outline, line);
      const isRelated = this.files.has(path) || isNamedAfter(path, subject);
      const unresolved: Site[] = [];
      for (const call of calls.filter(({ name, line }) => (known.has(name) || aliases.has(name)) && isOwnTest(line))) {
        const meaning = await resolveCall(linker, { path, outline, call });
        const isOurs = meaning?.kind === "defined" && meaning.found.some((found) => found.path === subject);
        if (isOurs) this.#reach({ path, outline, call }, [], "resolved");
        else if (!meaning && isRelated && members.has(call.name)) unresolved.push({ path, outline, call });
      }
      for (const site of unresolved) this.#reach(site, [], "name");
      if (path === subject || !isRelated) continue;
      for (const name of names.filter((name) => !members.has(name)).slice(0, MAX_NAMES)) {
        const named = { name, owners: [], definitions: [] };
        await this.#addMentions(name, await findReferences(linker, named, "text", { filesFor: () => [path] }));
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
    return this.#linker.snapshot.roleOf(path) === "test";
  }

  #usingWithoutImport(subject: string, names: string[]): string[] {
    const { snapshot, budget } = this.#linker;
    const isTest = (path: string) => this.#isTestFile(path) && rulesOf(path).family === rulesOf(subject).family;
    const namesakes = snapshot.paths.filter((path) => isNamedAfter(path, subject) && isTest(path));
    if (rulesOf(subject).reach === "file" && !rulesOf(subject).ignoresCase) return namesakes;
    const mentioning = names.slice(0, MAX_NAMES).flatMap((name) =>
      budget.select(codeFiles(snapshot, name).filter(isTest), mentionLook(name))
    );
    return [...namesakes, ...mentioning];
  }

  #add(cover: Cover): void {
    if (!this.covers.has(keyOf(cover.test))) this.covers.set(keyOf(cover.test), cover);
  }

  async #addMentions(name: string, references: References): Promise<void> {
    for (const { path, line } of listOf(references)) {
      const test = testAt(this.#linker.snapshot, path, await this.#linker.outline(path), line);
      if (test) this.#add({ test, line, name, through: [], link: "mention" });
      else if (!this.files.has(path)) this.files.set(path, line);
    }
  }

  #reach({ path, outline, call: { line, name, caller } }: Site, through: string[], link: Cover["link"]): void {
    const test = testAt(this.#linker.snapshot, path, outline, line);
    if (test) return this.#add({ test, line, name, through, link });
    if (through.length === 0 && this.#isTestFile(path) && !this.files.has(path)) this.files.set(path, line);
    const definition = scopesOf(outline, caller).findLast(isCallable);
    if (definition) {
      this.#leads.push({ found: { path, outline, definition }, through: [definition.symbol, ...through], link });
    }
  }

  async #followLeads(): Promise<void> {
    for (let round = 0; round < MAX_CALLS_BETWEEN; round++) {
      const leads: Lead[] = [];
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

  async #follow({ found, through, link }: Lead): Promise<void> {
    const linker = this.#linker;
    const { path, outline, definition } = found;
    const isConstructor = rulesOf(path).constructorNames?.includes(definition.name);
    const name = (isConstructor && outline.definitions[definition.parent]?.name) || definition.name;
    const isCommon = linker.isCommon(path, name);
    if (isCommon) this.isPartial = true;
    const filesFor = (word: string) => linker.isCommon(path, word) ? [path] : codeFiles(linker.snapshot, word);
    const sites = listOf(await findReferences(linker, { ...subjectOf(found), name }, "calls", { filesFor }));
    const isUnique = !isCommon && (await linker.definitions(path, name)).length === 1;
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
