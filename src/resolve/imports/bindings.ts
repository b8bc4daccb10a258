/** The names that a file's imports bring into scope, read from that file alone. */
import { rulesOf } from "../../languages/table.ts";
import type { Import } from "../../syntax/facts.ts";
import { partsOf } from "../symbols.ts";

/** A name in scope, and what it was imported as. Without `name`, it stands for the module itself. */
export interface Binding {
  local: string;
  imported: Import;
  name?: string;
}

export function importsByDeclaredName(path: string): boolean {
  return rulesOf(path).importTarget === "declaration";
}

/** The name under which an import without names makes its module known. */
export function localNameOf(path: string, { module, names, alias }: Import): string | undefined {
  if (alias !== undefined || names.length > 0) return alias;
  return importsByDeclaredName(path) ? partsOf(module).at(-1) : rulesOf(path).localModuleName?.exec(module)?.[1];
}

/** The bindings of these imports, by their local names. Wildcard imports are listed under `*`. */
export function bindingsOf(path: string, imports: Import[]): Map<string, Binding[]> {
  const bindings = imports.flatMap((imported): Binding[] => {
    const local = localNameOf(path, imported);
    const taken = imported.names.map(({ name, alias }) => ({ local: alias ?? name, imported, name }));
    return local === undefined ? taken : [...taken, { local, imported }];
  });
  return Map.groupBy(bindings, ({ local }) => local);
}

/** `a.b` for `a/b`, `a::b` and `node:a/b`. */
export function dottedName(module: string): string {
  return module.replace(/^node:/, "").replace(/::|[/\\]/g, ".");
}

/** What a dotted name may be called in full: `os.path.join` for `p.join`, after `from os import path as p`. */
export function qualifiedNamesOf(bindings: Map<string, Binding[]>, [head, ...rest]: string[]): string[] {
  const qualify = ({ imported, name, local }: Binding): string => {
    const module = dottedName(imported.module);
    if (name === undefined) return imported.alias ? module : local;
    return name === "default" ? module : `${module}.${name === "*" ? head : name}`;
  };
  const heads = bindings.get(head!)?.map(qualify) ?? [head!, ...(bindings.get("*") ?? []).map(qualify)];
  return heads.map((qualified) => [qualified, ...rest].join("."));
}
