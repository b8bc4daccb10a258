/** Cheap tests of a file's text that spare parsing it. Each passes every file that a parser could find the name in. */
import type { Look } from "./candidates.ts";
import { dialectOf } from "./dialects.ts";

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
/** How much of a line on each side of a name is looked at, which keeps a minified file linear. */
const REACH = 160;

export function escaped(name: string): string {
  return name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** The offsets at which the name stands as a whole word. */
export function* occurrences(text: string, name: string, caseless = false): Generator<number> {
  if (name === "") return;
  const pattern = caseless ? new RegExp(escaped(name), "gi") : undefined;
  const next = (from: number) => pattern ? pattern.exec(text)?.index ?? -1 : text.indexOf(name, from);
  const isEdge = (inner: string, outer = "") => !WORD_CHARACTER.test(outer) || !WORD_CHARACTER.test(inner);
  for (let start = next(0); start >= 0; start = next(start + name.length)) {
    if (isEdge(name[0]!, text[start - 1]) && isEdge(name.at(-1)!, text[start + name.length])) yield start;
  }
}

function holdsWord(text: string, name: string, caseless = false): boolean {
  return !occurrences(text, name, caseless).next().done;
}

export function mentionLook(name: string): Look {
  return { key: `word ${name}`, test: (text, path) => holdsWord(text, name, dialectOf(path).caseless) };
}

/** The rest of the line before and after `text[start..end]`. */
export function around(text: string, start: number, end: number): [before: string, after: string] {
  const before = text.slice(Math.max(0, start - REACH), start);
  return [before.slice(before.lastIndexOf("\n") + 1), text.slice(end, end + REACH).split("\n", 1)[0]!];
}

const IN_EXPRESSION = /(?:[=(!+|[]|\b(?:return|await|new|throw|if|else)) ?$/;
const AFTER_OBJECT = /(?:\.|->)$/;
const DEFINING_WORD = /\b(?:def|fun|function|func)\b/;
const BSL_DEFINING_WORD = /(?:процедура|функция|procedure|function)\s+$|перем\s|var\s/i;
/** In these a definition can be written just as a call is. */
const DEFINED_LIKE_CALLS = new Set(["dart", "haskell", "elixir", "scala"]);

/** Whether a name with this text around it could be one that is being defined. */
function mayDefine(family: string, before: string, after: string): boolean {
  const startsLine = before.trim() === "";
  if (family === "python") {
    if (/\b(?:def|class|type)\s+$/.test(before)) return true;
    // An assignment, or one of several names that are assigned at once.
    return !/[.#"']$|^\s*(?:from|import) /.test(before) && /^\s*(?:[:=]|[,)\]](?:[^(]*=|\s*$)|$)/.test(after);
  }
  if (family === "bsl") return BSL_DEFINING_WORD.test(before) || (startsLine && !/^\s*[(.=]/.test(after));
  if (!after.startsWith("(") || DEFINING_WORD.test(before) || DEFINED_LIKE_CALLS.has(family)) return true;
  if (family === "c" && startsLine && before !== "" && after.endsWith(");")) return false;
  // C# writes the interface before a method that implements it explicitly.
  return !IN_EXPRESSION.test(before) &&
    (!AFTER_OBJECT.test(before) || (family === "csharp" && /[\w>\]?] [\w.]*(?:<.*>)?\.$/.test(before)));
}

export function definitionLook(name: string): Look {
  return {
    key: `definition ${name}`,
    test(text, path): boolean {
      const { family, caseless } = dialectOf(path);
      return occurrences(text, name, caseless).some((at) => mayDefine(family, ...around(text, at, at + name.length)));
    },
  };
}

const IMPORT_WORD =
  /\b(?:import|from|export|require\w*|include\w*|use|using|mod|crate|alias|source|\w*load|part)\b|^\s*(?:\. |#)|["'`/]$/;
const LIST_OF_NAMES = /^[\w\s,:*{}]*\)?;?\s*(?:#.*|\/\/.*)?$/;

export function importLook(word: string): Look {
  return {
    key: `import ${word}`,
    test: (text, path) =>
      occurrences(text, word, dialectOf(path).caseless).some((at) => {
        const [before, after] = around(text, at, at + word.length);
        return before.length === REACH || IMPORT_WORD.test(before + word) || IMPORT_WORD.test(before) ||
          LIST_OF_NAMES.test(before + after);
      }),
  };
}

/** Passes a file that holds any of the names right after `prefix`. */
export function anyNameLook(names: readonly string[], prefix = ""): Look {
  return {
    key: `any ${prefix} ${names.join(" ")}`,
    test: (text) => text.includes(prefix) && names.some((name) => holdsWord(text, prefix + name)),
  };
}
