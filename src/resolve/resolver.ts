/** Follows names from file to file for one query: what a module exports, what a type inherits, what is in scope. */
import type { Mention, Snapshot } from "../index/snapshot.ts";
import type { Definition, Outline } from "../syntax/facts.ts";
import { parentOf } from "../workspace/paths.ts";
import { Budget, budgetScale, codeMentions, type GraphLimits } from "./files/candidates.ts";
import { bestFirst, definitionsIn, definitionsNamed } from "./definitions/find.ts";
import { rulesOf } from "../languages/table.ts";
import { definitionLook, passes } from "./files/prefilters.ts";
import { newMemory, type Remember } from "../workspace/memory.ts";
import { resolveImport } from "./imports/modules.ts";
import { type Found, isType, outlineOf, type ParsedFile } from "./symbols.ts";

/** A place in a file: `scopes` are the definitions around it, from the inside out. */
export interface Place extends ParsedFile {
  scopes: Definition[];
}

/** What proves that a name means what it does. */
export type Proof = "same file" | "import" | "self" | "super" | "qualified name" | "same package" | "global name";

/** What a name stands for. `name` is its whole name, as far as imports tell it. */
export type Meaning =
  | { kind: "defined"; found: Found[]; proof: Proof }
  | { kind: "module"; name: string; from: string; paths: string[] }
  | { kind: "external"; name: string };

export function defined(found: Found[], proof: Proof): Meaning | undefined {
  return found.length > 0 ? { kind: "defined", found, proof } : undefined;
}

const COMMON_FILES = 80;
/** In a larger tree, one query parses only `SIDE_BYTES` to find out where calls lead. */
const LARGE_TREE_FILES = 20_000;
const SIDE_BYTES = 3 * 2 ** 20;
const READ_PER_PARSED = 4;

/** The state of one query. The rules that use it are in `exports.ts`, `scope.ts` and `calls.ts`. */
export class Linker {
  readonly snapshot: Snapshot;
  readonly budget: Budget;

  /** For look-ups on the way to an answer. One that is cut short leaves a call unresolved. */
  readonly #sideBudget: Budget;
  /** The bytes that such look-ups may still parse, and the files that they have. */
  #room: number;
  readonly #paid = new Set<string>();
  /** Whether one of them was refused for lack of room. */
  isCutShort = false;
  readonly remember: Remember = newMemory();

  constructor(snapshot: Snapshot, limits: GraphLimits = {}) {
    this.snapshot = snapshot;

    this.budget = new Budget(snapshot, limits);
    this.#sideBudget = new Budget(snapshot, {});
    this.#room = snapshot.catalog.counts.text > LARGE_TREE_FILES ? SIDE_BYTES * budgetScale(limits) : Infinity;
  }

  outline(path: string): Promise<Outline> {
    return this.remember(`outline ${path}`, () => outlineOf(this.snapshot, path));
  }

  /** The files that one name of an import, or without a name the module itself, is taken from. */
  filesOf(from: string, module: string, name?: string): Promise<string[]> {
    const imported = { module, names: name === undefined ? [] : [{ name }], startLine: 1, endLine: 1 };
    return this.remember(`files ${from}\n${module}\n${name}`, () => resolveImport(this.snapshot, from, imported));
  }

  /** The files that may hold the name and whose code `from` could call. */
  mentions(from: string, name: string): Mention[] {
    const { family } = rulesOf(from);
    return this.remember(`mentions ${family} ${name}`, () => codeMentions(this.snapshot, name, family));
  }

  /** Whether so many files hold the name that it is not worth following on the way to something else. */
  isCommon(from: string, name: string): boolean {
    return this.mentions(from, name).length > COMMON_FILES;
  }

  /** The definitions of a bare name that code in `from` could call, best first. */
  definitions(from: string, name: string): Promise<Found[]> {
    const { family } = rulesOf(from);
    return this.remember(`definitions ${family} ${name}`, () => {
      if (this.#room === Infinity) return definitionsNamed(this.snapshot, name, this.#sideBudget, family);
      return this.#definitionsIn(name, this.mentions(from, name).filter(({ looksDeclared }) => looksDeclared));
    });
  }

  /** The same within the folder of `from`. */
  beside(from: string, name: string): Promise<Found[]> {
    const folder = parentOf(from);
    return this.remember(
      `beside ${folder}\n${name}`,
      () => this.#definitionsIn(name, this.mentions(from, name).filter(({ path }) => parentOf(path) === folder)),
    );
  }

  /** The same for types. A type's name is used in many files, so only those that look like its home are parsed. */
  types(from: string, name: string): Promise<Found[]> {
    return this.remember(`types ${rulesOf(from).family} ${name}`, async () => {
      const stem = `/${name.toLowerCase()}.`;
      const isHome = ({ path, looksDeclared }: Mention) =>
        looksDeclared || `/${path}`.toLowerCase().replaceAll("_", "").includes(stem);
      const found = await this.#definitionsIn(name, this.mentions(from, name).filter(isHome));
      return found.filter(({ definition }) => isType(definition));
    });
  }

  /** All of the definitions or none, since a part of them could pass for the only one. */
  async #definitionsIn(name: string, mentions: Mention[]): Promise<Found[]> {
    const { snapshot } = this;
    const bytesOf = (paths: string[]) =>
      paths.reduce((sum, path) => sum + (this.#paid.has(path) ? 0 : snapshot.sizeOf(path)), 0);
    const candidates = mentions.map(({ path }) => path);
    const isAffordable = bytesOf(candidates) <= READ_PER_PARSED * this.#room;
    const paths = isAffordable ? candidates.filter((path) => passes(snapshot, definitionLook(name), path)) : [];
    if (!isAffordable || bytesOf(paths) > this.#room) {
      this.isCutShort = true;
      return [];
    }
    this.#room -= bytesOf(paths);
    for (const path of paths) this.#paid.add(path);
    return bestFirst(snapshot, await definitionsIn(snapshot, paths, name, this.#sideBudget));
  }
}
