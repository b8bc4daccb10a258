/**
 * Writes the table of the Go standard library's interfaces, from the list of its API that comes with Go.
 *
 *     deno run -A scripts/go_interfaces.ts "$(go env GOROOT)"
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { typesOf, withoutPackages } from "../src/languages/go/signatures.ts";

const folder = join(Deno.args[0]!, "api");
const entries = readdirSync(folder).filter((name) => name.startsWith("go1")).sort()
  .flatMap((
    name,
  ) => [...readFileSync(join(folder, name), "utf8").matchAll(/^pkg ([\w/]+)(?: \(.*?\))?, (.*?)(?: #\d+)?$/gm)])
  .map(([, path, declaration]) => ({ path: path!, declaration: declaration! }));

/** By the name that declarations use: `http.Handler`. An interface with an unexported method cannot be implemented. */
const interfaces = new Map<string, string>();
/** For the methods of each interface: its full name, and those of the functions, variables and members that give it. */
const table = new Map<string, Set<string>>();
const add = (methods: string, key: string) => table.set(methods, (table.get(methods) ?? new Set<string>()).add(key));
const shortName = (path: string, name: string) => `${path.replace(/\/v\d+$/, "").split("/").at(-1)}.${name}`;

for (const { path, declaration } of entries) {
  const [, name, methods] = /^type (\w+) interface \{ (.+) \}$/.exec(declaration) ?? [];
  if (!name || !methods || methods.includes("unexported")) continue;
  interfaces.set(shortName(path, name), methods.replaceAll(",", ""));
  add(methods.replaceAll(",", ""), `${path}.${name}`);
}

/** The key and the types of a function's or a method's results, or of a variable or a field. */
function givenBy(path: string, declaration: string): [key: string, types: string] | undefined {
  const withoutParameters = declaration.replace(/^method \(.*?\) |^type \w+ (?:struct|interface), /, ".")
    .replace(/^(?:func|var) /, `${path}.`);
  const [, key, rest] = /^([\w/]*\.\w+)(.*)$/.exec(withoutParameters) ?? [];
  return key === undefined ? undefined : [key, rest!.replace(/^\((?:[^()]|\([^()]*\))*\)/, "")];
}

for (const { path, declaration } of entries) {
  const [key, types] = givenBy(path, declaration) ?? [];
  for (const type of types?.includes("func(") ? [] : types?.match(/[\w.]+/g) ?? []) {
    const methods = interfaces.get(type.includes(".") ? type : shortName(path, type));
    if (methods && key !== ".embedded") add(methods, key!);
  }
}

/** For each name, the signatures that the methods of that name have in any of the interfaces. */
const signatures = new Map([["Error", new Set([withoutPackages(typesOf("() string"))])]]);
for (const { declaration } of entries) {
  const [, name, rest] = /^type \w+ interface, (\w+)(\(.*)$/.exec(declaration) ?? [];
  if (name) signatures.set(name, (signatures.get(name) ?? new Set<string>()).add(withoutPackages(typesOf(rest!))));
}

const rows = [...table.keys()].sort().map((methods) => [methods, [...table.get(methods)!].sort().join(" ")]);
const target = new URL("../src/languages/go/standard_interfaces.json", import.meta.url);
const content = {
  interfaces: Object.fromEntries(rows),
  signatures: Object.fromEntries(
    [...signatures.keys()].sort().map((name) => [name, [...signatures.get(name)!].join(" | ")]),
  ),
};
writeFileSync(target, `${JSON.stringify(content, null, 2)}\n`);
