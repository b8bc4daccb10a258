/** When the cache cannot be written, a command still pays only for the files that changed. */
import assert from "node:assert/strict";
import {
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { host } from "../src/host/mod.ts";
import { answerOf, openIndex } from "./support/index.ts";
import { Project } from "./support/project.ts";

const FILES = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`m${i}.py`, `def step${i}(): due()\n`]));

/** Refuses this thread's writes below a folder, as a sandbox does whatever the permissions say. */
function refuseWrites(folder) {
  const { writeFile } = host;
  host.writeFile = (path, bytes) => path.startsWith(folder) ? assert.fail("refused") : writeFile(path, bytes);
  return { [Symbol.dispose]: () => host.writeFile = writeFile };
}

/** Does what one command would, compares its answer with a cold one, and returns how many files it indexed and parsed. */
async function command(project, settings = {}) {
  using index = openIndex(project, { settings: { ...project.settings, ...settings } });
  using cold = openIndex(project, { cache: false });
  const work = { indexing: 0, parsing: 0 };
  const onProgress = ({ activity, total }) => work[activity] = total;
  await index.use((snapshot) => snapshot.outlines(snapshot.paths), { onProgress });
  assert.equal(await answerOf(index, "callers", { name: "due" }), await answerOf(cold, "callers", { name: "due" }));
  return [work.indexing, work.parsing];
}

const temporaryCacheIn = (project) => `${project.scratch}/fastcontext-cache-${Deno.uid() ?? 0}`;

Deno.test("with no folder to write to, changes are laid over the stored index in memory", async () => {
  using project = new Project(FILES);
  await command(project);
  const { file } = openIndex(project);
  const stored = readFileSync(file);
  using _refusal = refuseWrites(project.cache);
  project.write({ "m1.py": "def edited(): due()\n" });
  project.remove("m2.py");
  assert.deepEqual(await command(project), [1, 1]);
  assert.deepEqual(await command(project), [1, 1]);
  assert.deepEqual(readFileSync(file), stored);
});

Deno.test("a temporary folder keeps the changes, also while the stored index is updated or damaged", async () => {
  using project = new Project(FILES);
  const sandboxed = async () => {
    using _refusal = refuseWrites(project.cache);
    return await command(project, { tempDir: project.scratch });
  };
  await command(project);
  project.write({ "m1.py": "def edited(): due()\n" });
  assert.deepEqual(await sandboxed(), [1, 1]);
  assert.deepEqual(await sandboxed(), [0, 0]);

  project.write(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, `\n${text}`])));
  await command(project);
  assert.deepEqual(await sandboxed(), [0, 0]);

  writeFileSync(openIndex(project).file, "no database");
  assert.deepEqual(await sandboxed(), [20, 20]);
  assert.deepEqual(await sandboxed(), [0, 0]);
});

Deno.test("with no cache folder, the whole index is kept in a private temporary one, which clean empties", async () => {
  using project = new Project({ ...FILES, "../blocked": "a file" });
  const settings = { cacheDir: `${project.scratch}/blocked/cache`, tempDir: project.scratch };
  assert.deepEqual(await command(project, settings), [20, 20]);
  project.write({ "m1.py": "def edited(): due()\n" });
  assert.deepEqual(await command(project, settings), [1, 1]);

  const env = { FASTCONTEXT_CACHE_DIR: settings.cacheDir, TMPDIR: project.scratch };
  const { indexFile, parsedFiles } = await project.json(["status"], { env });
  assert.deepEqual([dirname(dirname(indexFile)), parsedFiles], [temporaryCacheIn(project), 20]);
  assert.equal(statSync(temporaryCacheIn(project)).mode & 0o077, 0);
  await project.run(["clean"], { env });
  assert.ok(!existsSync(indexFile));
});

Deno.test("a temporary cache folder that is a symlink, another user's or inside the work dir is not used", async () => {
  using project = new Project(FILES);
  const planted = `${project.scratch}/planted`;
  const cache = temporaryCacheIn(project);
  mkdirSync(planted);
  symlinkSync(planted, cache);
  await command(project, { cacheDir: undefined, tempDir: project.scratch });
  assert.deepEqual(readdirSync(planted), []);

  await command(project, { cacheDir: undefined, tempDir: project.root });
  assert.equal(readdirSync(project.root).length, 20);

  if (Deno.uid() !== 0) return;
  Deno.removeSync(cache);
  mkdirSync(cache);
  chownSync(cache, 65534, 65534);
  await command(project, { cacheDir: undefined, tempDir: project.scratch });
  assert.deepEqual(readdirSync(cache), []);
});
