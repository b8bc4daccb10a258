/** One file's calls as the rules for routes see them: linked into chains, nested, and with the variables they fill. */
import type { Snapshot } from "../../index/snapshot.ts";
import type { Argument, Framework, RouteCall, RouteRule } from "../../languages/routes.ts";
import { readArguments, skipBlanks } from "../../languages/shared/arguments.ts";
import type { Call, Definition, Outline } from "../../syntax/facts.ts";
import { perObject } from "../../workspace/memory.ts";
import type { Position } from "../resolver.ts";
import { type FileWithCalls, isCallable, isType, parseWithCalls, scopesOf } from "../symbols.ts";

/** How much of a line is examined before a call. */
const LOOK_BACK = 240;
const LINK = /(?:\?\.|\.|\??->)\s*/y;
const LINE_COMMENT = /(?<!\S)(?:\/\/|# ).*(?=\n)/g;
const QUALIFIER = /(?:new\s+)?(?:require\([^()]*\)\s*\.\s*)?(?:[\w$\\]+\s*(?:\??\.|->|::)\s*)*$/;
const ASSIGNED = /([\w$.]+)(?:, \w+)?\s*(?::\s[^=]*)?:?=\s*(?:await\s+)?$/;

export class LinkedCall implements RouteCall {
  declare name: string;
  declare receiver: string;
  declare line: number;
  declare caller: number;
  declare argumentsStart: number;
  declare argumentsEnd: number;
  readonly file: RouteFile;
  previous?: LinkedCall;
  next?: LinkedCall;
  enclosing?: LinkedCall;
  first: LinkedCall = this;
  siblings: LinkedCall[] = [];
  #arguments?: Argument[];

  constructor(file: RouteFile, call: Call) {
    Object.assign(this, call);
    this.file = file;
  }

  get arguments(): Argument[] {
    return this.#arguments ??= readArguments(this.file.text, this.argumentsStart, this.argumentsEnd);
  }

  get textBefore(): string {
    const end = this.first.argumentsStart - this.first.name.length;
    const window = this.file.text.slice(Math.max(0, end - LOOK_BACK), end).replace(LINE_COMMENT, "");
    // A chain may go on from the line above, so the qualifier is removed first.
    const before = window.slice(0, QUALIFIER.exec(window)!.index);
    const lines = before.split("\n");
    const continues = lines.length > 1 && lines.at(-1)!.trim() === "" && lines.at(-2)!.endsWith("=");
    return lines.slice(continues ? -2 : -1).join(" ");
  }

  get origin(): LinkedCall | undefined {
    return this.file.valueOf(this.first.receiver, this.first);
  }

  /** The variable that receives the result of the chain. */
  get assignedTo(): string | undefined {
    return ASSIGNED.exec(this.textBefore)?.[1]?.replace(/^\$/, "");
  }

  /** The last call of the chain. */
  get last(): LinkedCall {
    let last = this.first;
    while (last.next) last = last.next;
    return last;
  }

  get position(): Position {
    const { path, outline } = this.file;
    return { path, outline, scopes: scopesOf(outline, this.caller) };
  }

  /** The definition that this call stands on as a decorator, annotation or attribute. */
  get decorated(): Definition | undefined {
    const definition = this.file.outline.definitions[this.caller];
    if (!definition || this.line > definition.nameLine) return undefined;
    if (!isCallable(definition) && !isType(definition)) return undefined;
    const isMarked = /(?:@|^\s*\[(?:.*[,[])?)\s*$/.test(this.textBefore) && !this.previous && !this.enclosing;
    return isMarked ? definition : undefined;
  }
}

export class RouteFile {
  readonly path: string;
  readonly text: string;
  readonly outline: Outline;
  readonly calls: LinkedCall[];
  /** The first calls of the chains that are assigned, by variable. */
  #assignments?: Map<string | undefined, LinkedCall[]>;

  constructor(snapshot: Snapshot, { path, outline, calls }: FileWithCalls) {
    this.path = path;
    this.text = snapshot.source(path).text;
    this.outline = outline;
    this.calls = calls.map((call) => new LinkedCall(this, call));
    this.#link();
  }

  /** The last call of the chain whose result a variable holds, as seen from the call `at`. */
  valueOf(variable: string, at?: LinkedCall): LinkedCall | undefined {
    this.#assignments ??= Map.groupBy(this.calls.filter((call) => !call.previous), (call) => call.assignedTo);
    const scopes = at?.position.scopes ?? [];
    const isVisible = (call: LinkedCall): boolean => {
      const owner = call.position.scopes.find(isCallable);
      const isInOtherCallback = call.enclosing && !(at && encloses(call.enclosing, at));
      return call !== at?.first &&
        (variable.includes(".") || (!isInOtherCallback && (!owner || scopes.includes(owner))));
    };
    const visible = this.#assignments.get(variable)?.filter(isVisible) ?? [];
    const earlier = visible.findLast((call) => !at || call.last.argumentsEnd <= at.argumentsStart);
    // Code in a function runs later than it stands, so it also sees what is assigned further down, outside of it.
    return (earlier ?? visible.find((call) => call.caller !== at?.caller && !call.position.scopes.some(isCallable)))
      ?.last;
  }

  #link(): void {
    const byNextName = new Map<number, LinkedCall>();
    const open: LinkedCall[] = [];
    for (const call of this.calls) {
      while (open.length > 0 && !encloses(open.at(-1)!, call)) open.pop();
      call.enclosing = open.at(-1);
      open.push(call);
      const previous = byNextName.get(call.argumentsStart - call.name.length);
      if (previous) {
        previous.next = call;
        call.previous = previous;
        call.first = previous.first;
      }
      LINK.lastIndex = skipBlanks(this.text, call.argumentsEnd);
      if (LINK.test(this.text)) byNextName.set(LINK.lastIndex, call);
    }
    for (const siblings of Map.groupBy(this.calls, ({ caller }) => caller).values()) {
      for (const call of siblings) call.siblings = siblings;
    }
  }
}

function encloses(outer: LinkedCall, inner: LinkedCall): boolean {
  return outer.argumentsStart < inner.argumentsStart && inner.argumentsStart <= outer.argumentsEnd;
}

const rulesByName = perObject(({ rules = [] }: Framework) => {
  const byName = new Map<string, RouteRule[]>();
  for (const rule of rules) {
    for (const name of rule.names.split(" ")) byName.set(name, [...byName.get(name) ?? [], rule]);
  }
  return byName;
});

function rulesNamed(framework: Framework, name: string): RouteRule[] {
  const byName = rulesByName(framework);
  return byName.get(name) ?? byName.get("*") ?? [];
}

function fits(rule: RouteRule, call: LinkedCall): boolean {
  const { decorated } = call;
  const standsRight = rule.decorates ? decorated && isType(decorated) === (rule.role === "group") : !decorated;
  return !!standsRight && (rule.when?.(call) ?? true);
}

export function endpointRuleOf(framework: Framework, call: LinkedCall): RouteRule | undefined {
  return rulesNamed(framework, call.name).find((rule) => !rule.role && fits(rule, call));
}

export function prefixRuleOf(framework: Framework, call: LinkedCall): RouteRule | undefined {
  return rulesNamed(framework, call.name).find((rule) => rule.role && fits(rule, call));
}

/** Parses the files together, since that uses all cores. */
export async function readRouteFiles(snapshot: Snapshot, paths: string[]): Promise<RouteFile[]> {
  return (await parseWithCalls(snapshot, paths)).map((file) => new RouteFile(snapshot, file));
}
