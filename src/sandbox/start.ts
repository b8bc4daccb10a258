/** How the program was started, and so what it must do to have a sandbox. */
import { host } from "../host/mod.ts";
import { FLAGGED } from "../host/program.ts";
import { startTimer } from "../host/timer.ts";
import { wallsOfThread } from "../host/walls.ts";

const PARENT_CHECK_MS = 200;
const [first = "", ...rest] = host.args();
const isFlagged = first === FLAGGED || first.startsWith(`${FLAGGED}=`);

/** The user's own words. */
export const WORDS: string[] = isFlagged ? rest : host.args();

/** `none` is for Bun, and for a user who has turned the sandbox off or has given Deno permissions of their own. */
export function sandboxState(): "none" | "ready" | "needsRestart" {
  if (host.runtime !== "deno" || host.env("FASTCONTEXT_SANDBOX") === "off") return "none";
  if (Object.values(wallsOfThread()).includes(true)) return "none";
  return isFlagged || Deno.build.standalone ? "ready" : "needsRestart";
}

/**
 * A program that was restarted as a child process gets `--flagged=PID`, and exits once that process is no longer its
 * parent. It has to poll, since a parent that is killed cannot pass the signal on.
 */
export function endWithParent(): void {
  if (!first.startsWith(`${FLAGGED}=`)) return;
  if (first !== `${FLAGGED}=${Deno.ppid}`) Deno.exit(2);
  startTimer(PARENT_CHECK_MS, endWithParent);
}
