/** Starts Deno again with the flags that a sandbox needs, which a plain `deno run -A` lacks. */
import { replaceProcess } from "../host/libc.ts";
import { FLAGS_MARKER, programCommand } from "../host/program.ts";
import { USER_ARGUMENTS } from "./start.ts";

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
