import assert from "node:assert/strict";
import { cachedExplore, discoverQueryType, explore, InputError, QueryType, Repository } from "../src/mod.ts";
import { shop } from "./support/shop.ts";

Deno.test("explore resolves to the results", async () => {
  using project = shop();
  const [best] = await explore(project.root, "understand function: calibrate()", { settings: project.settings });
  assert.deepEqual([best.file, best.endLine, best.symbol], ["shop/sensor.py:8", 12, "Sensor.calibrate"]);
  assert.equal(discoverQueryType("where are the tests?"), QueryType.TESTS);
});

Deno.test("cachedExplore is never stale", async () => {
  using project = shop();
  const ask = async () =>
    (await cachedExplore(project.root, "tare", { ttl: 30, cache: false })).map(({ file }) => file);
  assert.deepEqual(await ask(), []);
  project.write({ "shop/tare.py": "\ndef tare():\n    pass\n" });
  assert.deepEqual(await ask(), ["shop/tare.py:2"]);
  project.remove("shop/tare.py");
  assert.deepEqual(await ask(), []);
});

Deno.test("a repository has every operation, and they may run at once", async () => {
  using project = shop();
  await using repository = new Repository(project.root, { settings: project.settings });
  const first = async (answer) => (await answer).results[0].file;
  assert.deepEqual(
    await Promise.all([
      repository.grep("SQLITE3\\.", { ignoreCase: true }),
      repository.glob("*.go"),
      repository.read("main.py:3-4"),
      repository.outline("shop/pricing.py"),
      repository.def("Sensor.weigh"),
      repository.callers("round_cents"),
      repository.imports("main.py"),
      repository.importers("shop/sensor.py"),
      repository.tests("invoice_total"),
      repository.audit("shell"),
      repository.refs("Sensor.weigh"),
      repository.impact("Sensor.weigh"),
    ].map(first)),
    [
      "shop/db/pool.py:10",
      "web/src/backoff.go:1",
      "main.py:3",
      "shop/pricing.py:1",
      "shop/sensor.py:14",
      "shop/pricing.py:15",
      "main.py:1",
      "main.py:4",
      "tests/test_pricing.py:9",
      "shop/jobs/worker.py:11",
      "shop/sensor.py:14",
      "shop/sensor.py:14",
    ],
  );
  for (
    const answer of [repository.callees("renew"), repository.trace("invoice_total", "round_cents"), repository.map()]
  ) {
    assert.ok((await answer).results.length > 0);
  }
  assert.equal((await repository.index()).languages.go, 1);
  assert.equal((await repository.clean()).removed.length, 1);
  assert.equal((await repository.status()).parsedFiles, 0);
});

Deno.test("bad input rejects with an InputError, and an aborted call with its reason", async () => {
  using project = shop();
  const options = { cache: false };
  await assert.rejects(explore(project.path("missing"), "x", options), InputError);
  await assert.rejects(explore(project.root, " ", options), InputError);
  await assert.rejects(explore(project.root, "x", { ...options, maxResults: 0 }), InputError);
  await assert.rejects(explore(project.root, "x", { ...options, signal: AbortSignal.abort("enough") }), /enough/);
});
