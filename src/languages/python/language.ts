/** Python. */
import type { Language } from "../language.ts";
import { TRIPLE_QUOTED } from "../shared/literals.ts";
import { audit } from "./audit.ts";

function mayDefine(before: string, after: string): boolean {
  if (/\b(?:def|class|type)\s+$/.test(before)) return true;
  // An assignment, or one of several names that are assigned at once.
  return !/[.#"']$|^\s*(?:from|import) /.test(before) && /^\s*(?:[:=]|[,)\]](?:[^(]*=|\s*$)|$)/.test(after);
}

export const python: Language = {
  name: "python",
  files: ".py .pyi .pyw sconstruct sconscript",
  interpreters: "python pypy uv",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "python",
    strings: TRIPLE_QUOTED,
    stringForms: ['"""', "'".repeat(3), '"', "'"].map((quote) => ({
      start: new RegExp(`\\b(?:[rR]?[fFtT]|[fFtT][rR])${quote}`),
      end: new RegExp(quote.length > 1 ? quote : `${quote}|\\n`),
      code: /\{(?!\{)/,
      escape: /\\[^{]|\{\{/,
    })),
    // In the format `{size:#x}`, it starts no comment.
    comments: /#(?![\w.]{1,8}\}).*/,
    keysAreExpressions: true,
    reach: "file",
    capitalsAreTypes: true,
    mayDefine,
    selfNames: ["self", "cls"],
    constructorNames: ["__init__", "__new__"],
    typing: {
      memberOperators: ["."],
      squareGenerics: true,
      dynamicVariables: true,
      outerVariables: /^[ \t]*(?:global|nonlocal) ([\w, ]+)/gm,
      openObjects:
        /^(?:flask\.(?:g|current_app|request|session)|flask_\w+\.current_user|streamlit\.session_state|django\.conf\.settings)\b/,
      unnamedAssignments: /\bsetattr\(self\b|\bself\.__dict__\.update\(/,
      platformMembers: /^(?:name|parent|stem|suffix|std(?:in|out|err))$/,
      genericsMayForward: true,
      primitives: /^(?:str|int|float|bool|bytes|list|dict|set|frozenset|tuple)$/,
      unknownTypes: /^(?:Any|object|type|Callable|TypeAlias|\w*Mock|Simple\w+|\w*Proxy|\w*Lazy\w*|partial)$/,
      wrappers: /^(?:Optional|Annotated|Final|ClassVar|Required|NotRequired|Mapped|[tT]ype)$/,
      holders: /^(?:Awaitable|Future|Task)$/,
      lists:
        /^(?:[lL]ist|[sS]et|frozenset|[dD]eque|(?:Mutable)?Sequence|Collection|(?:Async)?(?:Iterable|Iterator|Generator))$/,
      maps: /^(?:[dD]ict|defaultdict|DefaultDict|OrderedDict|(?:Mutable)?Mapping)$/,
      elementMethods: /^(?:get|pop|popleft|setdefault|result)$/,
      viewMethods: /^(?:values|copy)$/,
      makers: /^cast$/,
      globals: /^open$/,
      plainFunctions:
        /^(?:open$|(?:re|os|io|hashlib|datetime|pathlib|logging|subprocess|tempfile|threading|decimal|uuid)\.)/,
      getters: /@[\w.]*property\b/,
      isStructural: ({ bases = [] }) => bases.some((base) => /\bProtocol$/.test(base)),
    },
    localModuleName: /^([^.]*)/,
    importBindsRoot: true,
    modulesNeedImport: true,
    submoduleSeparator: ".",
    conditionalImports: true,
    importsAreExports: true,
    reexportingFiles: /__init__\.py$/,
    entryStems: ["__init__"],
    stubFiles: /\.pyi$/,
    testNames: /^test/,
    notTestMark: /^\s*@(?:\w+\.)*fixture\b/,
    testMarks: "nowhere",
    testSupportFiles: /conftest\.py$/,
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
  manifests: {
    dependencies: [[
      "pyproject.toml setup.cfg setup.py",
      /^dependencies ?=|^\[tool\.poetry\.dependencies|\binstall_requires ?=/m,
    ], ["requirements.txt", /^\w/m]],
    tests: [["tox.ini", /^commands ?=/m], ["pytest.ini pyproject.toml setup.cfg", /^\[(?:tool[.:])?pytest/m], [
      "runtests.py tests/runtests.py",
      /^if __name__/m,
    ]],
  },
};

/** The code cells of a Jupyter notebook. Its outputs may hold large images, which are not parsed. */
export const notebook: Language = {
  name: "notebook",
  files: ".ipynb",
  syntax: () => import("./notebook_syntax.ts"),
  parseLimit: 4 * 2 ** 20,
  rules: python.rules,
  audit,
  imports: python.imports,
};
