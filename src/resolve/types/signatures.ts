/** What a function takes and gives. Type arguments that a call does not write are inferred from its arguments. */
import type { Stretch, Typing } from "../../syntax/facts.ts";
import { flatMapInTurn } from "../../workspace/lists.ts";
import { holdsWord } from "../files/word_search.ts";
import { lineageOf } from "../names/scope.ts";
import { definedBy } from "../resolver.ts";
import { definesCallable, definesType, type DefinitionSite, hasBody, keyOf } from "../symbols.ts";
import { elementOf } from "./containers.ts";
import type { CallStep } from "./expressions.ts";
import { fittingOverloads, parameterStretches } from "./overloads.ts";
import { argumentsAs, contextInside, flattened, lazyTypes, underlyingOf, valueOfType } from "./type_names.ts";
import {
  allKnown,
  container,
  type Context,
  contextOf,
  deeper,
  type Instance,
  instanceOf,
  type Lazy,
  lazyExpressions,
  MAX_DEPTH,
  once,
  oneOf,
  type Parameter,
  type Signature,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** The parameter that stands for the receiver, and so takes no argument. */
const RECEIVER = /^(?:&\s*)?(?:mut +)?(?:self|cls|this(?=:))\b/;
/** The label of an argument that is passed by its name. */
const NAMED_ARGUMENT = /^\w+\s*(?:=(?![=>])|:(?!:))|^(?:\.\.\.|\*)/;

interface DeclaredParameter extends Omit<Parameter, "type"> {
  typing?: Typing;
}

function declaredParameters({ resolver, file }: Context, site: DefinitionSite): DeclaredParameter[] {
  return resolver.remember(`declared parameters ${keyOf(site)}`, () => {
    const variables = file.ownedBy(site.definition, "variable");
    const items = (parameterStretches(resolver, site) ?? []).filter((item) => !RECEIVER.test(file.text.slice(...item)));
    return items.map(([start, end]) => {
      const written = file.text.slice(start, end);
      return {
        typing: variables.find((one) => start <= one.start && one.start < end),
        isOptional: /^[\w$]+\?|=(?!>)/.test(written),
        isRest: /^\*|^[^({]*\.\.\.|^(?:vararg|params) /.test(written),
      };
    });
  });
}

/** The value that a type's name or `Row.class` stands for, as a value of that type. */
async function instanceNamed(context: Context, value: Value): Promise<Value | undefined> {
  if (value.kind === "external") return await value.typeArguments[0]?.();
  const type = value.kind === "named" ? definedBy(value.resolution).find(definesType) : undefined;
  return type
    ? instanceOf(type)
    : value.kind === "signature"
    ? context.inference.resultOfCall(context, value)
    : undefined;
}

/** The part of an argument's type that stands where the type parameter `name` does in the parameter's type. */
async function matchGeneric(context: Context, name: string, type: Stretch, given: Value): Promise<Value | undefined> {
  const { file, inference } = context;
  const holdsName = (stretch: Stretch) => holdsWord(file.text.slice(...stretch), name);
  const inner = async (stretch: Stretch | undefined, value: Promise<Value | undefined> | undefined) => {
    const part = await value;
    return stretch && part && matchGeneric(context, name, stretch, part);
  };
  const written = file.typeAt(type);
  switch (written?.kind) {
    case "list":
      return inner(written.element, elementOf(context, given, "loop"));
    case "function":
      return inner(written.result, inference.resultOfCall(context, given));
    case "union":
      return written.items.length === 1 ? matchGeneric(context, name, written.items[0]!, given) : undefined;
    case "name": {
      const { parts, typeArguments } = written;
      if (typeArguments.length === 0) return parts.join(".") === name ? given : undefined;
      const position = typeArguments.findIndex(holdsName);
      const wanted = typeArguments[position];
      const { classTypes, wrappers } = file.rules;
      if (classTypes?.test(parts.at(-1)!)) return inner(wanted, instanceNamed(context, given));
      if (wrappers?.test(parts.at(-1)!)) return wanted && matchGeneric(context, name, wanted, given);
      const declared = await valueOfType(context, type);
      if (declared?.kind === "instance" && given.kind === "instance") {
        return inner(wanted, (await argumentsAs(context, given, keyOf(declared.type)))?.[position]?.());
      }
      const isSameShape = declared?.kind === "external" && given.kind === "external" && declared.holds &&
        declared.holds.shape === given.holds?.shape && position === typeArguments.length - 1;
      return isSameShape ? inner(wanted, given.holds!.element()) : undefined;
    }
  }
}

/** The type arguments of a call. `inside` is the context of the function that it calls. */
function typeArgumentsOf(caller: Context, inside: Context, site: DefinitionSite, call?: CallStep): Lazy[] | undefined {
  const generics = inside.file.ownedBy(site.definition, "generic");
  if (generics.length === 0) return undefined;
  if (call?.typeArguments.length) return lazyTypes(caller, call.typeArguments);
  const items = call?.items ?? [];
  const isPositional = !items.some((item) => NAMED_ARGUMENT.test(caller.file.text.slice(...item)));
  const given = isPositional ? lazyExpressions(caller, items) : [];
  return generics.map(({ name }) =>
    once(async () => {
      const uses = declaredParameters(inside, site).flatMap(({ typing, isRest }, i) => {
        const type = typing?.type;
        const isGiven = i < given.length && items[i]![0] < items[i]![1];
        if (!type || !isGiven || !holdsWord(inside.file.text.slice(...type), name)) return [];
        // A function that only takes values of the type says nothing about it.
        const written = inside.file.typeAt(type);
        if (written?.kind === "function" && !holdsWord(inside.file.text.slice(...written.result), name)) return [];
        return [{ type, argument: isRest ? UNKNOWN : given[i]! }];
      });
      return oneOf(
        await allKnown(uses, async ({ type, argument }) => {
          const value = await argument();
          return value && matchGeneric(inside, name, type, value);
        }),
      );
    })
  );
}

export async function signatureOf(
  caller: Context,
  site: DefinitionSite,
  self?: Instance,
  call?: CallStep,
): Promise<Signature> {
  const outer = await contextInside(caller, site, self);
  if (!outer) return { kind: "signature", parameters: [], result: UNKNOWN };
  const inside = { ...outer, callArguments: typeArgumentsOf(caller, outer, site, call) };
  const results = inside.file.ownedBy(site.definition, "result", "");
  const result = once(() => inside.inference.valueOfTypings(inside, results));
  const { asyncFunctions } = inside.file.rules;
  const isWrapped = !results.some(({ type }) => type) &&
    asyncFunctions?.test(caller.resolver.snapshot.source(site.path).line(site.definition.nameLine) ?? "");
  return {
    kind: "signature",
    get parameters() {
      return declaredParameters(inside, site).map(({ typing, ...flags }) => ({
        ...flags,
        type: typing?.type ? lazyTypes(contextOf(inside, typing), [typing.type])[0]! : UNKNOWN,
      }));
    },
    result: isWrapped ? once(async () => promiseOf(await result())) : result,
  };
}

/** What an asynchronous function gives, if its body returns this value. */
export function promiseOf(value: Value | undefined): Value {
  const isPromise = value?.kind === "external" && value.holds?.shape === "holder";
  return isPromise ? value : container("holder", () => Promise.resolve(value));
}

/** The signatures by which a value of a named type is called: its own, or those of its only abstract method. */
async function signaturesOfInstance(context: Context, self: Instance): Promise<Signature[]> {
  const underlying = await underlyingOf(context, self);
  if (underlying && underlying.kind !== "record") return signaturesOf(deeper(context), underlying);
  if (self.type.definition.kind !== "type") return [];
  return flatMapInTurn(await lineageOf(context.resolver, self.type), async (type) => {
    const inside = await contextInside(context, type, self);
    if (!inside) return [];
    if (inside.file.rules.functionalInterfaces) {
      const { definitions } = type.outline;
      const methods = definitions.filter((one) => one.declaration && definitions[one.parent] === type.definition);
      return methods.length === 1 ? [await signatureOf(context, { ...type, definition: methods[0]! }, self)] : [];
    }
    return flatMapInTurn(inside.file.ownedBy(type.definition, "signature"), async ({ type }) => {
      const value = await valueOfType(inside, type!);
      return value?.kind === "signature" ? [value] : [];
    });
  });
}

/** All the ways to call a value. Empty if none is known. */
export async function signaturesOf(context: Context, callee: Value, call?: CallStep): Promise<Signature[]> {
  if (context.depth > MAX_DEPTH) return [];
  switch (callee.kind) {
    case "signature":
      return [callee];
    case "instance": {
      // A type may have dozens of call signatures. The list is cached before it is filled, which also ends any cycle.
      const signatures: Signature[] = [];
      const known = context.resolver.remember(callee, () => signatures);
      if (known === signatures) signatures.push(...await signaturesOfInstance(context, callee));
      return known;
    }
    case "union":
      return flatMapInTurn(
        (await flattened(context, callee)).members,
        (one) => signaturesOf(deeper(context), one, call),
      );
    case "named": {
      const all = definedBy(callee.resolution).filter(definesCallable);
      // Where overloads are only declared, callers do not see the function that implements them.
      const declared = context.file.rules.dynamicVariables ? all.filter((site) => !hasBody(site)) : [];
      const visible = declared.length > 0 ? declared : all;
      const fitting = fittingOverloads(context.resolver, visible, call?.items.length);
      return flatMapInTurn(
        fitting.length > 0 ? fitting : visible,
        async (site) => [await signatureOf(context, site, callee.self, call)],
      );
    }
    default:
      return [];
  }
}

/** The type that a signature wants for the argument at a position. */
export async function parameterAt(context: Context, { parameters }: Signature, position: number) {
  const last = parameters.length - 1;
  if (position < last || !parameters[last]?.isRest) return await parameters[position]?.type();
  const rest = await parameters[last].type();
  if (rest?.kind === "tuple") return await rest.items[position - last]?.();
  return rest && context.file.rules.computedTypes ? elementOf(context, rest, "loop") : rest;
}

async function takesCount({ parameters }: Signature, count: number): Promise<boolean> {
  const required = parameters.filter(({ isOptional, isRest }) => !isOptional && !isRest).length;
  if (count < required) return false;
  if (!parameters.at(-1)?.isRest) return count <= parameters.length;
  const rest = await parameters.at(-1)!.type();
  return rest?.kind !== "tuple" || count === parameters.length - 1 + rest.items.length;
}

/** The signatures of a value that take the arguments of a call, or all of them if none does. */
export async function fittingSignatures(context: Context, callee: Value, call?: CallStep): Promise<Signature[]> {
  const all = await signaturesOf(context, callee, call);
  if (all.length <= 1 || !call) return all;
  const byCount = context.resolver.remember(all, () => new Map<number, Signature[]>());
  const count = call.items.length;
  const fitting = byCount.get(count) ??
    await flatMapInTurn(all, async (one) => await takesCount(one, count) ? [one] : []);
  byCount.set(count, fitting);
  return fitting.length > 0 ? fitting : all;
}
