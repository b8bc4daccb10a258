/** Follows names from file to file for one query: what a module exports, what a type inherits, what is in scope. */
import type { Mention, Snapshot } from "../index/snapshot.ts";
import { rulesOf } from "../languages/table.ts";
import type { Definition, Outline } from "../syntax/facts.ts";
import { newMemory, type Remember } from "../workspace/memory.ts";
import { parentOf } from "../workspace/paths.ts";
import { Budget, type GraphLimits } from "./budget.ts";
import { bestFirst, definitionsIn } from "./definitions/find.ts";
import { codeMentions } from "./files/candidates.ts";
import { definitionLook } from "./files/prefilters.ts";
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

/** The state of one query: its work budget, and a cache of every look-up. All operations of the query share it. */
export class Linker {
  readonly snapshot: Snapshot;
  readonly budget: Budget;
  readonly remember: Remember = newMemory();

  constructor(snapshot: Snapshot, limits: GraphLimits = {}) {
    this.snapshot = snapshot;
    this.budget = new Budget(snapshot, limits);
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
      const mentions = this.mentions(from, name);
      // Where reading every file that holds the name is too much, the index's guess at declarations has to do.
      const readsAll = !this.budget.isLargeTree && this.budget.covers(mentions.map(({ path }) => path));
      return this.#definitionsIn(name, readsAll ? mentions : mentions.filter(({ looksDeclared }) => looksDeclared));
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

  async #definitionsIn(name: string, mentions: Mention[]): Promise<Found[]> {
    const paths = this.budget.selectForLookup(mentions.map(({ path }) => path), definitionLook(name));
    return bestFirst(this.snapshot, await definitionsIn(this.snapshot, paths, name));
  }
}
