/**
 * The resolver holds what one query has learnt about the repository. The rules that use it are in the subfolders:
 * `definitions` finds what a user's name stands for, `names` resolves a name in its scope, `imports` follows names
 * between files, `types` walks the hierarchy, and `references` finds where a definition is used.
 */
import type { Mention, Snapshot } from "../index/snapshot.ts";
import { rulesOf } from "../languages/table.ts";
import type { Note } from "../result/notes.ts";
import type { Definition, Outline } from "../syntax/facts.ts";
import { newMemory, type Remember } from "../workspace/memory.ts";
import { parentOf, pathsOf } from "../workspace/paths.ts";
import { type ResultLimits, WorkBudget } from "./budget.ts";
import { bestFirst, definitionsIn } from "./definitions/find.ts";
import { codeMentions } from "./files/candidates.ts";
import { definitionFilter } from "./files/text_filters.ts";
import { resolveImport } from "./imports/modules.ts";
import { definesType, type DefinitionSite, outlineOf, type ParsedFile } from "./symbols.ts";

/** A position in a file, given by the definitions around it, from the inside out. */
export interface Position extends ParsedFile {
  scopes: Definition[];
}

/** The rule by which a name was resolved. */
export type Proof =
  | "same file"
  | "import"
  | "self"
  | "super"
  | "qualified name"
  | "same package"
  | "global name"
  | "type";

/** An interface that is defined outside the repository. */
export interface OutsideInterface {
  /** Empty if only the function or member that gave the value is known. */
  name: string;
  /** Those of its methods that are known. */
  methods: string[];
  /** Set if it is not in the standard library. Its type may then be no interface at all. */
  library?: string;
}

/** What the type of a receiver shows about one of its members. */
export interface TypedMember {
  /** The types of the repository that the receiver has. */
  types: DefinitionSite[];
  /** The names of the outside types that it has. A name is empty if it is not known. */
  externalTypes: string[];
  /** The definitions of the member. If there are none, the member comes from outside the repository. */
  found: DefinitionSite[];
  /** Where interfaces are implicit: the outside ones that the receiver may have. */
  outsideInterfaces?: OutsideInterface[];
  /** The member is a field, which may hold any function. */
  isField?: boolean;
  /** The receiver's type has no name, so any type with the right members fits it. */
  isAnonymous?: boolean;
  /** The receiver has only one of these types, so the call is not proved to reach any one member. */
  isUncertain?: boolean;
}

/** What a name in the code stands for. `name` is its qualified name, as far as imports show it. */
export type Resolution =
  | { kind: "defined"; found: DefinitionSite[]; proof: Proof; typed?: TypedMember }
  | { kind: "module"; name: string; from: string; paths: string[] }
  | { kind: "external"; name: string; typed?: TypedMember };

export function defined(found: DefinitionSite[], proof: Proof): Resolution | undefined {
  return found.length > 0 ? { kind: "defined", found, proof } : undefined;
}

/** The definitions that a name was resolved to. Empty for a module, and for what is external or unresolved. */
export function definedBy(resolution: Resolution | null | undefined): DefinitionSite[] {
  return resolution?.kind === "defined" ? resolution.found : [];
}

const COMMON_FILES = 80;

/** The state of one query: its work budget, and a cache of every look-up. All operations of the query share it. */
export class Resolver {
  readonly snapshot: Snapshot;
  readonly budget: WorkBudget;
  readonly remember: Remember = newMemory();

  constructor(snapshot: Snapshot, limits: ResultLimits = {}) {
    this.snapshot = snapshot;
    this.budget = new WorkBudget(snapshot, limits);
  }

  /** The notes, followed by those on what the budget has left out since they were last taken. */
  withBudgetNotes(notes: Note[]): Note[] {
    return [...notes, ...this.budget.takeNotes()];
  }

  outline(path: string): Promise<Outline> {
    return this.remember(`outline ${path}`, () => outlineOf(this.snapshot, path));
  }

  /**
   * The files from which `from` gets `name` when it imports it from `module`. Without `name`, the module's own files.
   */
  filesOf(from: string, module: string, name?: string): Promise<string[]> {
    const imported = { module, names: name === undefined ? [] : [{ name }], startLine: 1, endLine: 1 };
    return this.remember(`files ${from}\n${module}\n${name}`, () => resolveImport(this.snapshot, from, imported));
  }

  /** The files that may hold the name and whose code `from` could call. */
  mentions(from: string, name: string): Mention[] {
    const { family } = rulesOf(from);
    return this.remember(`mentions ${family} ${name}`, () => codeMentions(this.snapshot, name, family));
  }

  /** Whether the name is in too many files to be worth following as an intermediate step. */
  isCommon(from: string, name: string): boolean {
    return this.mentions(from, name).length > COMMON_FILES;
  }

  /** The definitions of a bare name that code in `from` could call, best first. */
  definitions(from: string, name: string): Promise<DefinitionSite[]> {
    const { family } = rulesOf(from);
    return this.remember(`definitions ${family} ${name}`, () => {
      const mentions = this.mentions(from, name);
      // If the name is in too many files to read, only those that the index marks as declaring it are read.
      const readsAll = !this.budget.isLargeTree && this.budget.covers(pathsOf(mentions));
      return this.#definitionsIn(name, readsAll ? mentions : mentions.filter(({ looksDeclared }) => looksDeclared));
    });
  }

  /** The definitions of a bare name in the folder of `from`. */
  beside(from: string, name: string): Promise<DefinitionSite[]> {
    const folder = parentOf(from);
    return this.remember(
      `beside ${folder}\n${name}`,
      () => this.#definitionsIn(name, this.mentions(from, name).filter(({ path }) => parentOf(path) === folder)),
    );
  }

  /**
   * The types with a bare name. Many files use a type, so only those that seem to declare it, or are named after it,
   * are parsed.
   */
  types(from: string, name: string): Promise<DefinitionSite[]> {
    return this.remember(`types ${rulesOf(from).family} ${name}`, async () => {
      const stem = `/${name.toLowerCase()}.`;
      const mayDefineIt = ({ path, looksDeclared }: Mention) =>
        looksDeclared || `/${path}`.toLowerCase().replaceAll("_", "").includes(stem);
      const found = await this.#definitionsIn(name, this.mentions(from, name).filter(mayDefineIt));
      return found.filter(definesType);
    });
  }

  async #definitionsIn(name: string, mentions: Mention[]): Promise<DefinitionSite[]> {
    const paths = this.budget.selectForLookup(pathsOf(mentions), definitionFilter(name));
    return bestFirst(this.snapshot, await definitionsIn(this.snapshot, paths, name));
  }
}
