/** A 1C:Enterprise configuration and its extensions as separate work dirs of one MCP server. */
import assert from "node:assert/strict";
import { connectMcp } from "../support/mcp.ts";
import { LIBRARIES } from "../support/onec.ts";
import { Project } from "../support/project.ts";

Deno.test("among many work dirs, the extension that is asked about has room for all of its interceptors", async () => {
  const [{ base, extension }] = LIBRARIES;
  const interceptors = Array.from(
    { length: 24 },
    (_, i) => `&После("Шаг${i}")\nПроцедура Рд_Шаг${i}()\nКонецПроцедуры\n`,
  );
  const others = Array.from({ length: 16 }, (_, i) => `other${i}`);
  const renamed = extension["ext/Configuration.xml"].replace("РедкиеИздания", "Другое");
  using project = new Project({
    ...base,
    ...extension,
    "ext/Documents/ВыдачаКниг/Ext/ObjectModule.bsl": interceptors.join(""),
    ...Object.fromEntries(others.map((folder) => [`${folder}/Configuration.xml`, renamed])),
  });
  const words = ["cf", "ext", ...others].flatMap((folder) => ["--work-dir", folder]);
  await using server = await connectMcp(project, { words });

  const { text } = await server.call("explore", { query: "что переопределяет расширение РедкиеИздания" });
  assert.equal(text.match(/Рд_Шаг\d+/g).length, interceptors.length);
  assert.equal(text.match(/no extension РедкиеИздания in this work dir/g).length, 1 + others.length);
  const found = await server.call("explore", { query: "кто перехватывает Почта.ОтправитьПисьмо" });
  assert.match(found.text, /# ext: .*\n.*Рд_ОтправитьПисьмо \(&Вместо ОтправитьПисьмо\)/);
});
