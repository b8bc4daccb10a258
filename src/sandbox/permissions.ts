/** Turns a job's grants into Deno's permissions. */
import { host } from "../host/mod.ts";
import { pathOfFileUrl } from "../host/program.ts";
import { InputError } from "../workspace/errors.ts";
import { type Grants, hostOf } from "./grants.ts";

/** Deno opens nothing below these for a thread that lacks any permission. */
const SYSTEM_FOLDERS = /^\/(?:dev|proc|sys)(?:\/|$)/;
/** Nor does it open a UNC path, such as `\\server\share`, which is also the real path of a mapped network drive. */
const UNC_PATH = /^\/\//;

function refuseIfClosed(path: string): void {
  const isUnc = host.system === "windows" && UNC_PATH.test(path);
  if (!isUnc && (!SYSTEM_FOLDERS.test(path) || path === "/dev/null")) return;
  const place = isUnc ? "a network (UNC) path" : "under /dev, /proc or /sys";
  throw new InputError(
    `Deno's sandbox cannot open ${path}, which is ${place}; FASTCONTEXT_SANDBOX=off runs without it`,
  );
}

/** `code` is the folder that the program's modules are loaded from. */
export function permissionsFor(
  grants: Grants,
  roots: string[],
  code: URL,
): Grants & Record<string, string[] | boolean> {
  [...roots, ...grants.write].forEach(refuseIfClosed);
  const isLocal = code.protocol === "file:";
  // The broker reads a git configuration that Deno cannot, as in a home folder on the network.
  const read = grants.read.filter((path) => host.system !== "windows" || !UNC_PATH.test(path));
  return {
    ...grants,
    read: isLocal ? [...read, pathOfFileUrl(code)] : read,
    import: isLocal ? [] : [hostOf(code)],
    env: true,
    run: false,
    ffi: false,
    sys: false,
  };
}
