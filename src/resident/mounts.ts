/** Tells whether the kernel reports every change below a folder, which depends on what is mounted there. */
import { host } from "../host/mod.ts";
import { isWithin } from "../workspace/paths.ts";
import { decode } from "../workspace/text.ts";

export interface Mount {
  point: string;
  type: string;
}

/** File systems that only this kernel writes to. Network, FUSE, WSL and virtual machine shares are not among them. */
const LOCAL_TYPES = new Set("ext2 ext3 ext4 xfs btrfs bcachefs f2fs jfs zfs tmpfs ramfs overlay".split(" "));

/** Reads the format of `/proc/self/mountinfo`. A later mount hides an earlier one at the same point. */
export function parseMounts(text: string): Mount[] {
  return text.split("\n").filter((line) => line !== "").map((line) => {
    const fields = line.split(" ");
    const point = fields[4]!.replace(/\\([0-7]{3})/g, (_, code) => String.fromCharCode(parseInt(code, 8)));
    return { point, type: fields[fields.indexOf("-", 6) + 1]! };
  });
}

/** The system's mounts. There are none to be had but on Linux, the only system that is watched. */
export function findMounts(): Mount[] {
  try {
    return host.system === "linux" ? parseMounts(decode(host.readFile("/proc/self/mountinfo"))) : [];
  } catch {
    return [];
  }
}

/** The mount that holds `root`, and those below it. */
export function mountsOf(root: string, mounts: readonly Mount[]): Mount[] {
  const above = mounts.filter(({ point }) => isWithin(root, point)).sort((a, b) => a.point.length - b.point.length);
  return [...above.slice(-1), ...mounts.filter(({ point }) => point !== root && isWithin(point, root))];
}

/** Why events from these mounts cannot be trusted. Undefined if they can. */
export function doubtAbout(mounts: readonly Mount[]): string | undefined {
  if (mounts.length === 0) return "this system's changes cannot be followed";
  const foreign = mounts.find(({ type }) => !LOCAL_TYPES.has(type));
  return foreign && `${foreign.point} is a ${foreign.type} mount`;
}
