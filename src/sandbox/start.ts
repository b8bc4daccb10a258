/** How the program was started, and so what it must do to have a sandbox. */
import { host } from "../host/mod.ts";
import { FLAGGED } from "../host/program.ts";
import { startTimer } from "../host/timer.ts";
import { wallsOfThread } from "../host/walls.ts";

/** What the starter of a process tells it, as `--flagged=JSON`. */
export interface Inheritance {
  /** The process that this one must not outlive. */
  parent?: number;
  /** How far the command had come before the restart. */
  progress?: unknown;
}

const PARENT_CHECK_MS = 200;
const [first = "", ...rest] = host.args();
const isFlagged = first === FLAGGED || first.startsWith(`${FLAGGED}=`);

/** The user's own words. */
export const WORDS: string[] = isFlagged ? rest : host.args();

export function readInheritance(): Inheritance {
  return isFlagged && first !== FLAGGED ? JSON.parse(first.slice(FLAGGED.length + 1)) : {};
}

/** `none` is for Bun, and for a user who has turned the sandbox off or has given Deno permissions of their own. */
export function sandboxState(): "none" | "ready" | "needsRestart" {
  if (host.runtime !== "deno" || host.env("FASTCONTEXT_SANDBOX") === "off") return "none";
  if (Object.values(wallsOfThread()).includes(true)) return "none";
  return isFlagged || Deno.build.standalone ? "ready" : "needsRestart";
}

/** A parent that is killed outright cannot pass that on. */
export function endWithParent(): void {
  const { parent } = readInheritance();
  if (parent === undefined) return;
  if (Deno.ppid !== parent) Deno.exit(2);
  startTimer(PARENT_CHECK_MS, endWithParent);
}
