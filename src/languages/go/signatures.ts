/** Reads the types in the signature of a Go method. */

/** Splits text at each `separator` that is outside all brackets. It stops at a bracket that closes nothing. */
function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of text) {
    if (")]}".includes(character) && --depth < 0) break;
    if (depth === 0 && separator.test(character)) pieces.push("");
    else pieces[pieces.length - 1] += character;
    if ("([{".includes(character)) depth++;
  }
  return pieces.map((piece) => piece.trim());
}

/** Leaves out what does not make a type different: white space, and the names of a function type's parameters. */
function plainType(type: string): string {
  const start = type.search(/\bfunc\(/);
  if (start >= 0) return `${plainType(type.slice(0, start))}func(${typesOf(type.slice(start + "func".length))})`;
  return type.replace(/\buint8\b/g, "byte").replace(/\bint32\b/g, "rune").replace(/\s+/g, " ").replace(
    / ?([^\w ]) ?/g,
    "$1",
  );
}

/** The types in a list such as `a, b int, rest ...string`, where a name without a type takes the next one. */
function typesInList(list: string): string[] {
  const items = splitOutsideBrackets(list, /,/).filter(Boolean);
  const afterNames = items.map((item) => /^(?!chan\b|func\b)\w+\s+([^]+)/.exec(item)?.[1]);
  if (afterNames.every((type) => type === undefined)) return items.map(plainType);
  return items.map((_, i) => plainType(afterNames.slice(i).find((type) => type !== undefined) ?? ""));
}

export function typesOf(text: string): string[] {
  const plain = text.replace(/\/\/.*|\/\*.*?\*\//g, "").replace(/\binterface ?\{\}/g, "any")
    .replace(/\bstruct ?\{\}/g, "struct");
  const parameters = splitOutsideBrackets(plain.slice(1), /(?!)/)[0]!;
  const rest = plain.slice(plain.indexOf(parameters, 1) + parameters.length).replace(/^[^)]*\)/, "");
  const results = splitOutsideBrackets(rest, /[{;\n]/)[0]!;
  return [...typesInList(parameters), "->", ...typesInList(results.replace(/^\(/, ""))];
}

/** Some types as one text, in which no type has its package. */
export function withoutPackages(types: string[]): string {
  return types.join().replace(/\w+\.(?=\w)/g, "");
}
