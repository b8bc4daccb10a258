/** The metadata of 1C:Enterprise. Every case must give the same answer for a Designer dump and for an EDT project. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { extractFacts } from "../src/languages/extract.ts";
import { GraphProject } from "./support/graph.ts";
import { LIBRARIES } from "./support/onec.ts";
import { runs } from "./support/runs.ts";

const digests = ({ results }) =>
  results.flatMap(({ lines = [], isDigest }) => isDigest ? lines.map(({ text }) => text) : []);
const labelled = ({ results }) => results.map(({ symbol, reason }) => `${symbol} (${reason})`);

const FORM_INTERCEPTOR = [
  "Рд_ПослеСоздания (После ПриСозданииНаСервере)",
  "Справочник.Книги.Форма.ФормаЭлемента.ПриСозданииНаСервере (После ПриСозданииНаСервере)",
];

for (const { format, base, extension } of LIBRARIES) {
  const files = { ...base, ...extension };
  const test = (title, run, chosen = files) =>
    Deno.test(`${format}: ${title}`, async () => {
      using project = new GraphProject(chosen);
      await run(project, (query) => project.ask("explore", { query }));
    });
  const citedText = ({ path, startLine, endLine }) => files[path].split("\n").slice(startLine - 1, endLine).join("\n");

  test("def gives a digest of an object, and of what an extension adds, under any spelling", async (project) => {
    for (
      const name of [
        "Справочник.Книги",
        "справочники.книги",
        "СправочникСсылка.Книги",
        "CatalogRef.Книги",
        "Catalogs/Книги",
      ]
    ) {
      assert.deepEqual(digests(await project.ask("def", { name })).filter((line) => !line.includes("form ")), [
        "catalog Книги",
        " attribute Автор «Кто написал»: СправочникСсылка.Авторы",
        " attribute Шифр: Строка",
        " tabular section Переводы",
        "  attribute Переводчик: СправочникСсылка.Авторы",
        "adopted catalog Книги",
        " attribute Рд_Год: Число",
      ], name);
    }
    assert.deepEqual(labelled(await project.ask("def", { name: "Подсистема.Книги" })), [
      "Подсистема.Книги (subsystem)",
    ]);
    const [member] = (await project.ask("def", { name: "Catalog.Книги.Attribute.Шифр" })).results;
    assert.match(citedText(member), /^<attributes?>[^]*>Шифр<[^]*<\/attributes?>\s*$/i);
  });

  test("an outline lists what an object names, as well as its members", async (project) => {
    const path = Object.keys(base).find((path) => /ВыдачаКниг\.\w+$/.test(path));
    assert.deepEqual((await project.ask("outline", { path })).results.map(({ signature }) => signature), [
      "document ВыдачаКниг «Читательский формуляр»",
      "posts to РегистрНакопления.Фонд",
      "attribute Книга: СправочникСсылка.Книги",
    ]);
  });

  test("no answer quotes XML", async (project) => {
    const metadata = Object.keys(files).filter((path) => !path.endsWith(".bsl"));
    const texts = [await project.text("map", {}), await project.text("refs", { name: "Шифр" })];
    for (const path of metadata) texts.push(await project.text("outline", { path }));
    for (const query of ["читательский формуляр", "шифр при изменении", "остатки фонда", "кто написал книгу"]) {
      texts.push(await project.text("explore", { query }));
    }
    assert.deepEqual(texts.filter((text) => /<\/?\w/.test(text)), []);
  });

  test("refs labels each reference, and keeps the kind of a qualified name", async (project) => {
    const refs = async (name) =>
      labelled(await project.ask("refs", { name })).filter((one) => !one.endsWith("(definition)"));
    assert.deepEqual(await refs("РегистрНакопления.Фонд"), [
      "Документ.ВыдачаКниг (posts to)",
      "ОбработкаПроведения (writes movements)",
      "Справочник.Книги.Форма.ФормаЭлемента.Остатки (reads in a query)",
      "Подсистема.Книги (subsystem)",
      "Роль.Заведующий (right of a role)",
    ]);
    assert.deepEqual((await refs("Справочник.Книги")).sort(), [
      "Документ.ВыдачаКниг.Книга (type of an attribute)",
      "ПодпискаНаСобытие.Чужая (source of a subscription, as all of its kind)",
      "Подсистема.Книги (subsystem)",
      "РегистрНакопления.Фонд.Книга (type of an attribute)",
      "Роль.Заведующий (right of a role)",
      "Роль.Читатель (right of a role)",
    ]);
  });

  test("a subscription reaches a document by name, by a defined type and by its kind", async (_, ask) => {
    assert.deepEqual(labelled(await ask("какие подписки срабатывают при записи документа ВыдачаКниг")).sort(), [
      "ПодпискаНаСобытие.НаВсе (source of a subscription, as all of its kind)",
      "ПодпискаНаСобытие.ПоИмени (source of a subscription)",
      "ПодпискаНаСобытие.ПоТипу (source of a subscription, through Учетный)",
    ]);
  });

  test("a role that grants by default is not taken to grant only what it lists", async (_, ask) => {
    const rights = async (name) =>
      (await ask(`какие роли дают доступ к справочнику ${name}`)).results.map(({ snippet }) => snippet);
    assert.deepEqual(await rights("Авторы"), ["Справочник.Авторы: grants all but Delete"]);
    assert.deepEqual(await rights("Книги"), [
      "grants every right that it does not deny",
      "Справочник.Книги: grants Read",
    ]);
  });

  test("bindings, strings and fetched modules are calls", async (project) => {
    const callers = async (name) =>
      (await project.ask("callers", { name })).results.filter(({ confidence }) => confidence === "resolved")
        .map(({ symbol }) => symbol.replace("Справочник.Книги.Форма.", "")).sort();
    assert.deepEqual(await callers("ПриОткрытии"), ["ФормаЭлемента.ПриОткрытии"]);
    assert.deepEqual(await callers("ШифрПриИзменении"), ["ФормаЭлемента.Шифр.ПриИзменении"]);
    assert.deepEqual(await callers("ВыдатьКнигу"), ["ФормаЭлемента.Выдать"]);
    assert.deepEqual(await callers("Обновить"), ["ВыдатьКнигу", "ПриОткрытии"]);
    assert.deepEqual(await callers("ОбщийМодуль.Почта.ОтправитьПисьмо"), [
      "ОбработкаПроведения",
      "ОбработкаПроведения",
      "РегламентноеЗадание.Напоминания",
    ]);
    assert.equal((await callers("Почта.ПриЗаписи")).length, 4);
  });

  test("a question leads first to the lines that answer it", async (_, ask) => {
    for (
      const [query, expected] of [
        ["какие реквизиты у справочника Книги", /^<attributes?>[^]*Автор[^]*Шифр(?![^]*Переводы)/i],
        ["какие реквизиты у документа читательский формуляр", /CatalogRef\.Книги/],
        ["табличные части справочника книг", /^<tabularSections?>/i],
        ["измерения регистра Фонд", /^<dimensions?>/i],
        ["what attributes does catalog Книги have", /^<attributes?>/i],
        ["какие документы делают движения по регистру Фонд", /^[^\n]*AccumulationRegister\.Фонд[^\n]*$/],
        ["по каким регистрам делает движения документ выдача книг", /^[^\n]*AccumulationRegister\.Фонд[^\n]*$/],
        ["что происходит при проведении документа ВыдачаКниг", /Процедура ОбработкаПроведения/],
        ["какую процедуру выполняет регламентное задание Напоминания", /^<methodName>.*\s*$/i],
        ["обработчики событий формы справочника Книги", /OnOpen/],
        ["в какие подсистемы входит справочник Книги", /^[^\n]*>Catalog\.Книги<[^\n]*$/],
        ["какой тип у реквизита Автор справочника Книги", /^<attributes?>(?![^]*Шифр)/i],
        ["какие регламентные задания вызывают общий модуль Почта", /^<methodName>/i],
        ["какие документы ходят в регистр Фонд", /^[^\n]*AccumulationRegister\.Фонд[^\n]*$/],
        ["что вызывается при изменении поля Шифр в форме справочника Книги", /^Процедура ШифрПриИзменении/],
        ["что делает кнопка Выдать в справочнике Книги", /^Процедура ВыдатьКнигу/],
        ["какие реквизиты добавляет расширение РедкиеИздания", /^<attributes?>[^]*Рд_Год/i],
        ["где хранятся писатели", /^<(?:mdclass:)?Catalog[^]*>Авторы</],
        ["кто вызывает выдать книгу", /ВыдатьКнигу</],
        ["кто вызывает Почта.ПриЗаписи", /^<handler>/i],
        ["отправка писем", /Процедура (?:Рд_)?ОтправитьПисьмо/],
        ["{Документ.ВыдачаКниг.МодульОбъекта(4)}: Метод объекта не обнаружен", /^ {2}Модуль\.ОтправитьПисьмо\(\);\s*$/],
        ["{РедкиеИздания ОбщийМодуль.Почта.Модуль(2)}: Ошибка", /^Процедура Рд_ОтправитьПисьмо\(\)\s*$/],
        ["{Справочник.Книги.Форма.ФормаЭлемента.Форма(2,3)}: Ошибка", /^ {2}ПодключитьОбработчикОжидания.*\s*$/],
      ]
    ) {
      const [first] = (await ask(query)).results;
      assert.match(first ? citedText(first) : "", expected, query);
    }
  });

  test("map shows subsystems, objects and extensions", async (project) => {
    const text = await project.text("map", {});
    for (
      const part of [
        /Конфигурация\.Библиотека/,
        /Расширение\.РедкиеИздания/,
        /Подсистема\.Книги \(2 objects\)/,
        /Catalogs 3, /,
      ]
    ) {
      assert.match(text, part);
    }
  });

  for (const [layout, chosen] of [["beside its base", files], ["alone", extension]]) {
    test(`an extension's changes and interceptors are found ${layout}`, async (_, ask) => {
      assert.deepEqual(labelled(await ask("что переопределяет расширение РедкиеИздания")), [
        "Рд_ОтправитьПисьмо (&Вместо ОтправитьПисьмо)",
        "Рд_ПослеСоздания (После ПриСозданииНаСервере)",
        "Справочник.Книги (added)",
        "Справочник.Рд_Полки (own catalog)",
      ]);
      assert.equal((await ask("кто перехватывает Почта.ОтправитьПисьмо")).results[0].symbol, "Рд_ОтправитьПисьмо");
      assert.deepEqual(labelled(await ask("кто перехватывает ПриСозданииНаСервере")).sort(), FORM_INTERCEPTOR);
    }, chosen);
  }

  test("a form's interceptor is found from a handler with an unusual name", async (_, ask) => {
    assert.deepEqual(labelled(await ask("кто перехватывает Подготовить")).sort(), FORM_INTERCEPTOR);
  });

  test(
    "the base alone says that it lacks an extension, and does not pass its own module off as one",
    async (_, ask) => {
      for (
        const query of [
          "что переопределяет расширение РедкиеИздания",
          "{РедкиеИздания ОбщийМодуль.Почта.Модуль(2)}: Ошибка",
        ]
      ) {
        const { results, notes } = await ask(query);
        assert.deepEqual(results, []);
        assert.match(notes[0], /in this work dir/);
      }
    },
    base,
  );

  Deno.test(`${format}: damaged metadata yields facts that lie inside it`, async () => {
    const entries = fc.constantFrom(...Object.entries(files).filter(([path]) => !path.endsWith(".bsl")));
    await fc.assert(
      fc.asyncProperty(entries, fc.nat(900), fc.nat(60), async ([path, saved], at, length) => {
        const whole = saved.replaceAll("\r", "");
        const text = whole.slice(0, at) + whole.slice(at + length);
        const lineCount = text.split("\n").length;
        for (const { startLine, nameLine, endLine } of (await extractFacts(path, text)).definitions) {
          assert.ok(1 <= startLine && startLine <= nameLine && nameLine <= endLine && endLine <= lineCount);
        }
      }),
      runs(300),
    );
  });
}

Deno.test("XML that 1C did not write has no facts, and unclosed or endless metadata says so", async () => {
  const root = '<mdclass:Catalog xmlns:mdclass="http://g5.1c.ru/v8/dt/metadata/mdclass">\n<name>А</name>\n';
  assert.deepEqual((await extractFacts("Documents/a.xml", "<Form><name>a</name></Form>")).definitions, []);
  assert.equal((await extractFacts("Catalogs/А/А.mdo", `${root}<attributes>\n`)).flaw.line, 3);
  assert.match((await extractFacts("Catalogs/А/А.mdo", root + "<a>".repeat(100_000))).skipped, /nested/);
});
