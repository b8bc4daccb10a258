/**
 * The ways in which languages differ when a name is looked up. The resolver reads these fields and names no language.
 * A field that is left out means "no", so a new language can start with `family` and `reach` alone.
 */
import type { Definition, Import, Outline } from "../syntax/facts.ts";
import type { SourceText } from "../workspace/text.ts";

export interface Rules extends NameRules, TypeRules, ModuleRules, TestRules, TextRules {
  /** Languages of one family can call each other. It is empty for a file that holds no code. */
  family: string;
  /** The language has no family, but its definitions are found by name all the same. */
  declaresNames?: true;
  /** The files declare objects and bind procedures, but hold no code. Answers show digests of them, not their text. */
  isMetadata?: true;
}

/** How a name is spelled, and where it is visible. */
interface NameRules {
  /** Where a bare name may be defined if it is neither local nor imported. */
  reach: "file" | "folder" | "package" | "everywhere";
  /** Names that differ only in letter case are the same name. */
  ignoresCase?: true;
  /**
   * Matches the text before the name in a call that constructs a type, such as `new `. Setting it narrows
   * `ignoresCase`: variables and constants keep their case, and a function is never taken for a type of the same name.
   */
  beforeConstructed?: RegExp;
  /** One name may hold `.` or `::`, as the shell function `tax::due` does. */
  namesHoldSeparators?: true;
  /** A variable does not hide a function of the same name. */
  separateVariables?: true;
  /** `::` follows a module or a type, so whatever stands before `.` or `->` is a value. */
  colonPaths?: true;
  /** Only the names of types start with a capital, so a receiver that starts with one is a type. */
  capitalsAreTypes?: true;
  /** Matches the first names of paths that lead out of the repository although nothing imports them: `std`. */
  builtInOwners?: RegExp;
  /** Whether a definition is visible only in its own file. */
  isFilePrivate?(definition: Definition, source: SourceText, path: string): boolean;
  /** Whether functions in this file can be overloaded by functions of the same full name in other files. */
  overloadsAcrossFiles?(path: string): boolean;
  /**
   * Whether a name could be in the course of being defined, judged by the text before and after it on its line. A file
   * is parsed only if this holds somewhere in it. Undefined leaves the choice to a rule that suits most languages.
   */
  mayDefine?(before: string, after: string): boolean | undefined;
}

/** How methods are found. */
interface TypeRules {
  /** The receivers that stand for the current object or class: `this`, `self`. */
  selfNames?: readonly string[];
  /** Where each method names its own receiver, this captures the name from the method's first line. */
  selfInSignature?: RegExp;
  /** The names of constructors, other than the name of the class. */
  constructorNames?: readonly string[];
  /** A bare call inside a method may call another method of the same type. */
  implicitSelf?: true;
  /** Methods are called by their bare names from anywhere, as functions are. */
  methodsAreFunctions?: true;
  /** `x.f()` always calls a member of `x`, and never a function that has no owner. */
  receiverMeansMember?: true;
  /** `x.f()` never calls a field named `f`. */
  fieldsAreNotCallable?: true;
  /** The name of a nested object whose members count as those of the class around it. */
  companionName?: string;
  /**
   * How other files can add methods to a type: by standing in its `folder`, by declaring the type again (`reopened`),
   * or by an extension or `impl` block anywhere (`extended`).
   */
  openTypes?: "folder" | "reopened" | "extended";
  /** A call on the current object never reaches an override in a subtype. */
  staticDispatch?: true;
  /** A subclass can overload a method that it inherits. */
  overloadsInherited?: true;
  /** Set for a language whose query records typings. */
  typing?: TypingRules;
}

/**
 * What a generic function from outside gives for its type argument or first argument: that `argument` itself, a
 * `holder` of it, a `state` that is a pair of it and a setter, the `result` of calling it, or a list of its `elements`,
 * `keys` or `entries`.
 */
export type GenericResult = "argument" | "holder" | "state" | "result" | "elements" | "keys" | "entries";

/** How the types and expressions that are written in the source are read. Patterns match a name without its owners. */
export interface TypingRules {
  /** What may stand between a value or an owner and its member, the longest first. */
  memberOperators: readonly string[];
  /** Type arguments stand in square brackets. */
  squareGenerics?: true;
  /** `(Type) value` is a cast. */
  prefixCasts?: true;
  /** `value.(Type)` is a cast, and `[]Type{…}` and `map[Key]Type{…}` are values. */
  typeAssertions?: true;
  /** An expression can give a second value that says whether it succeeded: `item, ok := table[key]`. */
  optionalSecondValue?: true;
  /** A variable is visible in all of its block, and can be given values of different types. */
  dynamicVariables?: true;
  /** With `dynamicVariables`, the files in which a compiler keeps a name to the type that it starts with. */
  checkedFiles?: RegExp;
  /** Matches a statement that lets a function assign to variables around it. The first group lists them. */
  outerVariables?: RegExp;
  /**
   * Takes the text before the opening brace of a block. If the block has a current object of its own, gives the name of
   * its type, which is empty if that is not written. `isForField` says that a field is looked for, and not a method.
   */
  typeOfSelfIn?(head: string, isForField: boolean): string | undefined;
  /** The method that is run when a type's name is called, if the type has one. */
  factoryMethod?: string;
  /** Members of outside types that may give a value of any type, whatever their owner is: `transform`, `fold`. */
  openMembers?: RegExp;
  /** Matches the full names of outside objects that hold or stand for the program's own values, and of their members. */
  openObjects?: RegExp;
  /** Matches code that sets fields of the current object without naming them. */
  unnamedAssignments?: RegExp;
  /** Without `staticResults`, the members that the platform's values have. Any other may have been added by the program. */
  platformMembers?: RegExp;
  /** Outside bases whose subclasses the platform itself hands out, as it does custom elements. */
  platformBases?: RegExp;
  /** A member of a type from outside the repository gives one of the repository's types only through a type argument. */
  staticResults?: true;
  /** A generic type from outside may offer the members of its type argument, as a smart pointer or a mapped type does. */
  genericsMayForward?: true;
  /** What stands between the parameters and the body of a function that is written in place. */
  lambdaArrow?: string;
  /** Such a function can be a value of any interface that has one abstract method. */
  functionalInterfaces?: true;
  /** `{ key: value }` is an object with those members. */
  objectLiterals?: true;
  /** Matches the first line of a function that gives a promise of what it returns. */
  asyncFunctions?: RegExp;
  /** Set where types are computed from others: `typeof disk`, `Rack["disk"]`, conditional and mapped types. */
  computedTypes?: {
    /** Types that give the result of calling their type argument: `ReturnType<F>`. */
    results: RegExp;
    /** Types that give what their type argument promises. */
    awaited: RegExp;
    /** Types whose members all have the last type argument: `Record<K, V>`. */
    dictionaries: RegExp;
    /** Types of functions that take their type argument. */
    functions: RegExp;
    /** Types that projects define for themselves under a usual name, and that keep the members of their type argument. */
    idioms: RegExp;
  };
  /** The type that all others extend. */
  rootType?: string;
  /** Matches a method, from its first decorator to its name's line, if it says that it overrides another. */
  overrides?: RegExp;
  /** Types whose value is a class, and whose type argument is the type of its instances: `Class<T>`. */
  classTypes?: RegExp;
  /** Types of the platform whose members give only the platform's own values. */
  platformTypes?: RegExp;
  /** Fields that an outside base gives to a class, each with the position of the type argument that is its type. */
  baseFields?: readonly [base: string, field: string, position: number][];
  /** Types that are never defined in a repository, and so need no look-up. */
  primitives?: RegExp;
  /** Types that say nothing about a value: `any`, `auto`. */
  unknownTypes?: RegExp;
  /** Types whose values are used as values of their first type argument: `Box<T>`, `Optional[T]`. */
  wrappers?: RegExp;
  /** Types that `await`, `?` or an element method takes their first type argument out of: `Promise<T>`, `Result<T, E>`. */
  holders?: RegExp;
  /** Types whose elements have their first type argument. */
  lists?: RegExp;
  /** Types that give their last type argument for a key. */
  maps?: RegExp;
  /** Members of holders, lists and maps that give an element: `get`, `unwrap`. */
  elementMethods?: RegExp;
  /** Members of lists and maps that give an element in a holder. */
  optionalMethods?: RegExp;
  /** Members of holders, lists and maps that give the same elements again: `filter`, `iter`. */
  viewMethods?: RegExp;
  /** Methods of holders and lists that pass each element to a function: `forEach`. */
  callbackMethods?: RegExp;
  /** Methods of holders and lists that give one of the same kind, with the results of a function: `map`. */
  mappingMethods?: RegExp;
  /** Methods of lists that take a function and a first value, and give a value of that type: `reduce`. */
  reducingMethods?: RegExp;
  /** Methods of holders, lists and maps that give a list of something else. */
  listMethods?: RegExp;
  /** Members of holders, lists and maps that never give what these hold: `length`. */
  plainMembers?: RegExp;
  /** Patterns for the full names of generic functions from outside, and what each gives. */
  genericFunctions?: readonly [RegExp, GenericResult][];
  /** Functions that give a value of the type that is their type argument or first argument: `make`, `cast`. */
  makers?: RegExp;
  /** Functions that give a holder of their type argument: `make_unique`. */
  holderMakers?: RegExp;
  /** Matches the first line of a function, or of the type around it, that adds a method to another type. */
  extensions?: RegExp;
  /** Matches a method, from its first decorator to its name's line, if it is used as a field is. */
  getters?: RegExp;
  /** Overloads are told apart by the number of their arguments. */
  countsArguments?: true;
  /** Matches the members that every type has without declaring them: `toString`. */
  rootMembers?: RegExp;
  /** Matches the full names of outside functions that never return a value of one of the repository's types. */
  plainFunctions?: RegExp;
  /** Objects of the platform that are there without an import: `console`. */
  globals?: RegExp;
  /** Such objects to which a program adds members, each with the interface that it declares again for that. */
  globalObjects?: readonly [object: string, type: string][];
  /** Methods that a type has without defining them, and that give a value of the same type: `clone`. */
  copyMethods?: RegExp;
  /** Whether any type with the right methods implements this one, without saying so. */
  isStructural?(type: Definition): boolean;
}

/** What imports name and bind, and what a file exports. */
interface ModuleRules {
  /**
   * What an import names. The default is one file.
   * - `folder`: the files of one folder, which share their names.
   * - `library`: a tree of folders, whose name need not appear in the path of any one file.
   * - `declaration`: a package, type or function by its declared name, wherever its file lies.
   */
  importTarget?: "folder" | "library" | "declaration";
  /** Captures the local name that an import without an alias gives to a module, from the module as it is written. */
  localModuleName?: RegExp;
  /** `import a.b` binds `a` rather than `b`. */
  importBindsRoot?: true;
  /** A module can be a receiver only if it was imported, so an unknown receiver is an object. */
  modulesNeedImport?: true;
  /** Where `a.b.f()` can reach into the module `b` inside `a`, this joins the parts of a module's name. */
  submoduleSeparator?: string;
  /** A path may start at a module that was not imported: a crate, `self` or `super`. */
  modulePaths?: true;
  /** Rewrites an import whose meaning depends on where in the file it stands, so that it no longer does. */
  normalizeImport?(imported: Import, outline: Outline): Import;
  /** One name may be both imported and defined, as in the branches of a `try`. */
  conditionalImports?: true;
  /** Whatever a file imports, other files can import from it. */
  importsAreExports?: true;
  /** Matches the paths of files whose imports are there to be exported again. */
  reexportingFiles?: RegExp;
  /** A statement that exports another module's name does not make that name usable in its own file. */
  reexportsBindNothing?: true;
  /** Importing a module under a name imports its default export. */
  defaultExports?: true;
  /**
   * A module is a table that its file fills. `M.get` is exported as `get`, and inside it `put` does not mean `M.put`.
   */
  modulesAreTables?: true;
  /** A file's package is the module that it defines, so its symbols already start with the package. */
  packagesAreModules?: true;
  /** A package may lie in any folders, so its files are found by their declarations even if a folder has its name. */
  packagesIgnoreFolders?: true;
  /** Code in the package `a.b` does not see the names of `a` unless it imports them. */
  packagesDoNotNest?: true;
  /**
   * What follows a namespace in a qualified name, if it follows nothing else. Such a name may start at an imported
   * namespace, or at one inside the current namespace.
   */
  namespaceSeparator?: string;
  /** A capitalised name directly in a package may be a function or a constant rather than a type. */
  packagesHoldValues?: true;
  /** Code often uses a file that it does not import, so a list of importers is not a list of users. */
  usableWithoutImport?: true;
  /** The names, without their endings, of files that stand for their folder: `index`, `__init__`. */
  entryStems?: readonly string[];
  /** Matches the paths of header files. Other files know only what these declare. */
  headerFiles?: RegExp;
  /** Matches the paths of files that only describe the types of code that is elsewhere. */
  stubFiles?: RegExp;
  /** For a platform that loads every module by itself, and names each after its place in the project. */
  globalModules?: {
    /** Files with the same id share their names, as a module and its extensions do. */
    idOf(path: string): string;
    /** Whether code refers to the file's module by this name. */
    isNamed(path: string, name: string): boolean;
    /** How well qualifiers in the platform's own notation fit a definition, from 0 to 2. Undefined for any others. */
    fitOfOwners(path: string, definition: Definition, owners: string[]): number | undefined;
  };
}

/** How test functions are recognised. A definition of the kind `test` is always one. */
interface TestRules {
  /** Matches the names of the test functions in a test file, if the runner is stricter than `test…` and `Test…`. */
  testNames?: RegExp;
  /** Matches a decorator which shows that a function is no test, although it is named like one. */
  notTestMark?: RegExp;
  /** Where a mark such as `@Test` can make a function a test. The default is among its attributes. */
  testMarks?: "in doc comment too" | "nowhere";
  /** A test is usually a whole file that is run, with no test functions in it. */
  testsAreScripts?: true;
  /** Matches the paths of files that are named like tests but only support them. */
  testSupportFiles?: RegExp;
}

/** A kind of string that one pattern cannot match, because it holds code or because its start chooses its end. */
export interface StringForm {
  /** Matches its opening mark. */
  start: RegExp;
  /** Matches its closing mark. A function gets the text before the string's content, and gives the pattern's source. */
  end: RegExp | ((before: string) => string);
  /** Matches a mark that opens code in it. The code runs to the partner of the mark's last bracket. */
  code?: RegExp;
  /** Matches text in it that only looks like one of those marks. The default is a backslash and the next character. */
  escape?: RegExp;
}

/**
 * How to read what the parser's facts do not record, such as a name that is used without being called. The patterns of
 * comments and strings are joined into one, so they have no flags and no capturing groups.
 */
interface TextRules {
  /** Matches a comment. The default is C's two kinds. */
  comments?: RegExp;
  /** Matches a string, with its prefix. The default is one line in single or double quotes. */
  strings?: RegExp;
  /** The other kinds of string. They are tried in order, and before `strings`. */
  stringForms?: StringForm[];
  /** Matches the start of a string, up to a place where a name is code without any brackets of a `StringForm`. */
  interpolation?: RegExp;
  /** In `{key: value}`, the key may be an expression rather than a label. */
  keysAreExpressions?: true;
  /** Matches the text before a name that a call wraps to make the default export: `export default memo(`. */
  beforeWrappedExport?: RegExp;
  /** Matches the header of a block that gives a `type` its `bases` apart from its definition. It has the flags `gm`. */
  implementationHeader?: RegExp;
  /** Loads the rules of a language in which a type implements every interface whose methods it has. */
  implicitInterfaces?(): Promise<ImplicitInterfaces>;
}

export interface ImplicitInterfaces {
  /** Whether the first line of a type's definition declares an interface. */
  isInterface(line: string): boolean;
  /** The types of a method's parameters and results. `text` starts after the method's name. */
  typesOf(text: string): string[];
  /** Whether a method with this first line belongs only to pointers to its type. */
  hasPointerReceiver(line: string): boolean;
  /** Whether an interface of the standard library has a method of this name and with these types. */
  isStandardSignature(name: string, types: string[]): boolean;
  /** Whether other packages can name this. */
  isExported(name: string): boolean;
  /** The `origin` of what a member of an outside value gives. */
  originOfMember(origin: string, member: string): string;
  /** The library that an `origin` belongs to. Undefined for the standard library. */
  thirdPartyOf(origin: string): string | undefined;
  /**
   * The interfaces that an outside value may be of, each as its methods, or as an empty list if those are not known.
   * `origin` is the full name of the value's type, or of what gave it.
   */
  interfacesOf(origin: string): string[][];
}

/** The rules of prose, data and code in an unknown language. */
export const NOT_CODE: Rules = { family: "", reach: "file" };

/** The rules of a schema or a configuration. Code in any language may refer to its names, so it is in no family. */
export const DECLARATIONS_ONLY: Rules = { ...NOT_CODE, declaresNames: true, mayDefine: () => true };

export function isSameName({ ignoresCase }: Rules, a: string, b: string): boolean {
  return a === b || (ignoresCase === true && a.length === b.length && a.toLowerCase() === b.toLowerCase());
}
