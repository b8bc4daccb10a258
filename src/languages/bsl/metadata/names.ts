/** Translates the English names in metadata into those that the code of a Russian configuration uses. */
import { isRussian, spellingOf, TYPE_SUFFIXES } from "../kinds.ts";
import { childOf, type Element, leavesOf } from "./xml.ts";

function pairsOf(text: string): Map<string, string> {
  return new Map(text.trim().split(/\s+/).map((pair) => pair.split("=") as [string, string]));
}

const EVENTS = pairsOf(`
  OnCreateAtServer=ПриСозданииНаСервере OnOpen=ПриОткрытии OnReopen=ПриПовторномОткрытии OnClose=ПриЗакрытии
  BeforeClose=ПередЗакрытием OnReadAtServer=ПриЧтенииНаСервере BeforeWrite=ПередЗаписью OnWrite=ПриЗаписи
  BeforeWriteAtServer=ПередЗаписьюНаСервере OnWriteAtServer=ПриЗаписиНаСервере AfterWrite=ПослеЗаписи
  AfterWriteAtServer=ПослеЗаписиНаСервере FillCheckProcessingAtServer=ОбработкаПроверкиЗаполненияНаСервере
  FillCheckProcessing=ОбработкаПроверкиЗаполнения NotificationProcessing=ОбработкаОповещения
  ChoiceProcessing=ОбработкаВыбора NewWriteProcessing=ОбработкаЗаписиНового URLProcessing=ОбработкаНавигационнойСсылки
  URLGetProcessing=ОбработкаПолученияНавигационнойСсылки ExternalEvent=ВнешнееСобытие OnChange=ПриИзменении
  URLListGetProcessing=ОбработкаПолученияСпискаНавигационныхСсылок StartChoice=НачалоВыбора Clearing=Очистка
  Opening=Открытие Creating=Создание AutoComplete=АвтоПодбор TextEditEnd=ОкончаниеВводаТекста Click=Нажатие
  Selection=Выбор ValueChoice=ВыборЗначения OnActivateRow=ПриАктивизацииСтроки OnActivateCell=ПриАктивизацииЯчейки
  BeforeAddRow=ПередНачаломДобавления BeforeRowChange=ПередНачаломИзменения BeforeDeleteRow=ПередУдалением
  AfterDeleteRow=ПослеУдаления OnStartEdit=ПриНачалеРедактирования OnEditEnd=ПриОкончанииРедактирования
  BeforeEditEnd=ПередОкончаниемРедактирования OnCurrentPageChange=ПриСменеСтраницы Drag=Перетаскивание
  DragStart=НачалоПеретаскивания DragCheck=ПроверкаПеретаскивания OnGetDataAtServer=ПриПолученииДанныхНаСервере
  OnLoadDataFromSettingsAtServer=ПриЗагрузкеДанныхИзНастроекНаСервере Posting=ОбработкаПроведения
  UndoPosting=ОбработкаУдаленияПроведения BeforeDelete=ПередУдалением Filling=ОбработкаЗаполнения
  OnCopy=ПриКопировании OnSetNewCode=ПриУстановкеНовогоКода OnSetNewNumber=ПриУстановкеНовогоНомера
  FormGetProcessing=ОбработкаПолученияФормы PresentationGetProcessing=ОбработкаПолученияПредставления
  ChoiceDataGetProcessing=ОбработкаПолученияДанныхВыбора`);

/** The name of an event, in Russian if `neighbour`, a name near it, is. A rare event keeps its English name. */
export function eventName(event: string, neighbour: string): string {
  return isRussian(neighbour) ? EVENTS.get(event) ?? event : event;
}

/** Designer writes the simple types as those of XML Schema. */
const SCHEMA_TYPES = pairsOf("string=String decimal=Number boolean=Boolean dateTime=Date");
const TYPES = pairsOf(`
  String=Строка Number=Число Boolean=Булево Date=Дата ValueStorage=ХранилищеЗначения UUID=УникальныйИдентификатор
  AnyRef=ЛюбаяСсылка AnyIBRef=ЛюбаяСсылка Characteristic=Характеристика DynamicList=ДинамическийСписок
  ValueTable=ТаблицаЗначений ValueTree=ДеревоЗначений ValueList=СписокЗначений ValueListType=СписокЗначений
  SpreadsheetDocument=ТабличныйДокумент`);

/** `cfg:CatalogRef.Валюты` becomes `СправочникСсылка.Валюты`. A name without a dot follows its `neighbour`. */
export function displayName(written: string, neighbour = ""): string {
  const [first = "", ...rest] = written.trim().replace(/^\w+:/, "").split(".");
  const english = SCHEMA_TYPES.get(first) ?? first;
  if (!isRussian(rest[0] ?? neighbour)) return [english, ...rest].join(".");
  const spelling = spellingOf(first);
  const kind = spelling && spelling.kind.russian + (TYPE_SUFFIXES[spelling.suffix ?? ""] ?? "");
  return [kind ?? TYPES.get(english) ?? english, ...rest].join(".");
}

const TYPE_TAGS = new Set(["type", "types", "typeset"]);
const MAX_TYPES_SHOWN = 4;

/** The numbers in brackets after a string or a number, such as `(15,2)`. */
function qualifiersOf(description: Element, type: string): string {
  const tag = /string$/i.test(type) ? "stringqualifiers" : /(?:decimal|^Number)$/.test(type) ? "numberqualifiers" : "";
  const numbers = childOf(description, tag)?.children.map(({ text }) => text).filter((text) => /^[1-9]/.test(text));
  return numbers?.length ? `(${numbers.join(",")})` : "";
}

/** The types that a description allows, on one line: `Строка(15) | СправочникСсылка.Валюты`. */
export function describeTypes(description: Element | undefined, neighbour: string): string {
  if (!description) return "";
  const types = leavesOf(description).filter(({ tag }) => TYPE_TAGS.has(tag))
    .map(({ text }) => displayName(text, neighbour) + qualifiersOf(description, text));
  const more = types.length - MAX_TYPES_SHOWN;
  return (more > 1 ? [...types.slice(0, MAX_TYPES_SHOWN), `${more} more`] : types).join(" | ");
}
