/**
 * Inside a method, some blocks have another current object than the method has: an anonymous class, or a function that
 * is given its receiver when it is called.
 */
import { rulesOf } from "../../languages/table.ts";
import { membersOf, resolveDottedName } from "../names/scope.ts";
import type { Use } from "../names/without_import.ts";
import { definedBy, type Position, type Resolver } from "../resolver.ts";
import { definesType, type DefinitionSite, isCallable, partsOf } from "../symbols.ts";

/** How far above a call the blocks around it are looked for. */
const MAX_CHARACTERS = 8000;

/** For each brace that is open at `at`, from the inside out, the text before it on its line. */
function blockHeads(text: string, from: number, at: number): string[] {
  const heads: string[] = [];
  let depth = 0;
  for (let i = at - 1; i >= Math.max(from, at - MAX_CHARACTERS); i--) {
    if (text[i] === "}") depth++;
    if (text[i] !== "{") continue;
    if (depth > 0) depth--;
    else heads.push(text.slice(Math.max(from, text.lastIndexOf("\n", i) + 1, i - 200), i).replace(/^.*[{;]/, ""));
  }
  return heads;
}

/**
 * For a name on the current object at an offset: the members of this name that such a block's own object has, or
 * "unknown" if the type of that object is not written. Undefined if no such block takes the name.
 */
export async function membersOfOtherSelf(
  resolver: Resolver,
  position: Position,
  name: string,
  at: number,
  use: Use = "called",
): Promise<DefinitionSite[] | "unknown" | undefined> {
  const typeOfSelf = rulesOf(position.path).typing?.typeOfSelfIn;
  const outermost = position.scopes.findLast(isCallable) ?? position.scopes[0];
  if (!typeOfSelf || !outermost) return undefined;
  const source = resolver.snapshot.source(position.path);
  const from = source.startOf(outermost.nameLine);
  const heads = blockHeads(source.text, from, at);
  // A function whose body is an expression has no brace.
  for (const head of heads.length > 0 ? heads : [source.line(outermost.nameLine) ?? ""]) {
    const written = typeOfSelf(head, use === "owner");
    if (written === undefined) continue;
    if (written === "") {
      const namesakes = await resolver.definitions(position.path, name);
      return new Set(namesakes.map(({ definition }) => definition.symbol)).size > 1 ? "unknown" : undefined;
    }
    const type = definedBy(await resolveDottedName(resolver, position, partsOf(written), "owner")).find(definesType);
    const members = type ? await membersOf(resolver, type, name, use) : [];
    if (members.length > 0) return members;
  }
}
