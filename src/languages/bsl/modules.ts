/** The files of a 1C:Enterprise configuration, identified by their paths in a Designer dump or an EDT project. */
import type { Definition } from "../../syntax/facts.ts";
import { nameOf, stemOf } from "../../workspace/paths.ts";
import { fullName, isRussian, keyOfName, type Kind, spellingOf } from "./kinds.ts";

/** The object that a file belongs to. */
export interface Home {
  /** The folder of the configuration or extension. */
  root: string;
  kind: Kind;
  name: string;
  /** The path below the object's folder, without Designer's `Ext`. It is empty for the object's own description. */
  rest: string[];
}

/** The folders inside an object's folder, and the word for one of their entries in a full name. */
const PART_FOLDERS = new Map([
  ["Forms", ["Form", "Форма"]],
  ["Templates", ["Template", "Макет"]],
  ["Commands", ["Command", "Команда"]],
]);

function kindOfFolder(folder: string | undefined): Kind | undefined {
  const kind = folder === undefined ? undefined : spellingOf(folder)?.kind;
  return kind?.folder === folder ? kind : undefined;
}

export function homeOf(path: string): Home | undefined {
  const parts = path.normalize().split("/");
  // An object or a form may itself be named like the folder of a kind: `CommonModules/Documents`.
  const isName = (i: number): boolean =>
    PART_FOLDERS.has(parts[i - 1]!) || (kindOfFolder(parts[i - 1]) !== undefined && !isName(i - 1));
  const start = parts.findLastIndex((part, i) => i < parts.length - 1 && kindOfFolder(part) && !isName(i));
  if (start < 0) return undefined;
  const below = parts.slice(start + 2).filter((part) => part !== "Ext");
  let top = start;
  while (parts[top] === "Subsystems" && parts[top - 2] === "Subsystems") top -= 2;
  return {
    root: parts.slice(0, top).join("/"),
    kind: kindOfFolder(parts[start])!,
    name: start + 2 === parts.length ? stemOf(parts[start + 1]!) : parts[start + 1]!,
    rest: below.length === 1 && below[0]!.endsWith(".mdo") ? [] : below,
  };
}

/** The full name of the object, form, template or command that a file belongs to: `Справочник.X.Форма.F`. */
export function symbolOfHome({ kind, name, rest: [folder = "", part] }: Home): string {
  const word = PART_FOLDERS.get(folder)?.[Number(isRussian(name))];
  return word && part ? `${fullName(kind, name)}.${word}.${stemOf(part)}` : fullName(kind, name);
}

/**
 * A module of the configuration has the same id as the modules of extensions that extend it. A form or a service has
 * the id of the module that holds its handlers.
 */
export function idOf(path: string): string {
  if (path.endsWith(".os")) return path;
  const home = homeOf(path);
  // The forms of an external data processor lie in no folder of a kind.
  const inside = home ? [home.kind.folder, home.name, ...home.rest].join("/") : /[^/]+\/Forms\/.*/.exec(path)?.[0];
  const id = (inside ?? nameOf(path)).normalize().toLowerCase().replace("/ext/", "/");
  if (home?.rest.length === 0) return `${id}/module.bsl`;
  return id.replace(/\/form(?:\/module\.bsl|\.xml|\.form)$/, "/module.bsl");
}

/** The id of the module that a receiver names: `ОбщегоНазначения`, `Справочники.Валюты`. */
function idNamed(receiver: string): string | undefined {
  const [first = "", second, third] = receiver.normalize().toLowerCase().split(".");
  if (second === undefined) return `commonmodules/${first}/module.bsl`;
  const folder = spellingOf(first)?.kind.folder.toLowerCase();
  return third === undefined && folder ? `${folder}/${second}/managermodule.bsl` : undefined;
}

/** OneScript names a module after its file. */
export function isNamed(path: string, name: string): boolean {
  return path.endsWith(".os") ? stemOf(path).toLowerCase() === name.toLowerCase() : idOf(path) === idNamed(name);
}

/** The names that the platform gives to an object's modules, by their files. */
const MODULE_NAMES: Readonly<Record<string, string>> = {
  модуль: "module",
  форма: "module",
  form: "module",
  модульобъекта: "objectmodule",
  модульменеджера: "managermodule",
  модульнаборазаписей: "recordsetmodule",
  модульменеджеразначения: "valuemanagermodule",
  модулькоманды: "commandmodule",
  модульуправляемогоприложения: "managedapplicationmodule",
  модульприложения: "managedapplicationmodule",
  модульобычногоприложения: "ordinaryapplicationmodule",
  модульсеанса: "sessionmodule",
  модульвнешнегосоединения: "externalconnectionmodule",
};

/** Whether the platform calls this module so: `Документ.X.МодульОбъекта`, `Справочник.X.Форма.F.Форма`. */
export function hasPlatformName(path: string, parts: readonly string[]): boolean {
  const last = parts.at(-1)!.toLowerCase();
  if (stemOf(path).toLowerCase() !== (Object.hasOwn(MODULE_NAMES, last) ? MODULE_NAMES[last] : last)) return false;
  const home = homeOf(path);
  if (!home) return parts.length === 1;
  return keyOfName(parts.slice(0, -1)) === keyOfName(symbolOfHome(home).split("."));
}

/** Judges qualifiers that start with a kind, for a procedure. `Справочники.X` means the manager module alone. */
export function fitOfProcedure(path: string, _definition: Definition, owners: string[]): number | undefined {
  const [key, home] = [keyOfName(owners), homeOf(path)];
  if (key === undefined || owners.length < 2 || !home) return undefined;
  if (hasPlatformName(path, owners)) return 2;
  if (spellingOf(owners[0]!)?.isCollection && owners.length === 2) return isNamed(path, owners.join(".")) ? 2 : 0;
  const own = keyOfName(symbolOfHome(home).split("."))!;
  return own === key ? 2 : Number(own.startsWith(`${key}.`));
}

/** Judges qualifiers that start with a kind, for an object or a part of one. */
export function fitOfMetadata(_path: string, { symbol, name }: Definition, owners: string[]): number | undefined {
  const key = keyOfName([...owners, name]);
  if (key === undefined) return undefined;
  const own = keyOfName(symbol.split(".")) ?? "";
  // An attribute of a tabular section may be named without its section.
  return own === key ? 2 : Number(key.split(".").length > 2 && own.startsWith(key.slice(0, -name.length)));
}
