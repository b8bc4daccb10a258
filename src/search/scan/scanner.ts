/** Searches one file after another, on one thread. */
import { host } from "../../host/mod.ts";
import { SecretTargets } from "../../workspace/links.ts";
import { isWithin } from "../../workspace/paths.ts";
import { ReusedBuffer } from "../../workspace/reused_buffer.ts";
import { isSecretPath } from "../../workspace/secrets.ts";
import type { SkipReason } from "../../workspace/skips.ts";
import { isSourcePath } from "../../workspace/source_names.ts";
import { decodeUnguarded, guardedText, isValidText } from "../../workspace/text.ts";
import { kindOfContent, MAX_TEXT_BYTES, Workspace } from "../../workspace/workspace.ts";
import { chunksOf, slicesOf, TooLongError } from "./chunks.ts";
import { Collector } from "./collector.ts";
import type { KeptText } from "../files/scope.ts";
import type { Matcher } from "../patterns/matcher.ts";
import type { Plan } from "../patterns/plan.ts";
import type { FileMatches, FormatOptions, ScopeOptions } from "../query.ts";
import type { Selection } from "../selection.ts";

/** All that a thread needs to search a file. */
export interface Search {
  root: string;
  plan: Plan;
  selection: Selection;
  /** For a job that makes text. */
  format: FormatOptions;
  binaryFiles?: ScopeOptions["binaryFiles"];
  /** The files and folders that are searched without the file set's rules, binary files included. */
  unfiltered: string[];
  /** Whether to report the files that are not valid UTF-8 or UTF-16. */
  checksEncoding?: boolean;
  /**
   * Whether to check that a matching file is not the target of a link named like a credential file. This is needed if
   * the listing did not cover the whole work dir.
   */
  checksLinks?: boolean;
}

/**
 * Most files fit in a buffer of this size. The rest of a larger file is read only if it is text, and its matches are
 * returned in parts.
 */
const SMALL_BYTES = 2 ** 18;

const smallBuffer = new Uint8Array(SMALL_BYTES);
/** Held weakly, so that a process that has stopped searching gets the memory back. */
let largeBuffer: WeakRef<ReusedBuffer> | undefined;

/** As much of the file as fits in `buffer`. Not asking for its size first spares a call to the system. */
function readInto(absolute: string, buffer: Uint8Array): Uint8Array {
  const file = host.open(absolute);
  try {
    let size = file.read(buffer);
    for (let more = size; more > 0 && size < buffer.length; size += more) more = file.read(buffer.subarray(size));
    return buffer.subarray(0, size);
  } finally {
    file.close();
  }
}

/** The whole of a file that has filled the small buffer. Undefined if it is too large to hold, or is growing. */
function readLarge(absolute: string): Uint8Array | undefined {
  const size = host.info(absolute)?.size ?? 0;
  if (size >= MAX_TEXT_BYTES) return undefined;
  const buffer = largeBuffer?.deref() ?? new ReusedBuffer();
  largeBuffer = new WeakRef(buffer);
  const bytes = readInto(absolute, buffer.atLeast(size + 1));
  return bytes.length > size ? undefined : bytes;
}

export class Scanner {
  readonly #search: Search;
  readonly #matcher: Matcher;
  readonly #workspace: Workspace;
  readonly #secretTargets: SecretTargets;
  readonly #keptText?: KeptText;

  constructor(search: Search, matcher: Matcher, keptText?: KeptText) {
    this.#keptText = keptText;
    this.#search = search;
    this.#matcher = matcher;
    this.#workspace = new Workspace(search.root);
    this.#secretTargets = new SecretTargets(search.root);
  }

  /** A large file gives a lazy list of parts. */
  scan(path: string): Iterable<FileMatches | SkipReason> {
    const text = this.#keptText?.(path);
    const parts = text === undefined ? this.#scanFile(path) : this.#scanDecoded(path, text);
    return this.#search.checksLinks ? this.#unlessSecretTarget(path, parts) : parts;
  }

  /**
   * Drops the matches of a withheld file. Finding the links is slow, so it is done only once a file has matched. No
   * note is added, since that would reveal the match.
   */
  *#unlessSecretTarget(path: string, parts: Iterable<FileMatches | SkipReason>): Generator<FileMatches | SkipReason> {
    for (const part of parts) {
      if (this.#secretTargets.has(path)) return;
      yield part;
    }
  }

  #scanFile(path: string): Iterable<FileMatches | SkipReason> {
    const absolute = this.#workspace.absolute(path);
    if (isSecretPath(absolute)) return ["secret"];
    let bytes: Uint8Array | undefined;
    try {
      bytes = readInto(absolute, smallBuffer);
      const kind = kindOfContent(path, bytes);
      if (kind === "binary") return this.#scanBinary(path, bytes);
      if (kind === "secret") return [kind];
      if (bytes.length === SMALL_BYTES) bytes = readLarge(absolute);
    } catch (error) {
      // A file that was deleted since the listing has no matches.
      return (error as { code?: string }).code === "ENOENT" ? [] : ["unreadable"];
    }
    if (!bytes) return this.#stream(path, {});
    const isMisencoded = this.#search.checksEncoding && !isValidText(bytes);
    return isMisencoded ? ["notUtf8", ...this.#scanBytes(path, bytes)] : this.#scanBytes(path, bytes);
  }

  #scanBytes(path: string, bytes: Uint8Array): Iterable<FileMatches | SkipReason> {
    const { isInverted } = this.#search.selection;
    const unguarded = isInverted || this.#matcher.mayMatch(bytes) ? decodeUnguarded(bytes) : undefined;
    const mayMatch = unguarded !== undefined && (isInverted || this.#matcher.mayMatchGuarded(unguarded));
    return mayMatch ? this.#scanDecoded(path, guardedText(unguarded)) : this.#given({ path, count: 0, lines: [] });
  }

  #scanDecoded(path: string, text: string): Iterable<FileMatches | SkipReason> {
    const { selection, plan } = this.#search;
    if (text.length < SMALL_BYTES || !selection.givesLines || plan.spansLines) return this.scanString(path, text);
    // Searching in parts has to count every line, which a file without a match is spared.
    const hasMatch = selection.isInverted || this.#matcher.next(text, 0) >= 0;
    return hasMatch ? this.#stream(path, { chunks: slicesOf(text) }) : [];
  }

  /** `text` is decoded, and `path` is only its name. */
  scanString(path: string, text: string): FileMatches[] {
    const { selection, plan } = this.#search;
    const collector = new Collector(this.#matcher, selection, plan.spansLines ?? false);
    collector.add(text, true);
    return this.#given({ path, count: collector.count, lines: collector.lines });
  }

  #given(matches: FileMatches): FileMatches[] {
    const { givesMatched, givesUnmatched } = this.#search.selection;
    return (matches.count > 0 ? givesMatched : givesUnmatched) ? [matches] : [];
  }

  /** The file set has no binary files, so only one that is named like source is reported. */
  #scanBinary(path: string, head: Uint8Array): Iterable<FileMatches | SkipReason> {
    const { unfiltered, selection, binaryFiles } = this.#search;
    if (!unfiltered.some((place) => isWithin(path, place))) return isSourcePath(path) ? ["binary"] : [];
    if (binaryFiles === "without-match") return [];
    const mayMatch = head.length === SMALL_BYTES || selection.isInverted || this.#matcher.mayMatch(head);
    if (!mayMatch) return this.#given({ path, count: 0, lines: [] });
    return this.#stream(path, binaryFiles === "text" ? {} : { isBinary: true });
  }

  /** Without `chunks`, it reads them from the file. */
  *#stream(
    path: string,
    { isBinary, chunks }: { isBinary?: true; chunks?: Iterable<string> },
  ): Generator<FileMatches | SkipReason> {
    const { plan: { spansLines = false }, selection: asked } = this.#search;
    const hidesLines = isBinary && asked.givesLines;
    const selection = hidesLines
      ? { ...asked, givesLines: false, before: 0, after: 0, maxCount: Math.min(asked.maxCount, 1) }
      : asked;
    const collector = new Collector(this.#matcher, selection, spansLines);
    let isContinued: true | undefined;
    try {
      for (const chunk of chunks ?? chunksOf(this.#workspace.absolute(path), spansLines)) {
        collector.add(chunk, false);
        if (collector.lines.length > 0) {
          yield { path, count: collector.count, lines: collector.lines.splice(0), isContinued };
          isContinued = true;
          collector.count = 0;
        }
        if (collector.isDone) break;
      }
    } catch (error) {
      yield error instanceof TooLongError ? "tooLong" : "unreadable";
      if (collector.count === 0) return;
    }
    yield* this.#given({ path, count: collector.count, lines: [], isContinued, ...hidesLines && { isBinary: true } });
  }
}
