/** What the files at the top of a repository say about it: how its tests are run, and what it depends on. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { ManifestSection } from "../../languages/language.ts";
import { LANGUAGES } from "../../languages/table.ts";
import { type Citation, cite } from "../../result/answer.ts";
import { lineNumbers } from "../../workspace/lines.ts";
import { type Route, secondary } from "./route.ts";

const RUNNERS: ManifestSection[] = [
  ["Makefile justfile", /^(?:test|check|kselftest) ?:/m],
  ...LANGUAGES.flatMap(({ manifests }) => manifests?.tests ?? []),
];
const DEPENDENCIES = LANGUAGES.flatMap(({ manifests }) => manifests?.dependencies ?? []);
const MAX_SECTION_LINES = 60;
/** A blank line, a closing bracket or the head of another table. */
const ENDS_SECTION = /^\s*(?:$|[\])}],?\s*$|<\/dependencies>)|^\[/;

function citeSections(snapshot: Snapshot, sections: ManifestSection[], reason: string, score: number): Citation[] {
  return sections.flatMap(([paths, firstLine]) =>
    paths.split(" ").filter((path) => snapshot.has(path)).flatMap((path) => {
      const source = snapshot.source(path);
      const offset = source.text.search(firstLine);
      if (offset < 0) return [];
      const startLine = source.lineAt(offset);
      const endLine = lineNumbers(startLine, source.lineCount)
        .find((line) => ENDS_SECTION.test(source.line(line + 1) ?? ""));
      const quote = lineNumbers(startLine, endLine!, MAX_SECTION_LINES);
      return [cite(source, { path, startLine, endLine, type: "match", reason, score, primary: true, quote })];
    })
  );
}

export function citeRunners(snapshot: Snapshot): Citation[] {
  return citeSections(snapshot, RUNNERS, "runs the tests", 0.8).map((runner) => secondary(runner));
}

export const dependencies: Route = ({ snapshot }) => ({
  results: citeSections(snapshot, DEPENDENCIES, "declares dependencies", 1),
  notes: [],
});
