/** The outside interfaces that a receiver may have, in a language where a type implements them without naming them. */
import { rulesOf } from "../../languages/table.ts";
import type { Stretch } from "../../syntax/facts.ts";
import type { OutsideInterface } from "../resolver.ts";
import { type DefinitionSite, partsOf } from "../symbols.ts";
import { embedsPointerTo, isImplicitInterface, outsideBasesOf } from "./implicit.ts";
import { callsInFile } from "./typed_file.ts";
import { type Context, type External, external, MAX_WORK } from "./values.ts";

/** Those that a value may be of, and that may have the method. */
export async function interfacesOfValue(
  { file }: Context,
  value: External,
  method: string,
): Promise<OutsideInterface[]> {
  const { name, origin = name, isConcrete } = value;
  const rules = isConcrete ? undefined : await rulesOf(file.path).implicitInterfaces?.();
  if (!rules) return [];
  const library = rules.thirdPartyOf(origin);
  // The table leaves out which results are errors, since most functions give one.
  const errors = name === "" ? rules.interfacesOf("error").map((methods) => ({ name: "error", methods })) : [];
  return [...errors, ...rules.interfacesOf(origin).map((methods) => ({ name, methods, library }))]
    .filter(({ methods }) => methods.length === 0 || methods.includes(method));
}

/** Those that a struct embeds, and so passes a call on to. */
export async function embeddedInterfaces(
  context: Context,
  type: DefinitionSite,
  method: string,
): Promise<OutsideInterface[]> {
  const { resolver } = context;
  // A value of one of the repository's own interfaces must have all of that, which is checked elsewhere.
  if (!rulesOf(type.path).implicitInterfaces || await isImplicitInterface(resolver, type)) return [];
  const found: OutsideInterface[] = [];
  for (const origin of await outsideBasesOf(resolver, type)) {
    const name = partsOf(origin).at(-1)!;
    const value = { ...external(name), origin, isConcrete: await embedsPointerTo(resolver, type, name) };
    found.push(...await interfacesOfValue(context, value, method));
  }
  return found;
}

/** The methods that a file calls on variables of the same name and type as a receiver. The type has all of them. */
export function methodsCalledOn(context: Context, receiver: Stretch, { name, origin }: External): Promise<string[]> {
  const { resolver, file, inference } = context;
  const written = file.text.slice(...receiver);
  return resolver.remember(`methods called ${file.path}\n${written} ${origin}`, async () => {
    const calls = await callsInFile(resolver, file.path);
    const methods = new Set<string>();
    for (const call of calls.filter(({ receiver }) => receiver === written)) {
      const end = call.argumentsStart - call.name.length - ".".length;
      if (methods.has(call.name) || !file.text.endsWith(written, end)) continue;
      const there = { ...context, owner: call.caller, work: { left: MAX_WORK } };
      const other = await inference.valueOfExpression(there, [end - written.length, end]);
      if (other?.kind === "external" && other.name === name && other.origin === origin) methods.add(call.name);
    }
    return [...methods];
  });
}
