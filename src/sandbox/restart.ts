/** Starts Deno again with the flags that a sandbox needs, which a plain `deno run -A` lacks. */
import { cString, loadLibc } from "../host/libc.ts";
import { FLAGGED, programCommand } from "../host/program.ts";
import { WORDS } from "./start.ts";

/** Replaces this process, which so keeps its id, its streams and its signals. Returns only if that fails. */
function replaceProcess(command: string[]): void {
  const { execv } = loadLibc({ execv: ["buffer", "buffer"] });
  const words = command.map(cString);
  const addresses = words.map((word) => Deno.UnsafePointer.value(Deno.UnsafePointer.of(word)));
  execv(words[0]!, new BigUint64Array([...addresses, 0n]));
}

/** Where a process cannot be replaced, as on Windows, it resolves to the exit status of a child. */
export async function restart(): Promise<number> {
  try {
    replaceProcess([...programCommand(), ...WORDS]);
  } catch {
    // This system's C library has another name.
  }
  const [program, ...args] = [...programCommand(`${FLAGGED}=${Deno.pid}`), ...WORDS];
  return (await new Deno.Command(program!, { args }).spawn().status).code;
}
