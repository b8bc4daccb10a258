/** One run of the program's agent, on a small project and against a scripted server. */
import { answer, calls, ModelServer } from "./model_server.ts";
import { Project } from "./project.ts";

export const FILES = {
  "src/auth.txt": "def login(user):\n    check(user)\n    return token(user)\n",
  "src/notes.txt": Array.from({ length: 300 }, (_, i) => `note ${i + 1}\n`).join(""),
};
export const READ_AUTH = calls(["Read", { path: "src/auth.txt" }]);
export const CITE_AUTH = answer("src/auth.txt:1-3 (logs in)");

/** What the program prints for `CITE_AUTH` after this many turns. */
export function printed(turns) {
  return `FastContext results\nTurns used: ${turns}\nsrc/auth.txt:1-3 (logs in)\n`;
}

/** `prepare` gets the project before the run. The head start is off unless it is asked for. */
export async function runAgent(script, { files, args = [], env, query = "how to log in", headStart, prepare } = {}) {
  using project = new Project({ ...FILES, ...files });
  prepare?.(project);
  await using server = new ModelServer(...typeof script === "function" ? script(project) : script);
  const words = ["--work-dir", project.root, "--query", query, ...headStart ? [] : ["--no-head-start"], ...args];
  const ended = await project.run(words, { env: { ...server.env, ...env } });
  return { ...ended, server, root: project.root };
}
