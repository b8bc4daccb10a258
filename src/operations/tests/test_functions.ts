/** Tells which definitions are tests, by the conventions of their frameworks. */
import { rulesOf } from "../../languages/table.ts";
import type { Snapshot } from "../../index/snapshot.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionAt, type DefinitionSite, isCallable, scopesOf } from "../../resolve/symbols.ts";
import type { Outline } from "../../syntax/facts.ts";

/** `#[test]`, `#[tokio::test]`, `@Test`, `@ParameterizedTest`, `[Fact]`, `[TestMethod]` and their like. */
const ATTRIBUTE =
  /(?:#\[|@|\[)(?:\w+(?:::|\.))*(?:\w*test|Test(?:Case|Method|Factory)|\w*Test|\w*Fact|\w*Theory|test_case|bench)\b/;
const NAME = /^(?:test|Test|Benchmark|Fuzz|Example|prop_|spec$)/;
const FIXTURE = /^(?:set_?up|tear_?down|before|after|class_?set_?up)/i;

export function isTest(snapshot: Snapshot, { path, outline, definition }: DefinitionSite): boolean {
  const { kind, name, startLine, nameLine, doc, parent } = definition;
  if (kind === "test") return true;
  if (!isCallable(definition)) return false;
  const isNested = scopesOf(outline, parent).some(isCallable);
  const isMarked = (mark: RegExp, first = startLine): boolean =>
    snapshot.source(path).lines(first, nameLine).some((line) => mark.test(line.slice(0, 200)));
  const { testNames = NAME, notTestMark, testMarks } = rulesOf(path);
  if (testNames.test(name) && !isNested && snapshot.roleOf(path) === "test") {
    return !(notTestMark && isMarked(notTestMark));
  }
  return testMarks !== "nowhere" && isMarked(ATTRIBUTE, testMarks === "in doc comment too" ? doc?.[0] : startLine);
}

/**
 * The innermost test that holds a line. For a line in a set-up method it is the class, since all of its tests run that
 * line.
 */
export function testAt(snapshot: Snapshot, path: string, outline: Outline, line: number): DefinitionSite | undefined {
  const innermost = definitionAt(outline, line);
  if (!innermost) return undefined;
  const scopes = [innermost, ...scopesOf(outline, innermost.parent)].map((definition) => ({
    path,
    outline,
    definition,
  }));
  const test = scopes.find((scope) => isTest(snapshot, scope));
  if (test || snapshot.roleOf(path) !== "test") return test;
  const fixture = scopes.findIndex(({ definition }) => definition.kind === "method" && FIXTURE.test(definition.name));
  return fixture < 0 ? undefined : scopes[fixture + 1];
}

/** `testAt` for a file that may not be parsed yet, or may hold no code. */
export async function testAround(resolver: Resolver, path: string, line: number): Promise<DefinitionSite | undefined> {
  if (rulesOf(path).family) return testAt(resolver.snapshot, path, await resolver.outline(path), line);
}
