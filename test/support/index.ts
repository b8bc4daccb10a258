/** Opens indexes of a `Project` in this process, and compares what they say. */
import { execute } from "../../src/core/table.ts";
import { Index } from "../../src/index/index.ts";
import { InputError } from "../../src/workspace/errors.ts";
import { Workspace } from "../../src/workspace/workspace.ts";

export function openIndex({ root, settings }, options = {}) {
  const index = new Index(Workspace.open(options.root ?? root), { settings, ...options });
  return Object.assign(index, { [Symbol.dispose]: () => index.close() });
}

/** The file set, with the files that are not text. */
export function filesOf(index) {
  return index.use(({ catalog }) => catalog.paths.filter((_, file) => catalog.kindOf(file)).sort());
}

/** All that an operation prints, or its refusal. */
export async function answerOf(index, operation, args) {
  let printed = "";
  const print = (text) => void (printed += text);
  try {
    await execute(index, { operation, args }, { write: print, note: print });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    print(`refused: ${error.message}`);
  }
  return printed;
}

/** Moves this thread's clock a minute on, so that every file's stamp counts as settled. Declare it with `using`. */
export function settledClock() {
  const { now } = Date;
  Date.now = () => now() + 60_000;
  return { [Symbol.dispose]: () => Date.now = now };
}

/** Waits until a write gets a later time than every write so far. A settled stamp relies on that. */
export function awaitTick({ scratch }, time = "mtime") {
  const tick = () => {
    Deno.writeTextFileSync(`${scratch}/tick`, "x");
    return Deno.lstatSync(`${scratch}/tick`)[time].getTime();
  };
  for (const start = tick(); tick() <= start;);
}
