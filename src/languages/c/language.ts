/** C and C++. */
import type { Definition } from "../../syntax/facts.ts";
import type { SourceText } from "../../workspace/text.ts";
import type { Language } from "../language.ts";
import { anyOf, DOUBLE_QUOTED, NEVER } from "../shared/literals.ts";
import type { Rules } from "../rules.ts";
import { audit } from "./audit.ts";

/** A macro or a `static` definition is private unless it is in a header, which other files include. */
function isFilePrivate({ kind, startLine, nameLine }: Definition, source: SourceText, path: string): boolean {
  if (!/\.(?:c|cc|cpp|cxx)$/.test(path) || kind === "method") return false;
  return kind === "macro" || [startLine, nameLine].some((line) => /\bstatic\b/.test(source.line(line) ?? ""));
}

const rules: Rules = {
  family: "c",
  // An apostrophe after a digit separates thousands.
  strings: anyOf(DOUBLE_QUOTED, /(?<!\b\d\w*)'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/),
  stringForms: [{
    start: /\b(?:u8|[uUL])?R"\w{0,16}\(/,
    end: (before) => `\\)${/\w*(?=\($)/.exec(before)}"`,
    escape: NEVER,
  }],
  reach: "everywhere",
  colonPaths: true,
  builtInOwners: /^std$/,
  isFilePrivate,
  // A header may hold C++.
  overloadsAcrossFiles: (path) => !path.endsWith(".c"),
  // An indented `name(…);` is a call.
  mayDefine: (before, after) =>
    /^\s+$/.test(before) && after.startsWith("(") && after.endsWith(");") ? false : undefined,
  selfNames: ["this"],
  implicitSelf: true,
  receiverMeansMember: true,
  openTypes: "extended",
  typing: {
    memberOperators: [".", "->", "::"],
    genericsMayForward: true,
    primitives: /^(?:int|char|bool|long|float|double|void|size_t)$/,
    unknownTypes: /^(?:auto|type|\w*iterator|\w*reference|\w*pointer|\w+_type|\w+_t)$/,
    holders: /^(?:unique_ptr|shared_ptr|optional)$/,
    lists: /^(?:vector|list|deque|array|span|queue|stack|(?:unordered_)?set)$/,
    maps: /^(?:unordered_)?map$/,
    elementMethods: /^(?:get|value|at|front|back|top)$/,
    makers: /^(?:static|dynamic|reinterpret)_cast$/,
    holderMakers: /^make_(?:unique|shared)$/,
  },
  headerFiles: /\.h\w*$/,
};

const shared = {
  rules,
  audit,
  imports: () => import("./imports.ts"),
  tests: () => import("./tests.ts"),
};

export const c: Language = {
  ...shared,
  name: "c",
  files: ".c .h",
  syntax: () => import("./syntax.ts"),
  manifests: {
    tests: [["CMakeLists.txt", /^[ \t]*(?:enable_testing|include ?\(CTest)/m]],
  },
};

export const cpp: Language = {
  ...shared,
  name: "cpp",
  files: ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .ipp .tpp .inl .cppm .ixx .cu .cuh .ino",
  syntax: () => import("./syntax.ts"),
};
