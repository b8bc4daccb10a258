/** The modules of a 1C:Enterprise configuration, told by the paths of a Designer dump or an EDT project. */
import { nameOf } from "../workspace/paths.ts";
import type { Budget } from "./candidates.ts";
import { codeMentions } from "./candidates.ts";
import type { Snapshot } from "../index/snapshot.ts";
import type { Found } from "./symbols.ts";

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

/** Equal for a module of the configuration and the modules of extensions that extend it. */
export function moduleKeyOf(path: string): string {
  const parts = path.normalize().toLowerCase().split("/").filter((part) => part !== "ext");
  const start = parts.findLastIndex((part, i) => FOLDERS.has(part) && i < parts.length - 2);
  return start < 0
    ? nameOf(path).toLowerCase()
    : parts.slice(start).join("/").replace("/form/module.bsl", "/module.bsl");
}

/** The key of the module that a receiver names: `ОбщегоНазначения`, `Справочники.Валюты`. */
export function moduleKeyNamed(receiver: string): string | undefined {
  const [first = "", second, third] = receiver.normalize().toLowerCase().split(".");
  if (second === undefined) return `commonmodules/${first}/module.bsl`;
  return third === undefined ? `${MANAGERS[first] ?? first}/${second}/managermodule.bsl` : undefined;
}

/** The procedures of extensions that intercept `name`: in the modules of `targets`, or in any if there are none. */
export async function interceptorsOf(
  snapshot: Snapshot,
  name: string,
  targets: Found[],
  budget: Budget,
): Promise<Found[]> {
  const modules = new Set(targets.map(({ path }) => moduleKeyOf(path)));
  const quoted = `"${name.toLowerCase()}`;
  const candidates = codeMentions(snapshot, name, "bsl").map(({ path }) => path)
    .filter((path) => modules.size === 0 || modules.has(moduleKeyOf(path)));
  const paths = budget.select(candidates, {
    key: `quoted ${name}`,
    test: (text) => text.toLowerCase().includes(quoted),
  });
  const outlines = await snapshot.outlines(paths);
  return paths.flatMap((path, i) =>
    outlines[i]!.definitions.filter(({ intercepts }) => intercepts?.name.toLowerCase() === name.toLowerCase())
      .map((definition) => ({ path, outline: outlines[i]!, definition }))
  );
}
