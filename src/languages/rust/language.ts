/** Rust. */
import type { Definition, Import, Outline } from "../../syntax/facts.ts";
import { anyOf, CHARACTER } from "../shared/literals.ts";
import type { Language } from "../language.ts";
import { audit } from "./audit.ts";

/** Rewrites a `use` inside `mod name { … }` blocks as it would be written at the top of the file. */
function outsideInlineModules(imported: Import, { definitions }: Outline): Import {
  const { module, startLine } = imported;
  if (!/^(?:super|self)\b/.test(module)) return imported;
  const isAround = (block: Definition) =>
    block.kind === "module" && block.startLine < startLine && startLine <= block.endLine;
  const blocks = definitions.filter(isAround).map(({ name }) => name);
  if (blocks.length === 0) return imported;
  const parts = module.split("::").filter((part) => part !== "self");
  while (parts[0] === "super" && blocks.pop() !== undefined) parts.shift();
  return { ...imported, module: (parts[0] === "super" ? parts : ["self", ...blocks, ...parts]).join("::") };
}

export const rust: Language = {
  name: "rust",
  files: ".rs",
  syntax: () => import("./syntax.ts"),
  rules: {
    family: "rust",
    strings: anyOf(/\br#+"[^]*?(?:"#|$)|\br"[^"]*"?|"[^"\\]*(?:\\[^][^"\\]*)*"?/, CHARACTER),
    interpolation: /(?<!\{)\{$/,
    implementationHeader:
      /\bimpl(?:\s*<[^{;]{0,300}?>\s*|\s+)(?<bases>[\w:]+)(?:<[^{;]{0,300}?>)?\s+for\s+(?:&(?:'\w+ )?(?:mut )?|dyn )?(?<type>[\w:$]+|[([][^{;\n]{0,80}[)\]])/gm,
    reach: "file",
    colonPaths: true,
    capitalsAreTypes: true,
    builtInOwners: /^(?:Vec|String|Box|Option|Result|Default|Iterator|From|Into)$/,
    selfNames: ["self", "Self"],
    openTypes: "extended",
    typing: {
      memberOperators: [".", "::"],
      staticResults: true,
      genericsMayForward: true,
      primitives: /^(?:str|String|bool|char|[iu](?:\d+|size)|f32|f64)$/,
      unknownTypes: /^(?:_|Any|Fn\w*)$/,
      wrappers: /^(?:Box|Arc|Rc|Cow|Pin|Ref|RefMut|\w+Guard|Lazy\w*)$/,
      holders: /^(?:Option|Result|Mutex|RwLock|RefCell|OnceCell|OnceLock)$/,
      lists: /^(?:Vec|VecDeque|\w+Set|BinaryHeap)$/,
      maps: /^\w+Map$/,
      elementMethods: /^(?:unwrap|expect|unwrap_or\w*|borrow|borrow_mut|get_or_init)$/,
      viewMethods:
        /^(?:iter|iter_mut|into_iter|values|values_mut|filter|rev|clone|cloned|as_ref|as_mut|as_deref|lock|ok|ok_or\w*|map_err|context|with_context)$/,
      optionalMethods: /^(?:get|get_mut|first|last|pop|next|find)$/,
      callbackMethods: /^(?:map|for_each|filter|filter_map|flat_map|find|any|all|and_then|is_some_and|retain)$/,
      openMembers: /^(?:then|then_some|fold|zip|map_or\w*|find_map|err|unwrap_err|expect_err)$/,
      copyMethods: /^(?:clone|to_owned|default)$/,
    },
    localModuleName: /([^:]+)$/,
    submoduleSeparator: "::",
    modulePaths: true,
    normalizeImport: outsideInlineModules,
    importsAreExports: true,
    usableWithoutImport: true,
    fieldsAreNotCallable: true,
    // Only an attribute makes a test.
    testNames: /(?!)/,
    entryStems: ["mod", "lib", "main"],
  },
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
  routes: () => import("./routes.ts"),
  manifests: {
    dependencies: [["Cargo.toml", /^\[(?:workspace\.)?dependencies/m]],
    tests: [["Cargo.toml", /^\[\[test\]\]/m]],
  },
};
