/** Classifies a file as source, test, docs and so on, from its path and the start of its text. */
import { extensionOf } from "./paths.ts";
import { decode } from "./text.ts";

/** The index stores a role as its position here. */
export const ROLES = [
  "source",
  "test",
  "example",
  "docs",
  "changelog",
  "translation",
  "config",
  "data",
  "vendored",
  "generated",
] as const;
export type Role = typeof ROLES[number];

const PRIORITIES: Partial<Record<Role, number>> = {
  source: 0,
  config: 1,
  example: 2,
  test: 3,
  vendored: 5,
  generated: 6,
};

/** The order in which files are examined and listed, from 0 for source to 6. Documents and data share 4. */
export function priorityOf(role: Role): number {
  return PRIORITIES[role] ?? 4;
}

/** Scripts, components, pages and style sheets. */
export const BROWSER_FILE = /\.(?:[cm]?[jt]sx?|vue|svelte|astro|html?|s?css|less)$/;

const DOC_ENDINGS = new Set("md mdx markdown rst txt adoc asciidoc rdoc org tex pod texi man 1 3 5 7 8".split(" "));
const CONFIG_ENDINGS = new Set(
  "toml yaml yml ini cfg conf properties gradle cmake mk am ac in bazel bzl csproj sln props cabal gemspec".split(" "),
);
const DATA_ENDINGS = new Set(
  ("json jsonl ndjson geojson csv tsv xml svg log out dat snap golden ipynb html htm css scss less sass dts dtsi " +
    "patch diff eps ps").split(" "),
);

const GENERATED_PATH =
  /[.-]min\.(?:[cm]?js|css)$|\.(?:map|lock|lockb|pb\.(?:go|cc|h)|g\.dart|designer\.cs)$|_pb2(?:_grpc)?\.pyi?$|-lock\.(?:json|yaml)$|(?:^|\/)(?:go\.sum$|dist\/|_*generated_*\/)/i;
const VENDORED_PATH = /(?:^|\/)(?:_?vendor(?:ed)?|third[_-]?party|3rd[_-]?party|extern(?:als?)?|site-packages)\//i;
const TRANSLATION_PATH =
  /\.(?:pot?|xliff?|resx|strings|arb)$|(?:^|\/)(?:locales?|i18n|l10n|translations?)\/.*\.(?:json|ya?ml|properties|xml|md|rst)$/i;
/** Translations that are written as code, in a file or folder that has a locale's name: `lang/pt_BR/auth.php`. */
const TRANSLATION_CODE_PATH =
  /(?:^|\/)(?:langs?|locales|i18n|l10n|translations)\/(?!db|go|js|py|rb|rs|ts|ui)[a-z]{2}(?:[_-][A-Za-z]{2,8})?(?:\/[^/]+)?\.(?:php|[jt]s|json|ya?ml)$/;
const CHANGELOG_PATH =
  /(?:^|\/)(?:(?:change[_-]?log|changes|history|news|release[_-]?notes|authors)(?:[._-][^/]*)?$|(?:\.changeset|changelog(?:\.d)?|releases?|release[_-]?notes|whats[_-]?new|upcoming_changes)\/)/i;
/**
 * Folders of tests. `testing` counts only at the top, and a nested `test` does not count for Python files, since those
 * often hold a library's test helpers for its users.
 */
const TEST_FOLDER =
  /(?:^|\/)(?:tests|__tests__|specs?|e2e|test[_-]?data|testsuite|selftests|unit[_-]?tests?|__mocks__|__snapshots__|[^/]+[._-]tests?|tests?[_-][^/]+)\/|^(?:test|testing|t)\/|\/test\/(?!.*\.py$)/i;
const CAMEL_TEST_FOLDER = /[a-z]Tests?\//;
const TEST_NAME =
  /(?:^|\/)(?:test[_-][^/]*|tests\.\w+|conftest\.py|[^/]+[._-](?:tests?|unittest|spec(?!\.py))\.\w+|[^/]*[a-z0-9](?:Tests?|Spec|IT)\.(?:java|kt|scala|cs|swift|php|groovy|hs)|[^/]+\.bats)$/;
const EXAMPLE_FOLDER =
  /(?:^|\/)(?:[^/]*[_-])?(?:examples?|samples?|demos?|tutorials?|bench(?:es|marks?)?|playground|cookbook)\/|^(?:[^/]+\/)?galler(?:y|ies)\//i;
/** Below these, a folder named `example` or `playground` is part of a package's name, or a feature of the product. */
const PRODUCT_SOURCES = /(?:^|\/)(?:src\/main|components|views|pages|features|screens|routes)\/.*/;
const DOC_FOLDER = /^(?:[^/]+\/)?(?:docs?|documentation|website|man)\//i;
const DOC_NAME = /(?:^|\/)(?:README|LICEN[CS]E|COPYING|CONTRIBUTING|NOTICE|CREDITS|MAINTAINERS|INSTALL)[^/.]*$/;
const CONFIG_NAME =
  /(?:^|\/)(?:\.[^/]*|Makefile|Dockerfile|Kconfig[^/]*|Kbuild|CMakeLists\.txt|requirements[^/]*\.txt|(?:package|composer|deno|tsconfig[^/]*)\.json|go\.mod|pom\.xml)$/;

const GENERATED_HEADER =
  /@generated\b|\b(?:code|file(?: is| was)?) (?:auto-?|automatically )?generated\b[^\n]*\bdo not (?:edit|modify)|^\W*(?:auto-?|automatically )generated\b/im;
const HEADER_CHARS = 600;
/** Code that people write stays far below these. */
const LARGE_CHARS = 2 ** 20;
const MINIFIED_LINE_CHARS = 500;

export function roleOfPath(path: string): Role {
  const ending = extensionOf(path);
  const isDoc = DOC_ENDINGS.has(ending) || DOC_NAME.test(path);
  if (GENERATED_PATH.test(path)) return "generated";
  if (VENDORED_PATH.test(path)) return "vendored";
  if (TRANSLATION_PATH.test(path) || TRANSLATION_CODE_PATH.test(path)) return "translation";
  if (TEST_FOLDER.test(path) || CAMEL_TEST_FOLDER.test(path) || (!isDoc && TEST_NAME.test(path))) return "test";
  if (CONFIG_NAME.test(path)) return "config";
  if ((isDoc || ending === "" || ending === "yaml") && CHANGELOG_PATH.test(path)) return "changelog";
  if (isDoc || DOC_FOLDER.test(path)) return "docs";
  if (EXAMPLE_FOLDER.test(path.replace(PRODUCT_SOURCES, "/"))) return "example";
  if (CONFIG_ENDINGS.has(ending)) return "config";
  return DATA_ENDINGS.has(ending) ? "data" : "source";
}

/** The start of XML that 1C:Enterprise wrote. It captures the root of an object's description, if the file is one. */
const METADATA_HEADER =
  /^[^<]*<\?xml[^>]*>\s*<(?:(MetaDataObject|mdclass:)|Form |form:|Rights |DataComp)[^>]*\.1c\.ru\//;

/** Large, minified and machine-written files are `generated`, wherever they lie. */
export function roleOf(path: string, utf8: Uint8Array, lineCount: number): Role {
  const role = roleOfPath(path);
  const head = decode(utf8.subarray(0, HEADER_CHARS));
  const metadata = role === "data" || role === "source" ? METADATA_HEADER.exec(head) : null;
  if (metadata) return metadata[1] ? "source" : "config";
  // If the start of the file has one byte for each character, the rest is assumed to as well, which saves decoding most
  // files.
  const isPlain = head.length === Math.min(utf8.length, HEADER_CHARS);
  const text = isPlain ? head : decode(utf8);
  const chars = isPlain ? utf8.length : text.length;
  const isMinified = role !== "docs" && chars > Math.max(4, lineCount) * MINIFIED_LINE_CHARS;
  const isMachineMade = role === "source" && GENERATED_HEADER.test(text.slice(0, HEADER_CHARS));
  return chars > LARGE_CHARS || isMinified || isMachineMade ? "generated" : role;
}
