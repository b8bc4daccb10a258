/** Applies audit rules to one file: first to its text, which is cheap, and then to what the parser found in it. */
import { type Binding, bindingsOf, dottedName, qualifiedNamesOf } from "../../resolve/imports/bindings.ts";
import { maskCode } from "../../languages/extract.ts";
import type { FileWithCalls } from "../../resolve/symbols.ts";
import type { Call } from "../../syntax/facts.ts";
import type { Language } from "../../languages/language.ts";
import { languageOf } from "../../languages/table.ts";
import { lastOfEach } from "../../workspace/lists.ts";
import type { SourceText } from "../../workspace/text.ts";
import { isConstant, passesBuiltSql } from "./arguments.ts";
import type { Rule } from "./rules.ts";

/** One of a rule's `calls`, or one clue of its `code`. */
export interface RulePattern {
  rule: Rule;
  /** The identifiers that a file must hold, the called name last. */
  words: string[];
  call?: string;
}

export interface Hit {
  rule: Rule;
  path: string;
  line: number;
  /** What was found: `pickle.loads`. */
  label: string;
  isConstant: boolean;
}

interface AuditedFile extends FileWithCalls {
  source: SourceText;
}

const MAX_ARGUMENT_CHARS = 2000;
/** A receiver that is itself a call: `require("child_process").`, `getRuntime().`. */
const CALLED_RECEIVER = /(?:require\(["']([\w:/]+)["']\)|(\w+)\(\))\s*\.$/;

export function patternsOf(rule: Rule): RulePattern[] {
  if (!rule.calls) return rule.clues!.split(" ").map((clue) => ({ rule, words: [clue] }));
  return rule.calls.split(" ").map((call) => ({ rule, call, words: call.replace("*.", "").split(".") }));
}

/** False only if the file cannot have a hit. */
export function mayMatch({ rule, words, call }: RulePattern, text: string, language: Language): boolean {
  if (!call) return rule.code!.test(text);
  const name = words.at(-1)!.replace("$", "\\$");
  const after = language.audit?.bareCalls ? "(?!\\w)" : "(?: ?[(<{]| as |: \\w+ ?[,}])";
  const before = call.includes(".") ? "(?<!\\w)" : "(?<![\\w.>])";
  return new RegExp(before + name + after, language.rules.ignoresCase ? "i" : "").test(text) &&
    words.slice(0, -1).every((word) => text.includes(word)) && (rule.when?.test(text) ?? true);
}

/** The full names that a call may have, given the file's imports. */
function namesOfCall(call: Call, text: string, bindings: Map<string, Binding[]>): string[] {
  let { receiver } = call;
  if (receiver === "?") {
    const nameStart = call.argumentsStart - call.name.length;
    const called = CALLED_RECEIVER.exec(text.slice(Math.max(0, nameStart - 60), nameStart));
    receiver = called ? dottedName(called[1] ?? called[2]!) : receiver;
  }
  return qualifiedNamesOf(bindings, receiver ? [...receiver.split("."), call.name] : [call.name]);
}

function isCallOf(wanted: string, qualifiedName: string): boolean {
  return qualifiedName === wanted ||
    (wanted.includes(".") && `.${qualifiedName}`.endsWith(`.${wanted.replace("*.", "")}`));
}

/** The statement from the call's arguments on, without the names of the methods that are chained to it. */
function passedToBuilder(text: string, { argumentsStart }: Call): string {
  const rest = text.slice(argumentsStart, argumentsStart + MAX_ARGUMENT_CHARS);
  return rest.split(/;\n|\n[ \t]*\}/, 1)[0]!.replace(/\.\w+\(/g, "(");
}

function callHits({ path, source: { text }, outline, calls }: AuditedFile, targets: RulePattern[]): Hit[] {
  const language = languageOf(path)!;
  const fold = (name: string): string => language.rules.ignoresCase ? name.toLowerCase() : name;
  const bindings = bindingsOf(path, outline.imports);
  const names = new Set([...targets.map(({ words }) => fold(words.at(-1)!)), ...bindings.keys()]);
  const hidesGlobal = (kind: string): boolean =>
    kind === "function" || (kind === "method" && !!language.audit?.methodsHideGlobals);
  const ownNames = new Set(outline.definitions.filter((d) => hidesGlobal(d.kind) && !d.declaration).map((d) => d.name));
  const hits: Hit[] = [];
  for (const call of calls) {
    if (!names.has(fold(call.name)) || (call.receiver === "" && ownNames.has(call.name))) continue;
    const qualifiedNames = namesOfCall(call, text, bindings).map(fold);
    const args = text.slice(call.argumentsStart, Math.min(call.argumentsEnd, call.argumentsStart + MAX_ARGUMENT_CHARS));
    const target = targets.find(({ call: wanted, rule: { when, unless, builtSql } }) =>
      qualifiedNames.some((qualifiedName) => isCallOf(fold(wanted!), qualifiedName)) &&
      (when?.test(call.name + args) ?? true) && !unless?.test(args) &&
      (!builtSql || passesBuiltSql(args, text.slice(0, call.argumentsStart), language))
    );
    if (!target) continue;
    const label = target.words.join(".");
    const passed = target.rule.isBuilder ? passedToBuilder(text, call) : args;
    const hasConstantInput = /[^\s()]/.test(passed) && isConstant(passed, language);
    hits.push({ rule: target.rule, path, line: call.line, label, isConstant: hasConstantInput });
  }
  return hits;
}

async function codeHits({ path, source }: AuditedFile, rules: Set<Rule>): Promise<Hit[]> {
  const { text } = source;
  const hits: Hit[] = [];
  let masked: string | undefined;
  for (const rule of rules) {
    for (const { index, 0: found } of text.matchAll(new RegExp(rule.code!, `${rule.code!.flags}g`))) {
      if (!rule.inMarkup && (masked ??= await maskCode(path, text))[index] !== text[index]) continue;
      const value = text.slice(index + found.length, index + found.length + MAX_ARGUMENT_CHARS).split("\n", 1)[0]!;
      const hasConstantInput = found.endsWith("=") && /["'`];?$/.test(value) && isConstant(value, languageOf(path)!);
      const label = /[\p{L}\w-]+/u.exec(found)?.[0] ?? found;
      hits.push({ rule, path, line: source.lineAt(index), label, isConstant: hasConstantInput });
    }
  }
  return hits;
}

/** At most one hit of each kind on a line. */
export async function hitsIn(file: AuditedFile, targets: RulePattern[]): Promise<Hit[]> {
  const codeRules = new Set(targets.filter(({ call }) => !call).map(({ rule }) => rule));
  const hits = [...callHits(file, targets.filter(({ call }) => call)), ...await codeHits(file, codeRules)];
  return lastOfEach(hits.reverse(), ({ line, rule }) => `${line} ${rule.kind}`);
}
