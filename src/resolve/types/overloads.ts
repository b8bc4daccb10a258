/** Tells overloads apart by the number of their parameters, in the languages where a subtype can add one. */
import { rulesOf } from "../../languages/table.ts";
import { Cursor } from "../../syntax/cursor.ts";
import { occurrences } from "../files/word_search.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, isCallable, keyOf } from "../symbols.ts";

/** A parameter that has a default, takes any number of arguments, or stands for the receiver. */
const FLEXIBLE = /=(?!>)|\.\.\.|\*\s*$|\b(?:vararg|params|this)\b/;

/** The text of each parameter of a function. Undefined if its list of parameters is not found. */
export function parametersOf(resolver: Resolver, site: DefinitionSite): string[] | undefined {
  return resolver.remember(`parameters ${keyOf(site)}`, () => {
    const source = resolver.snapshot.source(site.path);
    const { name, nameLine } = site.definition;
    const line = source.line(nameLine) ?? "";
    const column = occurrences(line, name).find((at) => line[at + name.length] === "(") ?? -1;
    if (column < 0 || !isCallable(site.definition)) return undefined;
    const cursor = new Cursor(source.text, [source.startOf(nameLine) + column + name.length, source.text.length]);
    return cursor.takeList("(")?.map((item) => source.text.slice(...item).trim());
  });
}

/** The functions among `found` that can take this many arguments. */
export function fittingOverloads(resolver: Resolver, found: DefinitionSite[], count?: number): DefinitionSite[] {
  return found.filter((site) => {
    if (count === undefined || !rulesOf(site.path).typing?.countsArguments) return true;
    const parameters = parametersOf(resolver, site);
    return !parameters || parameters.length === count || parameters.some((parameter) => FLEXIBLE.test(parameter));
  });
}
