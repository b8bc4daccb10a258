/** The tests of a name or a file, and where a repository keeps its tests. */
import type { Snapshot } from "../../index/snapshot.ts";
import { rulesOf } from "../../languages/table.ts";
import { citeFile } from "../../operations/citations.ts";
import { commandFor } from "../../operations/tests/commands.ts";
import { testsOfFile, testsOfName } from "../../operations/tests/tests.ts";
import { filesNamed, filesOfModule, otherFilesNote } from "../../rank/query/locate.ts";
import { type Citation, withNotes } from "../../result/answer.ts";
import { sortedBy } from "../../workspace/lists.ts";
import { memoized } from "../../workspace/memory.ts";
import { nameOf, parentOf } from "../../workspace/paths.ts";
import { roleOfPath } from "../../workspace/roles.ts";
import { isInScope } from "../../workspace/scope.ts";
import { counted } from "../../workspace/text.ts";
import { citeRunners } from "./manifests.ts";
import { limitsOf, type Route, secondary } from "./route.ts";
import { definitionsOf, qualifiedName } from "./symbol.ts";

const FIRST_TEST = /^[ \t]*(?:\w+ ){0,3}(?:\w{0,60}[tT]est\w*!?|describe|it) ?[({:]/m;
const MAX_FOLDERS = 6;
const MAX_FILES = 6;

export const tests: Route = async (resolver, intent, options) => {
  const { snapshot } = resolver;
  const named = filesNamed(snapshot, intent.subject);
  const modules = filesOfModule(snapshot, intent.subject);
  const [best] = named.length === 0 ? (await definitionsOf(resolver, intent)).results : [];
  // A plain word that names one module of the project is more likely about that than about some class's method.
  const isModule = !intent.isCode && !intent.owner &&
    modules.filter((path) => snapshot.roleOf(path) === "source").length === 1;
  if (best && !(isModule && best.type === "method")) {
    return testsOfName(resolver, qualifiedName(intent), limitsOf(options));
  }
  const paths = named.length === 0 && (isModule || /[./]/.test(intent.subject)) ? modules : named;
  if (paths.length === 0) return undefined;
  const found = await testsOfFile(resolver, paths[0]!, limitsOf(options));
  return withNotes(found, otherFilesNote(intent.subject, paths));
};

function citeTestFile(snapshot: Snapshot, path: string, reason: string, score: number): Citation {
  const source = snapshot.source(path);
  return { ...citeFile(snapshot, path, reason, source.lineAt(source.text.search(FIRST_TEST))), score };
}

/** The outermost folder that is for tests alone, or else the top folder of a test that lies beside its source. */
function groupOf(folder: string): string {
  const parts = folder.split("/");
  const depth = parts.findIndex((_, i) => roleOfPath(`${parts.slice(0, i + 1).join("/")}/a`) === "test");
  return depth >= 0 ? `in ${parts.slice(0, depth + 1).join("/")}/` : `beside the source in ${parts[0] || "."}/`;
}

/** Lists one typical file for each group of test files, then the configuration that runs them, then more files. */
export const suite: Route = async ({ snapshot }, _intent, { scope }) => {
  const { catalog } = snapshot;
  const groupOfFolder = memoized(groupOf);
  const paths = catalog.filesOfKind("text").filter((file) => catalog.roleOf(file) === "test")
    .map((file) => catalog.paths[file]!).filter((path) => rulesOf(path).family && isInScope(path, scope));
  if (paths.length === 0) return { results: [], notes: ["no file is named or placed like a test"] };
  // A large file that is named like a test is a better example than a fixture or a helper.
  const isOdd = (path: string): boolean =>
    roleOfPath(nameOf(path)) !== "test" || !!rulesOf(path).testSupportFiles?.test(path);
  const byGroup = Map.groupBy(paths, (path) => groupOfFolder(parentOf(path)));
  const groups = sortedBy(byGroup, ([where, { length }]) => [-length, where]);
  const shown = groups.slice(0, MAX_FOLDERS).map(([where, members]) => ({
    where,
    members: sortedBy(members, (path) => [isOdd(path), -snapshot.sizeOf(path), path]),
  }));
  const heads = shown.map(({ where, members }) =>
    citeTestFile(snapshot, members[0]!, `${counted(members.length, "test file")} ${where}`, 1)
  ).map((head, i) => i === 0 ? head : secondary(head));
  const more = shown.flatMap(({ members }) => members.slice(1, MAX_FILES)).slice(0, MAX_FILES)
    .map((path) => secondary(citeTestFile(snapshot, path, "test file", 0.5)));
  const command = await commandFor(snapshot, heads[0]!.path);
  const rest = groups.length > MAX_FOLDERS ? ` in ${groups.length} places` : "";
  const notes = [`${counted(paths.length, "test file")}${rest}${command ? `; run one with: ${command}` : ""}`];
  return { results: [...heads, ...citeRunners(snapshot), ...more], notes };
};
