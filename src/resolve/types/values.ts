/** What can be known about a value from the types that are written in the source. Undefined always means unknown. */
import type { Stretch, Typing } from "../../syntax/facts.ts";
import type { Position, Resolution, Resolver } from "../resolver.ts";
import { type DefinitionSite, keyOf, scopesOf } from "../symbols.ts";
import type { CallStep } from "./expressions.ts";
import type { TypedFile } from "./typed_file.ts";

/** A type argument or an element is worked out only if it is needed. */
export type Lazy = () => Promise<Value | undefined>;

export interface Instance {
  kind: "instance";
  type: DefinitionSite;
  typeArguments: Lazy[];
}

/** A value whose type is defined outside the repository. `name` is empty if nothing more is known of that type. */
export interface External {
  kind: "external";
  name: string;
  typeArguments: Lazy[];
  /** Its members give only values from outside, even in a language without `staticResults`. */
  isClosed?: boolean;
  /**
   * Where interfaces are implicit: the full name of its type, or of the function or member that gave it. This tells whether
   * its type may be an interface, which that of a pointer or a literal is not.
   */
  origin?: string;
  isConcrete?: boolean;
  /** Set for a container: what it holds, and how. */
  holds?: { shape: "holder" | "list" | "map"; element: Lazy };
}

export interface Parameter {
  type: Lazy;
  isOptional?: boolean;
  /** It takes all remaining arguments, and its type is a list or a tuple of theirs. */
  isRest?: boolean;
}

/** A function, or one overload of it. */
export interface Signature {
  kind: "signature";
  parameters: Parameter[];
  result: Lazy;
}

export interface Union {
  kind: "union";
  members: Value[];
  /** The value has only one of these types, and the source does not show which. */
  isUncertain?: boolean;
  /** The value has all of these types at once. */
  isIntersection?: boolean;
  /** An intersection that also has operands of unknown types. */
  isIncomplete?: boolean;
}

export type Value =
  | Instance
  | External
  | Union
  | Signature
  | { kind: "tuple"; items: Lazy[] }
  /** A value of a type that has fields but no name. */
  | { kind: "record"; stretch: Stretch; context: Context }
  /** An object literal. */
  | { kind: "object"; items: Stretch[]; context: Context }
  /** An object whose members all have one type, whatever their names are. */
  | { kind: "dictionary"; element: Lazy }
  /**
   * A function, type, module or object itself. `self` is the value that a method was taken from, and
   * `fallback` has the members that are not definitions.
   */
  | { kind: "named"; resolution: Resolution; self?: Instance; fallback?: Value }
  /** A member of an external value, which may be a field or a method. */
  | { kind: "externalMember"; owner: External; name: string };

/** Types, members, calls and expressions are defined by each other. Their modules call each other through this. */
export interface Inference {
  valueOfExpression(context: Context, expression: Stretch): Promise<Value | undefined>;
  valueOfTypings(context: Context, typings: Typing[]): Promise<Value | undefined>;
  fieldOf(context: Context, owner: Value, name: string): Promise<Value | undefined>;
  resultOfCall(context: Context, callee: Value, call?: CallStep): Promise<Value | undefined>;
}

/** Where a type or an expression is read. */
export interface Context {
  resolver: Resolver;
  inference: Inference;
  file: TypedFile;
  /** The index of the innermost definition around it, or -1. */
  owner: number;
  /** How many declarations were followed to get here. */
  depth: number;
  /** How many more types and expressions may be read for one receiver. */
  work: { left: number };
  /** The value whose member is being read. It gives `Self` and the type's parameters their meaning. */
  self?: Instance;
  /** The type arguments of the call whose result is being read. */
  callArguments?: Lazy[];
  /** Set in the branches of a conditional type, which are read once for all type arguments. */
  ignoresTypeArguments?: boolean;
}

export const MAX_DEPTH = 48;
/** A name with more values than this is taken to be of an unknown type, which bounds the work on it. */
export const MAX_VALUES = 8;
export const MAX_WORK = 2000;

/** Whether one more type or expression may be read. */
export function mayGoOn({ depth, work }: Context): boolean {
  return depth <= MAX_DEPTH && work.left-- > 0;
}

/** The context after one more declaration was followed. */
export function deeper(context: Context): Context {
  return { ...context, depth: context.depth + 1 };
}

/** What `read` gives for each item. Undefined as soon as one of them is unknown. */
export async function allKnown<Item, Result>(
  items: Item[],
  read: (item: Item) => Result | undefined | Promise<Result | undefined>,
): Promise<Result[] | undefined> {
  const results: Result[] = [];
  for (const item of items) {
    const result = await read(item);
    if (!result) return undefined;
    results.push(result);
  }
  return results;
}

/** Computes a value on first use. A value that is needed to compute itself is unknown there. */
export function once(compute: Lazy): Lazy {
  let hasStarted = false;
  let value: Value | undefined;
  return async () => {
    if (hasStarted) return value;
    hasStarted = true;
    return value = await compute();
  };
}

/** One lazy value for each stretch. */
export function lazily(
  context: Context,
  stretches: Stretch[],
  read: (context: Context, stretch: Stretch) => Promise<Value | undefined>,
): Lazy[] {
  return stretches.map((stretch) => once(() => read(deeper(context), stretch)));
}

export function lazyExpressions(context: Context, stretches: Stretch[]): Lazy[] {
  return lazily(context, stretches, context.inference.valueOfExpression);
}

/** Whether an expression is the literal for no value. */
export function isNothing(text: string, expression: Stretch): boolean {
  return /^(?:null|undefined|None|nil)$/.test(text.slice(...expression).trim());
}

export function known(value: Value): Lazy {
  return () => Promise.resolve(value);
}

export const UNKNOWN: Lazy = () => Promise.resolve(undefined);

export function instanceOf(type: DefinitionSite, typeArguments: Lazy[] = []): Instance {
  return { kind: "instance", type, typeArguments };
}

export function external(name = ""): External {
  return { kind: "external", name, typeArguments: [] };
}

/** An outside value whose members are from outside too. */
export const PLAIN: External = { ...external(), isClosed: true };

export function container(shape: "holder" | "list" | "map", element: Lazy, name = ""): External {
  return { kind: "external", name, typeArguments: [element], holds: { shape, element } };
}

export function positionIn({ file: { path, outline }, owner }: Context): Position {
  return { path, outline, scopes: scopesOf(outline, owner) };
}

/** The context of a declaration that is followed from `context`. */
export function contextOf(context: Context, { owner }: Typing): Context {
  return { ...deeper(context), owner };
}

export function lazyOneOf(alternatives: Lazy[]): Lazy {
  return once(async () => oneOf(await allKnown(alternatives, (alternative) => alternative())));
}

/** Values of the same group differ at most in their type arguments. */
function groupOf(value: Value): unknown {
  if (value.kind === "instance") return keyOf(value.type);
  if (value.kind !== "external") return value;
  return value.holds?.shape ?? value.origin ?? (value.isClosed ? PLAIN : value.name);
}

function merged(group: Value[]): Value {
  const first = group[0]!;
  if (group.length === 1 || (first.kind !== "instance" && first.kind !== "external")) return first;
  const all = group as (Instance | External)[];
  if (first.kind === "external" && first.holds) {
    const element = lazyOneOf((all as External[]).map(({ holds }) => holds!.element));
    return container(first.holds.shape, element, first.name);
  }
  const typeArguments = first.typeArguments.map((_, i) => lazyOneOf(all.map((one) => one.typeArguments[i] ?? UNKNOWN)));
  return { ...first, typeArguments };
}

/** A value that is one of several. It is unknown if any of them is. */
export function oneOf(values: (Value | undefined)[] = []): Value | undefined {
  if (values.length <= 1 || values.includes(undefined)) return values.length === 1 ? values[0] : undefined;
  const flat = values.flatMap((value) => value!.kind === "union" && value!.isUncertain ? value!.members : value!);
  const members = [...Map.groupBy(new Set(flat), groupOf).values()].map(merged);
  return members.length === 1 ? members[0] : { kind: "union", members, isUncertain: true };
}
