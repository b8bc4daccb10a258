/** A file's typings, and the look-ups among them. */
import type { TypingRules } from "../../languages/rules.ts";
import { rulesOf } from "../../languages/table.ts";
import { type Call, type Definition, NONE, type Outline, type Stretch, type Typing } from "../../syntax/facts.ts";
import { countLeading } from "../../workspace/lists.ts";
import { newMemory } from "../../workspace/memory.ts";
import type { Resolver } from "../resolver.ts";
import { readExpression, type Step } from "./expressions.ts";
import { readType, type WrittenType } from "./written_types.ts";

/** The start of code that may run after the lines below it: a loop, or an inner function. */
const RUNS_LATER = /(?:^|;)[ \t]*(?:async )?(?:for|foreach|while|def)\b|\blambda\b/m;
/** `rows.push(…)`, `rows[i] = …` or `rows += …`. The group is the name of the list. */
const ADDITION = /\b(\w+)(?:\.(?:push|unshift|splice|append|insert|extend|add)\(|\[[^\]\n]{0,80}\] ?=(?!=)| \+= )/g;

function isInScope({ scope }: Typing, at: number): boolean {
  return scope[0] <= at && at < scope[1];
}

/** Whether the declaration, with its value, ends before an offset. */
function precedes({ start, value }: Typing, at: number): boolean {
  return (value && value[0] > start ? value[1] : start) <= at;
}

export class TypedFile {
  readonly rules: TypingRules;
  readonly #resolver: Resolver;
  readonly #typings: Typing[];
  readonly #byName: Map<string, Typing[]>;
  readonly #types = newMemory();
  readonly #expressions = newMemory();
  #byOwner?: Map<Definition | undefined, Typing[]>;
  #text?: string;
  #shared?: Set<string>;
  #addedTo?: Set<string>;

  constructor(resolver: Resolver, readonly path: string, readonly outline: Outline, typings: Typing[]) {
    this.rules = rulesOf(path).typing!;
    this.#resolver = resolver;
    this.#typings = typings;
    this.#byName = Map.groupBy(typings, ({ name }) => name);
  }

  get text(): string {
    return this.#text ??= this.#resolver.snapshot.source(this.path).text;
  }

  #keyOf([start, end]: Stretch): number {
    return start * (this.text.length + 1) + end;
  }

  typeAt(stretch: Stretch): WrittenType | undefined {
    return this.#types(this.#keyOf(stretch), () => readType(this.text, stretch, this.rules));
  }

  expressionAt(stretch: Stretch): Step[] | undefined {
    return this.#expressions(this.#keyOf(stretch), () => readExpression(this.text, stretch, this.rules));
  }

  #named(name: string): Typing[] {
    return this.#byName.get(name) ?? [];
  }

  /** The typings of the variable that a name stands for at an offset. Empty if it is not a variable of this file. */
  variable(name: string, at: number): Typing[] {
    const { dynamicVariables } = this.rules;
    const seesFields = rulesOf(this.path).implicitSelf;
    const named = this.#named(name);
    if (this.#isSharedWithFunctions(name)) return named.filter(({ role }) => role === "variable");
    const visible = named.filter((typing) =>
      isInScope(typing, at) &&
      (typing.role === "field" ? seesFields : typing.role === "variable" &&
        (dynamicVariables || precedes(typing, at) || typing.scope[1] - typing.scope[0] >= this.text.length))
    );
    const innermost = visible.reduce((start, { scope }) => Math.max(start, scope[0]), 0);
    const declared = visible.filter(({ scope }) => scope[0] === innermost);
    const [first] = declared;
    if (!first) return [];
    // Where `a, err := …` names a variable again, the later value may be of a narrower type, but has the same members.
    if (!dynamicVariables) return declared.slice(-1);
    const earlier = declared.filter((typing) => precedes(typing, at));
    const assigned = named.filter(({ role, start, scope }) =>
      // A `var` in an inner block declares no new variable.
      (role === "assigned" || (scope[0] > innermost && this.text.endsWith("var ", start))) && isInScope(first, start)
    );
    const seesLater = earlier.length === 0 ||
      (earlier.length < declared.length && RUNS_LATER.test(this.text.slice(earlier.at(-1)!.start, at)));
    return [...seesLater ? declared : earlier, ...assigned];
  }

  /** Whether a function assigns to this variable although it belongs to the code around that function. */
  #isSharedWithFunctions(name: string): boolean {
    const { outerVariables } = this.rules;
    if (!outerVariables || this.#named(name).length < 2) return false;
    this.#shared ??= new Set([...this.text.matchAll(outerVariables)].flatMap((match) => match[1]!.split(/[,& ]+/)));
    return this.#shared.has(name);
  }

  /** Whether the file puts more elements into a list of this name. */
  isAddedTo(name: string): boolean {
    this.#addedTo ??= new Set([...this.text.matchAll(ADDITION)].map((match) => match[1]!));
    return this.#addedTo.has(name.replace("$", ""));
  }

  /** What the file gives to any member of this name, as a field of a class or by assigning to an object's property. */
  valuesOfMember(name: string): Typing[] {
    return this.#named(name).filter(({ role, value }) => value && (role === "field" || role === "property"));
  }

  /** Whether the name at this offset declares a variable. */
  declaresVariableAt(name: string, at: number): boolean {
    return this.#named(name).some(({ role, start }) => role === "variable" && start === at);
  }

  /** The type parameter that a name stands for at an offset. */
  generic(name: string, at: number): Typing | undefined {
    return this.#named(name).findLast((typing) => typing.role === "generic" && isInScope(typing, at));
  }

  /** The typings with this role that belong directly to a definition, in order. */
  ownedBy(definition: Definition, role: Typing["role"], name?: string): Typing[] {
    this.#byOwner ??= Map.groupBy(this.#typings, ({ owner }) => this.outline.definitions[owner]);
    const owned = this.#byOwner.get(definition) ?? [];
    return owned.filter((typing) => typing.role === role && (name === undefined || typing.name === name));
  }

  /** The innermost declaration or `return` whose value holds an offset. */
  declarationAround(at: number): Typing | undefined {
    for (let i = countLeading(this.#typings, ({ start }) => start <= at) - 1; i >= 0; i--) {
      const { value } = this.#typings[i]!;
      if (value && value[0] <= at && at < value[1]) return this.#typings[i];
    }
  }

  /** The fields of a type that have this name. A sigil may be part of the declaration but not of the use. */
  fields(type: Definition, name: string): Typing[] {
    return [...this.ownedBy(type, "field", name), ...this.ownedBy(type, "field", `$${name}`)];
  }

  /** The fields with this name in the type without a name that starts at an offset. */
  recordFields(start: number, name: string): Typing[] {
    return this.#named(name).filter(({ role, owner, scope }) =>
      role === "field" && owner === NONE && scope[0] === start
    );
  }
}

/** Undefined for a file whose language has no typings. */
export function typedFile(resolver: Resolver, path: string): Promise<TypedFile> | undefined {
  if (!rulesOf(path).typing) return undefined;
  return resolver.remember(`typed ${path}`, async () => {
    const [typings = []] = await resolver.snapshot.typings([path]);
    return new TypedFile(resolver, path, await resolver.outline(path), typings);
  });
}

/** The calls that a file makes. They are read once for each resolver. */
export async function callsInFile(resolver: Resolver, path: string): Promise<Call[]> {
  const [calls = []] = await resolver.remember(`calls ${path}`, () => resolver.snapshot.calls([path]));
  return calls;
}
