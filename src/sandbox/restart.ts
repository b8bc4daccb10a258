/** Starts Deno again with the flags that a sandbox needs, which a plain `deno run -A` lacks. */
import { cString, loadLibc } from "../host/libc.ts";
import { FLAGS_MARKER, programCommand } from "../host/program.ts";
import { USER_ARGUMENTS } from "./start.ts";

/** Replaces this process with `execv`, which keeps its id, its streams and its signals. Returns only if that fails. */
function replaceProcess(command: string[]): void {
  const { execv } = loadLibc({ execv: ["buffer", "buffer"] });
  const words = command.map(cString);
  const addresses = words.map((word) => Deno.UnsafePointer.value(Deno.UnsafePointer.of(word)));
  execv(words[0]!, new BigUint64Array([...addresses, 0n]));
}

/**
 * Normally never returns. Where a process cannot be replaced, as on Windows, it runs a child and resolves to its exit
 * status.
 */
export async function restart(): Promise<number> {
  try {
    replaceProcess([...programCommand(), ...USER_ARGUMENTS]);
  } catch {
    // The C library could not be loaded on this system, so a child process is used.
  }
  const [program, ...args] = [...programCommand(`${FLAGS_MARKER}=${Deno.pid}`), ...USER_ARGUMENTS];
  return (await new Deno.Command(program!, { args }).spawn().status).code;
}
