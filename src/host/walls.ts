/**
 * Reports which of this thread's permissions the runtime restricts. `status` prints them as `walls`. Only Deno has
 * permissions.
 */
import { host } from "./mod.ts";

/** True for each permission that is not granted in full. */
export type Walls = Record<"read" | "write" | "net" | "run" | "ffi", boolean>;

function isGranted(permission: Deno.PermissionDescriptor): boolean {
  if (host.runtime !== "deno") return true;
  const { state, partial } = Deno.permissions.querySync(permission);
  return state === "granted" && !partial;
}

export function wallsOfThread(): Walls {
  return {
    read: !isGranted({ name: "read", path: "/" }),
    write: !isGranted({ name: "write", path: "/" }),
    net: !isGranted({ name: "net" }),
    run: !isGranted({ name: "run" }),
    ffi: !isGranted({ name: "ffi" }),
  };
}
