/**
 * The types of the parameters of a function that is written in place. They come from the type that is expected there:
 * of an argument, of an annotated variable, of a result, or of a property or an element of one of those.
 */
import { Cursor } from "../../syntax/cursor.ts";
import type { Call, Stretch, Typing } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { elementOf, unwrapped } from "./containers.ts";
import { type CallStep, readProperty, receiverBefore, takeParameters } from "./expressions.ts";
import { fittingSignatures, parameterAt, signaturesOf } from "./signatures.ts";
import { valueOfType } from "./type_names.ts";
import { callsInFile } from "./typed_file.ts";
import { type Context, contextOf, deeper, lazyExpressions, oneOf, PLAIN, UNKNOWN, type Value } from "./values.ts";

/** The text before the first parameter of a function that is the first argument of a method. */
const FIRST_OF_FIRST = /(\w+)(?:\(\s*(?:async\s*)?[(|]?|\s*\{)\s*$/;
/** The text before the value of an attribute in JSX. */
const ATTRIBUTE = /\s(\w+)=\{\s*$/;
const LONGEST_HEAD = 200;

function holds([start, end]: Stretch, at: number): boolean {
  return start <= at && at < end;
}

function textBefore({ file }: Context, at: number): string {
  return file.text.slice(Math.max(0, at - LONGEST_HEAD), at);
}

async function elementOfReceiver(context: Context, methodStart: number): Promise<Value | undefined> {
  const stretch = receiverBefore(context.file.text, methodStart, context.file.rules);
  const receiver = stretch && await context.inference.valueOfExpression(context, stretch);
  return receiver && elementOf(context, receiver, "callback");
}

/** The `row` of `rows.map((row) => …)`, which this finds also where a function has no scope of its own. */
async function valueFromContainer(context: Context, start: number): Promise<Value | undefined> {
  const match = FIRST_OF_FIRST.exec(textBefore(context, start));
  if (!match || !context.file.rules.callbackMethods?.test(match[1]!)) return undefined;
  return await elementOfReceiver(context, start - match[0].length);
}

/** What the known ones among some values have in common. */
function oneOfKnown(values: (Value | undefined)[]): Value | undefined {
  return oneOf(values.filter((value) => value !== undefined));
}

/** The type that is expected at `at`, inside an expression that is expected to have the type `outer`. */
async function expectedInside(
  context: Context,
  expression: Stretch,
  outer: Value | undefined,
  at: number,
): Promise<Value | undefined> {
  const { file, inference } = context;
  if (!outer || expression[0] === at) return outer;
  const [step, ...others] = file.expressionAt(expression) ?? [];
  if (step?.kind === "function" && step.body && holds(step.body, at)) {
    const result = await inference.resultOfCall(context, outer);
    return expectedInside(context, step.body, result && await unwrapped(context, result), at);
  }
  const item = step && "items" in step && others.length === 0 ? step.items.find((one) => holds(one, at)) : undefined;
  if (!item) return undefined;
  if (step!.kind === "array") return expectedInside(context, item, await elementOf(context, outer, "loop"), at);
  if (step!.kind !== "object") return expectedInside(context, item, outer, at);
  const { key, value } = readProperty(file.text, item);
  return key === undefined
    ? undefined
    : expectedInside(context, value, await inference.fieldOf(context, outer, key), at);
}

/** The type of the function that `rows.reduce(function, initial)` takes. */
function reducerOf(context: Context, call: Call, { items }: CallStep): Value {
  const element = () => elementOfReceiver(context, call.argumentsStart - call.name.length);
  const [, initial = element] = lazyExpressions(context, items);
  return { kind: "signature", parameters: [{ type: initial }, { type: element }], result: UNKNOWN };
}

/** Whether a function passes only the platform's own values to the functions that it is given. */
function isOfPlatform({ file: { rules } }: Context, callee?: Value): boolean {
  if (callee?.kind === "external") return callee.isClosed === true && !rules.staticResults;
  return callee?.kind === "named" && callee.resolution.kind === "external" &&
    rules.platformTypes?.test(callee.resolution.name) === true;
}

async function expectedByCall(context: Context, call: Call, at: number): Promise<Value | undefined> {
  const { file: { text, rules }, inference } = context;
  const nameStart = call.argumentsStart - call.name.length;
  const calleeStart = receiverBefore(text, nameStart, rules)?.[0] ?? nameStart;
  const callee = await inference.valueOfExpression(context, [calleeStart, call.argumentsStart]);
  const isReduction = rules.reducingMethods?.test(call.name) && (!callee || callee.kind === "external");
  if (!isReduction && isOfPlatform(context, callee)) return PLAIN;
  if (!isReduction && (!callee || (callee.kind === "named" && callee.resolution.kind !== "defined"))) return undefined;
  const cursor = new Cursor(text, [call.argumentsStart, call.argumentsEnd]);
  const typeArguments = cursor.takeList("<") ?? [];
  const items = cursor.takeList("(");
  if (!items) {
    const attribute = rules.objectLiterals && ATTRIBUTE.exec(textBefore(context, at))?.[1];
    const [component] = attribute && callee ? await signaturesOf(context, callee) : [];
    const properties = component && await parameterAt(context, component, 0);
    return properties && inference.fieldOf(context, properties, attribute!);
  }
  const position = items.findIndex((item) => holds(item, at));
  if (position < 0) return undefined;
  // The argument itself is left empty, so that no type argument is inferred from it.
  const step: CallStep = { kind: "call", items: items.with(position, [at, at]), typeArguments };
  if (isReduction) return items[0]![0] === at ? reducerOf(context, call, step) : undefined;
  const signatures = await fittingSignatures(context, callee!, step);
  const expected = oneOfKnown(await mapInTurn(signatures, (one) => parameterAt(context, one, position)));
  return expectedInside(context, items[position]!, expected, at);
}

async function expectedByDeclaration(context: Context, declaration: Typing, at: number): Promise<Value | undefined> {
  const { file } = context;
  const { role, owner, name, start, value } = declaration;
  const definition = file.outline.definitions[owner];
  let candidates = [declaration];
  if (role === "result") candidates = definition ? file.ownedBy(definition, "result") : [];
  else if (role === "assigned") candidates = file.variable(name, start);
  else if (role === "field" && definition) candidates = file.fields(definition, name);
  const annotated = candidates.find(({ type, parts }) => type && !parts?.length);
  let type = annotated && await valueOfType(contextOf(context, annotated), annotated.type!);
  if (type && role === "result") type = await unwrapped(context, type);
  return expectedInside(context, value!, type, at);
}

/** The type that is expected of the expression that starts at an offset. */
async function expectedAt(context: Context, at: number): Promise<Value | undefined> {
  const { resolver, file } = context;
  const calls = await callsInFile(resolver, file.path);
  const call = calls.findLast(({ argumentsStart, argumentsEnd }) => argumentsStart <= at && at < argumentsEnd);
  const declaration = file.declarationAround(at);
  const isInCall = call && call.argumentsStart > (declaration?.value?.[0] ?? -1);
  return isInCall ? expectedByCall(context, call, at) : declaration && expectedByDeclaration(context, declaration, at);
}

/** Undefined unless the variable is a parameter of a function that is written where a function type is expected. */
export async function valueOfCallbackParameter(context: Context, typing: Typing): Promise<Value | undefined> {
  const { file: { text, rules } } = context;
  if (!rules.callbackMethods) return undefined;
  const { start, scope } = typing;
  const parameters = rules.lambdaArrow && scope[0] > 0 ? takeParameters(new Cursor(text, scope)) : undefined;
  const position = parameters?.findIndex((item) => holds(item, start)) ?? -1;
  const element = await valueFromContainer(context, position === 0 ? parameters![0]![0] : start);
  if (element || position < 0 || text.startsWith("...", parameters![position]![0])) return element;
  const expected = await expectedAt(deeper(context), scope[0]);
  if (expected === PLAIN) return PLAIN;
  const signatures = expected ? await signaturesOf(context, expected) : [];
  return oneOfKnown(await mapInTurn(signatures, (one) => parameterAt(context, one, position)));
}
