/** Draws what the benchmark asks from the corpus itself, by a seeded choice, so that any folder can be measured. */
import { wordsOf } from "../../src/index/tokens/identifier.ts";
import { languageOf } from "../../src/languages/table.ts";
import { digestOfText } from "../../src/workspace/digest.ts";
import { roleOfPath } from "../../src/workspace/roles.ts";
import { escaped, splitLines } from "../../src/workspace/text.ts";
import type { Workspace } from "../../src/workspace/workspace.ts";

/** One function of the corpus, and ways to ask for it. */
export interface Sample {
  /** Counts the samples from 0. */
  number: number;
  name: string;
  path: string;
  line: number;
  /** A name that is called just below it, and a type of the same file. Each is `name` if there is none. */
  callee: string;
  type: string;
  question: string;
  /** The question, prose from the same file and a piece of its code, about as long as a bug report. */
  report: string;
  /** A regex for the shape of a nearby line. It has no letters, so no index of words can narrow it. */
  shape: string;
}

/** A long name between a keyword or a type and a parenthesis. */
const DECLARATION =
  /^[\p{L}\w \t]*[\p{L}\w](?<!\b(?:return|new|await|yield|raise|throw|if|else|in|not|and|or|with|assert)) \*?([\p{L}\w]{10,})\(/u;
const CALL = /([\p{L}\w]{6,})\(/u;
const TYPE = /^[\w ]*\b(?:class|interface|trait|struct|type) (\w{4,})/m;
const PROSE = /(?:\p{L}+[,.]? ){5}.*/u;
const TOKEN = /\d+\b|[\p{L}\w]+|\s+|./gu;
const SHAPE_TOKENS = 10;
const MAX_ATTEMPTS = 2000;

function shapeOf(line: string): string {
  const classOf = (token: string): string =>
    /^\d+$/.test(token) ? "\\d+" : /[\p{L}\w]/u.test(token) ? "\\w+" : /\s/.test(token) ? "\\s*" : escaped(token);
  return line.trim().match(TOKEN)!.slice(0, SHAPE_TOKENS).map(classOf).join("");
}

export class Samples {
  readonly #workspace: Workspace;
  readonly #paths: string[];
  #draws = 0;
  #count = 0;

  constructor(workspace: Workspace, paths: string[]) {
    this.#workspace = workspace;
    this.#paths = paths.filter((path) => languageOf(path) && roleOfPath(path) === "source");
  }

  next(): Sample {
    for (let attempt = 0; attempt < MAX_ATTEMPTS && this.#paths.length > 0; attempt++) {
      const sample = this.#drawFrom(this.#pick(this.#paths)!);
      if (sample) return sample;
    }
    throw new Error(`"${this.#workspace.root}" has no functions to ask about`);
  }

  take(count: number): Sample[] {
    return Array.from({ length: count }, () => this.next());
  }

  #pick<Item>(items: Item[]): Item | undefined {
    return items[digestOfText(`draw ${this.#draws++}`) % items.length];
  }

  #drawFrom(path: string): Sample | undefined {
    const lines = splitLines(this.#workspace.text(path)).map((line) => line.slice(0, 120));
    const at = this.#pick([...lines.keys()].filter((i) => DECLARATION.test(lines[i]!)));
    if (at === undefined) return undefined;
    const name = DECLARATION.exec(lines[at]!)![1]!;
    const code = lines.slice(at, at + 15);
    const prose = lines.flatMap((line) => PROSE.exec(line) ?? []).slice(-15);
    const question = `how is ${wordsOf(name).join(" ")} handled`;
    const report = [`Wrong result: ${question}`, "", ...prose, "", "```", ...code, "```"].join("\n");
    const shape = shapeOf(this.#pick(code.filter((line) => /\w.*[=(]/.test(line))) ?? lines[at]!);
    const callee = CALL.exec(code.slice(1).join("\n"))?.[1] ?? name;
    const type = TYPE.exec(lines.join("\n"))?.[1] ?? name;
    return { number: this.#count++, name, path, line: at + 1, callee, type, question, report, shape };
  }
}
