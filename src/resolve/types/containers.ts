/** What comes out of values whose types are defined outside the repository: lists, maps, promises and the like. */
import type { GenericResult } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import { basesOf, lineageOf } from "../names/scope.ts";
import type { Resolver } from "../resolver.ts";
import type { DefinitionSite } from "../symbols.ts";
import type { CallStep } from "./expressions.ts";
import { hasExtension } from "./extensions.ts";
import { acrossUnion, externalValue, lazyTypes, underlyingOf } from "./type_names.ts";
import {
  allKnown,
  container,
  type Context,
  deeper,
  type External,
  external,
  known,
  type Lazy,
  lazyExpressions,
  lazyOneOf,
  MAX_DEPTH,
  mayGoOn,
  once,
  oneOf,
  PLAIN,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** A type or a function among the arguments may decide the type of the result: `read(Row.class)`, `map(x -> …)`. */
const DECIDES_RESULT = /\.class\b|::|[-=]>|\.self\b|typeof\(|\bnew \w+<|\|/;

/** An element of a value, as an index, a loop, a callback or a pattern such as `[first, second]` takes it. */
export async function elementOf(
  context: Context,
  whole: Value,
  way: "index" | "loop" | "callback" | "pattern",
): Promise<Value | undefined> {
  if (whole.kind === "instance" && context.depth <= MAX_DEPTH) {
    const underlying = await underlyingOf(context, whole);
    return underlying && elementOf(deeper(context), underlying, way);
  }
  if (whole.kind === "union") return acrossUnion(context, whole, (inner, member) => elementOf(inner, member, way));
  if (whole.kind === "dictionary") return whole.element();
  if (whole.kind === "tuple") return context.file.rules.computedTypes && lazyOneOf(whole.items)();
  if (whole.kind !== "external") return undefined;
  if (!whole.holds) {
    const isPlain = (whole.isClosed || whole.origin) && whole.typeArguments.length === 0;
    return isPlain ? { ...PLAIN, origin: whole.origin } : undefined;
  }
  const { shape, element } = whole.holds;
  const { optionalSecondValue, computedTypes } = context.file.rules;
  if (shape !== "map" || way === "index" || optionalSecondValue) return element();
  // In most languages a loop over a map gives its keys or its entries.
  if (!computedTypes) return undefined;
  return way === "callback" ? element() : { kind: "tuple", items: [UNKNOWN, element] };
}

/** What the function that is a call's first argument returns. */
function resultOfCallback(context: Context, call: CallStep): Lazy {
  return once(async () => {
    const callback = await lazyExpressions(context, call.items)[0]?.();
    return callback && context.inference.resultOfCall(context, callback);
  });
}

/**
 * In a language with `staticResults`, an outside member gives a value from outside, or one that it was given: of a type
 * argument of its owner, or, if it is generic, an argument.
 */
async function resultFromOutside(
  context: Context,
  owner: External,
  name: string,
  call?: CallStep,
): Promise<Value | undefined> {
  const { rules, text, path } = context.file;
  if (!(rules.staticResults || owner.isClosed) || call?.typeArguments.length) return undefined;
  if (await hasExtension(context.resolver, path, name)) return undefined;
  const interfaces = await rulesOf(context.file.path).implicitInterfaces?.();
  if ((interfaces || !rules.staticResults) && owner.typeArguments.length > 0) return undefined;
  if (interfaces) return { ...PLAIN, origin: interfaces.originOfMember(owner.origin ?? "", name) };
  if (!rules.staticResults && !call && !rules.platformMembers?.test(name)) return undefined;
  if (call?.hasBraces || rules.openMembers?.test(name) || (call && rules.callbackMethods?.test(name))) return undefined;
  if (call?.items.some((item) => DECIDES_RESULT.test(text.slice(...item)))) return undefined;
  const held = await allKnown(owner.typeArguments, (argument) => argument());
  const given = owner.isClosed || !call ? [] : await allKnown(lazyExpressions(context, call.items), (one) => one());
  if (!held || !given) return undefined;
  // An argument such as a `Class<Row>` or a function may bring any of its inner types into the result.
  for (const value of given) if (value.kind !== "instance" && !await isAllOutside(context, value)) return undefined;
  const isPlain = (value: Value) => value.kind === "external" && value.typeArguments.length === 0;
  const own = [...held.filter((value) => !isPlain(value)), ...given.filter(({ kind }) => kind === "instance")];
  if (own.length === 0) return owner.isClosed ? PLAIN : external();
  return oneOf([{ ...external(), typeArguments: own.map(known) }, ...own]);
}

/** Whether a value is known to be from outside, together with all of its type arguments. */
async function isAllOutside(context: Context, value: Value | undefined): Promise<boolean> {
  if (value?.kind === "named") return value.resolution.kind === "external";
  if (value?.kind !== "external" || !mayGoOn(context)) return false;
  for (const argument of value.typeArguments) if (!await isAllOutside(deeper(context), await argument())) return false;
  return true;
}

/** The value of a field of an external value or, with `call`, the result of one of its methods. */
export async function resultOfExternal(
  context: Context,
  { owner, name }: { owner: External; name: string },
  call?: CallStep,
): Promise<Value | undefined> {
  const { rules } = context.file;
  const { holds } = owner;
  const mayGiveOthers = [rules.callbackMethods, rules.reducingMethods, rules.listMethods].some((names) =>
    names?.test(name)
  );
  if (!holds && owner.isClosed && mayGiveOthers && !rules.staticResults) {
    return resultOfExternal(context, { owner: container("list", known(PLAIN)), name }, call);
  }
  if (!holds) return resultFromOutside(context, owner, name, call);
  if (rules.elementMethods?.test(name)) {
    // As in `rows.get(key, fallback)`.
    const fallback = call?.items.length === 2 ? await lazyExpressions(context, call.items)[1]!() : undefined;
    return fallback?.kind === "instance" ? oneOf([await holds.element(), fallback]) : holds.element();
  }
  if (rules.optionalMethods?.test(name)) return container("holder", holds.element);
  if (rules.viewMethods?.test(name)) {
    return holds.shape === "map" && /^values/i.test(name) ? container("list", holds.element) : owner;
  }
  if (call && rules.mappingMethods?.test(name)) return container(holds.shape, resultOfCallback(context, call));
  if (call && rules.reducingMethods?.test(name)) {
    return (lazyTypes(context, call.typeArguments)[0] ?? lazyExpressions(context, call.items)[1] ?? holds.element)();
  }
  if (call && rules.listMethods?.test(name)) return container("list", UNKNOWN);
  if (rules.plainMembers?.test(name)) return PLAIN;
  // The keys of a map may be of the repository's types too.
  return holds.shape === "map" ? undefined : resultFromOutside(context, owner, name, call);
}

/** What a promise, a smart pointer or the like holds. Any other value stays as it is. */
export async function unwrapped(context: Context, value: Value): Promise<Value | undefined> {
  if (value.kind === "union") {
    const members = await allKnown(value.members, (one) => one.kind === "external" ? unwrapped(context, one) : one);
    if (members?.every((member, i) => member === value.members[i])) return value;
    const one = oneOf(members);
    return one?.kind === "union" ? { ...value, members: members! } : one;
  }
  const holder = value.kind === "instance" ? await underlyingOf(context, value) : value;
  if (holder?.kind === "union" && holder.members.some(({ kind }) => kind === "external")) {
    return unwrapped(context, holder);
  }
  return holder?.kind === "external" && holder.holds?.shape === "holder" ? holder.holds.element() : value;
}

async function resultOfGenericFunction(
  context: Context,
  gives: GenericResult,
  call: CallStep,
  typeArgument?: Lazy,
): Promise<Value | undefined> {
  const given = lazyExpressions(context, call.items);
  const first = typeArgument ?? given[0] ?? UNKNOWN;
  const element = once(async () => {
    const whole = given.length === 1 ? await given[0]!() : undefined;
    return whole && elementOf(context, whole, "loop");
  });
  switch (gives) {
    case "argument":
      return await first();
    case "holder":
      return container("holder", first);
    case "state":
      return { kind: "tuple", items: [first, UNKNOWN] };
    case "result":
      return (typeArgument ?? resultOfCallback(context, call))();
    case "keys":
      return container("list", known(PLAIN));
    case "elements":
      return container("list", typeArgument ?? element);
    case "entries":
      return container("list", known({ kind: "tuple", items: [known(PLAIN), typeArgument ?? element] }));
  }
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
  const [typeArgument] = lazyTypes(context, call.typeArguments);
  if (rules.holderMakers?.test(name)) return container("holder", typeArgument ?? UNKNOWN);
  const gives = rules.genericFunctions?.find(([names]) => names.test(fullName))?.[1];
  if (gives) return resultOfGenericFunction(context, gives, call, typeArgument);
  const isContainer = [rules.lists, rules.maps, rules.holders].some((names) => names?.test(name));
  if (isContainer || rules.primitives?.test(name)) {
    return externalValue(context, name, lazyTypes(context, call.typeArguments));
  }
  const isOpen = call.typeArguments.length > 0 ||
    (!rules.typeAssertions && call.items.some((item) => DECIDES_RESULT.test(text.slice(...item))));
  if (isOpen || !rules.plainFunctions?.test(fullName)) return undefined;
  if (!rulesOf(context.file.path).implicitInterfaces) return PLAIN;
  return { ...PLAIN, origin: fullName, isConcrete: call.hasBraces };
}

/** Whether a member that a type does not define in the repository must be one that it inherits from outside. */
export async function inheritsFromOutside(resolver: Resolver, type: DefinitionSite): Promise<boolean> {
  const { openTypes, typing } = rulesOf(type.path);
  return openTypes !== "extended" && typing?.staticResults === true && await hasUnknownBase(resolver, type);
}

/** Whether a type inherits from one that was not found in the repository. */
export async function hasUnknownBase(resolver: Resolver, type: DefinitionSite): Promise<boolean> {
  for (const one of await lineageOf(resolver, type)) {
    if ((await basesOf(resolver, one)).length < (one.definition.bases?.length ?? 0)) return true;
  }
  return false;
}
