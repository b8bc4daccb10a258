/** Starts Deno again with the flags that a sandbox needs, which a plain `deno run -A` lacks. */
import { host } from "../host/mod.ts";
import { FLAGGED, programCommand } from "../host/program.ts";
import { type Inheritance, WORDS } from "./start.ts";

const C_LIBRARIES: Record<string, string> = { linux: "libc.so.6", macos: "libSystem.B.dylib" };

function commandWith(inheritance: Inheritance): string[] {
  return [...programCommand(`${FLAGGED}=${JSON.stringify(inheritance)}`), ...WORDS];
}

/** Replaces this process, which so keeps its id, its streams and its signals. Returns only if that fails. */
function replaceProcess(library: string, command: string[]): void {
  const { symbols } = Deno.dlopen(library, { execv: { parameters: ["buffer", "buffer"], result: "i32" } });
  const words = command.map((word) => new TextEncoder().encode(`${word}\0`));
  const addresses = words.map((word) => Deno.UnsafePointer.value(Deno.UnsafePointer.of(word)));
  symbols.execv(words[0]!, new BigUint64Array([...addresses, 0n]));
}

/** Where a process cannot be replaced, as on Windows, it resolves to the exit status of a child. */
export async function restart(progress?: unknown): Promise<number> {
  const library = C_LIBRARIES[host.system];
  try {
    if (library) replaceProcess(library, commandWith({ progress }));
  } catch {
    // This system's C library has another name.
  }
  const [program, ...args] = commandWith({ progress, parent: Deno.pid });
  return (await new Deno.Command(program!, { args }).spawn().status).code;
}
