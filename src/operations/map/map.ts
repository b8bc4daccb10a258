/** An overview of a repository or a folder: its README, its most-used symbols and, in the notes, its layout. */
import type { Snapshot } from "../../index/snapshot.ts";
import { rulesOf } from "../../languages/table.ts";
import { platformsIn, repositoryOf } from "../../resolve/platform.ts";
import { Resolver } from "../../resolve/resolver.ts";
import { byteLength } from "../../result/budget.ts";
import { type Citation, cite, type Findings } from "../../result/answer.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { childOf, isWithin } from "../../workspace/paths.ts";
import { counted } from "../../workspace/text.ts";
import { citeFile } from "../citations.ts";
import { citeExcerpts } from "../platform.ts";
import { describeLayout } from "./layout.ts";
import { mostUsedSymbols } from "./symbols.ts";

/** How the budget is divided: the characters of layout for each token, and the tokens that one symbol's line takes. */
const LAYOUT_CHARS_PER_TOKEN = 1.5;
const TOKENS_PER_SYMBOL = 36;
/** The part of the budget, in bytes for each token, that the lists of a platform's objects may take. */
const OBJECT_BYTES_PER_TOKEN = 2.2;
const MAX_SYMBOLS = 300;
const README_NAMES = ["README.md", "README.rst", "README", "README.txt", "readme.md", "Readme.md", "README.adoc"];
/** A line of running text, which a title, a badge or markup is not. */
const SENTENCE = /^[\p{L}*][^<|]{40}/u;

function citeReadme(snapshot: Snapshot, top: string): Citation[] {
  const path = README_NAMES.map((name) => childOf(top, name)).find((path) => snapshot.has(path));
  if (!path) return [];
  const line = snapshot.source(path).text.split("\n", 60).findIndex((text) => SENTENCE.test(text)) + 1;
  return [citeFile(snapshot, path, "readme", line || 1)];
}

function isCode(path: string): boolean {
  const { family, isMetadata } = rulesOf(path);
  return family !== "" && !isMetadata;
}

/** `top` is a guarded path of a folder, or empty for the work dir. */
export async function mapOf(snapshot: Snapshot, top: string, maxTokens: number): Promise<Findings> {
  const { catalog } = snapshot;
  const files = catalog.filesOfKind("text").filter((file) => isWithin(catalog.paths[file]!, top));
  if (files.length === 0) return { results: [], notes: [`no indexed file in ${top || "."}/`] };
  const code = files.filter((file) => isCode(catalog.paths[file]!));
  const ownCode = code.filter((file) => catalog.roleOf(file) === "source");
  const sources = ownCode.length > 0 ? ownCode : code;

  const platforms = await platformsIn(snapshot);
  const reports = await Promise.all(platforms.map((one) => one.overview(repositoryOf(new Resolver(snapshot)), top)));
  const declared = await citeExcerpts(snapshot, reports.flatMap(({ excerpts }) => excerpts));
  const declaredNotes = reports.flatMap(({ notes }) => notes);

  const count = Math.min(MAX_SYMBOLS, Math.ceil(maxTokens / TOKENS_PER_SYMBOL));
  const symbols = await mostUsedSymbols(snapshot, top, sources.map((file) => catalog.paths[file]!).sort(), count);
  const results = symbols.map(({ path, definition: { startLine, endLine, nameLine, symbol, kind }, users }) =>
    cite(snapshot.source(path), {
      path,
      startLine,
      endLine,
      symbol,
      type: kind,
      reason: `${kind}, in ~${counted(users, "file")}`,
      score: users / symbols[0]!.users,
      quote: [nameLine],
    })
  );
  // Where no symbol is shared, as in a folder of tests or of data, the largest files tell the most.
  const largest = results.length + declared.length > 0
    ? []
    : sortedBy(sources.length > 0 ? sources : files, (file) => [-catalog.sizes[file]!, catalog.paths[file]!])
      .slice(0, count).map((file) => citeFile(snapshot, catalog.paths[file]!, "one of the largest files"));
  const readme = citeReadme(snapshot, top);
  let room = maxTokens * OBJECT_BYTES_PER_TOKEN;
  return {
    results: [...readme, ...declared, ...results, ...largest.filter(({ path }) => path !== readme[0]?.path)],
    // The objects of a platform say more than the folders that hold them.
    notes: declared.length > 0
      ? declaredNotes.filter((note) => (room -= byteLength(note)) >= 0)
      : describeLayout(snapshot, top, files, maxTokens * LAYOUT_CHARS_PER_TOKEN),
  };
}
