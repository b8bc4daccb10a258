/** Finds the package that a file declares, and the namespace of each definition in a file that has several. */

import type { Captured } from "./captures.ts";
import type { PlacedDefinition } from "./definitions.ts";
import type { Facts } from "./facts.ts";
import { oneLine, unquote } from "./names.ts";
import type { Match } from "./query.ts";
import type { Syntax } from "./syntax.ts";

interface Namespace {
  name: string;
  start: number;
  /** Undefined if it has no block. */
  end?: number;
}

function nameOf({ source }: Captured, match: Match): string {
  // A namespace without a name is captured by its keyword.
  const parts = match.all("package").filter(({ node }) => node.isNamed);
  return oneLine(unquote(parts.map((span) => source.textOf(span)).join(".")));
}

function namespacesOf(captured: Captured): Namespace[] {
  return captured.packages.map((match) => {
    const { node, start } = match.span("package")!;
    return { name: nameOf(captured, match), start, end: node.parent?.childForFieldName("body")?.endIndex };
  }).sort((a, b) => a.start - b.start);
}

/** The full name of the namespace around each of these offsets, which are in order. */
function namespacesAt(offsets: number[], namespaces: Namespace[]): string[] {
  const open: Namespace[] = [];
  const closeBefore = (offset: number, isNextNamespace: boolean): void => {
    while (open.length > 0 && (open.at(-1)!.end ?? (isNextNamespace ? offset : Infinity)) <= offset) open.pop();
  };
  let next = 0;
  return offsets.map((start) => {
    for (; next < namespaces.length && namespaces[next]!.start <= start; next++) {
      const namespace = namespaces[next]!;
      closeBefore(namespace.start, true);
      open.push({ ...namespace, name: open.length > 0 ? `${open.at(-1)!.name}.${namespace.name}` : namespace.name });
    }
    closeBefore(start, false);
    return open.at(-1)?.name ?? "";
  });
}

/** Sets the file's package. If its definitions lie in several, it also tells which holds each, and each import. */
export function assignPackages(captured: Captured, placed: PlacedDefinition[], facts: Facts, syntax: Syntax): void {
  const [first] = captured.packages;
  if (!first) return;
  const namespaces = syntax.hasSeveralPackages ? namespacesOf(captured) : [];
  const names = namespaces.length > 0 ? namespacesAt(placed.map(({ start }) => start), namespaces) : [];
  const ofFile = names[0] ?? nameOf(captured, first);
  if (ofFile) facts.package = ofFile;
  const hasGlobalBlock = namespaces.length > 1 && namespaces.some(({ name }) => name === "");
  if (!hasGlobalBlock && names.every((name) => name === ofFile)) return;
  facts.hasSeveralPackages = true;
  placed.forEach(({ definition }, index) => {
    if (names[index] !== ofFile) definition.package = names[index];
  });
  const ofImports = namespacesAt(
    facts.imports.map(({ startLine }) => captured.source.startOf(startLine + 1) - 1),
    namespaces,
  );
  facts.imports.forEach((imported, index) => imported.package = ofImports[index]);
}
