/**
 * Works out the type of an expression from what the source says: the types of variables, fields and results, and the
 * constructions and casts. It follows a few declarations and then gives up. It never looks at how a variable is named.
 */
import { rulesOf } from "../../languages/table.ts";
import { EACH, type Part, type Stretch, type Typing, UNKNOWN_PART } from "../../syntax/facts.ts";
import { mapInTurn } from "../../workspace/lists.ts";
import {
  basesOf,
  lineageOf,
  memberOf,
  ownMembers,
  resolveDottedName,
  resolveName,
  typeAround,
} from "../names/scope.ts";
import { definedBy, type Resolution } from "../resolver.ts";
import {
  definesCallable,
  definesType,
  type DefinitionSite,
  isCallable,
  isType,
  keyOf,
  nameLineOf,
} from "../symbols.ts";
import { valueOfCallbackParameter } from "./callbacks.ts";
import { elementOf, inheritsFromOutside, resultOfExternal, resultOfExternalFunction, unwrapped } from "./containers.ts";
import { type CallStep, readExpression, type Step } from "./expressions.ts";
import { fittingOverloads } from "./overloads.ts";
import { contextInside, isForeignType, lazyTypes, underlyingOf, valueOfType } from "./type_names.ts";
import {
  agreed,
  allKnown,
  container,
  type Context,
  contextOf,
  deeper,
  external,
  type Instance,
  instanceOf,
  lazily,
  type Lazy,
  MAX_DEPTH,
  mayGoOn,
  positionIn,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** A name with more values than this is taken to be of an unknown type, which bounds the work on it. */
const MAX_VALUES = 8;
const MAX_STEPS = 40;
const NO_VALUE = /^(?:null|undefined|None|nil)$/;
const TYPE_NAME = /^\p{Lu}+\p{Ll}/u;

function lazyExpressions(context: Context, stretches: Stretch[]): Lazy[] {
  return lazily(context, stretches, valueOfExpression);
}

async function partOf(context: Context, whole: Value, part: Part): Promise<Value | undefined> {
  if (typeof part === "string" && part !== EACH) return memberValue(context, whole, part, false);
  if (part === EACH) return elementOf(context, whole, "loop");
  if (whole.kind === "tuple") return await whole.items[part]?.();
  if (!context.file.rules.optionalSecondValue) return elementOf(context, whole, "pattern");
  return part === 0 || (whole.kind === "external" && whole.name === "" && !whole.holds) ? whole : undefined;
}

async function valueOfTyping(outer: Context, typing: Typing): Promise<Value | undefined> {
  const context = contextOf(outer, typing);
  const { type, value: given, parts = [] } = typing;
  if (parts.includes(UNKNOWN_PART)) return undefined;
  let value = type && await valueOfType(context, type);
  const isInferred = !type || (!value && /^(?:var|val|(?:const )?auto)\b/.test(context.file.text.slice(...type)));
  if (isInferred && given) value = await valueOfExpression(context, given);
  if (!type && !given) value = await valueOfCallbackParameter(context, typing, valueOfExpression);
  for (const part of parts) value = value && await settled(context, await partOf(context, value, part));
  return value;
}

/** The type that all of a name's typings agree on. A written type outweighs the values that the name is given. */
function valueOfTypings(context: Context, all: Typing[]): Promise<Value | undefined> {
  const { resolver, file, depth, self, callArguments } = context;
  const compute = async () => {
    const annotated = all.filter(({ type }) => type);
    const isEmpty = ({ value }: Typing) =>
      value
        ? NO_VALUE.test(file.text.slice(...value))
        : all.some(({ role }) => role === "assigned") && isBare(context, all[0]!);
    const typings = annotated.length > 0 ? annotated : all.filter((typing) => !isEmpty(typing));
    if (depth > MAX_DEPTH || typings.length > MAX_VALUES) return undefined;
    return agreed(await allKnown(typings, (typing) => valueOfTyping(context, typing)));
  };
  if (self?.typeArguments.length || callArguments?.length) return compute();
  // The depth is part of the key. Otherwise a declaration that leads back to itself would await its own promise.
  const key = `typings ${depth} ${file.path}\n${all[0]?.start} ${all.length} ${self && keyOf(self.type)}`;
  return resolver.remember(key, compute);
}

/** Whether a variable is declared without a value, as in `let row;`. A parameter does have one. */
function isBare({ file }: Context, { start }: Typing): boolean {
  return /\b(?:let|var) +$/.test(file.text.slice(Math.max(0, start - 8), start));
}

/** What some definitions stand for: the value of a variable, or else the definitions themselves. */
async function valueOfResolution(context: Context, resolution?: Resolution): Promise<Value | undefined> {
  if (resolution?.kind !== "defined") return resolution && { kind: "named", resolution };
  const { found } = resolution;
  if (found.some(definesType) || found.some(definesCallable)) {
    return { kind: "named", resolution };
  }
  const values = await mapInTurn(found.slice(0, MAX_VALUES), async (site) => {
    const inside = await contextInside(context, site);
    const { name, parent, kind } = site.definition;
    const owner = site.outline.definitions[parent];
    const typings = inside && [
      ...inside.file.ownedBy(site.definition, "variable", name),
      ...owner ? inside.file.fields(owner, name) : [],
    ];
    // The constants of an enumeration have no typing.
    const isEnumerated = typings?.length === 0 && kind === "constant" && owner?.kind === "type";
    return isEnumerated ? instanceOf({ ...site, definition: owner }) : typings && await valueOfTypings(inside, typings);
  });
  return agreed(values) ?? { kind: "named", resolution };
}

async function memberOfInstance(
  context: Context,
  self: Instance,
  name: string,
  call?: CallStep,
): Promise<Value | undefined> {
  const { resolver } = context;
  const lineage = await lineageOf(resolver, self.type);
  for (const type of lineage) {
    const inside = await contextInside(context, type, self);
    const own = (await ownMembers(resolver, type, name, call ? "called" : "owner"))
      .filter(({ definition }) => isCallable(definition) || isType(definition));
    const fields = inside?.file.fields(type.definition, name) ?? [];
    const found = call ? fittingOverloads(resolver, own, call.items.length) : own;
    if (found.length > 0 && (call || fields.length === 0)) {
      return { kind: "named", resolution: { kind: "defined", found, proof: "type" }, self };
    }
    if (fields.length > 0) return valueOfTypings(inside!, fields);
    const underlying = await underlyingOf(context, type === self.type ? self : instanceOf(type));
    const member = underlying && await memberValue(deeper(context), underlying, name, call);
    if (member) return member;
  }
  // An embedded type is also a field with the name of that type.
  const embedded = rulesOf(self.type.path).staticDispatch && lineage.find(({ definition }) => definition.name === name);
  if (embedded) return instanceOf(embedded);
  if (context.file.rules.copyMethods?.test(name)) {
    return {
      kind: "callback",
      parameters: [],
      result: () => Promise.resolve(self),
    };
  }
  // The members of a generic base may give its type arguments.
  const isGeneric = (type: DefinitionSite) =>
    type.definition.bases !== undefined && /[<[]/.test(nameLineOf(resolver.snapshot, type));
  const isOutside = !lineage.some(isGeneric) && await inheritsFromOutside(resolver, self.type);
  return isOutside ? { kind: "externalMember", owner: external(), name } : undefined;
}

async function memberValue(
  context: Context,
  owner: Value,
  name: string,
  call?: CallStep | false,
): Promise<Value | undefined> {
  if (context.depth > MAX_DEPTH) return undefined;
  switch (owner.kind) {
    case "instance":
      return memberOfInstance(context, owner, name, call || undefined);
    case "external":
      return { kind: "externalMember", owner, name };
    case "record":
      return valueOfTypings(
        { ...owner.context, depth: context.depth, work: context.work },
        owner.context.file.recordFields(owner.start, name),
      );
    case "union": {
      const members = await mapInTurn(owner.members, (member) => memberValue(context, member, name, call));
      return agreed(members.filter((member) => member !== undefined));
    }
    case "named": {
      const { resolution } = owner;
      const member = await memberOf(context.resolver, resolution, name, call ? "called" : "owner");
      const value = await valueOfResolution(context, member);
      const [type] = definedBy(resolution);
      return value?.kind === "named" && type && isType(type.definition) ? { ...value, self: instanceOf(type) } : value;
    }
  }
}

async function resultOfFunctions(context: Context, found: DefinitionSite[], self?: Instance, call?: CallStep) {
  const values: (Value | undefined)[] = [];
  for (const site of found.slice(0, MAX_VALUES)) {
    const inside = await contextInside(context, site, self);
    if (!inside) return undefined;
    inside.callArguments = lazyTypes(context, call?.typeArguments ?? []);
    values.push(await valueOfTypings(inside, inside.file.ownedBy(site.definition, "result", "")));
  }
  return agreed(values);
}

async function resultOfCall(context: Context, callee: Value, call: CallStep): Promise<Value | undefined> {
  if (callee.kind === "callback") return callee.result();
  if (callee.kind === "externalMember") return resultOfExternal(context, callee, call);
  if (callee.kind === "instance") {
    const underlying = await underlyingOf(context, callee);
    return underlying?.kind === "callback" ? underlying.result() : undefined;
  }
  if (callee.kind !== "named" || callee.resolution.kind === "module") return undefined;
  const { resolution, self } = callee;
  const typeArguments = lazyTypes(context, call.typeArguments);
  if (resolution.kind === "external") {
    return resultOfExternalFunction(context, resolution.name, call, lazyExpressions(context, call.items));
  }
  const type = resolution.found.find(definesType);
  if (type) return instanceOf(type, typeArguments);
  const [first] = resolution.found;
  if (self && first!.definition.name === self.type.definition.name) return self;
  const fitting = fittingOverloads(context.resolver, resolution.found, call.items.length);
  return resultOfFunctions(context, fitting.length > 0 ? fitting : resolution.found, self, call);
}

/** A member that is used without a call is a field, or a method that stands for its result as a getter does. */
async function settled(context: Context, value: Value | undefined): Promise<Value | undefined> {
  if (value?.kind === "externalMember") return resultOfExternal(context, value);
  if (value?.kind !== "named" || value.resolution.kind !== "defined" || value.resolution.proof !== "type") return value;
  const getters = value.resolution.found.filter((site) => isGetter(context, site));
  return getters.length > 0 ? await resultOfFunctions(context, getters, value.self) : value;
}

function isGetter({ resolver }: Context, { path, definition: { startLine, nameLine } }: DefinitionSite): boolean {
  const header = resolver.snapshot.source(path).lines(startLine, nameLine).join("\n");
  return rulesOf(path).typing?.getters?.test(header) ?? false;
}

/** The name that a chain starts with. */
async function valueOfName(context: Context, name: string, at: number, call?: CallStep): Promise<Value | undefined> {
  const { resolver, file } = context;
  const { selfNames, implicitSelf, separateVariables, capitalsAreTypes } = rulesOf(file.path);
  const position = positionIn(context);
  const isSelf = selfNames?.includes(name === "$this" ? "this" : name);
  if (isSelf || name === "super") {
    if (isSelf && context.self) return context.self;
    const own = await typeAround(resolver, position);
    const [type] = own && !isSelf ? await basesOf(resolver, own) : [own];
    return type ? instanceOf(type) : own && !isSelf && file.rules.staticResults ? external() : undefined;
  }
  const typings = call && separateVariables && !name.startsWith("$") ? [] : file.variable(name, at);
  const value = typings.length > 0 ? await valueOfTypings(context, typings) : undefined;
  // A function, a class or an imported module may be assigned to a variable, and is then found by its name.
  const isDefinedToo = typings.length === 1 && isAlsoDefinition(context, typings[0]!);
  if (value || (typings.length > 0 && !isDefinedToo) || (name.startsWith("$") && separateVariables)) return value;
  if (implicitSelf) {
    const own = await typeAround(resolver, position);
    const member = own && await memberOfInstance(context, instanceOf(own), name, call);
    if (member) return member;
  }
  const resolution = await resolveName(resolver, position, name, call ? "called" : "owner");
  if (resolution) return valueOfResolution(context, resolution);
  const isBuiltIn = file.rules.primitives?.test(name) || file.rules.globals?.test(name) ||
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

/** The value of the first steps of a chain, and how many those are. */
async function startOfChain(context: Context, steps: Step[], at: number): Promise<[Value | undefined, number]> {
  const { resolver, file } = context;
  const first = steps[0]!;
  if (first.kind === "typed") return [await valueOfType(context, first.type), 1];
  if (first.kind === "literal") return [{ ...external(), isClosed: true }, 1];
  if (first.kind === "array") {
    const items = lazyExpressions(context, first.items.slice(0, MAX_VALUES));
    const element = async () => agreed(await Promise.all(items.map((item) => item())));
    return [container("list", first.items.length > MAX_VALUES ? UNKNOWN : element), 1];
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

export async function valueOfExpression(context: Context, stretch: Stretch): Promise<Value | undefined> {
  const { text, rules } = context.file;
  let steps = mayGoOn(context) ? readExpression(text, stretch, rules) : undefined;
  if (!steps || steps.length > MAX_STEPS) return undefined;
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
