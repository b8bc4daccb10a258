/** Finds what refers to an object, in metadata and in code, and says how. */
import { pathsOf } from "../../../workspace/paths.ts";
import { escaped } from "../../../workspace/text.ts";
import type { Declared, ParsedRepository, SortedUsage, Usage } from "../../platform.ts";
import { keyOfName, type Kind, spellingOf } from "../kinds.ts";
import { EVERY_OBJECT, Label } from "../metadata/labels.ts";
import { maskBsl } from "../tokens.ts";
import { declaredIn } from "./project.ts";

const WORD_END = String.raw`(?![\p{L}\p{N}_])`;
/** Roles grant rights to objects of these kinds. */
const HAS_RIGHTS =
  /^(?:Catalog|Document|DocumentJournal|\w+Register|Report|DataProcessor|Constant|ChartOf\w+|ExchangePlan|BusinessProcess|Task|Sequence|CommonForm|CommonCommand|Subsystem|SessionParameter|CommonAttribute|FilterCriterion)$/;
/** Code names objects of these kinds in strings, without their kind: `РольДоступна("X")`. */
const NAMED_BARE = /^(?:CommonModule|Role|FunctionalOption|CommonTemplate|Subsystem)$/;
const QUERY_LINE = /^\s*\||(?<!\p{L})(?:из|from|соединение|join)\s/iu;
const CREATES =
  /^\.(?:создать(?:наборзаписей|менеджерзаписи|элемент|документ|группу)|create(?:record|item|document|folder))/i;
const REACH_CHARS = 200;
/** How labels start, the most telling first, and the kind of reference that each is. Any other comes after them. */
const LABELS: [start: string, SortedUsage["kind"]][] = [
  [Label.POSTS, "write"],
  [Label.SUBSCRIPTION, "value"],
  [Label.ATTRIBUTE_TYPE, "type"],
  [Label.BASED_ON, "value"],
  [Label.WRITES, "write"],
  [Label.CREATES, "write"],
  [Label.READS, "read"],
  ["call", "call"],
  ["manager", "value"],
  [Label.SUBSYSTEM, "value"],
  [Label.DEFINED_TYPE, "type"],
  ["type", "type"],
  ["in a string", "string"],
];

function sorted(usage: Usage): SortedUsage {
  const order = LABELS.findIndex(([start]) => usage.label.startsWith(start));
  return {
    ...usage,
    kind: LABELS[order]?.[1] ?? "value",
    order: order >= 0 ? order : LABELS.length + Number(usage.label === Label.RIGHT),
  };
}

/** The links in these files whose target is `key`, or a part of it. */
async function linksTo(repo: ParsedRepository, paths: string[], key: string, withParts = true): Promise<Usage[]> {
  return (await repo.outlines(paths)).flatMap(({ links = [] }, i) =>
    links.filter(({ target }) => target === key || (withParts && target.startsWith(`${key}.`)))
      .map(({ line, label }) => ({ path: paths[i]!, line, label }))
  );
}

function isModule(path: string): boolean {
  return path.endsWith(".bsl");
}

/** The subscriptions whose source is a type, such as `DefinedType.X` or `DocumentObject`, that holds the object. */
async function subscriptionsThrough(repo: ParsedRepository, key: string, via: string): Promise<Usage[]> {
  const paths = pathsOf(repo.mentions("EventSubscription")).filter((path) => !isModule(path));
  return (await linksTo(repo, paths, key, false)).filter(({ label }) => label === Label.SUBSCRIPTION)
    .map((usage) => ({ ...usage, label: `${Label.SUBSCRIPTION}, ${via}` }));
}

/** What applies to an object without naming it. `direct` are the usages that do name it. */
async function indirectUsages(repo: ParsedRepository, kind: Kind, direct: Usage[]): Promise<Usage[]> {
  const usages = await subscriptionsThrough(repo, kind.english.toLowerCase(), "as all of its kind");
  const types = direct.filter(({ label }) => label === Label.DEFINED_TYPE)
    // A reference to the object raises no events, so a type that holds only that brings no subscription.
    .filter(({ path, line }) => !/Ref\./.test(repo.source(path).line(line) ?? "")).map(({ path }) => path);
  for (const { definition } of await declaredIn(repo, [...new Set(types)])) {
    const key = keyOfName(definition.symbol.split("."))!;
    usages.push(...await subscriptionsThrough(repo, key, `through ${definition.name}`));
  }
  if (!HAS_RIGHTS.test(kind.english)) return usages;
  const listing = new Set(pathsOf(direct));
  const granting = repo.filesMatching("setForNewObjects", /<setForNewObjects>true/).filter((path) =>
    !listing.has(path)
  );
  return [...usages, ...await linksTo(repo, granting, EVERY_OBJECT)];
}

/** How code refers to an object of this kind, judged by the rest of the line. Undefined if it means something else. */
function labelInCode(kind: Kind, before: string, after: string, isInString: boolean): string | undefined {
  const qualifier = /([\p{L}\p{N}_]+)\.$/u.exec(before)?.[1];
  if (qualifier === undefined) {
    const isCall = kind.english === "CommonModule" && after.startsWith(".") && !before.endsWith(".");
    return isCall ? "call" : undefined;
  }
  if (/^(?:движения|registerrecords)$/i.test(qualifier)) {
    return /Register$/.test(kind.english) ? Label.WRITES : undefined;
  }
  const spelling = spellingOf(qualifier);
  if (spelling?.kind !== kind) return undefined;
  if (spelling.suffix) return "type";
  if (/(?:метаданные|metadata)\.\p{L}+\.$/iu.test(before)) return "metadata";
  if (spelling.isCollection) return CREATES.test(after) ? Label.CREATES : "manager";
  // Outside a string, `Документ.Товары` is a field of a variable.
  if (!isInString) return undefined;
  if (/^\.\p{L}*(?:форма|form)/iu.test(after) || kind.english === "CommonForm") return "names its form";
  if (/(?:значение|value)\s*\(\s*"?\p{L}+\.$/iu.test(before)) return "predefined value";
  return QUERY_LINE.test(before) ? Label.READS : "in a string";
}

function usagesInCode(repo: ParsedRepository, path: string, kind: Kind, name: string): Usage[] {
  const source = repo.source(path);
  const { text } = source;
  const usages: Usage[] = [];
  for (const { index } of text.matchAll(new RegExp(String.raw`(?<![\p{L}\p{N}_])${escaped(name)}${WORD_END}`, "giu"))) {
    const before = text.slice(Math.max(0, index - REACH_CHARS), index).split("\n").at(-1)!;
    const after = text.slice(index + name.length, index + name.length + REACH_CHARS);
    // Strings are made opaque first, so that a `//` inside one starts no comment.
    if (before.replace(/["|][^"]*"?/g, "").includes("//")) continue;
    const isInString = maskBsl(`${before}x`).endsWith(" ");
    const label = labelInCode(kind, before, after, isInString);
    const line = source.lineAt(index);
    if (label) usages.push({ path, line, label });
    else if (NAMED_BARE.test(kind.english) && /[".]$/.test(before) && after.startsWith('"')) {
      usages.push({ path, line, label: "in a string", isByName: true });
    }
  }
  return usages;
}

export async function usagesOf(
  repo: ParsedRepository,
  { definition: { name, symbol } }: Declared,
): Promise<SortedUsage[]> {
  const kind = spellingOf(symbol.split(".")[0]!)?.kind;
  if (!kind) return [];
  const lead = NAMED_BARE.test(kind.english) ? "" : String.raw`\.`;
  const paths = repo.filesMatching(name, new RegExp(lead + escaped(name) + WORD_END, "iu"));
  const declared = await linksTo(repo, paths.filter((path) => !isModule(path)), keyOfName(symbol.split("."))!);
  const inCode = paths.filter(isModule).flatMap((path) => usagesInCode(repo, path, kind, name));
  return [...declared, ...await indirectUsages(repo, kind, declared), ...inCode].map(sorted);
}
