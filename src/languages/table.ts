/** The table of languages. It loads no grammar, query or import resolver: each of those loads on its first use. */
import { stemOf } from "../workspace/paths.ts";
import type { Language } from "./language.ts";
import type { PlatformEntry } from "./platform.ts";
import { NOT_CODE, type Rules } from "./rules.ts";
import { headOf } from "./running_queries.ts";

import { bash } from "./bash/language.ts";
import { bsl, enterprise, metadata } from "./bsl/language.ts";
import { c, cpp } from "./c/language.ts";
import { csharp } from "./csharp/language.ts";
import { dart } from "./dart/language.ts";
import { elixir } from "./elixir/language.ts";
import { go } from "./go/language.ts";
import { graphql } from "./graphql/language.ts";
import { haskell } from "./haskell/language.ts";
import { astro, javascript, svelte, tsx, typescript, vue } from "./javascript/language.ts";
import { java, kotlin, scala } from "./jvm/language.ts";
import { lua } from "./lua/language.ts";
import { markdown } from "./markdown/language.ts";
import { php } from "./php/language.ts";
import { protobuf } from "./protobuf/language.ts";
import { notebook, python } from "./python/language.ts";
import { ruby } from "./ruby/language.ts";
import { rust } from "./rust/language.ts";
import { solidity } from "./solidity/language.ts";
import { sql } from "./sql/language.ts";
import { swift } from "./swift/language.ts";
import { terraform } from "./terraform/language.ts";
import { zig } from "./zig/language.ts";

export const LANGUAGES: readonly Language[] = [
  python,
  notebook,
  javascript,
  typescript,
  tsx,
  vue,
  svelte,
  astro,
  go,
  rust,
  java,
  kotlin,
  scala,
  c,
  cpp,
  csharp,
  ruby,
  php,
  swift,
  dart,
  lua,
  bash,
  elixir,
  haskell,
  zig,
  solidity,
  bsl,
  metadata,
  sql,
  protobuf,
  graphql,
  terraform,
  markdown,
];

export const PLATFORMS: readonly PlatformEntry[] = [enterprise];

const BY_FILE = new Map(LANGUAGES.flatMap((language) => language.files.split(" ").map((file) => [file, language])));

const BY_PATH = LANGUAGES.filter(({ paths }) => paths);

/** The entry stems of all languages, for a name whose language is not known. */
export const ENTRY_STEMS: readonly string[] = [...new Set(LANGUAGES.flatMap(({ rules }) => rules.entryStems ?? []))];

/** The program that a shebang runs, without its folder and version, and after `env` and its options. */
const INTERPRETER = /^#! ?(?:\S*\/)?(?:env +(?:(?:-\S*|\w+=\S*) +)*(?:\S*\/)?)?([a-z-]+)[\d.]*(?:\s|$)/;

/** The language that the shebang at the start of a text names. */
function languageOfScript(text: string): Language | undefined {
  const program = INTERPRETER.exec(text)?.[1];
  return program ? LANGUAGES.find(({ interpreters }) => interpreters?.split(" ").includes(program)) : undefined;
}

/** The last path whose name decided its language. Resolving a call asks about the same file many times in a row. */
let lastPath: string | undefined;
let lastLanguage: Language | undefined;

/** A file with no ending has the language of its shebang. That is read from `text`, or else from the query's file. */
export function languageOfFile(path: string, text?: string): Language | undefined {
  if (path === lastPath) return lastLanguage;
  const name = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
  const dot = name.lastIndexOf(".");
  const byName = BY_FILE.get(name.slice(Math.max(0, dot))) ?? BY_PATH.find(({ paths }) => paths!.test(path));
  if (!byName && dot < 0) return languageOfScript(text ?? headOf(path));
  lastPath = path;
  lastLanguage = byName;
  return byName;
}

export function languageOf(path: string): Language | undefined {
  return languageOfFile(path);
}

/** The most characters of a file that is parsed. */
export function parseLimitOf({ parseLimit = 2 ** 20 }: Language): number {
  return parseLimit;
}

export function rulesOf(path: string): Rules {
  return languageOf(path)?.rules ?? NOT_CODE;
}

/** Whether a file stands for its folder in imports, as `index.js` and `__init__.py` do. */
export function isEntry(path: string): boolean {
  return rulesOf(path).entryStems?.includes(stemOf(path)) ?? false;
}
