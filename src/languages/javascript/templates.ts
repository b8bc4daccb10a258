/**
 * Finds the code in the markup of a Vue, Svelte or Astro component, and writes it as statements at the same offsets.
 * An expression stands between semicolons, and the tag of a component becomes a call of it.
 */

/** The start and end of an expression. The characters just outside it are markup. */
type Range = [start: number, end: number];

const MUSTACHE_OR_DIRECTIVE =
  /\{\{((?:[^{}]|\{[^{}]*\}|\}(?!\}))*)\}\}|(?<=\s)((?:v-|[:@])[\w.:[\]-]*)=(?:"([^"]*)"|'([^']*)')/g;
const LOOP_VARIABLES = /^[^]*?\s(?:in|of)\s/;
const BRACE_OR_STRING = /[{}]|"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`/g;
const BLOCK_WITH_CODE = /^\s*(?:#if|:else if|#each|#await|#key|@html|@render|@const|@attach|\.\.\.)/;
const BLOCK_VARIABLES = /\s(?:as|then|catch)(?:\s|$)/;
const COMPONENT_TAG = /<([A-Z][\w.]*)(?=[\s/>])/g;

/** The code in `{{ … }}` and in the values of Vue's directives. */
export function vueExpressions(markup: string): Range[] {
  return [...markup.matchAll(MUSTACHE_OR_DIRECTIVE)].flatMap((match): Range[] => {
    const { 0: whole, 1: mustache, 2: directive = "", index } = match;
    const end = index + whole.length - (mustache === undefined ? 1 : 2);
    const code = mustache ?? match[3] ?? match[4]!;
    // A slot's value declares variables.
    if (directive.startsWith("v-slot")) return [];
    const skipped = directive === "v-for" ? LOOP_VARIABLES.exec(code)?.[0].length ?? code.length : 0;
    return [[end - code.length + skipped, end]];
  });
}

/** The code in `{…}`, without the keywords and variables of Svelte's blocks. */
export function bracedExpressions(markup: string): Range[] {
  const ranges: Range[] = [];
  const tokens = new RegExp(BRACE_OR_STRING);
  for (let opening = markup.indexOf("{"); opening >= 0; opening = markup.indexOf("{", tokens.lastIndex)) {
    tokens.lastIndex = opening + 1;
    for (let depth = 1; depth > 0;) {
      const token = tokens.exec(markup)?.[0];
      if (token === undefined) return ranges;
      depth += token === "{" ? 1 : token === "}" ? -1 : 0;
    }
    const code = markup.slice(opening + 1, tokens.lastIndex - 1);
    const keyword = BLOCK_WITH_CODE.exec(code)?.[0] ?? "";
    if (!keyword && /^\s*[#:/@]/.test(code)) continue;
    const variables = /#each|#await/.test(keyword) ? code.search(BLOCK_VARIABLES) : -1;
    ranges.push([
      opening + 1 + keyword.length + Number(/\w$/.test(keyword)),
      opening + 1 + (variables < 0 ? code.length : variables),
    ]);
  }
  return ranges;
}

/** Copies the code of `markup` into `output`, which is blank there. Line ends stay where they are. */
export function writeTemplate(output: string[], markup: string, expressions: Range[]): void {
  const isCode = new Uint8Array(markup.length);
  const put = (at: number, text: string): void => {
    for (let i = 0; i < text.length; i++) if (output[at + i] !== "\n") output[at + i] = text[i]!;
    isCode.fill(1, at, at + text.length);
  };
  for (const [start, end] of expressions) {
    const code = markup.slice(start, end);
    // At the start of a statement an object would be read as a block, so it is put in a list.
    if (code.trim() !== "") put(start - 1, /^\s*(?:\{|function\b)/.test(code) ? `[${code}]` : `;${code};`);
  }
  for (const { 1: name, index } of markup.matchAll(COMPONENT_TAG)) {
    const free: number[] = [];
    for (let at = index + name!.length + 1; free.length < 2 && isCode[at] === 0 && output[at]!.trim() === ""; at++) {
      if (output[at] !== "\n") free.push(at);
    }
    if (isCode[index] || free.length < 2) continue;
    put(index, `;${name}`);
    put(free[0]!, "(");
    put(free[1]!, ")");
  }
}
