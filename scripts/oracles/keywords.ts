/**
 * Compares definitions with the lines that hold a defining keyword outside comments and strings, for languages that
 * Universal Ctags lacks or reads badly. Such a line is certainly a definition, so this measures recall. Not every
 * definition has one, so read what `--verbose` lists as extra.
 *
 *     deno run -A scripts/oracles/keywords.ts LANGUAGE FOLDER [--verbose]
 */

import { extractFacts, maskCode } from "../../src/languages/extract.ts";
import type { Definition } from "../../src/syntax/facts.ts";
import { readSource, Score, sourceFiles } from "./score.ts";

const MODIFIERS = String.raw`^\s*(?:@?[\w.:]+(?:\([^()]*\)|\[[\w.]+\])?\s+)*?`;
const SCRIPT = String
  .raw`^\s*(?:export )?(?:async )?(?:function\*?|class|interface|enum) (\w+)|^\s*(?:export )?type (\w+).*=|^\s*(?:export )?(?:const|let) (\w+) = (?:async )?(?:\([^()]*\)|\w+)(?::[^=]+)? =>`;

/** By language: a line that defines a function or type. The first group that matches is its name. */
const DEFINING: Record<string, string> = {
  kotlin: MODIFIERS +
    String
      .raw`(?:(?:class|interface|(?<!companion )object|typealias) (\w+)|fun (?!interface)(?:<.*?> )?(?:[^(]*\.)?(?:(\w+)|\x60(.+?)\x60)\s*\()`,
  swift: MODIFIERS +
    String
      .raw`(?:func \x60?([^\s(<\x60]+|<+=?)|(?:class|struct|enum|protocol|actor|typealias|associatedtype) \x60?([A-Z_]\w*)|(init|deinit|subscript)\b(?=[?!(< ]))`,
  scala: MODIFIERS +
    String.raw`(?:def|class|trait|(?<!package )object|type|enum) (\x60.+?\x60|[\w$]+(?:(?<=_)[^\w\s([:]+)?|[^\w\s([]+)`,
  zig: String.raw`\bfn (\w+)\(|\bconst (\w+) = (?:extern |packed )?(?:struct|enum|union|opaque|error)\b(?!\.)`,
  dart: String
    .raw`^(?:\w+ )*(?:class|mixin|enum|extension) ([A-Z_]\w*)|^(?:  )?(?!\s|return|await|throw|final|const|var|if|for|while|assert|switch)[^=(]*[\w>?)] (?:get (\w+)|(?!Function)(\w+)(?:<.*>)?\()`,
  elixir: String.raw`^\s*def(?:p|macrop?|guardp?|delegate|module|protocol)? (?!unquote)(?:[\w.]+\.)?(\w+[?!]?)`,
  haskell: String
    .raw`^\s*([a-z_][\w']*)\s+::(?<=^\S.*)|^(?:data|newtype|type|class) (?:family )?(?:.*=> )?([A-Z][\w']*)`,
  csharp: MODIFIERS +
    String
      .raw`(?:class|struct|interface|enum|record) ([A-Z_]\w*)|^\s*(?:public|private|protected|internal) [^=(]*?(\w+)(?:<[\w, ]*>)?\(`,
  php: MODIFIERS + String.raw`(?:function &?(\w+)\(|(?:class|interface|trait|enum) ([A-Z]\w*))`,
  ruby: String.raw`^\s*(?:def (?:@?\w+\.)?([^\s(;]+)|(?:class|module) (?:\w+::)*(\w+))`,
  lua: String.raw`\bfunction (?:[\w.]+[.:])?(\w+)\(|(\w+) = function\(`,
  bash: String.raw`^\s*(?:function ([\w:.-]+)|([\w:.-]+) ?\(\))`,
  bsl: String.raw`^\s*(?:Асинх\s+)?(?:Процедура|Функция|Procedure|Function)\s+([^\s(]+)`,
  solidity: String.raw`\b(?:function|modifier|contract|library|interface|struct|enum|event|error) ([\w$]+)`,
  vue: SCRIPT,
  svelte: SCRIPT,
};
const COMPARED = ["function", "method", "class", "type", "macro", "module"];

function agree({ name, line }: { name: string; line: number }, definition: Definition): boolean {
  return name === definition.name && definition.startLine <= line && line <= definition.endLine;
}

const [language = "", folder] = Deno.args;
if (!DEFINING[language] || !folder) {
  console.error(`usage: keywords.ts ${Object.keys(DEFINING).join("|")} FOLDER [--verbose]`);
  Deno.exit(2);
}
const defining = new RegExp(DEFINING[language]);
const paths = sourceFiles(folder, [language]);
const score = new Score(`${language} definitions in ${paths.length} files`, Deno.args.includes("--verbose"));
for (const path of paths) {
  const text = readSource(path);
  const { definitions } = await extractFacts(path, text);
  const expected = (await maskCode(path, text)).split("\n").flatMap((code, index) => {
    const name = defining.exec(code)?.slice(1).find(Boolean)?.replaceAll("`", "");
    return name ? [{ name, line: index + 1 }] : [];
  });
  const found = definitions.filter(({ kind }) => COMPARED.includes(kind));
  const missed = expected.filter((keyword) => !definitions.some((definition) => agree(keyword, definition)));
  const extra = found.filter((definition) => !expected.some((keyword) => agree(keyword, definition)));
  score.add(
    path,
    [expected.length, missed.map(({ line, name }) => `${line} ${name}`)],
    [found.length, extra.map(({ nameLine, symbol }) => `${nameLine} ${symbol}`)],
  );
}
score.print();
