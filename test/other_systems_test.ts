/** What only macOS and Windows do, played here with stand-ins for the system's name and its listings. */
import assert from "node:assert/strict";
import fs from "node:fs";
import { createBunHost } from "../src/host/bun.ts";
import { host } from "../src/host/mod.ts";
import { pathOfFileUrl } from "../src/host/program.ts";
import { permissionsFor } from "../src/sandbox/permissions.ts";
import { asker } from "./support/ask.ts";
import { Project } from "./support/project.ts";

const NEEDS_LINUX = { ignore: process.platform !== "linux" };

function playing(system) {
  const real = host.system;
  host.system = system;
  return { [Symbol.dispose]: () => void (host.system = real) };
}

Deno.test("on Windows, Bun lists OneDrive's files and folders as what they are", NEEDS_LINUX, () => {
  using project = new Project({ "a.txt": "", "folder/b.txt": "" });
  fs.symlinkSync("a.txt", project.path("link"));
  const asReparsePoint = (name) => ({
    name,
    isFile: () => false,
    isDirectory: () => false,
    isSymbolicLink: () => true,
  });
  const readdirSync = (path) => [...fs.readdirSync(path).sort(), "gone"].map(asReparsePoint);
  const { list } = createBunHost({ platform: "win32", getBuiltinModule: () => ({ ...fs, readdirSync }) });
  assert.deepEqual(list(project.root).map(({ kind }) => kind), ["file", "folder", "other", "other"]);
});

Deno.test("on Windows, Deno's sandbox says why it cannot open a UNC path", () => {
  using _ = playing("windows");
  const code = new URL("file:///C:/program/");
  const grants = { read: ["C:/repo", "//server/home/.gitconfig"], write: [], net: [] };
  const reason = /cannot open \/\/server\/share\/\w+, which is a network \(UNC\) path; FASTCONTEXT_SANDBOX=off/;
  assert.throws(() => permissionsFor(grants, ["//server/share/repo"], code), reason);
  assert.throws(() => permissionsFor({ ...grants, write: ["//server/share/cache"] }, ["C:/repo"], code), reason);
  assert.deepEqual(permissionsFor(grants, ["C:/repo"], code).read, ["C:/repo", "C:/program/"]);
  assert.equal(pathOfFileUrl(new URL("file://server/share/a%20b/main.js")), "//server/share/a b/main.js");
});

Deno.test(
  "on macOS, core.precomposeUnicode matches decomposed names with git's composed ones",
  NEEDS_LINUX,
  async () => {
    const names = ["résumé.txt", "été/a.txt", "suivié.log", "gardé.txt"].map((name) => name.normalize("NFC"));
    using project = new Project({ ".gitignore": `${names[0]}\n/${names[1]}\n*.log\n`, [names[2]]: "" });
    project.git("init", "-q");
    project.git("add", "-f", names[2]);
    project.remove(names[2]);
    project.write(Object.fromEntries(names.map((name) => [name.normalize("NFD"), "marker\n"])));
    const filesOn = async (system, setting) => {
      project.git("config", "core.precomposeUnicode", setting);
      using _ = playing(system);
      using ask = asker(project);
      const { results } = await ask.json("grep", { pattern: "marker" });
      return results.map(({ path }) => path.normalize("NFC")).sort();
    };
    assert.deepEqual(await filesOn("macos", "true"), [names[2], names[3]].sort());
    const bytewise = [names[0], names[1], names[3]].sort();
    assert.deepEqual(await filesOn("macos", "false"), bytewise);
    assert.deepEqual(await filesOn("linux", "true"), bytewise);
  },
);
