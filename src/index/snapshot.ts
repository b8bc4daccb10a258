/** The index as one query sees it: current when the query began, with facts parsed on demand. */
import type { Call, Outline, Typing } from "../syntax/facts.ts";
import { digestOf } from "../workspace/digest.ts";
import { InputError } from "../workspace/errors.ts";
import type { Folder } from "../workspace/folder.ts";
import type { GitRepository } from "../workspace/git/repository.ts";
import { hidesNothing } from "../workspace/links.ts";
import { newMemory, type Remember } from "../workspace/memory.ts";
import { comparePaths, stemOf } from "../workspace/paths.ts";
import { type Role, roleOfPath } from "../workspace/roles.ts";
import { type Inquiry, type Skip, skipNotes } from "../workspace/skips.ts";
import type { Task } from "../workspace/task.ts";
import { decode, SourceText } from "../workspace/text.ts";
import { MAX_TEXT_BYTES, type Workspace } from "../workspace/workspace.ts";
import type { Catalog } from "./catalog.ts";
import { examineFile } from "./store/examine.ts";
import type { FactsCache, KnownFile, PartValues } from "./facts/facts_cache.ts";
import type { Part } from "./facts/facts_keys.ts";
import type { KeptTexts } from "./kept_texts.ts";
import { identifiersOf } from "./tokens/identifier.ts";
import type { IndexState } from "./refresh/state.ts";
import { inFileName, stemOfWord, termOf, termsOfSpelling } from "./tokens/terms.ts";

/** A file that mentions a name. */
export interface Mention {
  path: string;
  /** How often, up to 127. */
  count: number;
  /** The name follows a word such as `def` or `class`, or a type. This is a guess, and it misses some definitions. */
  looksDeclared: boolean;
}

function listPaths({ catalog }: Snapshot): readonly string[] {
  return catalog.filesOfKind("text").map((file) => catalog.paths[file]!).sort();
}

const MAX_NAME_TERMS = 4;

/** The files whose names have no ASCII letter or digit. They include all that the index cannot find by name. */
const filesWithOddNames = ({ paths }: Snapshot) => paths.filter((path) => !/[a-z\d]/i.test(stemOf(path)));

/** Linux reads no more of a shebang than this. */
const HEAD_BYTES = 256;
const newHeads = () => new Map<string, { digest: number; head: string }>();

export class Snapshot {
  readonly workspace: Workspace;
  readonly catalog: Catalog;
  readonly task: Task;
  /** Only a resident process has them. */
  readonly keptTexts?: KeptTexts;
  readonly #state: IndexState;
  readonly #derived: Remember;
  readonly #facts: () => Promise<FactsCache>;
  readonly #sources = newMemory();

  constructor(
    workspace: Workspace,
    state: IndexState,
    facts: () => Promise<FactsCache>,
    task: Task,
    keptTexts?: KeptTexts,
  ) {
    this.keptTexts = keptTexts;
    this.workspace = workspace;
    this.catalog = state.catalog;
    this.task = task;
    this.#state = state;
    this.#derived = state.derived;
    this.#facts = facts;
  }

  /** The paths of all indexed text files, in order. */
  get paths(): readonly string[] {
    return this.derived(listPaths);
  }

  /**
   * Caches a value that depends only on `paths`, until a file is added or removed. The function `compute` is the cache
   * key.
   */
  derived<Value>(compute: (snapshot: Snapshot) => Value): Value {
    return this.#derived(compute, () => compute(this));
  }

  /**
   * The files with this name, not counting the extension, in order. They are looked up in the index by the words of the
   * name.
   */
  filesWithStem(stem: string): string[] {
    const { catalog } = this;
    const lists = identifiersOf(stem).slice(0, MAX_NAME_TERMS)
      .map(({ pieces }) => catalog.postings(termsOfSpelling(pieces.join("")).map(inFileName)));
    const [shortest] = lists.sort((a, b) => a.length - b.length);
    const paths = shortest
      ? Array.from({ length: shortest.length }, (_, i) => catalog.paths[shortest.file(i)]!)
      : this.derived(filesWithOddNames);
    return paths.filter((path) => stemOf(path) === stem).sort(comparePaths);
  }

  /** Whether the path is an indexed text file. */
  has(path: string): boolean {
    return this.catalog.kindOf(this.catalog.find(path)) === "text";
  }

  /** The folders of the file set, by path. */
  get folders(): ReadonlyMap<string, Folder> {
    return this.#state.tree.folders;
  }

  get unreadableFolders(): string[] {
    return this.#state.tree.unreadableFolders;
  }

  /** How many files and folders could not be read. */
  get unreadableCount(): number {
    return this.catalog.counts.unreadable + this.unreadableFolders.length;
  }

  /** Whether the path is a folder of the file set. */
  hasFolder(path: string): boolean {
    return this.folders.has(path);
  }

  roleOf(path: string): Role {
    const file = this.catalog.find(path);
    return file < 0 ? roleOfPath(path) : this.catalog.roleOf(file);
  }

  sizeOf(path: string): number {
    return this.#describe(path).size;
  }

  /** It changes whenever the file's content does. */
  digestOf(path: string): number {
    return this.#describe(path).digest;
  }

  /**
   * Checks a path from the user with the path guard, and returns it relative to the work dir. It must be a text file,
   * but need not be in the file set.
   */
  locateFile(named: string): string {
    const { path, kind } = this.workspace.locate(named);
    if (kind === "folder") throw new InputError(`"${named}" is a folder, not a file`);
    const content = this.has(path) ? "text" : examineFile(this.workspace, path).content.kind;
    if (content === "oversized") throw new InputError(`"${named}" is larger than ${MAX_TEXT_BYTES / 2 ** 20} MiB`);
    if (content !== "text") throw new InputError(`"${named}" is ${content}`);
    return path;
  }

  /**
   * The files that may hold the identifier `name`, in path order. None that holds it is missing. Letter case and
   * underscores are ignored, and a name of one word also matches its inflections and identifiers that contain it.
   */
  mentions(name: string): Mention[] {
    const longest = identifiersOf(name).sort((a, b) => b.written.length - a.written.length)[0];
    if (!longest) return this.paths.map((path) => ({ path, count: 1, looksDeclared: false }));
    const whole = longest.pieces.join("");
    const postings = this.catalog.postings([...new Set([whole, stemOfWord(whole)])].map(termOf));
    return Array.from({ length: postings.length }, (_, i) => ({
      path: this.catalog.paths[postings.file(i)]!,
      count: postings.count(i),
      looksDeclared: postings.looksDeclared(i),
    })).sort((a, b) => comparePaths(a.path, b.path));
  }

  /** The text of a file from `paths` or `locateFile`. It is kept until the query ends, so use it for files to cite. */
  source(path: string): SourceText {
    return this.#sources(path, () => this.read(path).source);
  }

  /**
   * Reads a file through the cache of decoded files, which may drop it again. The file may have changed since the check,
   * so `digest` is that of the bytes that were really read.
   */
  read(path: string): { source: SourceText; digest: number } {
    const { sources } = this.#state;
    const kept = this.has(path) && sources.get(this.digestOf(path));
    if (kept) return { source: kept, digest: this.digestOf(path) };
    const { text, digest } = this.keptTexts?.get(this.catalog, path) ?? this.#readFromDisk(path);
    const source = new SourceText(text);
    sources.set(digest, source, text.length);
    return { source, digest };
  }

  /** The first characters of an indexed file. They are kept for as long as its content is the same. */
  headOf(path: string): string {
    const heads = this.derived(newHeads);
    const digest = this.digestOf(path);
    if (heads.get(path)?.digest !== digest) {
      heads.set(path, {
        digest,
        head: decode(this.workspace.bytes(path)?.subarray(0, HEAD_BYTES) ?? new Uint8Array()),
      });
    }
    return heads.get(path)!.head;
  }

  /** Definitions and imports. Ask for many files at once: those not parsed yet are parsed on all cores. */
  outlines(paths: readonly string[]): Promise<Outline[]> {
    return this.#part("outline", paths);
  }

  calls(paths: readonly string[]): Promise<Call[][]> {
    return this.#part("calls", paths);
  }

  typings(paths: readonly string[]): Promise<Typing[][]> {
    return this.#part("typings", paths);
  }

  /** Parses the files whose facts are not stored yet, and stores them. */
  async parse(paths: readonly string[]): Promise<void> {
    return (await this.#facts()).fill(paths.map((path) => this.#describe(path)), this.task);
  }

  /** The git repository that the work dir is in, as it is now. */
  openGitRepository(): Promise<GitRepository | undefined> {
    return this.#state.tree.openGitRepository();
  }

  /** What the walk left out of the file set. */
  get unlisted(): Skip[] {
    return this.#state.tree.skips;
  }

  /** Notes on the files that the index does not cover and that could have changed this answer. */
  coverageNotes(inquiry: Inquiry): string[] {
    const { catalog } = this;
    const skips = [
      ...this.unlisted,
      ...(["secret", "unreadable", "binary", "oversized"] as const).flatMap((reason) =>
        catalog.filesOfKind(reason).map((file): Skip => ({ path: catalog.paths[file]!, reason }))
      ),
      ...catalog.misencodedPaths().map((path): Skip => ({ path, reason: "notUtf8" })),
    ];
    const isSearched = (path: string): boolean => catalog.find(path) >= 0 || this.hasFolder(path);
    return skipNotes(skips, inquiry, (link) => hidesNothing(this.workspace.root, link, isSearched));
  }

  #readFromDisk(path: string): { text: string; digest: number } {
    const bytes = this.workspace.bytes(path) ?? new Uint8Array();
    return { text: decode(bytes), digest: digestOf(bytes) };
  }

  async #part<P extends Part>(part: P, paths: readonly string[]): Promise<PartValues[P][]> {
    return (await this.#facts()).get(part, paths.map((path) => this.#describe(path)), this.task);
  }

  #describe(path: string): KnownFile {
    const file = this.catalog.find(path);
    if (file < 0) return { path, ...examineFile(this.workspace, path) };
    return { path, size: this.catalog.sizes[file]!, digest: this.catalog.digests[file]! };
  }
}
