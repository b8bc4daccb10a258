/** The modules of a 1C:Enterprise configuration, identified by their paths in a Designer dump or an EDT project. */
import { nameOf, stemOf } from "../../workspace/paths.ts";

/** The folders of objects that have a manager module, by the Russian name of their collection. */
const MANAGERS: Record<string, string> = {
  справочники: "catalogs",
  документы: "documents",
  журналыдокументов: "documentjournals",
  перечисления: "enums",
  отчеты: "reports",
  обработки: "dataprocessors",
  константы: "constants",
  задачи: "tasks",
  бизнеспроцессы: "businessprocesses",
  планыобмена: "exchangeplans",
  планысчетов: "chartsofaccounts",
  планывидовхарактеристик: "chartsofcharacteristictypes",
  планывидоврасчета: "chartsofcalculationtypes",
  регистрысведений: "informationregisters",
  регистрынакопления: "accumulationregisters",
  регистрыбухгалтерии: "accountingregisters",
  регистрырасчета: "calculationregisters",
  хранилищанастроек: "settingsstorages",
  критерииотбора: "filtercriteria",
};
const FOLDERS = new Set([
  ...Object.values(MANAGERS),
  "commonmodules",
  "commonforms",
  "commoncommands",
  "httpservices",
  "webservices",
]);

/** A module of the configuration has the same id as the modules of extensions that extend it. */
export function idOf(path: string): string {
  if (path.endsWith(".os")) return path;
  const parts = path.normalize().toLowerCase().split("/").filter((part) => part !== "ext");
  const start = parts.findLastIndex((part, i) => FOLDERS.has(part) && i < parts.length - 2);
  return start < 0
    ? nameOf(path).toLowerCase()
    : parts.slice(start).join("/").replace("/form/module.bsl", "/module.bsl");
}

/** The id of the module that a receiver names: `ОбщегоНазначения`, `Справочники.Валюты`. */
function idNamed(receiver: string): string | undefined {
  const [first = "", second, third] = receiver.normalize().toLowerCase().split(".");
  if (second === undefined) return `commonmodules/${first}/module.bsl`;
  return third === undefined ? `${MANAGERS[first] ?? first}/${second}/managermodule.bsl` : undefined;
}

/** OneScript names a module after its file. */
export function isNamed(path: string, name: string): boolean {
  return path.endsWith(".os") ? stemOf(path).toLowerCase() === name.toLowerCase() : idOf(path) === idNamed(name);
}
