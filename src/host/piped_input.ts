/** Tells whether something is being fed to stdin, without reading any of it. */
import { host } from "./mod.ts";

/** The bits of a mode that tell the kind of file, and three of their values. */
const KIND_BITS = 0o170000;
const [PIPE, REGULAR_FILE, SOCKET] = [0o010000, 0o100000, 0o140000];
/** Linux's request for the number of waiting bytes, and the event of a pipe whose writers have all gone. */
const FIONREAD = 0x541b;
const POLLHUP = 0x10;

/**
 * Many programs give their children an empty pipe, or a socket that stays silent, and neither counts as input. A pipe
 * that is still open does count, since data may yet arrive. Returns false if the system cannot tell.
 */
export async function hasPipedInput(): Promise<boolean> {
  try {
    const { mode, size } = host.runtime === "bun"
      ? process.getBuiltinModule("node:fs").fstatSync(0)
      : Deno.statSync("/dev/stdin");
    const kind = mode! & KIND_BITS;
    if (kind !== PIPE && kind !== SOCKET) return kind === REGULAR_FILE && size > 0;
    if (host.system !== "linux") return kind === PIPE;

    const { loadLibc } = await import("./libc.ts");
    const { ioctl, poll } = loadLibc({ ioctl: ["i32", "usize", "buffer"], poll: ["buffer", "usize", "i32"] });
    const waiting = new Int32Array(1);
    ioctl(0, FIONREAD, waiting);
    // A `struct pollfd` for descriptor 0. Its last field gets the events.
    const request = new Int16Array(4);
    poll(request, 1, 0);
    return waiting[0]! > 0 || (kind === PIPE && (request[3]! & POLLHUP) === 0);
  } catch {
    return false;
  }
}
