/**
 * The kinds of object in a 1C:Enterprise configuration. Code, queries, metadata and folders each spell a kind in their
 * own way, so `Справочник.X`, `Справочники.X`, `СправочникСсылка.X`, `CatalogRef.X` and `Catalogs/X` are one object.
 */

export interface Kind {
  /** As metadata writes it: `Catalog`. */
  english: string;
  /** The folder of such objects, and their collection in English code: `Catalogs`. */
  folder: string;
  russian: string;
  /** Their collection in Russian code: `Справочники`. */
  collection: string;
}

// deno-fmt-ignore
const TABLE = [
  "Catalog Catalogs Справочник Справочники",
  "Document Documents Документ Документы",
  "InformationRegister InformationRegisters РегистрСведений РегистрыСведений",
  "AccumulationRegister AccumulationRegisters РегистрНакопления РегистрыНакопления",
  "AccountingRegister AccountingRegisters РегистрБухгалтерии РегистрыБухгалтерии",
  "CalculationRegister CalculationRegisters РегистрРасчета РегистрыРасчета",
  "Enum Enums Перечисление Перечисления",
  "Report Reports Отчет Отчеты",
  "DataProcessor DataProcessors Обработка Обработки",
  "Constant Constants Константа Константы",
  "ChartOfCharacteristicTypes ChartsOfCharacteristicTypes ПланВидовХарактеристик ПланыВидовХарактеристик",
  "ChartOfAccounts ChartsOfAccounts ПланСчетов ПланыСчетов",
  "ChartOfCalculationTypes ChartsOfCalculationTypes ПланВидовРасчета ПланыВидовРасчета",
  "ExchangePlan ExchangePlans ПланОбмена ПланыОбмена",
  "BusinessProcess BusinessProcesses БизнесПроцесс БизнесПроцессы",
  "Task Tasks Задача Задачи",
  "DocumentJournal DocumentJournals ЖурналДокументов ЖурналыДокументов",
  "Sequence Sequences Последовательность Последовательности",
  "CommonModule CommonModules ОбщийМодуль ОбщиеМодули",
  "CommonForm CommonForms ОбщаяФорма ОбщиеФормы",
  "CommonCommand CommonCommands ОбщаяКоманда ОбщиеКоманды",
  "ScheduledJob ScheduledJobs РегламентноеЗадание РегламентныеЗадания",
  "EventSubscription EventSubscriptions ПодпискаНаСобытие ПодпискиНаСобытия",
  "HTTPService HTTPServices HTTPСервис HTTPСервисы",
  "WebService WebServices WebСервис WebСервисы",
  "IntegrationService IntegrationServices СервисИнтеграции СервисыИнтеграции",
  "Subsystem Subsystems Подсистема Подсистемы",
  "Role Roles Роль Роли",
  "DefinedType DefinedTypes ОпределяемыйТип ОпределяемыеТипы",
  "SessionParameter SessionParameters ПараметрСеанса ПараметрыСеанса",
  "FunctionalOption FunctionalOptions ФункциональнаяОпция ФункциональныеОпции",
  "FunctionalOptionsParameter FunctionalOptionsParameters ПараметрФункциональныхОпций ПараметрыФункциональныхОпций",
  "CommonAttribute CommonAttributes ОбщийРеквизит ОбщиеРеквизиты",
  "FilterCriterion FilterCriteria КритерийОтбора КритерииОтбора",
  "SettingsStorage SettingsStorages ХранилищеНастроек ХранилищаНастроек",
  "DocumentNumerator DocumentNumerators НумераторДокументов НумераторыДокументов",
  "ExternalDataSource ExternalDataSources ВнешнийИсточникДанных ВнешниеИсточникиДанных",
  "ExternalDataProcessor ExternalDataProcessors ВнешняяОбработка ВнешниеОбработки",
  "ExternalReport ExternalReports ВнешнийОтчет ВнешниеОтчеты",
  "CommonTemplate CommonTemplates ОбщийМакет ОбщиеМакеты",
  "CommonPicture CommonPictures ОбщаяКартинка ОбщиеКартинки",
  "CommandGroup CommandGroups ГруппаКоманд ГруппыКоманд",
  "XDTOPackage XDTOPackages ПакетXDTO ПакетыXDTO",
  "WSReference WSReferences WSСсылка WSСсылки",
  "WebSocketClient WebSocketClients WebSocketКлиент WebSocketКлиенты",
  "Bot Bots Бот Боты",
  "StyleItem StyleItems ЭлементСтиля ЭлементыСтиля",
  "Style Styles Стиль Стили",
  "Language Languages Язык Языки",
];

/** What follows a kind in the name of a type: `CatalogRef`, `СправочникСсылка`. */
export const TYPE_SUFFIXES: Readonly<Record<string, string>> = {
  Ref: "Ссылка",
  Object: "Объект",
  Manager: "Менеджер",
  Selection: "Выборка",
  List: "Список",
  RecordSet: "НаборЗаписей",
  RecordManager: "МенеджерЗаписи",
  RecordKey: "КлючЗаписи",
  ValueManager: "МенеджерЗначения",
  TabularSection: "ТабличнаяЧасть",
};

export const KINDS: readonly Kind[] = TABLE.map((row) => {
  const [english, folder, russian, collection] = row.split(" ") as [string, string, string, string];
  return { english, folder, russian, collection };
});

export const FOLDERS: readonly string[] = KINDS.map(({ folder }) => folder);

/** The kinds that stand before this one in the table. */
export function kindsBefore(english: string): Kind[] {
  return KINDS.slice(0, KINDS.findIndex((kind) => kind.english === english));
}

/** One way to write a kind. `suffix` is a key of `TYPE_SUFFIXES`. */
export interface Spelling {
  kind: Kind;
  isCollection?: true;
  suffix?: string;
}

let spellings: Map<string, Spelling> | undefined;

function listSpellings(): Map<string, Spelling> {
  const all = new Map<string, Spelling>();
  const add = (spelling: Spelling, ...words: string[]) =>
    words.forEach((word) => all.set(word.toLowerCase(), spelling));
  for (const kind of KINDS) {
    add({ kind }, kind.english, kind.russian);
    add({ kind, isCollection: true }, kind.folder, kind.collection);
    for (const [suffix, russian] of Object.entries(TYPE_SUFFIXES)) {
      add({ kind, suffix }, kind.english + suffix, kind.russian + russian);
    }
  }
  return all;
}

/** What a word says if it names a kind, in either language and any letter case. */
export function spellingOf(word: string): Spelling | undefined {
  return (spellings ??= listSpellings()).get(word.normalize().toLowerCase().replaceAll("ё", "е"));
}

export function isRussian(name: string): boolean {
  return /[а-яё]/i.test(name);
}

/** An object's full name, with the kind in the language of the name: `Справочник.Валюты`, `Catalog.Currencies`. */
export function fullName(kind: Kind, name: string): string {
  return `${isRussian(name) ? kind.russian : kind.english}.${name}`;
}

/** The words that say what sort of part comes next in a long name such as `Catalog.X.Attribute.Y`. */
const PART_WORDS = new RegExp(
  "^(?:attribute|tabularsection|dimension|resource|enumvalue|form|template|command|subsystem|urltemplate|method|" +
    "operation|реквизиты?|табличнаячасть|табличныечасти|измерени[ея]|ресурсы?|значенияперечисления|форм[аы]|макеты?|" +
    "команд[аы]|подсистем[аы])$",
);

/**
 * One key for all the ways to write the name of an object or of a part of one: `catalog.валюты.артикул`. Undefined if
 * the name does not start with a kind.
 */
export function keyOfName(parts: readonly string[]): string | undefined {
  const lower = parts.map((part) => part.normalize().toLowerCase());
  const [first = "", name, ...rest] = /^(?:метаданные|metadata)$/.test(lower[0] ?? "") ? lower.slice(1) : lower;
  const kind = spellingOf(first)?.kind.english.toLowerCase();
  if (kind === undefined || name === undefined) return kind;
  const own = rest.filter((part, i) => i === rest.length - 1 || !PART_WORDS.test(part));
  return [kind, name, ...own].join(".");
}
