/** Goes through the occurrences of a name that the parser did not record as calls, and puts each in its group. */
import { rulesOf } from "../../languages/table.ts";
import type { Call, Definition, Import } from "../../syntax/facts.ts";
import { countLeading } from "../../workspace/lists.ts";
import { definitionsIn } from "../definitions/find.ts";
import { regionReader } from "../files/regions.ts";
import { occurrences } from "../files/word_search.ts";
import type { Resolver } from "../resolver.ts";
import {
  definesCallable,
  definitionAt,
  type FileWithCalls,
  isInDoc,
  isType,
  namedIn,
  type ParsedFile,
} from "../symbols.ts";
import type { CallSearch } from "./call_search.ts";
import { Confidence } from "./classify.ts";
import { UseClassifier } from "./classify_use.ts";
import { isCalled, isPassed, occurrenceAt, receiverOf } from "./occurrence.ts";
import type { Reference, RuledOut, Verdict } from "./reference.ts";
import { aliasesIn } from "./targets.ts";
import { isNamedInString } from "./unparsed.ts";

/** How many calls before an occurrence are examined to find the one around it. */
const MAX_CALLS_BACK = 200;

/** The innermost of these calls, which are in source order, whose arguments hold the offset. */
function callAround(calls: Call[], offset: number): Call | undefined {
  const started = countLeading(calls, ({ argumentsStart }) => argumentsStart <= offset);
  return calls.slice(Math.max(0, started - MAX_CALLS_BACK), started).findLast(({ argumentsEnd }) =>
    offset < argumentsEnd
  );
}

/** Whether an import on the line holds the name. Other code may share its line. */
function isImported(imports: Import[], line: number, name: string): boolean {
  return imports.some(({ module, names, alias, startLine, endLine }) =>
    startLine <= line && line <= endLine &&
    (alias === name || module.includes(name) || names.some((taken) => taken.name === name || taken.alias === name))
  );
}

/** The names that may stand for the subject in a file. */
async function namesIn({ names, targets, subject }: CallSearch, file: ParsedFile): Promise<Set<string>> {
  const local = new Set([...names].filter((name) => name !== "default" || name === subject.name));
  for (const alias of aliasesIn(file, names).local) if (await targets.areImportedAs(file, alias)) local.add(alias);
  return local;
}

/** The ways in which a file spells a name, where letter case is ignored. A sigil or an arrow makes it another name. */
function spellingsIn({ snapshot }: Resolver, path: string, name: string): string[] {
  if (!rulesOf(path).ignoresCase) return [];
  const { text } = snapshot.source(path);
  return [...occurrences(text, name, true)].filter((at) => text[at - 1] !== "$" && text[at - 1] !== ">")
    .map((at) => text.slice(at, at + name.length));
}

/** Without `wantsAll`, what cannot run the subject is passed over: imports, definitions, and plain uses of a type. */
export async function searchUses(
  resolver: Resolver,
  search: CallSearch,
  files: FileWithCalls[],
  wantsAll: boolean,
): Promise<{ references: Reference[]; ruledOut: RuledOut[] }> {
  const { subject, targets } = search;
  const classifier = new UseClassifier(resolver, search);
  const declarations = wantsAll ? await import("./classify_declaration.ts") : undefined;
  const isFunction = subject.definitions.some(definesCallable);
  const wantsPlainUses = wantsAll || subject.definitions.some(({ definition }) => !isType(definition));
  const references: Reference[] = [];
  const ruledOut: RuledOut[] = [];

  async function searchFile(file: FileWithCalls, name: string): Promise<void> {
    const { path, outline, calls } = file;
    const source = resolver.snapshot.source(path);
    const rules = rulesOf(path);
    const called = new Set(calls.filter((call) => call.name === name).map(({ argumentsStart }) => argumentsStart));
    const offsets = [...occurrences(source.text, name)].filter((offset) => !called.has(offset + name.length));
    if (offsets.length === 0) return;
    const regionAt = regionReader(source.text, rules);
    // The definitions of a file that is too large to parse are guessed from its text.
    const named = outline.skipped ? await definitionsIn(resolver.snapshot, [path], name) : namedIn(path, outline, name);
    const unseenDefinitions = Map.groupBy(named, ({ definition }) => definition.nameLine);
    const indexOf = (holder: Definition | undefined) =>
      resolver.remember(`indexes ${path}`, () => new Map(outline.definitions.map((one, i) => [one, i]))).get(holder!);

    const verdictAt = (offset: number, line: number): Verdict | Promise<Verdict> | undefined => {
      const isImport = isImported(outline.imports, line, name);
      if (isImport && !wantsAll) return undefined;
      const occurrence = occurrenceAt(source.text, offset, name.length);
      if (!wantsPlainUses && !isPassed(occurrence) && !isCalled(occurrence)) return undefined;
      const region = regionAt(offset);
      const holder = definitionAt(outline, line);
      if (region === "comment" || (region === "string" && isInDoc(holder, line))) return "comment";
      if (targets.areForeignTo(path)) return "otherLanguage";
      const definition = unseenDefinitions.get(line)?.shift();
      if (definition) return declarations?.classifyDefinition(resolver, search, definition);
      // Metadata names a procedure only in a binding, and those are among the calls.
      if (rules.isMetadata && isFunction) return "otherDefinition";
      // It names a member only after its owner. Anything else is a title, or the name of a field on a form.
      if (rules.isMetadata && source.text[offset - 1] !== ".") return "otherDefinition";
      if (isImport) return declarations?.classifyImport(resolver, search, file, { line, name });
      if (region === "string") {
        const isLikely = isNamedInString(occurrence, source.text, subject.definitions);
        return { kind: "string", confidence: isLikely ? Confidence.POSSIBLE : Confidence.UNLIKELY };
      }
      const end = offset + name.length;
      const receiver = receiverOf(source.text, occurrence, rules);
      const call = { name, receiver, line, caller: indexOf(holder) ?? -1, argumentsStart: end, argumentsEnd: end };
      return classifier.classify({ path, outline, call, occurrence, around: callAround(calls, offset) });
    };

    for (const offset of offsets) {
      const line = source.lineAt(offset);
      const verdict = await verdictAt(offset, line);
      // An alias or another spelling counts only where it resolves to the subject.
      const isOwnName = name === subject.name;
      if (typeof verdict === "string" && isOwnName) ruledOut.push({ path, line, why: verdict });
      if (typeof verdict === "object" && (isOwnName || verdict.proof)) {
        references.push({ path, line, name, ...verdict });
      }
    }
  }

  for (const file of files.filter(({ path }) => wantsAll || !targets.areForeignTo(path))) {
    const names = new Set([...await namesIn(search, file), ...spellingsIn(resolver, file.path, subject.name)]);
    for (const name of names) await searchFile(file, name);
  }
  return { references, ruledOut };
}
