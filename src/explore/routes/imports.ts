/** Imports in both directions: the import lines, and the files that they lead to. */
import type { Snapshot } from "../../index/snapshot.ts";
import { languageOf } from "../../languages/table.ts";
import { citeFile, toCite } from "../../operations/citations.ts";
import { importers as importersOfFile } from "../../operations/importers.ts";
import { citeImport, type ImportCitation, imports as importsOfFile } from "../../operations/imports.ts";
import { filesNamed, filesOfModule, otherFilesNote } from "../../rank/query/locate.ts";
import { codeFiles } from "../../resolve/files/candidates.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { importFilter } from "../../resolve/files/text_filters.ts";
import { filesImported } from "../../resolve/imports/files.ts";
import { parseFiles } from "../../resolve/symbols.ts";
import { type Citation, type Findings, withNotes } from "../../result/answer.ts";
import type { Import } from "../../syntax/facts.ts";
import { firstOfEach, mapInTurn, sortedBy } from "../../workspace/lists.ts";
import { isInScope } from "../../workspace/scope.ts";
import { limitsOf, type Route } from "./route.ts";

/** An import that loads more files than this loads a package, whose files are not listed. */
const MAX_FILES_PER_IMPORT = 3;
/** The files that the imports load are listed after this many of the import lines. */
const LEADING_IMPORTS = 3;
const MAX_MODULE_WORDS = 8;

function filesLedTo(snapshot: Snapshot, found: ImportCitation[]): Citation[] {
  const lists = found.map(({ resolved }) => resolved);
  const paths = new Set(lists.filter(({ length }) => length <= MAX_FILES_PER_IMPORT).flat());
  return [...paths].map((path) => ({ ...citeFile(snapshot, path, "imported"), score: 0.4 }));
}

function withFiles({ results, notes, total = results.length }: Findings, files: Citation[]): Findings {
  const leading = results.slice(0, LEADING_IMPORTS);
  const placed = files.map((file) => ({ ...file, score: leading.at(-1)?.score ?? 1 }));
  return { results: [...leading, ...placed, ...results.slice(LEADING_IMPORTS)], total: total + files.length, notes };
}

/** `.a.b.` for `a/b`, `a::b`, `<a/b.h>` and `node:a/b`, so that whole parts can be compared as text. */
function dotted(module: string): string {
  return `.${module.replace(/^node:/, "").split(/[^\p{L}\p{N}_-]+/u).filter(Boolean).join(".")}.`;
}

/** 2 if the import is of the wanted module or of something in it, 1 if the name is a later part of it, else 0. */
function fitOf({ module, names }: Import, wanted: string): number {
  const taken = names.map(({ name, alias }) => `${module}.${name === "default" ? alias : name}`);
  const whole = [module, ...taken].map(dotted);
  if (whole.some((name) => name.startsWith(wanted))) return 2;
  return Number(whole.some((name) => name.includes(wanted)));
}

const importsOfModule: Route = async (resolver, { subject, owner }, options) => {
  const { snapshot } = resolver;
  const wanted = dotted(owner ? `${owner}.${subject}` : subject);
  const words = wanted.split(".").filter(Boolean).slice(0, MAX_MODULE_WORDS);
  const [rarest] = sortedBy(words, (word) => codeFiles(snapshot, word).length);
  if (!rarest) return undefined;
  const paths = resolver.budget.select(
    codeFiles(snapshot, rarest).filter((path) => isInScope(path, options.scope)),
    importFilter(rarest),
  );
  const matches = (await parseFiles(snapshot, paths)).flatMap(({ path, outline }) =>
    outline.imports.map((imported) => ({ path, imported, fit: fitOf(imported, wanted) }))
  ).filter(({ fit }) => fit > 0);
  const sorted = sortedBy(matches, ({ fit, path }) => [-fit, roleRank(snapshot, path)]);
  // One statement may hold several imports.
  const all = firstOfEach(sorted, ({ path, imported }) => `${path}:${imported.startLine}`);

  const lines = await mapInTurn(toCite(all, options), async ({ path, imported, fit }, i) => {
    const resolved = await filesImported(resolver, path, imported);
    const reason = resolved.length === 0 ? "external" : "imports it";
    return citeImport(snapshot, path, imported, resolved, { reason, score: fit / 2, primary: i === 0 });
  });
  const bestLines = lines.filter(({ score }) => score === lines[0]!.score);
  const files = filesLedTo(snapshot, bestLines).slice(0, MAX_FILES_PER_IMPORT);
  if (all.length === 0 && languageOf(subject)) {
    return { results: [], notes: [`no file is named ${subject}, and none imports it`], isFinal: true };
  }
  const notes = resolver.budget.takeNotes();
  if (all.length === 0) notes.unshift({ kind: "noImporter", name: subject });
  return withFiles({ results: lines, total: all.length, notes }, files);
};

export const importers: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const paths = intent.owner ? [] : filesNamed(snapshot, intent.subject);
  if (paths.length > 0) {
    const found = await importersOfFile(resolver, paths[0]!, limitsOf(options));
    return withNotes(found, otherFilesNote(intent.subject, paths));
  }
  const written = await importsOfModule(resolver, intent, options);
  // A module of this repository is also imported under other spellings, which only its file's importers show.
  const own = intent.owner ? [] : filesOfModule(snapshot, intent.subject);
  const files = written?.results.filter(({ type, path }) => type === "file" && own.includes(path)) ?? [];
  if (files.length !== 1) return written;
  return withFiles(await importersOfFile(resolver, files[0]!.path, limitsOf(options)), files);
};

export const imports: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const named = filesNamed(snapshot, intent.subject);
  // `imports of json` asks for the lines that import it, even if some folder has a `json.py`.
  const ofModule = named.length === 0 && !/[./]/.test(intent.subject) &&
    await importsOfModule(resolver, intent, options);
  if (ofModule && (ofModule.results[0] as ImportCitation | undefined)?.external) return ofModule;
  const paths = named.length > 0 ? named : filesOfModule(snapshot, intent.subject);
  if (paths.length === 0) return ofModule || importsOfModule(resolver, intent, options);
  const found = await importsOfFile(resolver, paths[0]!, limitsOf(options));
  const files = filesLedTo(snapshot, found.results);
  return {
    results: [...found.results, ...files],
    total: (found.total ?? 0) + files.length,
    notes: [...found.notes, ...otherFilesNote(intent.subject, paths)],
  };
};
