/**
 * Finds a query's matches in a flat tree. Tree-sitter's own engine analyses the parse table for each pattern, which
 * costs hundreds of milliseconds a language at every start; here a pattern becomes a chain of closures at once.
 *
 * Three differences make queries shorter: an anchor passes over comments, `?` matches whenever it can, and of a
 * choice only the first alternative that leads to a match counts.
 */

import type { Grammar } from "./grammar.ts";
import type { Pattern, Step } from "./pattern.ts";
import { NONE, type Tree } from "./tree.ts";

export class Match {
  constructor(
    readonly pattern: Pattern,
    /** The pattern's place in the query. */
    readonly rank: number,
    private captures: string[],
    private nodes: number[],
  ) {}

  node(capture: string): number {
    const index = this.captures.indexOf(capture);
    return index < 0 ? NONE : this.nodes[index]!;
  }

  all(capture: string): number[] {
    return this.nodes.filter((_, index) => this.captures[index] === capture);
  }

  /** What `#set!` gives for the capture, else the text from its first node to its last. */
  text(tree: Tree, capture: string): string | undefined {
    const first = this.node(capture);
    const setting = this.pattern.settings[capture];
    if (setting !== undefined || first === NONE) return setting;
    return tree.source.slice(tree.start[first], tree.end[this.nodes[this.captures.lastIndexOf(capture)]!]);
  }

  has(setting: string): boolean {
    return setting in this.pattern.settings;
  }
}

/** Matches a step at one node, then the rest of the pattern. Tells whether that led to a match. */
type Attempt = (node: number) => boolean;
/** Matches the rest of a pattern among the children of `parent`, from the child `from` on. */
type Rest = (from: number, parent: number) => boolean;

const DEEPEST_NESTING = 8;
/** What one pattern may spend at one node. Without a bound, two steps among thousands of siblings try every pair. */
const BASE_STEPS = 10_000;
const STEPS_PER_NODE = 8;

/** The types that a step can start at, or undefined for all. */
function firstTypes(step: Step): number[] | undefined {
  if (step.shape === "node") return [step.type];
  if (step.shape === "named" || step.shape === "any" || step.shape === "nesting") return undefined;
  const required = step.steps.findIndex(({ quantifier }) => quantifier === "" || quantifier === "+");
  const starts = step.shape === "group" && required >= 0 ? step.steps.slice(0, required + 1) : step.steps;
  const lists = starts.map(firstTypes);
  return lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list) => list!))];
}

export class Matcher {
  readonly #attemptsByType: Attempt[][];
  readonly #captures: string[] = [];
  readonly #nodes: number[] = [];
  #tree!: Tree;
  #matches: Match[] = [];
  #stepsLeft = 0;

  constructor(private grammar: Grammar, patterns: Pattern[]) {
    this.#attemptsByType = grammar.typeNames.map(() => []);
    patterns.forEach((pattern, rank) => {
      const attempt = this.#attempt(pattern.root, () => this.#finish(pattern, rank));
      for (const type of firstTypes(pattern.root) ?? grammar.typeNames.keys()) {
        this.#attemptsByType[type]!.push(attempt);
      }
    });
  }

  /** In the source order of the patterns' first nodes. */
  matches(tree: Tree): Match[] {
    this.#tree = tree;
    const matches: Match[] = this.#matches = [];
    for (let node = 0; node < tree.size; node++) {
      const attempts = this.#attemptsByType[tree.type[node]!]!;
      for (let index = 0; index < attempts.length; index++) {
        this.#stepsLeft = BASE_STEPS + STEPS_PER_NODE * (tree.after[node]! - node);
        attempts[index]!(node);
      }
    }
    this.#matches = [];
    return matches;
  }

  #finish(pattern: Pattern, rank: number): boolean {
    for (const { capture, holds } of pattern.predicates) {
      const text = this.#textOf(capture);
      if (text !== undefined && !holds(text, this.#textOf)) return false;
    }
    this.#matches.push(new Match(pattern, rank, this.#captures.slice(), this.#nodes.slice()));
    return true;
  }

  #textOf = (capture: string): string | undefined => {
    const index = this.#captures.indexOf(capture);
    return index < 0 ? undefined : this.#tree.text(this.#nodes[index]!);
  };

  /** Whether an anchor stops at this node. */
  #counts(node: number): boolean {
    return this.grammar.named[this.#tree.type[node]!] === 1 && this.#tree.extra[node] === 0;
  }

  #attempt(step: Step, rest: Rest): Attempt {
    const { field, captures, type } = step;
    const inner = this.#contents(step, rest);
    const isNode = step.shape === "node";
    return (node) => {
      const tree = this.#tree;
      if ((isNode && tree.type[node] !== type) || (field !== 0 && tree.field[node] !== field)) return false;
      for (let index = 0; index < captures.length; index++) {
        this.#captures.push(captures[index]!);
        this.#nodes.push(node);
      }
      const found = inner(node);
      for (let index = 0; index < captures.length; index++) {
        this.#captures.pop();
        this.#nodes.pop();
      }
      return found;
    };
  }

  #contents(step: Step, rest: Rest): Attempt {
    if (step.shape === "choice") {
      const alternatives = step.steps.map((alternative) => this.#attempt(alternative, rest));
      return (node) => {
        for (let index = 0; index < alternatives.length; index++) if (alternatives[index]!(node)) return true;
        return false;
      };
    }
    if (step.shape === "nesting") return this.#nesting(step, rest);
    if (step.shape === "group") {
      const members = this.#sequence(step.steps, rest, true);
      return (node) => node > 0 && members(node, this.#tree.parent[node]!);
    }
    const { absentFields, closed } = step;
    const mustCount = step.shape === "named";
    const children = this.#sequence(step.steps, (from, node) => {
      const { after, parent } = this.#tree;
      for (let child = from; closed && child < after[node]!; child = after[child]!) {
        if (this.#counts(child)) return false;
      }
      return rest(after[node]!, parent[node]!);
    });
    return (node) => {
      if (mustCount && !this.#counts(node)) return false;
      for (let index = 0; index < absentFields.length; index++) {
        if (this.#tree.childInField(node, absentFields[index]!) !== NONE) return false;
      }
      return children(node + 1, node);
    };
  }

  #nesting({ through, steps }: Step, rest: Rest): Attempt {
    let outermost = 0;
    const inner = this.#attempt(steps[0]!, () => rest(this.#tree.after[outermost]!, this.#tree.parent[outermost]!));
    const descend = (node: number, depth: number): boolean => {
      if (inner(node)) return true;
      const { type, after } = this.#tree;
      if (depth === DEEPEST_NESTING || !through.includes(type[node]!)) return false;
      for (let child = node + 1; child < after[node]!; child = after[child]!) {
        if (descend(child, depth + 1)) return true;
      }
      return false;
    };
    return (node) => descend(outermost = node, 0);
  }

  /** With `exact`, the first step must match at the very node where the sequence starts. */
  #sequence(steps: Step[], rest: Rest, exact = false): Rest {
    return steps.reduceRight((next, step, index) => this.#member(step, next, exact && index === 0), rest);
  }

  #member(step: Step, rest: Rest, exact: boolean): Rest {
    const { anchored, quantifier } = step;
    const optional = quantifier === "?" || quantifier === "*";
    const repeats = quantifier === "*" || quantifier === "+";
    const run = { end: 0 };
    const attempt = repeats ? this.#repetition(step, rest, run) : this.#attempt(step, rest);
    return (from, parent) => {
      const { after } = this.#tree;
      let found = false;
      for (let child = from; child < after[parent]!; child = repeats ? run.end : after[child]!) {
        if (--this.#stepsLeft < 0) return found;
        if (attempt(child)) found = true;
        if (exact || (anchored && this.#counts(child))) break;
      }
      return found || (optional && rest(from, parent));
    };
  }

  /** Takes the longest run of siblings that match, without going back, and notes in `run` where it ends. */
  #repetition(step: Step, rest: Rest, run: { end: number }): Attempt {
    let base = 0;
    let captures: string[] = [];
    let nodes: number[] = [];
    const once = this.#attempt(step, (from) => {
      captures.push(...this.#captures.slice(base));
      nodes.push(...this.#nodes.slice(base));
      run.end = from;
      return true;
    });
    return (first) => {
      const { after, parent } = this.#tree;
      base = this.#nodes.length;
      captures = [];
      nodes = [];
      run.end = after[first]!;
      if (!once(first)) return false;
      for (let child = run.end; child < after[parent[first]!]!; child = Math.max(run.end, after[child]!)) {
        if (!once(child) && this.#counts(child)) break;
      }
      for (const capture of captures) this.#captures.push(capture);
      for (const node of nodes) this.#nodes.push(node);
      const found = rest(run.end, parent[first]!);
      this.#captures.length = this.#nodes.length = base;
      return found;
    };
  }
}
