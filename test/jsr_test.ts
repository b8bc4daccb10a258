/** The JSR package, run from a loopback server, where none of its modules is a file on disk. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Project } from "./support/project.ts";

const fileOf = (path) => new URL(`../${path}`, import.meta.url);
const { imports, exports, publish } = JSON.parse(readFileSync(fileOf("deno.json"), "utf8"));

/** Publishing replaces each bare specifier with what the import map says. */
function asPublished(code) {
  return code.replace(/(?<=from |import\()"([^".][^"]*)"/g, (written, specifier) => {
    const name = Object.keys(imports).find((name) => `${specifier}/`.startsWith(`${name}/`));
    return name ? `"${imports[name]}${specifier.slice(name.length)}"` : written;
  });
}

function servePackage() {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const path = new URL(url).pathname.slice(1);
    if (!publish.include.includes(path.split("/")[0])) return new Response(null, { status: 404 });
    const type =
      { ts: "application/typescript", js: "text/javascript", json: "application/json" }[path.split(".").pop()];
    return new Response(asPublished(readFileSync(fileOf(path), "utf8")), { headers: { "content-type": type } });
  });
}

Deno.test("the package's one export is both the program, sandbox included, and the library", async () => {
  await using server = servePackage();
  const entry = new URL(exports, `http://127.0.0.1:${server.addr.port}/`).href;
  using project = new Project({
    "tax.py": "def due(amount):\n    return amount\n",
    "../user.js": `import { explore } from "${entry}";
      const [{ symbol }] = await explore(".", "function due");
      console.log(symbol, Deno.permissions.querySync({ name: "run" }).state);`,
  });
  // Each run has another port, and its modules should not pile up in the user's own Deno cache.
  const env = { DENO_DIR: project.path("../deno") };
  const deno = [Deno.execPath(), "run", "-A", "--quiet", "--no-config"];
  const options = { program: [...deno, entry], env };

  assert.equal((await project.json(["explore", "function due"], options)).results[0].symbol, "due");
  assert.equal((await project.run(["grep", "-c", "d[a-z]e\\b"], options)).stdout, "tax.py:1\n");
  assert.equal((await project.json(["status"], options)).walls.read, true);
  assert.equal((await project.run([], { program: [...deno, "../user.js"], env })).stdout, "due granted\n");
});
