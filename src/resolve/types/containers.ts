/** What comes out of values whose types are defined outside the repository: lists, maps, promises and the like. */
import { rulesOf } from "../../languages/table.ts";
import { basesOf, lineageOf } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import type { DefinitionSite } from "../symbols.ts";
import type { CallStep } from "./expressions.ts";
import { externalValue, lazyTypes, underlyingOf } from "./type_names.ts";
import {
  agreed,
  allKnown,
  container,
  type Context,
  deeper,
  type External,
  external,
  type Lazy,
  MAX_DEPTH,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** A type or a function among the arguments may decide the type of the result: `read(Row.class)`, `map(x -> …)`. */
const DECIDES_RESULT = /\.class\b|::|[-=]>|\.self\b|typeof\(|\bnew \w+<|\|/;

/** An element of a value, as an index, a loop or a pattern such as `[first, second]` takes it. */
export async function elementOf(
  context: Context,
  whole: Value,
  way: "index" | "loop" | "pattern",
): Promise<Value | undefined> {
  if (whole.kind === "instance" && context.depth <= MAX_DEPTH) {
    const underlying = await underlyingOf(context, whole);
    return underlying && elementOf(deeper(context), underlying, way);
  }
  if (whole.kind !== "external") return undefined;
  if (!whole.holds) {
    return context.file.rules.typeAssertions && whole.typeArguments.length === 0 ? external() : undefined;
  }
  // In most languages a loop over a map gives its keys or its entries.
  const givesValues = whole.holds.shape !== "map" || way === "index" || context.file.rules.optionalSecondValue;
  return givesValues ? whole.holds.element() : undefined;
}

/** The value of a field of an external value or, with `call`, the result of one of its methods. */
export async function resultOfExternal(
  { file: { rules, text } }: Context,
  { owner, name }: { owner: External; name: string },
  call?: CallStep,
): Promise<Value | undefined> {
  const { holds } = owner;
  if (holds && rules.elementMethods?.test(name)) return await holds.element();
  if (holds && rules.optionalMethods?.test(name)) return container("holder", holds.element);
  if (holds && rules.viewMethods?.test(name)) {
    return holds.shape === "map" && /^values/i.test(name) ? container("list", holds.element) : owner;
  }
  if (!(rules.staticResults || owner.isClosed) || owner.typeArguments.length > 0 || call?.typeArguments.length) {
    return undefined;
  }
  const isOpen = !rules.typeAssertions && call?.items.some((item) => DECIDES_RESULT.test(text.slice(...item)));
  return isOpen ? undefined : { ...external(), isClosed: true };
}

/** What a promise, a smart pointer or the like holds. Any other value stays as it is. */
export async function unwrapped(context: Context, value: Value): Promise<Value | undefined> {
  if (value.kind === "union") {
    const members = await allKnown(value.members, (one) => one.kind === "external" ? unwrapped(context, one) : one);
    return members && (agreed(members) ?? { kind: "union", members });
  }
  const holder = value.kind === "instance" ? await underlyingOf(context, value) : value;
  return holder?.kind === "external" && holder.holds?.shape === "holder" ? holder.holds.element() : value;
}

/** The result of calling a function or a type that is defined outside the repository. `given` are its arguments. */
export async function resultOfExternalFunction(
  context: Context,
  fullName: string,
  call: CallStep,
  given: Lazy[],
): Promise<Value | undefined> {
  const { rules, text } = context.file;
  const [name = "", owner = ""] = fullName.split(/::|[./\\]/).reverse();
  // As in `Box::new(value)`.
  if (rules.wrappers?.test(owner) && given.length === 1) return await given[0]!();
  if (rules.holderMakers?.test(name)) return container("holder", lazyTypes(context, call.typeArguments)[0] ?? UNKNOWN);
  const isContainer = [rules.lists, rules.maps, rules.holders].some((names) => names?.test(name));
  if (isContainer || rules.primitives?.test(name)) {
    return externalValue(context, name, lazyTypes(context, call.typeArguments));
  }
  const isOpen = call.typeArguments.length > 0 ||
    (!rules.typeAssertions && call.items.some((item) => DECIDES_RESULT.test(text.slice(...item))));
  return !isOpen && rules.plainFunctions?.test(fullName) ? { ...external(), isClosed: true } : undefined;
}

/** Whether a member that a type does not define in the repository must be one that it inherits from outside. */
export async function inheritsFromOutside(resolver: Resolver, type: DefinitionSite): Promise<boolean> {
  const { openTypes, typing } = rulesOf(type.path);
  if (openTypes === "extended" || !typing?.staticResults) return false;
  for (const one of await lineageOf(resolver, type)) {
    if ((await basesOf(resolver, one)).length < (one.definition.bases?.length ?? 0)) return true;
  }
  return false;
}
