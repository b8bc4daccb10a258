/** The two forms of glob's output: one path a line, and an answer. */
import type { Index } from "../../index/index.ts";
import type { Answer } from "../../result/answer.ts";
import { printable } from "../../workspace/escape.ts";
import type { Task } from "../../workspace/task.ts";
import { answerOf, citationOf } from "./answers.ts";
import { globFiles, type GlobQuery } from "../glob.ts";
import { cutNote, type Page, Printer } from "../../result/printer.ts";

export async function printGlob(index: Index, query: GlobQuery, task: Task, page: Page): Promise<boolean> {
  const { paths, notes } = await globFiles(index, query, task);
  const printer = new Printer(page);
  for (const path of paths) if (!printer.add(`${printable(path)}\n`)) break;
  return printer.end(printer.isCut ? [cutNote(printer.results, paths.length), ...notes] : notes);
}

export async function globAnswer(index: Index, query: GlobQuery, task: Task, maxResults?: number): Promise<Answer> {
  const { paths, notes } = await globFiles(index, query, task);
  const results = paths.slice(0, maxResults).map((path) => citationOf(path, "file", "the path matches"));
  return { ...answerOf(query.pattern, results, notes), total: paths.length };
}
