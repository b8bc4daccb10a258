/** Collects the facts of one metadata file. */
import { type Call, type Definition, type Facts, type Link, NONE } from "../../../syntax/facts.ts";
import { keyOfName } from "../kinds.ts";
import { Label } from "./labels.ts";
import { displayName } from "./names.ts";
import { type Element, leavesOf } from "./xml.ts";

type Draft = Pick<Definition, "name" | "kind" | "noun" | "summary"> & Partial<Definition>;

const FULL_NAME = /(?<![\p{L}\p{N}_.])\p{L}+\.[\p{L}\p{N}_]+/gu;

/** Joins the parts of a summary, and leaves out the empty ones. */
export function phrase(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

/** A synonym in quotes. Empty if it only spells out the name. */
export function quotedSynonym(synonym: string, name: string): string {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return synonym === "" || letters(synonym) === letters(name) ? "" : `«${synonym}»`;
}

export class FactsBuilder {
  readonly definitions: Definition[] = [];
  readonly #calls: Call[] = [];
  readonly #links: Link[] = [];

  /** Adds a definition that spans the element, and returns its index. */
  define({ startLine, endLine }: Element, parent: number, draft: Draft): number {
    const { name, nameLine = startLine } = draft;
    const symbol = parent === NONE ? name : `${this.definitions[parent]!.symbol}.${name}`;
    const definition = { symbol, startLine, endLine, nameLine, signatureEnd: nameLine, parent, ...draft };
    return this.definitions.push(definition) - 1;
  }

  /** Records that the platform calls the procedure that the element names: `П` or `CommonModule.М.П`. */
  call({ text, startLine, textEnd }: Element, caller: number): void {
    const parts = text.trim().split(".");
    const definition = this.definitions[caller]!;
    definition.handler = parts.slice(-2).join(".");
    if (definition.kind !== "section") definition.handlerLine = startLine;
    const [name, receiver] = [parts.at(-1)!, parts.at(-2) ?? ""];
    this.#calls.push({ name, receiver, line: startLine, caller, argumentsStart: textEnd, argumentsEnd: textEnd });
  }

  /** Adds a link if `written` names an object, or a whole kind of objects. A `summary` gives it a line in digests. */
  link(written: string, line: number, label: string, summary?: string): void {
    const target = keyOfName(written.trim().replace(/^\w+:/, "").split("."));
    if (target !== undefined) this.add({ target, label, line, ...summary && { summary } });
  }

  add(link: Link): void {
    this.#links.push(link);
  }

  /** Links each type that a description names. */
  linkTypes(description: Element | undefined, label: string): void {
    for (const { text, startLine } of description ? leavesOf(description) : []) {
      if (text.includes(".")) this.link(text, startLine, label);
    }
  }

  /** Links each table that the text of a query names. */
  linkQuery({ text, startLine }: Element): void {
    for (const [i, line] of text.split("\n").entries()) {
      for (const [name] of line.split("//")[0]!.matchAll(FULL_NAME)) {
        // `Документ.Ссылка` after an alias `Документ` is a field, but no object has such a name, so the link is idle.
        this.link(name, startLine + i, Label.READS, `reads ${displayName(name)}`);
      }
    }
  }

  finish(): Facts {
    const byLine = (a: { line: number }, b: { line: number }) => a.line - b.line;
    const calls = this.#calls.sort(byLine);
    return { definitions: this.definitions, imports: [], calls, links: this.#links.sort(byLine) };
  }
}
