/** Works out from how the program was started whether it can create a sandbox, or must restart first. */
import { host } from "../host/mod.ts";
import { FLAGS_MARKER } from "../host/program.ts";
import { startTimer } from "../host/timer.ts";
import { wallsOfThread } from "../host/walls.ts";

const PARENT_CHECK_MS = 200;
const [first = "", ...rest] = host.args();
const hasDenoFlags = first === FLAGS_MARKER || first.startsWith(`${FLAGS_MARKER}=`);

/** As the first argument, it makes the process the broker of a confined one. The work dirs and settings follow. */
export const BROKER_MARKER = "--broker";
/** As the first argument, `--confined=JSON` says that Landlock binds the process, and names its outside processes. */
export const CONFINED_MARKER = "--confined";

export const INHERITED_PROCESSES = first.startsWith(`${CONFINED_MARKER}=`)
  ? first.slice(CONFINED_MARKER.length + 1)
  : "";

/** The command line, without the `--flagged` or `--confined` marker. */
export const USER_ARGUMENTS: string[] = hasDenoFlags || INHERITED_PROCESSES ? rest : host.args();

/** What has been read from stdin, which a restart under Landlock hands on. */
export const stdinSoFar: Uint8Array[] = [];

/**
 * - `none`: there will be no sandbox. The runtime is Bun outside Linux, or the user has turned it off or has narrowed
 * Deno's permissions.
 * - `landlock`: the runtime is Bun on Linux.
 * - `ready`: Deno has the flags that a sandbox needs.
 * - `needsRestart`: Deno must be started again with those flags.
 */
export function sandboxState(): "none" | "landlock" | "ready" | "needsRestart" {
  if (host.env("FASTCONTEXT_SANDBOX") === "off") return "none";
  if (host.runtime === "bun") return host.system === "linux" ? "landlock" : "none";
  if (Object.values(wallsOfThread()).includes(true)) return "none";
  return hasDenoFlags || Deno.build.standalone ? "ready" : "needsRestart";
}

/**
 * A program that was restarted as a child process gets `--flagged=PID`, and exits once that process is no longer its
 * parent. It has to poll, since a parent that is killed cannot pass the signal on.
 */
export function endWithParent(): void {
  if (!first.startsWith(`${FLAGS_MARKER}=`)) return;
  if (first !== `${FLAGS_MARKER}=${Deno.ppid}`) Deno.exit(2);
  startTimer(PARENT_CHECK_MS, endWithParent);
}
