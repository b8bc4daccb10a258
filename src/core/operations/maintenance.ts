/** The rows that look after the stored index. */
import { printable } from "../../workspace/escape.ts";
import type { Status } from "../maintenance.ts";
import type { Operation } from "../operation.ts";
import { flag, JSON_OUTPUT } from "../parameters.ts";

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

function listed(counts: Record<string, number>): string {
  const words = (name: string): string => name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  const items = Object.entries(counts).filter(([, count]) => count > 0);
  return items.map(([name, count]) => `${words(name)} ${count}`).join(", ") || "none";
}

function describeWalls({ walls, sandbox }: Status): string {
  const limited = Object.entries(walls).filter(([, isUp]) => isUp).map(([name]) => name);
  if (sandbox.kind === "none") return `the path guard; ${sandbox.reason ?? "no runtime limits"}`;
  return `the path guard; ${sandbox.kind === "landlock" ? "Landlock" : "the runtime"} limits ${limited.join(", ")}`;
}

function formatStatus(status: Status): string {
  const rows = {
    "work dir": status.workDir,
    index: status.indexFile ? `${status.indexFile} (${megabytes(status.indexBytes)})` : "in memory, not stored",
    files: `${status.files} indexed (${megabytes(status.sourceBytes)}), ${status.parsedFiles} parsed`,
    languages: listed(status.languages),
    skipped: listed(status.skipped),
    walls: describeWalls(status),
  };
  return Object.entries(rows).map(([name, value]) => `${`${name}:`.padEnd(11)}${printable(value)}\n`).join("");
}

export const status: Operation<object, Status> = {
  name: "status",
  summary: "bring the index up to date, and show its coverage, skips, size and walls",
  parameters: [JSON_OUTPUT],
  run: async (index, _args, task) => (await import("../maintenance.ts")).statusOf(index, task),
  async print(index, args, task, output) {
    await output.write(formatStatus(await this.run(index, args, task)));
    return true;
  },
};

export const index: Operation<object, Status> = {
  ...status,
  name: "index",
  summary: "parse every file now, so that no later question waits for a parser",
  run: async (index, _args, task) => (await import("../maintenance.ts")).parseEverything(index, task),
};

export const clean: Operation<{ all?: boolean }, { removed: string[] }> = {
  name: "clean",
  summary: "remove the stored index, which the next question rebuilds",
  parameters: [flag("all", "remove the index of every work dir"), JSON_OUTPUT],
  isLocal: true,
  run: async (index, { all = false }) => ({ removed: (await import("../maintenance.ts")).removeIndexes(index, all) }),
  async print(index, args, task, output) {
    const { removed } = await this.run(index, args, task);
    const { counted } = await import("../../workspace/text.ts");
    await output.write(`removed ${counted(removed.length, "index folder")}\n`);
    return true;
  },
};
