/** A small library's configuration and one extension of it, written in both of 1C:Enterprise's formats. */

const field = (tag, name, type, more = {}) => ({ tag, name, type, ...more });

/** What both formats say, by the folder of each object. */
const BASE = {
  "Catalogs/Авторы": { tag: "Catalog", synonym: "Писатели" },
  "Catalogs/Книги": {
    tag: "Catalog",
    members: [
      field("Attribute", "Автор", "CatalogRef.Авторы", { synonym: "Кто написал" }),
      field("Attribute", "Шифр", "String"),
      { tag: "TabularSection", name: "Переводы", members: [field("Attribute", "Переводчик", "CatalogRef.Авторы")] },
    ],
    form: {
      events: [["OnOpen", "ПриОткрытии"], ["OnCreateAtServer", "Подготовить"]],
      itemEvents: [["Шифр", "OnChange", "ШифрПриИзменении"]],
      commands: [["Выдать", "ВыдатьКнигу"]],
      query: "ВЫБРАТЬ 1\nИЗ РегистрНакопления.Фонд.Остатки",
    },
  },
  "Documents/ВыдачаКниг": {
    tag: "Document",
    synonym: "Читательский формуляр",
    lists: { RegisterRecords: ["AccumulationRegister.Фонд"] },
    members: [field("Attribute", "Книга", "CatalogRef.Книги")],
  },
  "AccumulationRegisters/Фонд": {
    tag: "AccumulationRegister",
    members: [field("Resource", "Количество", "Number"), field("Dimension", "Книга", "CatalogRef.Книги")],
  },
  "Subsystems/Книги": { tag: "Subsystem", lists: { Content: ["Catalog.Книги", "AccumulationRegister.Фонд"] } },
  "DefinedTypes/Учетный": { tag: "DefinedType", type: "DocumentObject.ВыдачаКниг" },
  "EventSubscriptions/ПоИмени": subscription("DocumentObject.ВыдачаКниг"),
  "EventSubscriptions/ПоТипу": subscription("DefinedType.Учетный"),
  "EventSubscriptions/НаВсе": subscription("DocumentObject"),
  "EventSubscriptions/Чужая": subscription("CatalogObject"),
  "ScheduledJobs/Напоминания": { tag: "ScheduledJob", values: { MethodName: "CommonModule.Почта.ОтправитьПисьмо" } },
  "CommonModules/Почта": { tag: "CommonModule", values: { Server: "true" } },
  "Roles/Читатель": { tag: "Role", rights: { byDefault: false, "Catalog.Книги": { Read: true } } },
  "Roles/Заведующий": { tag: "Role", rights: { byDefault: true, "Catalog.Авторы": { Delete: false } } },
};

const EXTENSION = {
  "Catalogs/Книги": {
    tag: "Catalog",
    adopted: true,
    members: [field("Attribute", "Шифр", "String", { adopted: true }), field("Attribute", "Рд_Год", "Number")],
    form: { events: [["OnCreateAtServer", "Рд_ПослеСоздания", "After"]], baseEvents: [["OnOpen", "ПриОткрытии"]] },
  },
  "Catalogs/Рд_Полки": { tag: "Catalog" },
  "CommonModules/Почта": { tag: "CommonModule", adopted: true },
};

function subscription(source) {
  return { tag: "EventSubscription", source, values: { Event: "OnWrite", Handler: "CommonModule.Почта.ПриЗаписи" } };
}

const procedure = (header, ...body) => [`Процедура ${header}`, ...body, "КонецПроцедуры\n"].join("\n");

/** By the folder of the object or form, and the name of the module. */
const BASE_MODULES = {
  "CommonModules/Почта Module": procedure("ОтправитьПисьмо() Экспорт") + procedure("ПриЗаписи(Источник) Экспорт"),
  "Documents/ВыдачаКниг ObjectModule": procedure(
    "ОбработкаПроведения(Отказ)",
    "  Движения.Фонд.Записывать = Истина;",
    '  Модуль = ОбщегоНазначения.ОбщийМодуль("Почта");',
    "  Модуль.ОтправитьПисьмо();",
    '  ФоновыеЗадания.Выполнить("Почта.ОтправитьПисьмо");',
    "  // Справочники.Книги",
  ),
  "Catalogs/Книги/Forms/ФормаЭлемента Module":
    procedure("ПриОткрытии()", '  ПодключитьОбработчикОжидания("Обновить", 1);') +
    procedure("ВыдатьКнигу()", '  О = Новый ОписаниеОповещения("Обновить", ЭтотОбъект);') +
    procedure("Обновить()", '  Путь = "Объект.Обновить";') + procedure("Подготовить()") +
    procedure("ШифрПриИзменении()"),
};
const EXTENSION_MODULES = {
  "CommonModules/Почта Module": `&Вместо("ОтправитьПисьмо")\n${procedure("Рд_ОтправитьПисьмо()")}`,
  "Catalogs/Книги/Forms/ФормаЭлемента Module": procedure("Рд_ПослеСоздания()"),
};

const leaf = (tag, text) => text === undefined ? [] : `<${tag}>${text}</${tag}>`;
const node = (tag, ...children) => [`<${tag}>`, ...children.flat(9), `</${tag.split(" ")[0]}>`];
const xml = (root, ...children) =>
  ['<?xml version="1.0" encoding="UTF-8"?>', ...node(`${root} xmlns:v8="http://v8.1c.ru/8.1/data/core"`, children)]
    .join("\n");
const lower = (tag) => tag[0].toLowerCase() + tag.slice(1);

function rightsFile({ byDefault, ...objects }) {
  const right = ([name, value]) => node("right", leaf("name", name), leaf("value", value));
  const object = ([name, rights]) => node("object", leaf("name", name), Object.entries(rights).map(right));
  return xml("Rights", leaf("setForNewObjects", byDefault), Object.entries(objects).map(object));
}

const DESIGNER = {
  configuration: "Configuration.xml",
  objectPath: (folder) => `${folder}.xml`,
  modulePath: (folder, name) => `${folder}/Ext/${folder.includes("/Forms/") ? "Form/" : ""}${name}.bsl`,
  rightsPath: (folder) => `${folder}/Ext/Rights.xml`,
  element({ tag, name, synonym, adopted, type, source, values = {}, lists = {}, members = [], form }) {
    const types = (type) => leaf("v8:Type", { String: "xs:string", Number: "xs:decimal" }[type] ?? `cfg:${type}`);
    const properties = node(
      "Properties",
      leaf("ObjectBelonging", adopted && "Adopted"),
      leaf("Name", name),
      synonym ? node("Synonym", node("v8:item", leaf("v8:lang", "ru"), leaf("v8:content", synonym))) : "<Synonym/>",
      type ? node("Type", types(type)) : [],
      source ? node("Source", types(source)) : [],
      Object.entries(values).map(([tag, text]) => leaf(tag, text)),
      Object.entries(lists).map(([tag, items]) => node(tag, items.map((item) => leaf("xr:Item", item)))),
    );
    return node(
      tag,
      properties,
      node("ChildObjects", members.map(this.element, this), leaf("Form", form && "ФормаЭлемента")),
    );
  },
  object(object) {
    return xml("MetaDataObject", this.element(object));
  },
  forms(folder, { events, itemEvents = [], commands = [], query, baseEvents }) {
    const event = ([name, handler, callType]) =>
      `<Event name="${name}"${callType ? ` callType="${callType}"` : ""}>${handler}</Event>`;
    const text = xml(
      "Form",
      node("Events", events.map(event)),
      node(
        "ChildItems",
        itemEvents.map(([item, ...rest]) => node(`InputField name="${item}"`, node("Events", event(rest)))),
      ),
      query ? node("Attributes", node('Attribute name="Остатки"', node("Settings", leaf("QueryText", query)))) : [],
      node("Commands", commands.map(([name, action]) => node(`Command name="${name}"`, leaf("Action", action)))),
      baseEvents ? node("BaseForm", node("Events", baseEvents.map(event))) : [],
    );
    return { [`${folder}/Ext/Form.xml`]: text };
  },
};

const EDT = {
  configuration: "Configuration/Configuration.mdo",
  objectPath: (folder) => `${folder}/${folder.split("/")[1]}.mdo`,
  modulePath: (folder, name) => `${folder}/${name}.bsl`,
  rightsPath: (folder) => `${folder}/Rights.rights`,
  content({ name, synonym, adopted, type, source, values = {}, lists = {}, members = [], form }) {
    return [
      leaf("name", name),
      synonym ? node("synonym", leaf("key", "ru"), leaf("value", synonym)) : [],
      leaf("objectBelonging", adopted && "Adopted"),
      type ? node("type", leaf("types", type)) : [],
      source ? node("source", leaf("types", source)) : [],
      Object.entries(values).map(([tag, text]) => leaf(lower(tag), text)),
      Object.entries(lists).map(([tag, items]) => items.map((item) => leaf(lower(tag), item))),
      members.map((member) => node(`${lower(member.tag)}s`, this.content(member))),
      form ? node("forms", this.content({ name: "ФормаЭлемента", adopted })) : [],
    ];
  },
  object(object) {
    return xml(`mdclass:${object.tag}`, this.content(object));
  },
  forms(folder, { events, itemEvents = [], commands = [], query, baseEvents }) {
    const event = ([name, handler, callType]) =>
      node("handlers", leaf("event", name), leaf("name", handler), leaf("callType", callType));
    const text = xml(
      "form:Form",
      events.map(event),
      itemEvents.map(([item, ...rest]) => node("items", leaf("name", item), node("extInfo", event(rest)))),
      query ? node("attributes", leaf("name", "Остатки"), node("extInfo", leaf("queryText", query))) : [],
      commands.map(([name, action]) =>
        node("formCommands", leaf("name", name), node("action", node("handler", leaf("name", action))))
      ),
    );
    const copy = baseEvents && { [`${folder}/BaseForm/Form.form`]: xml("form:Form", baseEvents.map(event)) };
    return { [`${folder}/Form.form`]: text, ...copy };
  },
};

function write(format, root, configuration, objects, modules) {
  const files = { [format.configuration]: format.object({ tag: "Configuration", ...configuration }) };
  for (const [folder, object] of Object.entries(objects)) {
    files[format.objectPath(folder)] = format.object({ name: folder.split("/")[1], ...object });
    if (object.rights) files[format.rightsPath(folder)] = rightsFile(object.rights);
    if (object.form) Object.assign(files, format.forms(`${folder}/Forms/ФормаЭлемента`, object.form));
  }
  for (const [place, text] of Object.entries(modules)) files[format.modulePath(...place.split(" "))] = text;
  // The platform writes a byte order mark and Windows line ends.
  const asSaved = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${root}/${path}`, asSaved(text)]));
}

/** The files of the configuration, in `cf`, and of the extension, in `ext`, for each format. */
export const LIBRARIES = Object.entries({ Designer: DESIGNER, EDT }).map(([name, format]) => ({
  format: name,
  base: write(format, "cf", { name: "Библиотека" }, BASE, BASE_MODULES),
  extension: write(format, "ext", { name: "РедкиеИздания", adopted: true }, EXTENSION, EXTENSION_MODULES),
}));
