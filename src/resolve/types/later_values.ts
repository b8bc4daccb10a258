/**
 * A member without a written type may hold more than its own class or object literal gives it: other code assigns to it,
 * and subclasses define it again. That code is looked for in the member's file, in the file that uses it, and in the
 * files that name both the member and its owner.
 */
import { rulesOf } from "../../languages/table.ts";
import type { Typing } from "../../syntax/facts.ts";
import { pathsOf } from "../../workspace/paths.ts";
import { escaped } from "../../workspace/text.ts";
import { inherits, lineageOf } from "../names/scope.ts";
import { definedBy, type Resolver } from "../resolver.ts";
import { type DefinitionSite, isCallable, isSameSite, isType, keyOf, namedIn } from "../symbols.ts";
import { receiverBefore } from "./expressions.ts";
import { contextInside } from "./type_names.ts";
import { typedFile } from "./typed_file.ts";
import { type Context, contextOf, isNothing, oneOf, type Value } from "./values.ts";

/** A member of a class or of an object literal. */
export interface Member {
  name: string;
  /** The class, or the definition that holds the literal. A literal in no definition has only a path. */
  home: DefinitionSite | { path: string; definition?: undefined };
  literal?: Value & { kind: "object" };
}

/** If more files than this may change a member, they are not read, and its type is unknown. */
const MAX_FILES = 200;

/** Whether a compiler sees to it that a member keeps the type of its first value. */
export function isChecked(path: string): boolean {
  return rulesOf(path).typing?.checkedFiles?.test(path) ?? false;
}

function filesNamingBoth(resolver: Resolver, path: string, owner: string, name: string): string[] {
  return resolver.remember(`naming both ${rulesOf(path).family} ${owner} ${name}`, () => {
    const withOwner = new Set(pathsOf(resolver.mentions(path, owner)));
    return pathsOf(resolver.mentions(path, name)).filter((one) => withOwner.has(one));
  });
}

/** The files that have a match of `pattern`, among those that may change a member. Undefined if there are too many. */
function filesChanging({ resolver, file }: Context, { home, name }: Member, pattern: string): string[] | undefined {
  const others = home.definition && !isChecked(home.path)
    ? filesNamingBoth(resolver, home.path, home.definition.name, name)
    : [];
  if (others.length > MAX_FILES) return undefined;
  const matches = (path: string) => new RegExp(pattern).test(resolver.snapshot.source(path).text);
  return [...new Set([home.path, file.path, ...others])].filter((path) =>
    resolver.remember(`matches ${path}\n${pattern}`, () => matches(path))
  );
}

/** Whether an assignment to a property is to this member. Undefined if the type of its receiver is not known. */
async function assignsTo(context: Context, { start }: Typing, { home, literal }: Member): Promise<boolean | undefined> {
  const { resolver, inference, file } = context;
  const stretch = receiverBefore(file.text, start, file.rules);
  const receiver = stretch && await inference.valueOfExpression(context, stretch);
  if (!receiver || receiver.kind === "union") return undefined;
  const object = receiver.kind === "named" ? receiver.fallback : receiver;
  if (literal) return object?.kind === "object" && object.items === literal.items;
  const [type] = receiver.kind === "named" ? definedBy(receiver.resolution) : "type" in receiver ? [receiver.type] : [];
  if (!type || !home.definition) return false;
  return await inherits(resolver, type, home) || inherits(resolver, home, type);
}

/** What one typing adds to the values of a member: nothing, or one value, which is undefined if it is unknown. */
async function addedBy(context: Context, typing: Typing, member: Member): Promise<(Value | undefined)[]> {
  const { resolver, inference, file: { path, outline, text } } = context;
  const { home, literal } = member;
  if (typing.value && isNothing(text, typing.value)) return [];
  if (typing.role === "field") {
    const definition = outline.definitions[typing.owner];
    if (!definition || literal || !home.definition) return [];
    const type = { path, outline, definition };
    if (isSameSite(type, home) || isChecked(path) || !await inherits(resolver, type, home)) return [];
    return [await inference.valueOfTypings(context, [typing])];
  }
  const isAssigned = await assignsTo(context, typing, member);
  if (isAssigned === false) return [];
  const value = await inference.valueOfTypings(context, [typing]);
  // An assignment that may be to anything, or that a compiler has accepted, counts only if it brings a known type.
  return (isAssigned && !isChecked(path)) || value?.kind === "instance" ? [value] : [];
}

async function hasUnnamedAssignments(resolver: Resolver, { home, literal }: Member): Promise<boolean> {
  const pattern = rulesOf(home.path).typing?.unnamedAssignments;
  if (!pattern || literal || !home.definition || isChecked(home.path)) return false;
  return await resolver.remember(
    `unnamed assignments ${keyOf(home)}`,
    async () =>
      (await lineageOf(resolver, home)).some(({ path, definition: { startLine, endLine } }) =>
        resolver.snapshot.source(path).lines(startLine, endLine).some((line) => pattern.test(line))
      ),
  );
}

/** `value` is what the member is declared with. The result is one of that and of the values that it is given elsewhere. */
export async function withLaterValues(context: Context, member: Member, value?: Value): Promise<Value | undefined> {
  if (!value || !context.file.rules.dynamicVariables) return value;
  const { resolver, inference, depth, work } = context;
  const { name, home, literal } = member;
  if (await hasUnnamedAssignments(resolver, member)) return undefined;
  const paths = filesChanging(context, member, String.raw`${escaped(name)}\s*(?:[|?]{2})?=(?![=>])`);
  if (!paths) return undefined;
  const values: (Value | undefined)[] = [value];
  for (const path of paths) {
    // The list is cached before it is filled, which ends the recursion if a value uses the member itself.
    const fresh: (Value | undefined)[] = [];
    const owner = literal || !home.definition ? `${home.path} ${literal?.items[0]}` : keyOf(home);
    const added = resolver.remember(`later values ${owner}\n${name} ${path}`, () => fresh);
    const file = added === fresh ? await typedFile(resolver, path) : undefined;
    for (const typing of file?.valuesOfMember(name) ?? []) {
      const inFile = { resolver, inference, file: file!, owner: typing.owner, depth, work };
      fresh.push(...await addedBy(contextOf(inFile, typing), typing, member));
      if (work.left <= 0) fresh.push(undefined);
    }
    values.push(...added);
  }
  return oneOf(values);
}

/**
 * A method without a written result may be overridden by one that returns something else. Gives `methods` with such
 * overrides, or undefined if those cannot be found.
 */
export async function withOverrides(
  context: Context,
  type: DefinitionSite,
  methods: DefinitionSite[],
): Promise<DefinitionSite[] | undefined> {
  const { resolver, file } = context;
  if (!file.rules.dynamicVariables || isChecked(type.path)) return methods;
  const { name } = methods[0]!.definition;
  const results = (await contextInside(context, methods[0]!))?.file.ownedBy(methods[0]!.definition, "result") ?? [];
  if (results.length === 0 || results.some(({ type }) => type)) return methods;
  const paths = filesChanging(context, { name, home: type }, String.raw`(?<![.>\w])${escaped(name)}\s*[(=]`);
  if (!paths) return undefined;
  const all = [...methods];
  for (const path of paths) {
    const outline = await resolver.outline(path);
    for (const method of namedIn(path, outline, name).filter(({ definition }) => isCallable(definition))) {
      const definition = outline.definitions[method.definition.parent];
      if (!definition || !isType(definition) || methods.some((one) => isSameSite(one, method))) continue;
      if (await inherits(resolver, { path, outline, definition }, type)) all.push(method);
    }
  }
  return all;
}
