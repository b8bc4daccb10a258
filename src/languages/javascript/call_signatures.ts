/**
 * Works around a fault of the TypeScript grammar. In code without semicolons it reads a generic call signature that
 * starts a line as the type arguments of the line above, and often loses the rest of the file.
 */

const OPENS_SIGNATURE = /^[ \t]+<(?:\w|$)/;
const NO_CODE = /^\s*(?:$|\/\/|\/?\*)/;
const ENDS_TYPE = /(?:[\w\]})'"`]|(?<!=)>)$/;

/** Puts a semicolon in the indentation of each such line. In JSX or a string it is harmless text. */
export function endSignatures(source: string): string {
  if (!/[ \t]<(?:\w|\n)/.test(source)) return source;
  let previous = "";
  const lines = source.split("\n").map((line) => {
    const needsEnd = OPENS_SIGNATURE.test(line) && ENDS_TYPE.test(previous.split(" //")[0]!.trimEnd().slice(-2));
    if (!NO_CODE.test(line)) previous = line;
    return needsEnd ? `;${line.slice(1)}` : line;
  });
  return lines.join("\n");
}
