/** The types of the parameters of a function that is written as an argument, which the callee's signature gives. */
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch, Typing } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { definesCallable, type DefinitionSite, isCallable } from "../symbols.ts";
import { receiverBefore } from "./expressions.ts";
import { contextInside, underlyingOf, valueOfType } from "./type_names.ts";
import { agreed, type Context, contextOf, deeper, type Instance, MAX_DEPTH, type Value } from "./values.ts";

type Evaluate = (context: Context, expression: Stretch) => Promise<Value | undefined>;

/** The text before the first parameter of a function that is the first argument of a method. */
const FIRST_OF_FIRST = /(\w+)(?:\(\s*(?:async\s*)?[(|]?|\s*\{)\s*$/;
/** The text from the start of a function to one of its parameters. */
const BEFORE_PARAMETER = /^(?:async\s*)?(?:function\s*\w*\s*)?\(?\s*(?:\w+,\s*)*(?:\{[^{}]*)?$/;
const LONGEST_HEAD = 200;
const MAX_OVERLOADS = 12;

/** The `row` of `rows.map((row) => …)`. */
async function valueFromContainer(context: Context, start: number, evaluate: Evaluate): Promise<Value | undefined> {
  const { text, rules } = context.file;
  const match = FIRST_OF_FIRST.exec(text.slice(Math.max(0, start - LONGEST_HEAD), start));
  if (!match || !rules.callbackMethods?.test(match[1]!)) return undefined;
  const stretch = receiverBefore(text, start - match[0].length, rules);
  const receiver = stretch && await evaluate(context, stretch);
  return receiver?.kind === "external" && receiver.holds?.shape !== "map" ? receiver.holds?.element() : undefined;
}

/** The type of one parameter of a function type, through aliases and unions. */
async function parameterOf(context: Context, type: Value | undefined, position: number): Promise<Value | undefined> {
  if (context.depth > MAX_DEPTH) return undefined;
  if (type?.kind === "callback") return type.parameters[position]?.();
  if (type?.kind === "instance") return parameterOf(deeper(context), await underlyingOf(context, type), position);
  if (type?.kind === "external") return parameterOf(deeper(context), await type.holds?.element(), position);
  if (type?.kind !== "union") return undefined;
  const values = await mapInTurn(type.members, (member) => parameterOf(deeper(context), member, position));
  return agreed(values.filter((value) => value !== undefined));
}

/** What the signatures of a function, or the call signatures of a type, pass to the function at `argument`. */
async function valueFromSignatures(
  context: Context,
  sites: DefinitionSite[],
  self: Instance | undefined,
  argument: number,
  position: number,
): Promise<Value | undefined> {
  const values: (Value | undefined)[] = [];
  for (const site of sites.slice(0, MAX_OVERLOADS)) {
    const inside = await contextInside(context, site, self);
    if (!inside) return undefined;
    const signatures = inside.file.signaturesOf(site.definition).slice(
      0,
      isCallable(site.definition) ? 1 : MAX_OVERLOADS,
    );
    for (const parameters of signatures) {
      const last = parameters.at(-1)!;
      const parameter = parameters[argument] ?? (inside.file.text.endsWith("...", last.start) ? last : undefined);
      const type = parameter?.type && await valueOfType(contextOf(inside, parameter), parameter.type);
      values.push(await parameterOf(inside, type, position));
    }
  }
  return agreed(values.filter((value) => value !== undefined));
}

async function valueFromCallee(context: Context, start: number, evaluate: Evaluate): Promise<Value | undefined> {
  const { resolver, file: { path, text, rules } } = context;
  const [calls = []] = await resolver.remember(`calls ${path}`, () => resolver.snapshot.calls([path]));
  const call = calls.findLast(({ argumentsStart, argumentsEnd }) => argumentsStart <= start && start < argumentsEnd);
  if (!call) return undefined;
  const cursor = new Cursor(text, [call.argumentsStart, start + 1]);
  cursor.takeList("<");
  const items = cursor.take("(") ? cursor.takeItems() : [];
  const head = text.slice(items.at(-1)?.[0] ?? 0, start);
  if (items.length === 0 || head.length > LONGEST_HEAD || !BEFORE_PARAMETER.test(head)) return undefined;
  const nameStart = call.argumentsStart - call.name.length;
  const callee = await evaluate(context, [
    receiverBefore(text, nameStart, rules)?.[0] ?? nameStart,
    call.argumentsStart,
  ]);
  const [argument, position] = [items.length - 1, head.split("{")[0]!.split(",").length - 1];
  if (callee?.kind === "callback") return parameterOf(context, await callee.parameters[argument]?.(), position);
  if (callee?.kind === "instance") return valueFromSignatures(context, [callee.type], callee, argument, position);
  if (callee?.kind !== "named" || callee.resolution.kind !== "defined") return undefined;
  const functions = callee.resolution.found.filter(definesCallable);
  return valueFromSignatures(context, functions, callee.self, argument, position);
}

/** Undefined unless the variable is a parameter of a function that is written as an argument. */
export async function valueOfCallbackParameter(
  context: Context,
  { start }: Typing,
  evaluate: Evaluate,
): Promise<Value | undefined> {
  if (!context.file.rules.callbackMethods) return undefined;
  return await valueFromContainer(context, start, evaluate) ?? valueFromCallee(context, start, evaluate);
}
