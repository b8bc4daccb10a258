/** Decides whether a match by name is reason enough to say that some code depends on a definition. */
import { Confidence } from "../../resolve/references/classify.ts";
import type { Reference } from "../../resolve/references/reference.ts";
import { isDistinctive } from "../../resolve/references/unparsed.ts";
import { holdsWord } from "../../resolve/files/word_search.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionAt, type DefinitionSite, keyOf, ownersOf } from "../../resolve/symbols.ts";
import { lineNumbers } from "../citations.ts";
import { USUAL_NAMES } from "../usual_names.ts";

const MAX_BODY_LINES = 200;

/**
 * A call of some `get` says nothing. The name must be unusual or, if it is not, the code around the call must name the
 * class: the function for a name that the standard library has too, and the file for any other.
 */
export async function isTrusted(
  resolver: Resolver,
  { path, line, confidence, kind }: Pick<Reference, "path" | "line" | "confidence" | "kind">,
  target: DefinitionSite,
): Promise<boolean> {
  if (confidence <= Confidence.LIKELY || kind === "import" || kind === "string" || kind === "text") return true;
  const { name } = target.definition;
  const owner = ownersOf(target.definition).at(-1);
  const source = resolver.snapshot.source(path);
  if (USUAL_NAMES.has(name.replace(/^\w/, (first) => first.toLowerCase()))) {
    const around = definitionAt(await resolver.outline(path), line);
    const lines = around ? lineNumbers(Math.max(around.startLine, line - MAX_BODY_LINES), line) : [];
    return owner !== undefined && lines.some((number) => holdsWord(source.line(number) ?? "", owner));
  }
  if (owner !== undefined && holdsWord(source.text, owner)) return true;
  if (resolver.isCommon(target.path, name)) return false;
  const others = (await resolver.definitions(target.path, name))
    .filter((one) =>
      keyOf(one) !== keyOf(target) && !one.definition.declaration && resolver.snapshot.roleOf(one.path) !== "test"
    );
  return others.length <= (isDistinctive(name) ? 1 : 0);
}
