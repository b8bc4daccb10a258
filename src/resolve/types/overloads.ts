/** Tells overloads apart by the number of their parameters, in the languages where a subtype can add one. */
import { rulesOf } from "../../languages/table.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Stretch } from "../../syntax/facts.ts";
import { occurrences } from "../files/word_search.ts";
import type { Resolver } from "../resolver.ts";
import { type DefinitionSite, isCallable, keyOf } from "../symbols.ts";

/** A parameter that has a default, takes any number of arguments, or stands for the receiver. */
const FLEXIBLE = /=(?!>)|\.\.\.|\*\s*$|\b(?:vararg|params|this)\b/;

/** What may stand between a function's name and its parameters, other than type parameters. */
const BEFORE_PARAMETERS = /\??(?:\s*[=:]\s*(?:async\b\s*)?(?:function\b)?)?/y;

/** Where each parameter of a function stands. Undefined if its list of parameters is not found. */
export function parameterStretches(resolver: Resolver, site: DefinitionSite): Stretch[] | undefined {
  return resolver.remember(`parameters ${keyOf(site)}`, () => {
    const source = resolver.snapshot.source(site.path);
    const { name, nameLine } = site.definition;
    if (!isCallable(site.definition)) return undefined;
    for (const column of occurrences(source.line(nameLine) ?? "", name)) {
      const cursor = new Cursor(source.text, [source.startOf(nameLine) + column + name.length, source.text.length]);
      cursor.take(BEFORE_PARAMETERS);
      cursor.takeList(rulesOf(site.path).typing?.squareGenerics ? "[" : "<");
      const items = cursor.takeList("(");
      if (items) return items;
    }
  });
}

/** The text of each parameter of a function. */
export function parametersOf(resolver: Resolver, site: DefinitionSite): string[] | undefined {
  return parameterStretches(resolver, site)?.map((item) =>
    resolver.snapshot.source(site.path).text.slice(...item).trim()
  );
}

/** The functions among `found` that can take this many arguments. */
export function fittingOverloads(resolver: Resolver, found: DefinitionSite[], count?: number): DefinitionSite[] {
  return found.filter((site) => {
    if (count === undefined || !rulesOf(site.path).typing?.countsArguments) return true;
    const parameters = parametersOf(resolver, site);
    return !parameters || parameters.length === count || parameters.some((parameter) => FLEXIBLE.test(parameter));
  });
}
