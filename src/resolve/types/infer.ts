/**
 * Works out the type of an expression from what the source says: the types of variables, fields and results, and the
 * constructions and casts. It follows a few declarations and then gives up. It never looks at how a variable is named.
 */
import { rulesOf } from "../../languages/table.ts";
import { type Definition, EACH, type Part, type Stretch, type Typing, UNKNOWN_PART } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import { basesOf, inheritedMembers, inherits, resolveDottedName, resolveName, typeAround } from "../names/scope.ts";
import { defined } from "../resolver.ts";
import { type DefinitionSite, isCallable, isType, keyOf } from "../symbols.ts";
import { elementOf, unwrapped } from "./containers.ts";
import { valueOfCallbackParameter } from "./expected.ts";
import type { CallStep, Step } from "./expressions.ts";
import { isChecked } from "./later_values.ts";
import { fieldOf, memberOfInstance, memberValue, resultOfCall, settled, valueOfResolution } from "./members.ts";
import { membersOfOtherSelf } from "./other_self.ts";
import { promiseOf } from "./signatures.ts";
import { acrossUnion, isForeignType, lazyTypes, valueOfType } from "./type_names.ts";
import {
  container,
  type Context,
  contextOf,
  external,
  type Inference,
  instanceOf,
  isNothing,
  lazily,
  type Lazy,
  lazyExpressions,
  lazyOneOf,
  MAX_DEPTH,
  MAX_VALUES,
  mayGoOn,
  oneOf,
  PLAIN,
  positionIn,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MAX_STEPS = 40;
const ARROW_AFTER_KEY = /^: (?:async )?(?:[(<]|[\w$]+ =>)/;
const TYPE_NAME = /^\p{Lu}+\p{Ll}/u;

async function partOf(context: Context, whole: Value, part: Part): Promise<Value | undefined> {
  if (typeof part === "string" && part !== EACH) return fieldOf(context, whole, part);
  if (part === EACH) return elementOf(context, whole, "loop");
  if (whole.kind === "tuple") return await whole.items[part]?.();
  if (whole.kind === "union") return acrossUnion(context, whole, (inner, member) => partOf(inner, member, part));
  if (!context.file.rules.optionalSecondValue) return elementOf(context, whole, "pattern");
  return part === 0 || (whole.kind === "external" && whole.name === "" && !whole.holds) ? whole : undefined;
}

/** Whether nothing keeps a name to the type that it starts with. */
function isUnchecked({ file }: Context): boolean {
  return file.rules.dynamicVariables === true && !isChecked(file.path);
}

function isConstantList({ file }: Context, { start, value }: Typing): boolean {
  const steps = file.text.endsWith("const ", start) ? file.expressionAt(value!) : undefined;
  return steps?.length === 1 && steps[0]!.kind === "array";
}

/** The value of a whole declaration, of which a name in a pattern stands for a part. */
async function valueOfDeclaration(outer: Context, typing: Typing): Promise<Value | undefined> {
  const context = contextOf(outer, typing);
  const { type, value: given } = typing;
  let value = type && await valueOfType(context, type);
  const isInferred = !type || (!value && /^(?:var|val|(?:const )?auto)\b/.test(context.file.text.slice(...type)));
  if (isInferred && given) value = await valueOfExpression(context, given);
  // Whatever its annotation means, a constant that starts as a list stays one.
  if (!value && given && isConstantList(context, typing)) value = container("list", UNKNOWN);
  const isList = !type && value?.kind === "external" && value.holds?.shape === "list";
  if (isList && isUnchecked(context) && context.file.isAddedTo(typing.name)) value = container("list", UNKNOWN);
  if (!type && !given) value = await valueOfCallbackParameter(context, typing);
  return value;
}

export async function valueOfTyping(context: Context, typing: Typing): Promise<Value | undefined> {
  const { name, start, parts } = typing;
  // The rest of a list, as in `[first, ...others]`, is a list too.
  const isRest = context.file.text.startsWith(`...${name}]`, start - "...".length);
  if (parts?.includes(UNKNOWN_PART)) return isRest ? container("list", UNKNOWN) : undefined;
  let value = await valueOfDeclaration(context, typing);
  for (const part of parts ?? []) value = value && await partOf(context, value, part);
  return value;
}

/** The typings that say something. A written type outweighs the values that the name is given. */
function tellingTypings(context: Context, all: Typing[]): Typing[] {
  const annotated = all.filter(({ type }) => type);
  if (annotated.length > 0) return annotated;
  const startsEmpty = all.some(({ role }) => role === "assigned") && isBare(context, all[0]!);
  return all.filter(({ value }) => value ? !isNothing(context.file.text, value) : !startsEmpty);
}

/** Whether a value that is assigned to an annotated variable may be of another type, as after `path = Folder(path)`. */
async function escapes({ resolver }: Context, declared: Value, value?: Value): Promise<boolean> {
  if (value?.kind !== "instance") return !value && declared.kind === "external" && declared.isClosed === true;
  if (declared.kind !== "instance") return true;
  return !await inherits(resolver, value.type, declared.type);
}

/** The type that a name's typings give it. */
async function valueOfTypings(context: Context, all: Typing[]): Promise<Value | undefined> {
  const { resolver, file, depth, self, callArguments, ignoresTypeArguments } = context;
  const hasTypeArguments = self?.typeArguments.length || callArguments?.length || ignoresTypeArguments;
  const fresh: { value?: Value; isReadAgain?: boolean } = {};
  const key = `typings ${file.path}\n${all[0]?.start} ${all.length} ${self && keyOf(self.type)}`;
  const state = hasTypeArguments ? fresh : resolver.remember(key, () => fresh);
  if (state !== fresh) {
    state.isReadAgain = true;
    return state.value;
  }
  const typings = tellingTypings(context, all);
  if (depth > MAX_DEPTH || typings.length > MAX_VALUES) return undefined;
  // A later value may use the name itself, as in `node = node.next`. It then sees the values before it.
  for (const typing of typings) {
    const value = await valueOfTyping(context, typing);
    state.value = oneOf(state.value ? [state.value, value] : [value]);
    if (!state.value) return undefined;
  }
  const mayEscape = isUnchecked(context) && typings[0]?.type && typings[0].role === "variable";
  for (
    const typing of mayEscape ? all.filter(({ type, value }) => !type && value && !isNothing(file.text, value)) : []
  ) {
    const value = await valueOfTyping(context, typing);
    if (await escapes(context, state.value!, value)) state.value = oneOf([state.value, value]);
    if (!state.value) return undefined;
  }
  const mayBeIncomplete = state.isReadAgain && state.value?.kind === "union" && state.value.isUncertain;
  if (mayBeIncomplete) state.value = undefined;
  return state.value;
}

/** Whether a variable is declared without a value, as in `let row;`. A parameter does have one. */
function isBare({ file }: Context, { start }: Typing): boolean {
  return /\b(?:let|var) +$/.test(file.text.slice(Math.max(0, start - 8), start));
}

/** A property whose value is an arrow function counts as a method, but its `this` is that of the code around it. */
function scopesWithSelf({ resolver, file }: Context, scopes: Definition[]): Definition[] {
  const isArrowProperty = ({ kind, name, nameLine }: Definition) => {
    const line = kind === "method" ? resolver.snapshot.source(file.path).line(nameLine) ?? "" : "";
    return ARROW_AFTER_KEY.test(line.slice(line.indexOf(name) + name.length));
  };
  return file.rules.objectLiterals ? scopes.filter((scope) => !isArrowProperty(scope)) : scopes;
}

/** If a variable is that of `switch item := value.(type)`, the one type of the case that holds an offset. */
function caseAround(text: string, { start }: Typing, at: number): Stretch | undefined {
  const lineStart = text.lastIndexOf("\n", start) + 1;
  const indent = /^(\s*)switch .*\.\(type\) \{/.exec(text.slice(lineStart, text.indexOf("\n", start)))?.[1];
  if (indent === undefined) return undefined;
  // The cases of a nested switch are indented further.
  const label = Math.max(text.lastIndexOf(`\n${indent}case `, at), text.lastIndexOf(`\n${indent}default:`, at));
  const [whole, type] = /^\s*case ([^,:\n]+):/.exec(text.slice(label, at)) ?? [];
  if (label < start || !whole || type === "nil") return undefined;
  const end = label + whole.length - ":".length;
  return [end - type!.length, end];
}

/**
 * The fields that hide one of a type further out: those of an anonymous class, or those that an inner class inherits.
 * Undefined if they are not known.
 */
async function nearerFields(
  context: Context,
  { name, owner }: Typing,
  at: number,
): Promise<DefinitionSite[] | undefined> {
  const { resolver, file: { outline } } = context;
  const position = positionIn(context);
  const ofBlock = await membersOfOtherSelf(resolver, position, name, at, "owner");
  if (ofBlock === "unknown") return undefined;
  if (ofBlock) return ofBlock.filter(({ definition }) => !isCallable(definition));
  const definition = position.scopes.find(isType);
  if (!definition || definition === outline.definitions[owner]) return [];
  const inherited = await inheritedMembers(resolver, { ...position, definition }, name, "owner");
  return inherited.filter(({ definition }) => !isCallable(definition));
}

/** The name that a chain starts with. */
async function valueOfName(context: Context, name: string, at: number, call?: CallStep): Promise<Value | undefined> {
  const { resolver, file } = context;
  const { selfNames, implicitSelf, separateVariables, capitalsAreTypes } = rulesOf(file.path);
  const position = positionIn(context);
  const isSelf = selfNames?.includes(name === "$this" ? "this" : name);
  if (isSelf || name === "super") {
    // As in `function (this: Disk) { … }`.
    const [parameter] = isSelf && file.rules.computedTypes ? file.variable(name, at) : [];
    if (parameter?.type) return valueOfTyping(context, parameter);
    if (isSelf && context.self) return context.self;
    const own = await typeAround(resolver, { ...position, scopes: scopesWithSelf(context, position.scopes) });
    const [type] = own && !isSelf ? await basesOf(resolver, own) : [own];
    if (type) return instanceOf(type);
    // The base of an anonymous class is not recorded, so only that of a named type is known to be from outside.
    return own && isType(own.definition) && file.rules.staticResults ? external() : undefined;
  }
  const typings = call && separateVariables && !name.startsWith("$") ? [] : file.variable(name, at);
  const nearer = typings[0]?.role === "field" ? await nearerFields(context, typings[0], at) : [];
  if (!nearer) return undefined;
  if (nearer.length > 0) return valueOfResolution(context, defined(nearer, "self"));
  const typeOfCase = typings.length === 1 && file.rules.typeAssertions
    ? caseAround(file.text, typings[0]!, at)
    : undefined;
  if (typeOfCase) return valueOfType(context, typeOfCase);
  let value = typings.length > 0 ? await valueOfTypings(context, typings) : undefined;
  // A function, a class or an imported module may be assigned to a variable, and is then found by its name.
  const isDefinedToo = typings.length === 1 && isAlsoDefinition(context, typings[0]!);
  const isLiteral = value?.kind === "signature" || value?.kind === "object";
  if (isDefinedToo && isLiteral && !typings[0]!.type) value = undefined;
  if (value || (typings.length > 0 && !isDefinedToo) || (name.startsWith("$") && separateVariables)) return value;
  if (implicitSelf) {
    const own = await typeAround(resolver, position);
    const member = own && await memberOfInstance(context, instanceOf(own), name, call);
    if (member) return member;
  }
  const resolution = await resolveName(resolver, position, name, call ? "called" : "owner");
  if (resolution) return valueOfResolution(context, resolution);
  const globalType = file.rules.globalObjects?.find(([object]) => object === name)?.[1];
  if (globalType) {
    const members = (await resolver.types(file.path, globalType)).filter(({ definition }) =>
      definition.kind === "type"
    );
    return {
      kind: "union",
      members: members.map((type) => instanceOf(type)),
      isIntersection: true,
      isIncomplete: true,
    };
  }
  const isBuiltIn = file.rules.primitives?.test(name) || file.rules.globals?.test(name) ||
    file.rules.platformTypes?.test(name) ||
    (capitalsAreTypes && file.rules.staticResults && TYPE_NAME.test(name) && await isForeignType(context, name));
  return isBuiltIn ? { kind: "named", resolution: { kind: "external", name } } : undefined;
}

function isAlsoDefinition({ file: { outline, text } }: Context, { name, owner, value }: Typing): boolean {
  return outline.definitions[owner]?.name === name ||
    (value !== undefined && /^(?:await )?(?:require|import)\(/.test(text.slice(...value)));
}

/** Whether a name at an offset is a parameter or a local variable, which hides whatever else has that name. */
export function isLocalVariable(context: Context, name: string, at: number): boolean {
  return context.file.variable(name, at).some((typing) =>
    typing.role === "variable" && !isAlsoDefinition(context, typing)
  );
}

function callAt(steps: Step[], index: number): CallStep | undefined {
  const step = steps[index];
  return step?.kind === "call" ? step : undefined;
}

function valueOfFunction(context: Context, { isAsync, resultType, body }: Step & { kind: "function" }): Value {
  const [returned = UNKNOWN] = lazyExpressions(context, body ? [body] : []);
  const inferred = isAsync ? async () => promiseOf(await returned()) : returned;
  return { kind: "signature", parameters: [], result: resultType ? lazyTypes(context, [resultType])[0]! : inferred };
}

/** What each item of a list adds to it. An item such as `...rows` adds the elements of another. */
function lazyElements(context: Context, items: Stretch[]): Lazy[] {
  return lazily(context, items, async (inner, [start, end]) => {
    if (!inner.file.text.startsWith("...", start)) return valueOfExpression(inner, [start, end]);
    const whole = await valueOfExpression(inner, [start + "...".length, end]);
    return whole && elementOf(inner, whole, "loop");
  });
}

/** The value of the first steps of a chain, and how many those are. */
async function startOfChain(context: Context, steps: Step[], at: number): Promise<[Value | undefined, number]> {
  const { resolver, file } = context;
  const first = steps[0]!;
  if (first.kind === "typed") return [await valueOfType(context, first.type), 1];
  if (first.kind === "literal") return [{ ...PLAIN, name: "string" }, 1];
  if (first.kind === "object") return [{ kind: "object", items: first.items, context }, 1];
  if (first.kind === "function") return [valueOfFunction(context, first), 1];
  if (first.kind === "choice") {
    const items = first.items.filter((item) => !isNothing(file.text, item));
    return [await lazyOneOf(lazyExpressions(context, items))(), 1];
  }
  if (first.kind === "fallback") {
    // The fallback is taken to have the type of the value, unless it is known to be of one of the repository's types.
    const [value, fallback] = await mapInTurn(lazyExpressions(context, first.items), (item) => item());
    return [fallback?.kind === "instance" ? oneOf([value, fallback]) : value, 1];
  }
  if (first.kind === "array") {
    const element = first.items.length > MAX_VALUES ? UNKNOWN : lazyOneOf(lazyElements(context, first.items));
    return [container("list", element), 1];
  }
  if (first.kind === "group") {
    const items = lazyExpressions(context, first.items);
    return [items.length === 1 ? await items[0]!() : { kind: "tuple", items }, 1];
  }
  if (first.kind !== "name") return [undefined, 1];
  const value = await valueOfName(context, first.name, at, callAt(steps, 1));
  if (value || file.variable(first.name, at).length > 0) return [value, 1];
  // The first name may start a fully qualified one.
  const length = steps.findIndex(({ kind }) => kind !== "name");
  const names = steps.slice(0, Math.max(0, length)).flatMap((step) => step.kind === "name" ? step.name : []);
  if (names.length < 2) return [undefined, 1];
  return [
    await valueOfResolution(context, await resolveDottedName(resolver, positionIn(context), names, "called")),
    length,
  ];
}

/** The type that a call such as `make([]Row, 0)` or `cast<Row>(value)` names. */
function madeType({ file: { text } }: Context, { typeArguments, items }: CallStep): Stretch | undefined {
  const [start, end] = typeArguments[0] ?? items[0] ?? [];
  if (start === undefined || end === undefined || /^["'$]/.test(text[start]!)) return undefined;
  return [start, end - (/(?:\.|::)class\s*$/.exec(text.slice(start, end))?.[0].length ?? 0)];
}

/** `Row.class` is an outside value whose type argument is `Row`. */
function valueOfClassLiteral(context: Context, [start, end]: Stretch): Value {
  const type = context.file.text.slice(start, end).replace(/(?:\.|::)class\s*$/, "");
  return { ...external(), typeArguments: lazyTypes(context, [[start, start + type.length]]) };
}

export async function valueOfExpression(context: Context, stretch: Stretch): Promise<Value | undefined> {
  const { rules } = context.file;
  let steps = mayGoOn(context) ? context.file.expressionAt(stretch) : undefined;
  if (!steps || steps.length > MAX_STEPS) return undefined;
  const last = steps.at(-1)!;
  if (rules.classTypes && last.kind === "name" && last.name === "class") return valueOfClassLiteral(context, stretch);
  const maker = steps.findLastIndex((step, i) =>
    step.kind === "name" && rules.makers?.test(step.name) && callAt(steps!, i + 1)
  );
  const type = maker < 0 ? undefined : madeType(context, callAt(steps, maker + 1)!);
  if (type) steps = [{ kind: "typed", type }, ...steps.slice(maker + 2)];

  let [value, index] = await startOfChain(context, steps, stretch[0]);
  for (; value && index < steps.length; index++) {
    const step = steps[index]!;
    if (step.kind === "call") {
      value = await resultOfCall(context, value, step);
      continue;
    }
    value = await settled(context, value);
    if (!value || step.kind === "slice") continue;
    if (step.kind === "name" && step.isAfterArrow) value = await unwrapped(context, value);
    if (!value) break;
    if (step.kind === "name") value = await memberValue(context, value, step.name, callAt(steps, index + 1));
    // After a function or a type, square brackets hold type arguments.
    else if (step.kind === "index") {
      value = value.kind === "named" && rules.squareGenerics && callAt(steps, index + 1)
        ? value
        : await elementOf(context, value, "index");
    } else value = await unwrapped(context, value);
  }
  return settled(context, value);
}

export const INFERENCE: Inference = { valueOfExpression, valueOfTypings, fieldOf, resultOfCall };
