/**
 * Reads a query in tree-sitter's syntax: nodes, fields, `!field`, wildcards, `[choices]`, groups of siblings, `? * +`,
 * anchors, `#eq?`, `#match?`, `#any-of?` with their `#not-` forms, and `#set!`. Supertypes are not supported.
 * One addition: `{a b} STEP` matches STEP itself, or STEP inside any nesting of nodes of the types `a` and `b`.
 */

import type { Grammar } from "./grammar.ts";

export interface Step {
  shape: "node" | "named" | "any" | "choice" | "group" | "nesting";
  /** For the shape `node`. */
  type: number;
  /** For the shape `nesting`: the types to pass through. */
  through: number[];
  field: number;
  absentFields: number[];
  /** A node's children, a choice's alternatives or a group's members. */
  steps: Step[];
  captures: string[];
  quantifier: string;
  /** No named sibling may precede it, back to the previous step. */
  anchored: boolean;
  /** No named child may follow the last of `steps`. */
  closed: boolean;
}

export interface Predicate {
  capture: string;
  /** `textOf` gives the text of another capture. */
  holds(text: string, textOf: (capture: string) => string | undefined): boolean;
}

export interface Pattern {
  root: Step;
  predicates: Predicate[];
  /** What `#set!` gives. A key without a value has the empty string. */
  settings: Record<string, string>;
  captures: Set<string>;
}

const TOKEN = /;.*|"(?:[^"\\]|\\.)*"|#[\w-]+[?!]|@[\w.-]+|\w[\w.-]*:?|\S/g;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", 0: "\0" };

function literal(token: string): string {
  if (!token.startsWith('"')) return token;
  return token.slice(1, -1).replace(/\\(.)/g, (_, character) => ESCAPES[character] ?? character);
}

function newStep(shape: Step["shape"], type = 0): Step {
  const flags = { quantifier: "", anchored: false, closed: false };
  return { shape, type, through: [], field: 0, absentFields: [], steps: [], captures: [], ...flags };
}

function testOf(operator: string, values: string[]): Predicate["holds"] | undefined {
  const first = values[0] ?? "";
  if (operator === "eq?" && first.startsWith("@")) return (text, textOf) => text === textOf(first.slice(1));
  if (operator === "eq?" || operator === "any-of?") {
    const allowed = new Set(values.map(literal));
    return (text) => allowed.has(text);
  }
  if (operator !== "match?") return undefined;
  const expression = new RegExp(literal(first));
  return (text) => expression.test(text);
}

class Reader {
  readonly #tokens: string[];
  #at = 0;
  #pattern!: Omit<Pattern, "root">;

  constructor(private grammar: Grammar, query: string) {
    this.#tokens = (query.match(TOKEN) ?? []).filter((token) => !token.startsWith(";"));
  }

  patterns(): Pattern[] {
    const patterns: Pattern[] = [];
    while (this.#at < this.#tokens.length) {
      this.#pattern = { predicates: [], settings: {}, captures: new Set() };
      patterns.push({ root: this.#step(), ...this.#pattern });
    }
    return patterns;
  }

  #fail(problem: string): never {
    const context = this.#tokens.slice(Math.max(0, this.#at - 8), this.#at + 4).join(" ");
    throw new Error(`cannot read the query: ${problem} near ${context}`);
  }

  #peek(ahead = 0): string {
    return this.#tokens[this.#at + ahead] ?? "";
  }

  #take(): string {
    return this.#tokens[this.#at++] ?? this.#fail("it ends too early");
  }

  #accept(token: string): boolean {
    if (this.#peek() !== token) return false;
    this.#at++;
    return true;
  }

  #lookUp(names: string[], name: string): number {
    const index = names.indexOf(name);
    return index >= 0 ? index : this.#fail(`the grammar has no ${name}`);
  }

  #step(): Step {
    const field = this.#peek().endsWith(":") ? this.#lookUp(this.grammar.fieldNames, this.#take().slice(0, -1)) : 0;
    const step = this.#bareStep();
    step.field ||= field;
    while (/^[?*+@]/.test(this.#peek())) {
      const token = this.#take();
      if (token.length === 1) step.quantifier = token;
      else step.captures.push(token.slice(1));
    }
    for (const capture of step.captures) this.#pattern.captures.add(capture);
    return step;
  }

  #bareStep(): Step {
    const token = this.#take();
    if (token === "_") return newStep("any");
    if (token === "{") return this.#nesting();
    if (token === "[") return this.#members(newStep("choice"), "]");
    if (token.startsWith('"')) {
      return newStep("node", this.#lookUp(this.grammar.typeNames, JSON.stringify(literal(token))));
    }
    if (token !== "(") this.#fail(`unexpected ${token}`);
    if (this.#accept("_")) return this.#members(newStep("named"), ")");
    if (/^\w+$/.test(this.#peek())) {
      return this.#members(newStep("node", this.#lookUp(this.grammar.typeNames, this.#take())), ")");
    }
    const group = this.#members(newStep("group"), ")");
    return group.steps.length === 1 ? group.steps[0]! : group;
  }

  #nesting(): Step {
    const step = newStep("nesting");
    while (!this.#accept("}")) step.through.push(this.#lookUp(this.grammar.typeNames, this.#take()));
    step.steps.push(this.#step());
    return step;
  }

  #members(owner: Step, closer: string): Step {
    let anchored = false;
    while (!this.#accept(closer)) {
      if (this.#accept(".")) anchored = true;
      else if (this.#accept("!")) owner.absentFields.push(this.#lookUp(this.grammar.fieldNames, this.#take()));
      else if (this.#peek() === "(" && this.#peek(1).startsWith("#")) this.#predicate();
      else {
        owner.steps.push({ ...this.#step(), anchored });
        anchored = false;
      }
    }
    owner.closed = anchored;
    return owner;
  }

  #predicate(): void {
    this.#take();
    const operator = this.#take().slice(1);
    const subject = this.#take();
    const values: string[] = [];
    while (!this.#accept(")")) values.push(this.#take());
    if (operator === "set!") {
      this.#pattern.settings[literal(subject)] = literal(values[0] ?? "");
      return;
    }
    const test = testOf(operator.replace(/^not-/, ""), values) ?? this.#fail(`unknown predicate #${operator}`);
    const holds: Predicate["holds"] = operator.startsWith("not-") ? (text, textOf) => !test(text, textOf) : test;
    this.#pattern.predicates.push({ capture: subject.slice(1), holds });
  }
}

export function readPatterns(grammar: Grammar, query: string): Pattern[] {
  return new Reader(grammar, query).patterns();
}
