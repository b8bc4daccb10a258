/**
 * Runs the program under test. `FASTCONTEXT_TEST_PROGRAM` names a build: a `.js` bundle or a binary. Without it, the
 * tests run the source.
 */
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { shellWord } from "../../src/workspace/shell_word.ts";

const build = Deno.env.get("FASTCONTEXT_TEST_PROGRAM");
const project = resolve(import.meta.dirname, "../..");

/** The path of the bundle, if that is the build under test. */
export const BUNDLE = build?.endsWith(".js") ? resolve(build) : undefined;

/** The program and the arguments that start it. */
export const PROGRAM = !build
  ? [Deno.execPath(), "run", "-A", "--config", `${project}/deno.json`, `${project}/src/main.ts`]
  : BUNDLE
  ? [Deno.execPath(), "run", "-A", "--no-config", BUNDLE]
  : [resolve(build)];

/** A Bun binary is told by its name. */
export const IS_BUN = !BUNDLE && /bun/.test(basename(build ?? ""));

/** Starts the program with piped streams. */
export function start(args, { cwd, env, program = PROGRAM } = {}) {
  const options = { args: [...program.slice(1), ...args], cwd, env, stdin: "piped", stdout: "piped", stderr: "piped" };
  return new Deno.Command(program[0], options).spawn();
}

/** Runs the program to its end. */
export async function run(args, { stdin = "", ...options } = {}) {
  const child = start(args, options);
  const fed = new Blob([stdin]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  await fed;
  const decoder = new TextDecoder();
  return { status: code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Asserts that a run ended with status 2 and one line on stderr that matches `pattern`. */
export function assertRefused({ status, stdout, stderr }, pattern) {
  assert.match(stderr, pattern);
  assert.match(stderr, /^fastcontext: [^\n]+\n$/);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: "" });
}

/** Makes `folder/fastcontext` a command that starts the program, and returns a `PATH` that has it. */
export function installIn(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/fastcontext`, `#!/bin/sh\nexec ${PROGRAM.map(shellWord).join(" ")} "$@"\n`, { mode: 0o755 });
  return `${folder}:${Deno.env.get("PATH")}`;
}
