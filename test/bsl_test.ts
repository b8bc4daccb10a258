/** The BSL extractor: examples, generated modules whose facts are known, and arbitrary text. */

import assert from "node:assert/strict";
import * as fc from "fast-check";
import { extractBsl } from "../src/languages/bsl/syntax.ts";
import { maskBsl } from "../src/languages/bsl/tokens.ts";
import { runs } from "./support/runs.ts";

function callsOf(text: string) {
  return extractBsl(text).calls.map((
    call,
  ) => [call.receiver, call.name, text.slice(call.argumentsStart, call.argumentsEnd)]);
}

Deno.test("a BSL range holds the directives, and the comment above it is the doc", () => {
  const { definitions } = extractBsl(`&НаКлиенте
Перем Кэш Экспорт,
  Счётчик;
#Область Расчёт
// Считает налог.
// Функция Старая()
&НаКлиенте
АСИНХ функция Налог(Знач Сумма,
    Знак = ")")
    Экспорт
  Перем Местная;
  Возврат Сумма;
КонецФункции // Налог()
#КонецОбласти
&AtServer
// Between the directive and the keyword.
Procedure Post() EndProcedure`);
  assert.deepEqual(
    definitions.map((
      found,
    ) => [found.symbol, found.kind, found.startLine, found.nameLine, found.signatureEnd, found.endLine, found.doc]),
    [
      ["Кэш", "variable", 1, 2, 2, 2, undefined],
      ["Счётчик", "variable", 3, 3, 3, 3, undefined],
      ["Налог", "function", 7, 8, 10, 13, [5, 6]],
      ["Post", "function", 15, 17, 17, 17, [16, 16]],
    ],
  );
});

Deno.test("BSL calls carry their receivers and arguments", () => {
  const text = `Если (А) И Не(Б) Тогда Справочники.Товары.Найти(Код(1), ")"); КонецЕсли;
Запрос.Выполнить().Выбрать(); Строки[0].Цена.Округлить();
Список = Новый Массив; Файл = New File("a"); Любой = Новый("Массив");
Выполнить(Код); Выполнить "А = " + Б; Ждать (Обещание);`;
  assert.deepEqual(callsOf(text), [
    ["Справочники.Товары", "Найти", '(Код(1), ")")'],
    ["", "Код", "(1)"],
    ["Запрос", "Выполнить", "()"],
    ["?", "Выбрать", "()"],
    ["?", "Округлить", "()"],
    ["", "Массив", ""],
    ["", "File", '("a")'],
    ["", "Выполнить", "(Код)"],
    ["", "Выполнить", ' "А = " + Б'],
  ]);
});

Deno.test("every intercepting annotation names its procedure", () => {
  const words = ["Перед", "ПОСЛЕ", "вместо", "ИзменениеИКонтроль", "Before", "After", "Around", "ChangeAndValidate"];
  for (const word of words) {
    const facts = extractBsl(`&НаСервере\n&${word}( "ПриЗаписи" )\nПроцедура Расш_ПриЗаписи()\nКонецПроцедуры`);
    assert.deepEqual(facts.definitions[0]!.intercepts, { name: "ПриЗаписи", directive: `&${word}` });
    assert.deepEqual(facts.calls, []);
  }
  assert.equal(extractBsl('&Тест("А")\nПроцедура Б()\nКонецПроцедуры').definitions[0]!.intercepts, undefined);
});

Deno.test("code that an extension deletes calls nothing, even when the marks cut a string", () => {
  const text = `Текст = "ВЫБРАТЬ
#Удаление
|СУММА(А)"; Старая();
#КонецУдаления
#Вставка
|МАКСИМУМ(А)"; Новая();
#КонецВставки
#Если НЕ (Клиент) Тогда
Общая();
#КонецЕсли`;
  assert.deepEqual(callsOf(text), [["", "Новая", "()"], ["", "Общая", "()"]]);
});

Deno.test("OneScript imports a library or a folder", () => {
  const { imports } = extractBsl('#Использовать 1commands // оболочка\n#use "../src/core"\n// #Использовать нет');
  assert.deepEqual(imports.map((found) => [found.module, found.startLine]), [["1commands", 1], ["../src/core", 2]]);
});

Deno.test("a broken BSL procedure does not hide the next one", () => {
  for (const broken of ['А = Б("без конца', "А = Б.", "#Удаление", "А = Б(В("]) {
    for (const end of ["", "КонецПроцедуры"]) {
      const { definitions } = extractBsl(
        `Процедура Первая()\n${broken}\n${end}\n&НаСервере\nПроцедура Вторая()\nКонецПроцедуры`,
      );
      assert.deepEqual(definitions.map((found) => found.name), ["Первая", "Вторая"]);
      assert.deepEqual([definitions[1]!.startLine, definitions[1]!.endLine], [4, 6], broken);
    }
  }
});

Deno.test("a lone carriage return ends a BSL comment and a preprocessor line", () => {
  const { definitions, calls } = extractBsl("// Итог\r#Область А\rФункция Итог()\rСумма();\rКонецФункции");
  assert.deepEqual([...definitions, ...calls].map((found) => found.name), ["Итог", "Сумма"]);
});

Deno.test("the BSL mask keeps quotes and blanks what they hold", () => {
  assert.equal(maskBsl('А = "б""//в\n// "г\n |д" + \'20\'; // е'), "А = \"      \n     \n   \" + '  ';     ");
});

const anyCase = (...words: string[]) => fc.mixedCase(fc.constantFrom(...words));
const name = fc.stringMatching(/^[ЖЯqz][а-яёa-z0-9_]{0,6}_$/);
const decoy = fc.constantFrom(
  "",
  "// Процедура Ложная() Вызов(",
  'Т = "КонецПроцедуры ""Вызов(1)"" // ";',
  'Т = "ВЫБРАТЬ\n|Функция Ложная()\n// "примечание\n|СУММА(А)";',
  "Д = '00010101';",
  "#Если Сервер Тогда\n#КонецЕсли",
);
const procedure = fc.record({
  name,
  directive: fc.constantFrom("", "&НаСервере\n", '&После("А")\n'),
  begin: anyCase("Процедура", "Функция", "Асинх Функция", "Procedure", "Async Function"),
  end: anyCase("КонецПроцедуры", "КонецФункции", "EndProcedure", "EndFunction"),
  body: fc.array(fc.record({ decoy, path: fc.array(name, { minLength: 1, maxLength: 3 }) }), { maxLength: 4 }),
});

Deno.test("a generated BSL module yields what was put into it", async () => {
  await fc.assert(
    fc.property(fc.array(procedure, { maxLength: 4 }), (procedures) => {
      const lines: string[] = [];
      const write = (text: string) => lines.push(...text.split("\n"));
      const calls: unknown[] = [];
      const ranges = procedures.map(({ name, directive, begin, end, body }, caller) => {
        const startLine = lines.length + 1;
        write(`${directive}${begin} ${name}(А = "(")`);
        for (const { decoy, path } of body) {
          calls.push([path.slice(0, -1).join("."), path.at(-1), write(`${decoy}\n${path.join(".")}(1);`), caller]);
        }
        return [name, startLine, write(end)];
      });
      const facts = extractBsl(lines.join("\n"));
      assert.deepEqual(facts.definitions.map((found) => [found.name, found.startLine, found.endLine]), ranges);
      assert.deepEqual(facts.calls.map((call) => [call.receiver, call.name, call.line, call.caller]), calls);
    }),
    runs(300),
  );
});

const fragment = fc.oneof(
  fc.constantFrom(..."\n\n \"'|().,;&#".split(""), "//", "😀", "\n#Удаление\n", "\n#КонецУдаления\n", "&Перед"),
  fc.constantFrom("Процедура ", "КонецПроцедуры ", "Перем ", "Новый ", "Выполнить ", "Асинх ", "Экспорт ", "Имя"),
  fc.string({ unit: "binary", maxLength: 2 }),
);

Deno.test("any text yields BSL facts that lie inside it", async () => {
  await fc.assert(
    fc.property(fc.array(fragment, { maxLength: 80, size: "max" }), (fragments) => {
      const text = fragments.join("");
      const lines = text.split("\n");
      assert.deepEqual(maskBsl(text).split("\n").map((line) => line.length), lines.map((line) => line.length));
      const { definitions, calls } = extractBsl(text);
      for (const { name, startLine, nameLine, signatureEnd, endLine } of definitions) {
        const order = [1, startLine, nameLine, signatureEnd, endLine, lines.length];
        assert.deepEqual(order, order.toSorted((a, b) => a - b));
        assert.ok(lines[nameLine - 1]!.includes(name));
      }
      for (const { name, line, caller, argumentsStart, argumentsEnd } of calls) {
        assert.ok(text.endsWith(name, argumentsStart) && argumentsStart <= argumentsEnd && argumentsEnd <= text.length);
        assert.ok(caller < 0 || (definitions[caller]!.startLine <= line && line <= definitions[caller]!.endLine));
      }
    }),
    runs(1000),
  );
});
