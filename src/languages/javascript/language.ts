/** JavaScript and TypeScript, and the code in Vue, Svelte and Astro components. */
import type { Language } from "../language.ts";
import { anyOf, QUOTED, SLASH_COMMENTS } from "../shared/literals.ts";
import type { Rules } from "../rules.ts";
import { audit, componentAudit } from "./audit.ts";

const REGEX = /\/(?<=(?:[=(,:!&|?[]\s{0,40}|(?:return|=>) )\/)(?![*/>])(?:\\.|\[[^\]\n]{0,80}\]|[^/\\\n[]){1,200}\//;
/** An attribute of a component's template whose value is code: `@click="save"`. */
const DIRECTIVE = /(?<=\s)(?:[:@]|v-)[\w.:-]+="[^"]*"?/;

/** The words between two tags. They are recognised by the closing tag after them, or by the opening tag before them. */
const WORDS = String.raw`(?:[^<>{}()=;"'\`/]|\b'\b|(?<=&\w+);)+`;
const TAG_TEXT = new RegExp(
  String.raw`(?<=[>}])${WORDS}(?=<\/)|>(?<=(?:\W<\w+|"|=\{[^{}]{0,200}\}|<\/[\w.]+(?=> \w))>)${WORDS}(?=[<{])`,
);

const rules: Rules = {
  family: "javascript",
  comments: anyOf(SLASH_COMMENTS, /<!--.*?-->/),
  strings: anyOf(QUOTED, REGEX, DIRECTIVE, TAG_TEXT),
  stringForms: [{ start: /`/, end: /`/, code: /\$\{/ }],
  interpolation: /^(?:[:@]|v-)/,
  beforeWrappedExport: /\b(?:export default|module\.exports =)\s+(?:[\w$.]+(?:<[^()]*>)?(?:\([^;]*\))?\(\s*){1,4}$/,
  reach: "file",
  capitalsAreTypes: true,
  selfNames: ["this"],
  constructorNames: ["constructor"],
  typing: {
    memberOperators: ["."],
    dynamicVariables: true,
    checkedFiles: /\.[cm]?tsx?$/,
    typeOfSelfIn(head) {
      const [isFunction, type = ""] = /\bfunction\b\*? ?\w*\((?:this: ([\w.]+))?/.exec(head) ?? [];
      const isMethod = /(?:\w:|(?:prototype|this)\.\w+ =) (?:async )?function\b/.test(head);
      return isFunction && (type || !isMethod) ? type : undefined;
    },
    platformMembers:
      /^(?:length|size|prototype|body|head|documentElement|activeElement|fonts|style|classList|dataset|children|childNodes|(?:parent|first|last|next|previous)(?:Element|Node|Child|Sibling)+|ownerDocument|target|currentTarget|canvas|files|headers|searchParams|signal|buffer|url|href|pathname|search|hash|name|type|id|textContent|inner\w+|env|argv|std(?:in|out|err)|clipboard|userAgent|(?:add|remove)EventListener|replace|replaceAll|on|once|then)$/,
    unnamedAssignments: /\bObject\.assign\(this\b/,
    platformBases: /^(?:HTML\w*|Lit)Element$/,
    genericsMayForward: true,
    lambdaArrow: "=>",
    objectLiterals: true,
    asyncFunctions: /\basync\b/,
    computedTypes: {
      results: /^(?:ReturnType|InstanceType)$/,
      awaited: /^Awaited$/,
      dictionaries: /^Record$/,
      functions: /^(?:FC|FunctionComponent)$/,
      idioms: /^(?:UnionToIntersection|Simplify|Prettify|Mutable|Writable|Writeable)$/,
    },
    classTypes: /^(?:Type|Class|Constructor|Constructable|ClassConstructor)$/,
    platformTypes:
      /^(?:Date|RegExp\w*|URL\w*|Request|Response|ReadableStream|TemplateStringsArray|Headers|FormData|Blob|Buffer|\w+(?:8|16|32|64)Array|Text(?:En|De)coder|Abort\w+|HTML\w*Element|CanvasRenderingContext2D)$/,
    baseFields: [["Component", "props", 0], ["Component", "state", 1]],
    primitives: /^(?:string|number|boolean|bigint|symbol|void)$/,
    unknownTypes: /^(?:any|unknown|object|never|Object|Function|Proxy|const)$/,
    wrappers:
      /^(?:Readonly|Partial|Required|NonNullable|Pick|Omit|Exclude|PropsWithChildren|Mocked|DeepMocked|MockedObject)$/,
    holders: /^(?:Promise|PromiseLike|WeakRef|RefObject|MutableRefObject|Ref|ShallowRef|ComputedRef)$/,
    lists: /^(?:(?:Readonly)?(?:Array|Set)|WeakSet|(?:Async)?(?:Iterable|IterableIterator|Generator))$/,
    maps: /^(?:Map|WeakMap|ReadonlyMap)$/,
    elementMethods: /^(?:get|at|find|findLast|pop|shift|deref|current|value)$/,
    viewMethods: /^(?:filter|slice|sort|toSorted|reverse|toReversed|values|splice|finally)$/,
    callbackMethods: /^(?:forEach|map|flatMap|filter|find|findLast|findIndex|some|every|sort|then)$/,
    mappingMethods: /^map$/,
    reducingMethods: /^reduce(?:Right)?$/,
    listMethods: /^(?:concat|fill|flat|flatMap|keys|entries)$/,
    plainMembers: /^(?:length|size|join|toString)$/,
    genericFunctions: [
      [/^Object\.(?:freeze|seal)$|^vue\.(?:reactive|shallowReactive|markRaw|toRaw)$/, "argument"],
      [/^Promise\.resolve$|^react\.(?:\w+\.)?(?:useRef|createRef)$|^vue\.(?:ref|shallowRef)$/, "holder"],
      [/^react\.(?:\w+\.)?useState$/, "state"],
      [/^react\.(?:\w+\.)?useMemo$/, "result"],
      [/^Array\.from$|^Object\.values$/, "elements"],
      [/^Object\.keys$/, "keys"],
      [/^Object\.entries$/, "entries"],
    ],
    globals:
      /^(?:Object|Array|Promise|JSON|Math|Date|String|Number|Reflect|Buffer|console|document|localStorage|sessionStorage|navigator|process)$/,
    globalObjects: [["window", "Window"]],
    plainFunctions:
      /^(?:(?:node:)?(?:crypto|fs|path|os|zlib|child_process)|Math|Date|String|Number|Buffer|document)\b[./]/,
    getters: /\bget [#\w]+\(/,
    isStructural: ({ kind }) => kind === "type",
  },
  reexportsBindNothing: true,
  defaultExports: true,
  entryStems: ["index", "index.d"],
  stubFiles: /\.d\.[cm]?ts$/,
};

const shared = {
  rules,
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
};

export const javascript: Language = {
  ...shared,
  name: "javascript",
  files: ".js .jsx .mjs .cjs",
  interpreters: "node nodejs zx",
  syntax: () => import("./syntax.ts"),
  manifests: {
    dependencies: [["package.json", /"(?:d|devD|peerD)ependencies" ?:/], ["deno.json deno.jsonc", /"imports" ?:/]],
    tests: [["package.json deno.json deno.jsonc", /^[ \t]*"test" ?:/m]],
  },
};

export const typescript: Language = {
  ...shared,
  name: "typescript",
  files: ".ts .mts .cts",
  interpreters: "deno bun tsx ts-node",
  syntax: () => import("./typescript_syntax.ts"),
};

export const tsx: Language = {
  ...shared,
  name: "tsx",
  files: ".tsx",
  syntax: () => import("./tsx_syntax.ts"),
};

export const vue: Language = {
  ...shared,
  name: "vue",
  files: ".vue",
  syntax: () => import("./component_syntax.ts"),
  audit: componentAudit,
  tests: undefined,
};

export const svelte: Language = {
  ...shared,
  name: "svelte",
  files: ".svelte",
  syntax: () => import("./component_syntax.ts"),
  audit: componentAudit,
  tests: undefined,
};

export const astro: Language = { ...svelte, name: "astro", files: ".astro" };
