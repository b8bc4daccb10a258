/** Russian words are found in any of their forms. */
import assert from "node:assert/strict";
import { wordsOf } from "../src/index/tokens/identifier.ts";
import { stemOfWord } from "../src/index/tokens/terms.ts";
import { GraphProject } from "./support/graph.ts";

const FAMILIES = `отправка отправки отправить отправляется отправление
письмо писем письма письмами
файл файла файлов файлы
новый новая нового новых
настройка настроек настроить настройки
остаток остатки остатков
ошибка ошибок ошибки
список списка списков
списание списать списывается
реквизит реквизита реквизиты реквизитов
обмен обмена обменом обмены
проведение провести проведении проводится
загрузка загрузить загружается загрузке
контроль контролируются контролировать
пересчет пересчитать пересчитывается пересчёта
расчет рассчитать рассчитывается
запись записать записывается записи записей
удаление удалить удаляются удаления
создание создать создается
заполнение заполнить заполняется
проверка проверить проверяются проверок
сохранение сохранить сохраняются
обновление обновить обновляется
формирование сформировать формируется
обработка обработать обрабатывается
установка установить устанавливается
пароль пароли паролей
роль роли ролей ролям
цена цены цен ценами
валюта валют валюты валюту
пользователь пользователей пользователя
операция операций операции
задание задания заданий
задача задач задачи
форма формы форм формой
строка строк строки
товар товаров товары
право права прав правами
версия версий версии
данные данных данными`.split("\n").map(wordsOf);

Deno.test("the forms of a Russian word share a stem, and different words do not", () => {
  const stems = FAMILIES.map((forms) => [...new Set(forms.map(stemOfWord))]);
  assert.deepEqual(stems.filter((family) => family.length > 1), []);
  assert.deepEqual(stems.flat().filter((stem, i, all) => all.indexOf(stem) !== i), []);
});

const MODULES = {
  "CommonModules/Общее/Ext/Module.bsl": [
    ...Array.from({ length: 200 }, (_, i) => `Процедура Прочая${i}()\n  Сумма = ${i};\nКонецПроцедуры`),
    "Функция МенеджерОбъектаПоСсылке(Ссылка) Экспорт\nКонецФункции",
    "Процедура ЗаписатьФайлНастроек() Экспорт\nКонецПроцедуры",
  ].join("\n"),
  "CommonModules/МенеджерОбъектов/Ext/Module.bsl":
    "// Менеджер объекта и его ссылка.\nПроцедура Обойти(Менеджер, Объект, Ссылка)\n  Менеджер.Взять(Объект.Ссылка);\nКонецПроцедуры\n",
};

Deno.test("a name that is typed as inflected words leads the answer", async () => {
  using project = new GraphProject(MODULES);
  const first = async (query) => (await project.ask("explore", { query })).results[0].symbol;
  assert.equal(await first("как получить менеджер объекта по ссылке"), "МенеджерОбъектаПоСсылке");
  assert.equal(await first("где сохраняются файлы настроек"), "ЗаписатьФайлНастроек");
});

Deno.test("an answer shows words as they are written, never folded", async () => {
  using project = new GraphProject(MODULES);
  const text = (query) => project.text("explore", { query });
  assert.match(await text("файл настройки"), /\((?:файл, настройки|настройки, файл)\)/);
  assert.match(await text("ЗаписатьФайлЗайцев"), /no file contains: .*зайцев/);
  assert.match(await text("записатьфайлнастрек"), /read as записатьфайлнастроек/);
});
