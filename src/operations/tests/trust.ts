/** Decides whether a match by name is reason enough to say that some code depends on a definition. */
import { wordsOf } from "../../index/tokens/identifier.ts";
import { Confidence } from "../../resolve/references/classify.ts";
import type { Reference } from "../../resolve/references/reference.ts";
import { isDistinctive } from "../../resolve/references/unparsed.ts";
import { holdsWord } from "../../resolve/files/word_search.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionAt, type DefinitionSite, keyOf, ownerNameOf } from "../../resolve/symbols.ts";
import { USUAL_NAMES } from "../usual_names.ts";

const MAX_BODY_LINES = 200;

/** Whether a path or a symbol holds the words of a name, in order and in any style of spelling. */
export function isNamedAfter(text: string, name: string): boolean {
  return name !== "" && ` ${wordsOf(text).join(" ")} `.includes(` ${wordsOf(name).join(" ")} `);
}

/**
 * A call of some `get` says nothing. The name must be unusual or, if it is not, the code around the call must name the
 * class: the function for a name that the standard library has too, and the file for any other. A name of several words
 * also counts where the file or the function around the call is named after it. `alsoMeant` are further definitions
 * that the question is about, so that a call of one of them is no mistake.
 */
export async function isTrusted(
  resolver: Resolver,
  { path, line, confidence, kind }: Pick<Reference, "path" | "line" | "confidence" | "kind">,
  target: DefinitionSite,
  alsoMeant: DefinitionSite[] = [],
): Promise<boolean> {
  if (confidence <= Confidence.LIKELY || kind === "import" || kind === "string" || kind === "text") return true;
  const { name } = target.definition;
  const owner = ownerNameOf(target.definition);
  const source = resolver.snapshot.source(path);
  if (USUAL_NAMES.has(name.replace(/^\w/, (first) => first.toLowerCase()))) {
    const around = definitionAt(await resolver.outline(path), line);
    const lines = around ? source.lines(Math.max(around.startLine, line - MAX_BODY_LINES), line) : [];
    return owner !== undefined && lines.some((text) => holdsWord(text, owner));
  }
  if (owner !== undefined && holdsWord(source.text, owner)) return true;
  if (isDistinctive(name)) {
    if (isNamedAfter(path, name)) return true;
    if (isNamedAfter(definitionAt(await resolver.outline(path), line)?.symbol ?? "", name)) return true;
  }
  if (resolver.isCommon(target.path, name)) return false;
  const meant = new Set([target, ...alsoMeant].map(keyOf));
  const others = (await resolver.definitions(target.path, name))
    .filter((one) =>
      !meant.has(keyOf(one)) && !one.definition.declaration && resolver.snapshot.roleOf(one.path) !== "test"
    );
  return others.length <= (isDistinctive(name) ? 1 : 0);
}
