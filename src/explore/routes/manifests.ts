/** What the files at the top of a repository say about it: how its tests are run, and what it depends on. */
import type { Snapshot } from "../../index/snapshot.ts";
import { lineNumbers } from "../../operations/citations.ts";
import { type Citation, cite } from "../../result/answer.ts";
import { type Route, secondary } from "./route.ts";

type Sections = [paths: string, firstLine: RegExp][];

const RUNNERS: Sections = [
  ["package.json deno.json deno.jsonc composer.json", /^[ \t]*"test" ?:/m],
  ["Makefile justfile Rakefile", /^(?:test|check|kselftest) ?:|Rake::TestTask/m],
  ["tox.ini", /^commands ?=/m],
  ["pytest.ini pyproject.toml setup.cfg", /^\[(?:tool[.:])?pytest/m],
  ["Cargo.toml", /^\[\[test\]\]/m],
  ["CMakeLists.txt", /^[ \t]*(?:enable_testing|include ?\(CTest)/m],
  ["runtests.py tests/runtests.py", /^if __name__/m],
];

const DEPENDENCIES: Sections = [
  ["pyproject.toml setup.cfg setup.py", /^dependencies ?=|^\[tool\.poetry\.dependencies|\binstall_requires ?=/m],
  ["requirements.txt", /^\w/m],
  ["package.json", /"(?:d|devD|peerD)ependencies" ?:/],
  ["deno.json deno.jsonc composer.json", /"(?:imports|require)" ?:/],
  ["go.mod", /^require\b/m],
  ["Cargo.toml", /^\[(?:workspace\.)?dependencies/m],
  ["pom.xml", /<dependencies>/],
  ["build.gradle build.gradle.kts pubspec.yaml Package.swift", /\bdependencies ?[{:]/],
  ["build.sbt", /\blibraryDependencies\b/],
  ["Gemfile", /^gem(?:spec)?\b/m],
  ["mix.exs", /\bdefp? deps\b/],
];
const MAX_SECTION_LINES = 60;
/** A blank line, a closing bracket or the head of another table. */
const ENDS_SECTION = /^\s*(?:$|[\])}],?\s*$|<\/dependencies>)|^\[/;

function citeSections(snapshot: Snapshot, sections: Sections, reason: string, score: number): Citation[] {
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
