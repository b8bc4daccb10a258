/** Reports what this thread may not do, and what stops it: Deno's permissions, or Landlock for Bun. `status` prints it. */
import { host } from "./mod.ts";

/** True for each permission that is not granted in full. */
export type Walls = Record<"read" | "write" | "net" | "run" | "ffi", boolean>;

/** Set by the sandbox: what Landlock limits, or else why it could not be used. */
export const landlockOfProcess: { walls?: Walls; absence?: string } = {};

export interface Sandbox {
  /** What enforces the walls. */
  kind: "deno" | "landlock" | "none";
  /** Why there is none, if one was wanted. */
  reason?: string;
}

function isGranted(permission: Deno.PermissionDescriptor): boolean {
  if (host.runtime !== "deno") return true;
  const { state, partial } = Deno.permissions.querySync(permission);
  return state === "granted" && !partial;
}

export function wallsOfThread(): Walls {
  return landlockOfProcess.walls ?? {
    read: !isGranted({ name: "read", path: "/" }),
    write: !isGranted({ name: "write", path: "/" }),
    net: !isGranted({ name: "net" }),
    run: !isGranted({ name: "run" }),
    ffi: !isGranted({ name: "ffi" }),
  };
}

export function sandboxOfThread(): Sandbox {
  if (landlockOfProcess.walls) return { kind: "landlock" };
  if (Object.values(wallsOfThread()).includes(true)) return { kind: "deno" };
  return { kind: "none", reason: landlockOfProcess.absence };
}
