/** How `explore` understands a question: its wording, its parts, its places, and the text that it quotes. */
import assert from "node:assert/strict";
import { findLeads } from "../src/explore/leads/leads.ts";
import { readQuestion } from "../src/explore/question/question.ts";
import { asker } from "./support/ask.ts";
import { openIndex } from "./support/index.ts";
import { Project } from "./support/project.ts";
import { wordings } from "./support/wordings.ts";

const NAMES = "parse_date sendInvoice flush due total Cart BaseCache PaymentGateway PaymentError main TAX_RATE".split(
  " ",
);
/** Ordinary words that some function is named after, as in any real repository. */
const NAMESAKES = "save session cache user password invoice email call test map trace".split(" ");
const PATHS = "shop shop/tax.py shop/cart.py main.py server server/queues server/mailer.ts tests".split(" ");
const FROM_OUTSIDE = ["", "lodash", "pathlib", "shop.tax", "./mailer", "SHOP_MODE"];
const SHOP = {
  declares: (name) => [...NAMES, ...NAMESAKES].includes(name.split(/\.|::|#/).at(-1)),
  paths: (written) => PATHS.filter((path) => `/${path}`.endsWith(`/${written.replace(/\/$/, "")}`)),
};

function isReadRight({ routes, question }) {
  const { intents } = readQuestion(question, SHOP);
  const hasSubject = ({ route, subject }) =>
    ["audit", "marks", "files", "endpoints", "text"].includes(route) || FROM_OUTSIDE.includes(subject) ||
    SHOP.declares(subject) || SHOP.paths(subject).length > 0;
  return (intents.map(({ route }) => route).join("+") || "ranked") === routes && intents.every(hasSubject);
}

Deno.test("every fitted wording reaches its route", () => {
  assert.deepEqual(wordings("fitted").filter((wording) => !isReadRight(wording)), []);
});

Deno.test("nine in ten of the wordings that were held out reach their route", () => {
  const held = wordings("held_out");
  const right = held.filter(isReadRight).length;
  assert.ok(right >= 0.9 * held.length, `${right} of ${held.length}`);
});

const FILES = {
  "api/clock.py": "def to_utc(text):\n    return text\n",
  "api/jobs/nightly.py":
    "from api.clock import to_utc\n\ndef send_digest(row):\n    return to_utc(row) or settings.USE_UTC\n",
  "api/views.py":
    "from api.clock import to_utc\n\ndef send_digest_to_api_jobs():\n    return to_utc(settings.USE_UTC)\n",
  "api/login.py": 'def refuse():\n    return trans("login.locked")\n\ndef login():\n    return {"locked": 1}\n',
  "api/hashing.py": "def protect(word):\n    return argon2.hash(word)\n",
  "api/headers.py": 'TENANT_HEADER = "X-Tenant-Id"\n\ndef tenant(request):\n    return request.get(TENANT_HEADER)\n',
  "api/mail.py":
    'def connect():\n    """Waits for the mail server until the timeout."""\n    return config("app.mail.timeout")\n',
  "config/app.yaml": "cache:\n  timeout: 5\nmail:\n  host: localhost\n  timeout: 30\n  keep_days: 9\n",
  "db/001.sql": "CREATE TABLE users (id int);\n\nCREATE TABLE order_items (\n  id int,\n  price int\n);\n",
  "tests/test_clock.py": "from api.clock import to_utc\n\ndef test_it():\n    assert to_utc(1)\n",
  "web/Bar.tsx": 'export function Bar() {\n  return <Button label={t("bar.actions.wipe")} />;\n}\n',
  "web/Trash.tsx": "export function emptyTrash() {}\nexport function renderTrash() {}\n",
  "web/Link.tsx": 'export function Link() {\n  return <Switch label="Anyone can comment" />;\n}\n',
  "api/orders.py": 'class Order:\n    phase = None\n\ndef close(order: Order):\n    order.phase = _("Settled now")\n',
  "api/locale/fr/app.po": 'msgid "Settled now"\nmsgstr "Réglé maintenant"\n',
  "api/locale/ja/app.po": 'msgid "Settled now"\nmsgstr "支払いが完了しました"\n',
  "web/join.ts": "export function signup() {}\n",
  "web/net.ts": "class WebSocketPool {}\n\n\n\nfunction sha256Sum() {\n  return 1;\n}\n",
  "web/digest.ts": "export function sendDigest() {}\n",
  "web/locales/de.json": '{\n  "bar": {\n    "actions": {\n      "wipe": "Empty the trash"\n    }\n  }\n}\n',
  "web/locales/en.json": '{\n  "bar": {\n    "actions": {\n      "wipe": "Empty the trash"\n    }\n  }\n}\n',
};

/** A question, and every place in its answer. */
const WHOLE_ANSWERS = [
  ["who calls to_utc outside of tests", "api/jobs/nightly.py:4", "api/views.py:4"],
  ["who calls to_utc, ignoring test files", "api/jobs/nightly.py:4", "api/views.py:4"],
  ["who writes Order.phase", "api/orders.py:5", "api/orders.py:2"],
  ["where is Order.phase assigned", "api/orders.py:5", "api/orders.py:2"],
  ["where is „Réglé maintenant“ shown", "api/orders.py:5", "api/locale/fr/app.po:2"],
  ["「支払いが完了しました」はどこ", "api/orders.py:4", "api/locale/ja/app.po:1"],
  ["websocket", "web/net.ts:1"],
  ["the sha-256 sum", "web/net.ts:5"],
  ["where is sign-up handled", "web/join.ts:1"],
  ["sha 256", "web/net.ts:5"],
  ["non-test callers of to_utc", "api/jobs/nightly.py:4", "api/views.py:4"],
  ["кто вызывает to_utc кроме тестов", "api/jobs/nightly.py:4", "api/views.py:4"],
  ["callers of to_utc in api, not in api/jobs", "api/views.py:4"],
  ["who calls to_utc in the jobs folder", "api/jobs/nightly.py:4"],
  ["is to_utc called in tests?", "tests/test_clock.py:4"],
  ["which code reads settings.USE_UTC under api/jobs/", "api/jobs/nightly.py:4"],
  ["USE_UTC in api/jobs", "api/jobs/nightly.py:4"],
  ["who imports api/clock.py, tests only", "tests/test_clock.py:1"],
  ["who imports api/clock.py in web/"],
  ["how is the digest sent in api/jobs", "api/jobs/nightly.py:3"],
  ["how is the digest sent, only the frontend", "web/digest.ts:1"],
  ["where is to_utc defined, and which tests cover it?", "api/clock.py:1", "tests/test_clock.py:3"],
  ["where is login.locked used", "api/login.py:2"],
  ['where is "Empty the trash" shown', "web/Bar.tsx:2", "web/locales/en.json:4"],
  ['"empty the trash"', "web/Bar.tsx:2", "web/locales/en.json:4"],
  ["bar.actions.wipe", "web/Bar.tsx:2", "web/locales/en.json:4"],
  ["what is the default of app.mail.timeout", "config/app.yaml:5", "api/mail.py:3"],
  ["who reads X-Tenant-Id", "api/headers.py:1", "api/headers.py:4"],
  ["where is send_digest defined in api/jobs", "api/jobs/nightly.py:3"],
  ["where is protect defined in api/", "api/hashing.py:1"],
  ["where is argon2 used", "api/hashing.py:2"],
];

/** A question, and the line that its answer must print first of all places. */
const LEADING_LINES = [
  ['which switch in the sharing dialog says "Anyone can comment"', "web/Link.tsx", 2],
  ['the "Empty the trash" button is grey', "web/Bar.tsx", 2],
  ["Anyone can comment", "web/Link.tsx", 2],
  ["what is the default mail timeout", "config/app.yaml", 5],
  [
    "which setting controls how long we wait for a slow mail server before a timeout, and what is its default?",
    "config/app.yaml",
    5,
  ],
  ["what is the default for days of mail", "config/app.yaml", 6],
  ["which columns does the order items table have", "db/001.sql", 3],
];

Deno.test("questions", async (test) => {
  using project = new Project(FILES);
  using ask = asker(project);

  for (const [query, ...expected] of WHOLE_ANSWERS) {
    await test.step(query, async () => assert.deepEqual(await ask.places("explore", { query }), expected));
  }

  for (const [query, path, line] of LEADING_LINES) {
    await test.step(query, async () => {
      const [first] = (await ask.json("explore", { query })).results;
      assert.equal(first.path, path);
      assert.ok(first.lines.some((quoted) => quoted.line === line));
    });
  }

  await test.step("a change reaches the lines that hold the name, and names the tests to run", async () => {
    const { results, notes } = await ask.json("explore", { query: "what breaks if I add a parameter to to_utc" });
    for (const place of ["api/views.py:4", "tests/test_clock.py:4"]) {
      assert.ok(results.some(({ file }) => file === place));
    }
    assert.match(notes.join("\n"), /^run: .*test_clock/m);
  });

  await test.step("an exact part and a descriptive part are both answered", async () => {
    const places = await ask.places("explore", { query: "who calls to_utc and how is a word protected" });
    for (const place of ["api/views.py:4", "api/hashing.py:1"]) assert.ok(places.includes(place), place);
  });

  await test.step("a ranked answer to a question for every place says that it is a selection", async () => {
    assert.match(await ask.text("explore", { query: "find all code that sends a digest" }), /not a complete list/);
  });

  await test.step("--path limits every kind of answer", async () => {
    const queries = [...WHOLE_ANSWERS, ...LEADING_LINES].map(([query]) => query)
      .concat("to_utc", "understand to_utc", "*.py", "overview", "where are the tests", "who imports clock.py");
    for (const query of queries) {
      const places = await ask.places("explore", { query, path: ["api/jobs", "web/Bar.tsx"] });
      assert.deepEqual(places.filter((place) => !/^(?:api\/jobs\/|web\/Bar)/.test(place)), [], query);
    }
    assert.deepEqual(await ask.places("explore", { query: "who calls to_utc", path: "tests" }), [
      "tests/test_clock.py:4",
    ]);
  });

  await test.step("a question about a feature is not led to a table or a key of the same name", async () => {
    using index = openIndex(project, { cache: false });
    const leadsOf = (query) => index.use(async (snapshot) => (await findLeads(snapshot, readQuestion(query))).leading);
    assert.equal((await leadsOf("schema of the users table")).length, 1);
    for (const query of ["how are rows sorted in the users table", "how does a user change the mail settings"]) {
      assert.deepEqual(await leadsOf(query), []);
    }
  });

  await test.step("a path that does not exist is refused", async () => {
    await assert.rejects(ask.json("explore", { query: "to_utc", path: "nowhere" }), /"nowhere" does not exist/);
  });
});

Deno.test("a question about an assigned or inherited field is answered from the code, and not from the docs", async () => {
  using project = new Project({
    "jar.py": "class Jar:\n    lid = None\n    def __init__(self):\n        self.size = 0\n" +
      "class Pot(Jar):\n    def grow(self):\n        self.lid = self.size\n        self.size = 2\n",
    "docs/jar.txt": "Jar.size = 3\nSet ``Jar.size``, ``Pot.size`` or ``Pot.lid``.\n",
  });
  using ask = asker(project);
  const places = (query) => ask.places("explore", { query });
  for (const query of ["who sets Jar.size", "who sets size in Jar"]) {
    assert.deepEqual(await places(query), ["jar.py:4", "jar.py:8"], query);
  }
  assert.deepEqual((await places("who reads Jar.size")).slice(0, 3), ["jar.py:4", "jar.py:7", "jar.py:8"]);
  assert.deepEqual(await places("who sets Pot.lid"), ["jar.py:7", "jar.py:2"]);
  assert.deepEqual(await places("what is the default of Jar.size"), ["jar.py:4"]);
});

Deno.test("plain words are a list of names if each is declared", () => {
  const declared = "save load flush get list why tests definition user password".split(" ");
  const lookup = { ...SHOP, declares: (name) => declared.includes(name) };
  const read = (query) => readQuestion(query, lookup).intents.map(({ route, subject }) => `${route} ${subject}`).join();
  for (
    const [query, expected] of [
      ["callers of load and save", "callers load,callers save"],
      ["who calls save and load", "callers save,callers load"],
      ["who calls save, load, and get?", "callers save,callers load,callers get"],
      ["who calls save and load in tests", "callers save,callers load"],
      ["who calls parse_date or flush", "callers parse_date,callers flush"],
      ["кто вызывает save и flush", "callers save,callers flush"],
      ["where are save and flush defined", "definition save,definition flush"],
      ["who calls save and flush, and who calls parse_date", "callers save,callers flush,callers parse_date"],
      ["who calls save and why", "callers save"],
      ["callers of save and tests", "callers save,tests save"],
      ["callers of save and definition", "callers save,definition save"],
      ["who calls save and rollback", ""],
      ["where are user and password set", ""],
      ["how do save and flush work", ""],
    ]
  ) assert.equal(read(query), expected, query);
  assert.doesNotMatch(read("who calls save and list them"), /list/);
});

Deno.test("each name of a list is answered, even one without a caller or a function", async () => {
  using project = new Project({
    "a.py": "def load(): pass\ndef save(): pass\ndef main():\n    save()\n",
    "b.js": "export const quota = 3;\n",
  });
  using ask = asker(project);
  const { results, notes } = await ask.json("explore", { query: "callers of load and save" });
  assert.deepEqual(results.map(({ file }) => file), ["a.py:1", "a.py:4"]);
  assert.ok(notes.includes("no call of load"));
  assert.deepEqual(await ask.places("explore", { query: "where are save and quota defined" }), ["a.py:2", "b.js:1"]);
});
