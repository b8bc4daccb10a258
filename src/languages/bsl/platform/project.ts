/** The configurations, extensions and objects in a work dir. Objects are listed from paths, without reading a file. */
import type { Definition } from "../../../syntax/facts.ts";
import { isWithin, parentOf, pathsOf } from "../../../workspace/paths.ts";
import type { Repository } from "../../language.ts";
import type { Declared, Excerpt, ParsedRepository } from "../../platform.ts";
import { keyOfName } from "../kinds.ts";
import { type Home, homeOf, idOf, symbolOfHome } from "../modules.ts";

/** The file that describes an object. */
export interface Entry extends Home {
  path: string;
}

/** A configuration or an extension. */
export interface Project extends Declared {
  root: string;
  isExtension: boolean;
}

function listEntries({ paths }: Repository): Entry[] {
  return paths.filter((path) => path.endsWith(".mdo") || (path.endsWith(".xml") && !path.includes("/Ext/")))
    .flatMap((path) => {
      const home = homeOf(path);
      return home?.rest.length === 0 ? [{ ...home, path }] : [];
    });
}

export function entriesOf(repo: Repository): Entry[] {
  return repo.derived(listEntries);
}

/** The definitions of these files that pass the test. */
export async function declaredIn(
  repo: ParsedRepository,
  paths: string[],
  isWanted: (definition: Definition) => unknown = ({ parent }) => parent < 0,
): Promise<Declared[]> {
  return (await repo.outlines(paths)).flatMap((outline, i) =>
    outline.definitions.filter(isWanted).map((definition) => ({ path: paths[i]!, outline, definition }))
  );
}

/** Configurations come before extensions. */
export async function projectsOf(repo: ParsedRepository): Promise<Project[]> {
  const paths = repo.filesWithStem("Configuration").filter((path) => /\.(?:xml|mdo)$/.test(path));
  return (await declaredIn(repo, paths)).map((declared) => {
    const folder = parentOf(declared.path);
    const root = declared.path.endsWith(".mdo") ? parentOf(folder) : folder;
    return { ...declared, root, isExtension: declared.definition.noun === "extension" };
  }).sort((a, b) => Number(a.isExtension) - Number(b.isExtension));
}

/** The innermost project that holds a file. */
export function projectOf(projects: Project[], path: string): Project | undefined {
  return projects.filter(({ root }) => isWithin(path, root)).sort((a, b) => b.root.length - a.root.length)[0];
}

export function isFormFile(path: string): boolean {
  return /\/Form\.(?:xml|form)$/.test(path) && !path.includes("/BaseForm/");
}

function keyOfFile(path: string): string | undefined {
  const home = homeOf(path);
  return home && keyOfName(symbolOfHome(home).split("."));
}

/** The files in the folder of the object that `path` describes. */
export function filesBelow(repo: Repository, path: string): string[] {
  const folder = path.endsWith(".mdo") ? parentOf(path) : path.slice(0, -".xml".length);
  return repo.paths.filter((other) => other !== path && isWithin(other, folder));
}

const PART_FILES: [name: RegExp, noun: string][] = [
  [/\.bsl$/, "module"],
  [/\/Rights\.\w+$/, "rights"],
  [/\/Ext\/Predefined\.xml$/, "predefined items"],
  [/\/Ext\/Content\.xml$/, "content"],
];

/** An object's own modules and lists, or the module and the layout of one of its forms. */
export function filesOf(repo: ParsedRepository, { path, definition: { symbol } }: Declared): Excerpt[] {
  const key = keyOfName(symbol.split("."));
  const nounOf = (file: string) => isFormFile(file) ? "layout" : PART_FILES.find(([name]) => name.test(file))?.[1];
  return filesBelow(repo, path).filter((file) => nounOf(file) && keyOfFile(file) === key)
    .map((file) => ({
      path: file,
      symbol,
      reason: `its ${nounOf(file)}`,
      shows: file.endsWith(".bsl") ? "nothing" : "body",
    }));
}

/** The procedures that a binding names: in its own module, or in the common module that it gives. */
export async function handlersOf(repo: ParsedRepository, { path, definition }: Declared): Promise<Declared[]> {
  const [name = "", module] = definition.handler?.toLowerCase().split(".").reverse() ?? [];
  if (name === "") return [];
  const id = module ? `commonmodules/${module}/module.bsl` : idOf(path);
  const homes = pathsOf(repo.mentions(name)).filter((file) => file.endsWith(".bsl") && idOf(file) === id);
  const found = await declaredIn(repo, homes, (other) => other.name.toLowerCase() === name);
  const near = found.filter((one) => homeOf(one.path)?.root === homeOf(path)?.root);
  return near.length > 0 ? near : found;
}

export function excerptOf({ path, definition }: Declared, reason: string, shows: Excerpt["shows"]): Excerpt {
  const { startLine, endLine, symbol } = definition;
  return { path, startLine, endLine, symbol, reason, shows };
}
