/** What can be known about a value from the types that are written in the source. Undefined always means unknown. */
import type { Stretch, Typing } from "../../syntax/facts.ts";
import type { Position, Resolution, Resolver } from "../resolver.ts";
import { type DefinitionSite, keyOf, scopesOf } from "../symbols.ts";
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
  /** Set for a container: what it holds, and how. */
  holds?: { shape: "holder" | "list" | "map"; element: Lazy };
}

export type Value =
  | Instance
  | External
  | { kind: "union"; members: Value[] }
  | { kind: "tuple"; items: Lazy[] }
  | { kind: "record"; start: number; context: Context }
  /** A value of a function type. */
  | { kind: "callback"; parameters: Lazy[]; result: Lazy }
  /** A function, type or module itself. `self` is the value that a method was taken from. */
  | { kind: "named"; resolution: Resolution; self?: Instance }
  /** A member of an external value, which may be a field or a method. */
  | { kind: "externalMember"; owner: External; name: string };

/** Where a type or an expression is read. */
export interface Context {
  resolver: Resolver;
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
}

/** This limit also ends cycles, such as a variable that is defined by itself. */
export const MAX_DEPTH = 16;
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

/** One lazy value for each stretch. Each is worked out once at most. */
export function lazily(
  context: Context,
  stretches: Stretch[],
  read: (context: Context, stretch: Stretch) => Promise<Value | undefined>,
): Lazy[] {
  return stretches.map((stretch) => {
    let value: Promise<Value | undefined> | undefined;
    return () => value ??= read(deeper(context), stretch);
  });
}

export const UNKNOWN: Lazy = () => Promise.resolve(undefined);

export function instanceOf(type: DefinitionSite, typeArguments: Lazy[] = []): Instance {
  return { kind: "instance", type, typeArguments };
}

export function external(name = ""): External {
  return { kind: "external", name, typeArguments: [] };
}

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

function identityOf(value: Value): unknown {
  if (value.kind === "instance") return keyOf(value.type);
  return value.kind === "external" ? value.kind : value;
}

/** The value, if all the alternatives are known and have the same type. */
export function agreed(values: (Value | undefined)[] = []): Value | undefined {
  const [first] = values;
  return first && values.every((value) => value && identityOf(value) === identityOf(first)) ? first : undefined;
}
