/** Questions that `glob`, `read` and `grep` answer too: files by their names, a range of lines, and marks like `TODO`. */
import { citeFile } from "../../operations/citations.ts";
import { filesNamed, otherFilesNote } from "../../rank/query/locate.ts";
import { roleRank } from "../../resolve/files/order.ts";
import { filesToRead, searchText } from "../../resolve/references/text_search.ts";
import { cite } from "../../result/answer.ts";
import { compileGlob } from "../../search/files/glob_pattern.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { isInScope, whereIn } from "../../workspace/scope.ts";
import { counted } from "../../workspace/text.ts";
import { citedCount, citeLines, type Route } from "./route.ts";

export const files: Route = ({ snapshot }, { subject }, options) => {
  const glob = subject.startsWith(".") && !subject.includes("/") ? `*${subject}` : subject;
  const matches = compileGlob(`**/${glob.replace(/^\.?\//, "")}${/[.*?]/.test(glob) ? "" : "{,.*}"}`);
  const paths = snapshot.paths.filter((path) => matches(path) && isInScope(path, options.scope));
  const results = sortedBy(paths, (path) => roleRank(snapshot, path)).slice(0, citedCount(options)).map((path) =>
    citeFile(snapshot, path, "name matches")
  );
  const notes = paths.length === 0 ? [`no text file is named ${subject}${whereIn(options.scope)}`] : [];
  return { results, total: paths.length, notes, isFinal: glob.includes("*") };
};

export const lines: Route = ({ snapshot }, { subject, target }, { maxTokens }) => {
  const paths = filesNamed(snapshot, subject);
  const [path] = paths;
  if (!path) return undefined;
  const source = snapshot.source(path);
  const numbers = target!.match(/\d+/g)!.map(Number);
  const startLine = Math.max(1, Math.min(...numbers));
  const endLine = Math.min(Math.max(...numbers), source.lineCount);
  const notes = otherFilesNote(subject, paths);
  if (startLine > endLine) {
    const size = `${path} has ${counted(source.lineCount, "line")}`;
    return { results: [], notes: [size, ...notes], isFinal: true };
  }
  // A quoted line takes at least a token.
  const quote = lineNumbers(startLine, endLine, maxTokens);
  const draft = { path, startLine, endLine, type: "match", reason: "asked for", primary: true, quote };
  return { results: [cite(source, draft)], notes };
};

export const marks: Route = async (resolver, { subject }, options) => {
  const { snapshot } = resolver;
  const names = [...new Set(subject.toUpperCase().match(/TODO|FIXME|XXX|HACK/g))];
  const found = names.flatMap((name) =>
    searchText(snapshot, name, filesToRead(resolver, name, (path) => isInScope(path, options.scope))).map((
      { path, line },
    ) => ({
      path,
      startLine: line,
      type: "match",
      reason: name,
      focus: name,
    }))
  );
  const drafts = sortedBy(found, ({ path }) => roleRank(snapshot, path));
  const notes = resolver.budget.takeNotes();
  if (drafts.length === 0) notes.push(`no line${whereIn(options.scope)} holds ${names.join(" or ")}`);
  return { results: await citeLines(snapshot, drafts.slice(0, citedCount(options))), total: drafts.length, notes };
};
