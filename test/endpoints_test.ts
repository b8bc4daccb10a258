/**
 * `routes`, and callbacks that are named by a string. Each case is a small application in `fixtures/routes/`, where a
 * line `=== PATH` starts a file. The file `expected` lists every endpoint as `METHOD PATTERN PATH:LINE` of its handler.
 */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { matchRequest, parseRequest } from "../src/resolve/routes/requests.ts";
import { GraphProject } from "./support/graph.ts";

const folder = new URL("fixtures/routes/", import.meta.url);

function readCase(name) {
  const parts = Deno.readTextFileSync(new URL(name, folder)).split(/^=== (.+)\n/m).slice(1);
  return Object.fromEntries(parts.flatMap((path, i) => i % 2 === 0 ? [[path, parts[i + 1]]] : []));
}

const described = ({ results }) => results.map(({ method, route, file }) => `${method} ${route} ${file}`);

for (const name of [...Deno.readDirSync(folder)].map(({ name }) => name).sort()) {
  Deno.test(`the endpoints of ${name}`, async () => {
    const { expected, ...files } = readCase(name);
    using project = new GraphProject(files);
    assert.deepEqual(described(await project.ask("routes", {})), expected.trim().split("\n"));
  });
}

Deno.test("a request finds the most specific pattern, and an empty answer says why", async () => {
  const { expected: _, ...files } = readCase("fastapi.txt");
  using project = new GraphProject(files);
  const ask = (...request) => project.ask("routes", { request });
  assert.deepEqual(described(await ask("PUT", "/api/v2/books/42")), ["PUT /api/v2/books/{id} shop/books.py:12"]);
  const ofNew = ["GET /api/v2/books/new shop/books.py:8", "GET /api/v2/books/{id} shop/books.py:5"];
  assert.deepEqual(described(await ask("get http://localhost:8000/api/v2/books/new?page=2")), ofNew);
  assert.deepEqual(described(await ask("GET /api/v2/books/n%65w")), ofNew);
  assert.deepEqual(described(await ask("PUT /api/v2/books/5%")), ["PUT /api/v2/books/{id} shop/books.py:12"]);
  assert.equal((await ask("/api/v2")).results.length, 4);
  assert.match((await ask("PUT /proxy/api/v2/books/42")).notes[0], /only the end/);
  assert.match((await ask("POST /api/v2/books/42")).notes[0], /that path has GET, PUT/);
  await assert.rejects(ask("PTU /api/v2/books/42"), /is not \[METHOD\] PATH/);
  assert.equal(matchRequest([{ method: "ANY", pattern: "/*" }], parseRequest("GET /books")).fit, "anything");
});

Deno.test("a class that serves every method is cited at the method of the request", async () => {
  const { expected: _, ...files } = readCase("django.txt");
  using project = new GraphProject(files);
  assert.deepEqual(await project.files("routes", { request: ["POST /shop/cart/3/"] }), ["shop/views.py:5"]);
});

Deno.test("a question about a request gets the handler, its declaration and the calls below it", async () => {
  const { expected: _, ...files } = readCase("express.txt");
  using project = new GraphProject(files);
  const { results } = await project.ask("explore", { query: "What happens on PUT /api/pages/7?" });
  assert.deepEqual(results.map(({ file }) => file), ["pages.js:2", "routes/pages.js:6", "store.js:2", "store.js:1"]);
  assert.ok(results[0].lines.length > 0);
  const asked = (query) => project.files("explore", { query });
  for (const more of ["Route to controller to database", "Which controller handles it?", "Show the routes"]) {
    assert.deepEqual(await asked(`What happens on PUT /api/pages/7? ${more}`), results.map(({ file }) => file));
  }
  const ofBoth = await asked("What happens on PUT /api/pages/7 and on GET /api/pages/7?");
  assert.ok(ofBoth.includes("pages.js:1") && ofBoth.includes("pages.js:2"));
  assert.equal((await asked("the title is lost after a PUT request to `/api/pages/7`, sometimes"))[0], "pages.js:2");
  assert.equal((await asked("why is http://localhost:3000/api/pages/7 so slow"))[0], "pages.js:1");
  assert.ok((await asked("Saving fails.\n\nThe log has:\nPUT /api/pages/7 500")).includes("pages.js:2"));
  assert.deepEqual(await project.files("def", { name: "PUT /api/pages/7" }), ["pages.js:2"]);
  assert.equal((await project.ask("trace", { from: "PUT /api/pages/7", to: "write" })).results.at(-1).path, "store.js");
});

Deno.test("any path that fills in a pattern's parameters finds that pattern", () => {
  const word = fc.stringMatching(/^[a-z]{1,6}$/);
  const spelling = fc.constantFrom(
    (name) => `:${name}`,
    (name) => `{${name}}`,
    (name) => `<${name}>`,
    (name) => `[${name}]`,
  );
  const step = fc.record({ name: word, value: fc.option(fc.nat()) });
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 6 }), spelling, (steps, spell) => {
      const pattern = steps.map(({ name, value }) => `/${value === null ? name : spell(name)}`).join("");
      const path = steps.map(({ name, value }) => `/${value ?? name}`).join("");
      const all = [{ method: "GET", pattern: "/*" }, { method: "GET", pattern }, { method: "PUT", pattern }];
      assert.deepEqual(matchRequest(all, parseRequest(`GET ${path}`)), { endpoints: [all[1]], fit: "whole" });
    }),
    { seed: 1 },
  );
});

Deno.test("a callback is named by the string that registers it, and owns its calls", async () => {
  using project = new GraphProject({
    "api.ts": `router.post("notes.rename", auth(), async (ctx) => {
  await rename(ctx);
});
router.post("notes.archive", guarded(async (ctx) => {
  await archive(ctx);
}));
const tidy = text.replace("a", () => "b");
function archive(ctx) {}
`,
    "jobs.go": 'package jobs\nfunc Start() {\n\tqueue.On("mail:send", func() {\n\t\tsend()\n\t})\n}\n',
    "gates.php": "<?php\nGate::define('edit-note', fn ($user) => owns($user));\n",
    "hooks.rb": 'subscribe "note.saved" do |event|\n  reindex(event)\nend\n',
    "Events.kt": 'fun start() {\n  on("note.opened") {\n    count()\n  }\n}\n',
  });
  const outline = (await project.ask("outline", { path: "api.ts" })).results;
  assert.deepEqual(outline.map(({ symbol }) => symbol), ["notes.rename", "notes.archive", "tidy", "archive"]);
  const places = {
    "notes.archive": "api.ts:4",
    "mail:send": "jobs.go:3",
    "edit-note": "gates.php:2",
    "note.saved": "hooks.rb:1",
    "note.opened": "Events.kt:2",
  };
  for (const [name, place] of Object.entries(places)) {
    assert.deepEqual(await project.files("def", { name }), [place]);
    assert.equal((await project.files("explore", { query: name }))[0], place);
  }
  assert.equal((await project.ask("callers", { name: "archive" })).results[0].symbol, "notes.archive");
  assert.ok((await project.files("trace", { from: "notes.archive", to: "archive" })).includes("api.ts:5"));
});

Deno.test("a policy and a chained command are named by their strings", async () => {
  using project = new GraphProject({
    "a.js":
      'allow(User, "archive", Page, (user) => {\n});\ncli.command("seed <file>")\n  .option("-f")\n  .action(() => {\n    fill();\n  });\nsinon.stub(User, "save", () => {});\n',
  });
  const { results } = await project.ask("outline", { path: "a.js" });
  assert.deepEqual(results.map(({ symbol, startLine, endLine }) => `${symbol} ${startLine}-${endLine}`), [
    "archive 1-2",
    "seed 3-7",
  ]);
});

Deno.test("a route that is declared earlier and fits too is given, where the first fit wins", async () => {
  const app = (...paths) =>
    `const app = require("express")();\n${paths.map((path) => `app.get("${path}", () => {});\n`).join("")}`;
  for (const [paths, found] of [[["/a/:id", "/a/new"], ["/a/new", "/a/:id"]], [["/a/new", "/a/:id"], ["/a/new"]]]) {
    using project = new GraphProject({ "app.js": app(...paths) });
    const { results, notes } = await project.ask("routes", { request: ["GET /a/new"] });
    assert.deepEqual([results.map(({ route }) => route), notes.length], [found, found.length - 1]);
  }
});

Deno.test("a view set has only its own and its inherited actions, and each name of `resources` has routes", async () => {
  using project = new GraphProject({
    "urls.py": "class Base(viewsets.ReadOnlyModelViewSet): pass\nclass Tags(Base):\n    def create(self): pass\n" +
      'router.register("tags", Tags)\n',
    "config/routes.rb": "Rails.application.routes.draw do\n  resources :photos, :videos, only: [:index]\nend\n",
    "app/controllers/videos_controller.rb": "class VideosController\n  def index; end\nend\n",
  });
  assert.deepEqual(described(await project.ask("routes", {})), [
    "GET /photos config/routes.rb:2",
    "GET /videos app/controllers/videos_controller.rb:2",
    "GET /tags urls.py:2",
    "POST /tags urls.py:3",
    "GET /tags/<pk> urls.py:2",
  ]);
});

Deno.test("the members of a shallow resource have no parent in their path", async () => {
  using project = new GraphProject({
    "config/routes.rb": `Rails.application.routes.draw do
      concern :likable do
        post "like", to: "likes#create"
      end
      resources :posts, only: [], shallow: true do
        resources :notes, only: [:index, :show] do
          resources :votes, only: [:index]
        end
      end
    end`,
    "routes/web.php": "<?php\nRoute::resource('albums.songs', Songs::class)->shallow()->only(['index', 'show']);\n",
  });
  assert.deepEqual((await project.ask("routes", {})).results.map(({ route }) => route), [
    "/posts/:post_id/notes",
    "/notes/:id",
    "/notes/:note_id/votes",
    "/albums/{album}/songs",
    "/songs/{song}",
  ]);
});
