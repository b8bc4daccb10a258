/** Asks the graph operations about a scratch project, in this process. */
import { execute } from "../../src/core/table.ts";
import { Index } from "../../src/index/index.ts";
import { Workspace } from "../../src/workspace/workspace.ts";
import { Project } from "./project.ts";

export class GraphProject extends Project {
  constructor(files) {
    super(files);
    this.index = new Index(Workspace.open(this.root), { cache: false, settings: this.settings });
  }

  async text(operation, args) {
    let text = "";
    await execute(this.index, { operation, args }, { write: (part) => void (text += part), note() {} });
    return text;
  }

  async ask(operation, args) {
    return JSON.parse(await this.text(operation, { ...args, json: true }));
  }

  /** Each call as `path:line`, with a `?` after one that matches only by name. */
  async callers(name) {
    const { results } = await this.ask("callers", { name });
    return results.map(({ file, confidence }) => confidence === "name" ? `${file}?` : file);
  }

  async files(operation, args) {
    return (await this.ask(operation, args)).results.map(({ file }) => file);
  }

  [Symbol.dispose]() {
    this.index.close();
    super[Symbol.dispose]();
  }
}
