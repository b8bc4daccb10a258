/** Makes seeded edits of every kind in a git repository. Git says which files there then are. */
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";

const NUMBERS = await fc.sample(fc.noBias(fc.nat()), { seed: 5, numRuns: 5003 });

/** Waits until the file system's clock has moved on, so that the next change gets a new time. */
export function nextTick(folder) {
  const touch = () => (rmdirSync(mkdtempSync(join(folder, "tick"))), Math.floor(statSync(folder).mtimeMs));
  for (const start = touch(); touch() === start;);
}

export class Editor {
  #project;
  #drawn = 0;
  #serial = 0;

  constructor(project) {
    this.#project = project;
    for (const path of ["a.py", "lib/b.py", "lib/deep/c.py", "app/d.py"]) this.#write(path);
    project.git("init", "-q");
    this.#commit();
  }

  /** The paths and texts of the Python files in the file set, in path order. */
  files() {
    const listed = this.#project.git("ls-files", "-co", "--exclude-standard", "*.py").split("\n");
    const paths = listed.filter((path) => path !== "" && existsSync(this.#project.path(path))).sort();
    return paths.map((path) => [path, readFileSync(this.#project.path(path), "utf8")]);
  }

  /** Makes one edit, and returns its name. */
  edit() {
    const project = this.#project;
    const all = readdirSync(project.root, { recursive: true }).filter((path) => path.endsWith(".py")).sort();
    const file = this.#pick(all) ?? "a.py";
    const folder = dirname(file);
    const fresh = `n${++this.#serial}`;
    const move = (from, to) => existsSync(project.path(from)) && renameSync(project.path(from), project.path(to));
    const ofFolder = (action) => () => folder === "." ? this.#write(`${fresh}/a.py`) : action();
    const edits = {
      "write": () => this.#write(file),
      "write another": () => this.#write(this.#pick(all) ?? file),
      "write twice": () => [file, file].forEach((path) => this.#write(path)),
      "new file": () => this.#write(join(folder, `${fresh}.py`)),
      "save by rename": () => (this.#write(`${file}.tmp`), move(`${file}.tmp`, file)),
      "rename": () => move(file, `${fresh}.py`),
      "delete": () => project.remove(file),
      "new folders": () => this.#write(join(folder.split("/")[0], fresh, "inner/a.py")),
      "rename folder": ofFolder(() => move(folder, fresh)),
      "swap folder": ofFolder(() => (move(folder, `../${fresh}`), this.#write(file))),
      "delete folder": ofFolder(() => project.remove(folder)),
      "ignore": () => project.write({ ".gitignore": `/${this.#pick([file, folder, "nothing"])}\n` }),
      "switch branch": () => {
        this.#commit();
        project.git("checkout", "-q", "-B", fresh, "HEAD~1");
        this.#commit();
      },
    };
    const name = this.#pick(Object.keys(edits));
    edits[name]();
    return `${name} (${file})`;
  }

  #pick(items) {
    return items[NUMBERS[this.#drawn++ % NUMBERS.length] % items.length];
  }

  /** Every text has a length of its own. */
  #write(path) {
    this.#project.write({ [path]: `mark_${++this.#serial} = "${"x".repeat(this.#serial)}"\n` });
  }

  #commit() {
    this.#project.git("add", "-A");
    this.#project.git("commit", "-q", "--allow-empty", "-m", "edit");
  }
}
